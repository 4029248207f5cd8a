package moderation

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/google/uuid"
)

// logged returns an action as the log holds it. Whom a warning or a change of groups
// is for, and why, is in its record.
func (a Action) logged() Action {
	if a.Kind.erasable() {
		a.Player, a.Reason, a.Read = Account{}, "", time.Time{}
	}
	return a
}

// loadDetails reads the warnings and the banned addresses again if they have changed, as
// they do when a player is erased. The server's own copy of the log has the warnings whole.
func (r *Server) loadDetails(ctx context.Context) error {
	records := r.sightings.Records
	var revisions [2]int64
	var byKey [2]map[string]stored
	kinds := [...]string{warningKind, bannedAddressKind}
	for i, kind := range kinds {
		var err error
		if revisions[i], err = records.Revision(ctx, kind); err != nil {
			return err
		}
	}
	if r.addresses != nil && revisions == r.revisions {
		return nil
	}
	for i, kind := range kinds {
		all, err := readRecords(ctx, records, RecordQuery{Kind: kind})
		if err != nil {
			return err
		}
		byKey[i] = make(map[string]stored, len(all))
		for _, s := range all {
			byKey[i][s.Key] = s
		}
	}
	for i := range r.log {
		if a := &r.log[i]; a.Kind.erasable() {
			w := byKey[0][actionKey(a.Number)]
			a.Player, a.Reason, a.Read = w.Player.withoutStandIn(), w.Reason, w.Read
		}
	}
	r.revisions, r.addresses, r.version = revisions, byKey[1], ""
	return nil
}

// inForce returns the standing as servers get it: with the addresses that the log lacks, and the unread warnings.
func (r *Server) inForce(now time.Time) Standing {
	s := r.standing.at(now)
	for i, ban := range s.AddressBans {
		if ban.Player != (Account{}) {
			s.AddressBans[i].Address = r.addresses[actionKey(ban.Number)].Address
		}
	}
	for _, a := range r.log {
		if a.Kind == Warn && a.Read.IsZero() && a.Player.ID != uuid.Nil {
			s.Warnings = append(s.Warnings, a)
		}
	}
	return s
}

// act stores what an action has beside its entry in the log, and then adds it.
func (r *Server) act(ctx context.Context, q question, now time.Time) (Action, Refusal) {
	a := *q.Add
	record, err := r.complete(ctx, &a, q, now)
	if err == nil && record != nil {
		err = r.sightings.Records.Put(ctx, *record)
	}
	if err != nil {
		return a, r.refusal(err)
	}
	a, refusal := r.add(a, q.For, now)
	if refusal != "" && record != nil {
		err = r.sightings.Records.Delete(ctx, record.Kind, record.Key)
	} else if a.Kind == BanAddress || a.Kind == UnbanAddress {
		err = r.dropLiftedAddresses(ctx)
	} else if a.Kind.erasable() && q.More { // The records are read again once, after the last of a batch.
		r.revisions[0], err = r.sightings.Records.Revision(ctx, warningKind)
	}
	if err != nil {
		r.logger.Warn("a record outlasts its action, until it expires or its player is erased", "action", a.Kind, "error", err)
	}
	return a, refusal
}

// refusal is what a client is told of an error.
func (r *Server) refusal(err error) Refusal {
	if refusal, is := errors.AsType[Refusal](err); is || err == nil {
		return refusal
	}
	r.logger.Error("cannot read or write the records of moderation", "error", err)
	return ErrNotWritten
}

// complete fills in what only the server knows of an action, and returns its record, if it has one.
func (r *Server) complete(ctx context.Context, a *Action, q question, now time.Time) (*Record, error) {
	record := func(kind string, expires time.Time, d details) *Record {
		d.At = now.UTC().Truncate(time.Millisecond)
		return new(newRecord(kind, actionKey(r.lastNumber()+1), a.Player.WithStandIn(), expires, d))
	}
	if a.Kind.erasable() {
		return record(warningKind, time.Time{}, details{Reason: a.Reason}), nil
	}
	switch a.Kind {
	case Report:
		if len(q.Chat) > 0 {
			return record(reportChatKind, now.Add(r.sightings.Retention().ReportChat), details{Chat: q.Chat}), nil
		}
	case ReportClose:
		return nil, r.completeClosing(a)
	case BanAddress:
		if a.Player != (Account{}) {
			address, err := r.sightings.addressToBan(ctx, a.Player)
			if q.For > 0 {
				a.Until = now.Add(q.For)
			}
			return record(bannedAddressKind, a.Until, details{Address: address}), err
		}
	case UnbanAddress:
		if _, typed := find(r.standing.AddressBans, *a, now); !typed && a.Address.IsValid() {
			if ban, found := find(r.inForce(now).AddressBans, Action{Address: household(a.Address)}, now); found && ban.Player != (Account{}) {
				a.Player, a.Address = ban.Player, netip.Addr{}
			}
		}
	case Unban:
		_, banned := find(r.standing.Bans, *a, now)
		if _, byAddress := find(r.standing.AddressBans, *a, now); byAddress && !banned {
			return nil, ErrBannedByAddress
		}
	}
	return nil, nil
}

// dropLiftedAddresses deletes the addresses whose bans have been lifted or replaced.
func (r *Server) dropLiftedAddresses(ctx context.Context) error {
	for key := range r.addresses {
		if !slices.ContainsFunc(r.standing.AddressBans, func(ban Action) bool { return actionKey(ban.Number) == key }) {
			if err := r.sightings.Records.Delete(ctx, bannedAddressKind, key); err != nil {
				return err
			}
		}
	}
	return nil
}

// numbered returns the entry of the log that has a number, or else the zero action.
func (r *Server) numbered(number int64) Action {
	if i, found := slices.BinarySearchFunc(r.log, number, func(a Action, n int64) int { return cmp.Compare(a.Number, n) }); found {
		return r.log[i]
	}
	return Action{}
}

// markRead notes that a warning has been shown to its player.
func (r *Server) markRead(ctx context.Context, number int64, now time.Time) error {
	w := r.numbered(number)
	if w.Kind != Warn || w.Player.ID == uuid.Nil || !w.Read.IsZero() {
		return nil
	}
	read := details{At: w.At, Reason: w.Reason, Read: now.UTC().Truncate(time.Millisecond)}
	return r.sightings.Records.Put(ctx, newRecord(warningKind, actionKey(number), w.Player, time.Time{}, read))
}

// reply answers a question that the server is in a state to answer.
func (r *Server) reply(ctx context.Context, q question, now time.Time) (a answer) {
	var err error
	switch {
	case q.Add != nil:
		added, refusal := r.act(ctx, q, now)
		if refusal != "" {
			return answer{Refusal: refusal}
		}
		a.Actions = []Action{added}
	case q.Read != 0:
		err = r.markRead(ctx, q.Read, now)
	case q.Reports != nil:
		a.Reports, err = r.reports(ctx, *q.Reports)
	case q.Seen != nil:
		var seen stored
		seen, _, err = r.sightings.find(ctx, *q.Seen)
		a.Seen = seen.Player
	default:
		a.Actions = r.query(q.Query)
	}
	a.Refusal = r.refusal(err)
	return a
}
