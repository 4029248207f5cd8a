package moderation

import (
	"context"
	"errors"
	"io/fs"
	"net/netip"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
)

// MaxImport is the most entries that one import takes.
const MaxImport = 50_000

// Outcome is what an import does with one entry.
type Outcome string

// The outcomes. All but Added change nothing.
const (
	Added   Outcome = "added"
	InForce Outcome = "in-force" // the same holds already, for at least as long
	Expired Outcome = "expired"
	Lifted  Outcome = "lifted"  // staff have ended or shortened it here
	Invalid Outcome = "invalid" // its kind cannot be imported, or it names nobody
)

// opposites has, for each kind that can be imported, the kind that undoes it.
var opposites = map[Kind]Kind{Ban: Unban, BanAddress: UnbanAddress, WhitelistAdd: WhitelistRemove, AdminAdd: AdminRemove}

// Import adds actions that were taken on another server, with their own times and
// authors, and says what became of each. Either all that are Added are stored, or
// none is. With dryRun none is.
func (r *Server) Import(ctx context.Context, entries []Action, dryRun bool) ([]Outcome, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for {
		// An api that shares the log may import without the lease.
		if err := r.sync(ctx); err != nil && !errors.Is(err, cluster.ErrNotArchivist) {
			return nil, ErrNoArchive
		}
		if outcomes, err := r.importOnce(ctx, entries, dryRun); !errors.Is(err, errOvertaken) {
			return outcomes, err
		}
	}
}

func (r *Server) importOnce(ctx context.Context, entries []Action, dryRun bool) ([]Outcome, error) {
	outcomes, added := r.sift(entries, time.Now())
	if dryRun || len(added) == 0 {
		return outcomes, nil
	}
	lines := make([]any, len(added))
	for i, a := range added {
		lines[i] = a
	}
	if err := r.journal.AddAction(lines...); errors.Is(err, fs.ErrExist) {
		return nil, errOvertaken
	} else if err != nil {
		r.logger.Error("cannot write the moderation log", "error", err)
		return nil, ErrNotWritten
	}
	for _, a := range added {
		r.remember(a)
	}
	r.logger.Info("moderation", "action", "import", "entries", len(added))
	_ = r.sync(ctx) // They are stored, and the next Sync of the api that holds the lease makes up for a failure.
	return outcomes, nil
}

// sift decides on each entry, and returns those to add as the log will have them.
func (r *Server) sift(entries []Action, now time.Time) (outcomes []Outcome, added []Action) {
	s := r.standing
	history, inForce := newIndex(r.log), newIndex(s.Bans, s.AddressBans, s.Whitelist, s.Admins)
	outcomes = make([]Outcome, len(entries))
	for i, entry := range entries {
		a, valid := tidy(entry, now)
		lasts := func(old Action) bool {
			return old.Kind == a.Kind && (old.Until.IsZero() || !a.Until.IsZero() && !old.Until.Before(a.Until))
		}
		// An entry with no date of its own is older than anything that was done here.
		overruled := func(old Action) bool {
			ends := old.Kind == opposites[a.Kind] || old.Kind == a.Kind && !old.Imported
			return ends && !old.At.Before(entry.At)
		}
		switch {
		case !valid:
			outcomes[i] = Invalid
		case a.over(now):
			outcomes[i] = Expired
		case slices.ContainsFunc(slices.Collect(inForce.on(a.Player, a.Address)), lasts):
			outcomes[i] = InForce
		case slices.ContainsFunc(slices.Collect(history.on(a.Player, a.Address)), overruled):
			outcomes[i] = Lifted
		default:
			a.Number = r.lastNumber() + int64(len(added)) + 1
			outcomes[i], added = Added, append(added, a)
			inForce.add(a)
		}
	}
	return outcomes, added
}

// tidy gives an entry the form of the log's own, and reports whether it can be imported.
func tidy(entry Action, now time.Time) (a Action, valid bool) {
	a = Action{Kind: entry.Kind, At: entry.At.UTC(), By: clip(entry.By), Reason: clip(entry.Reason), Imported: true}
	if a.At.IsZero() || a.At.After(now) {
		a.At = now.UTC().Truncate(time.Millisecond)
	}
	if (a.Kind == Ban || a.Kind == BanAddress) && entry.Until.Before(now.Add(maxTerm)) {
		a.Until = entry.Until.UTC()
	}
	if a.Kind == BanAddress {
		a.Address = plainAddress(entry.Address)
		return a, a.Address.IsValid()
	}
	a.Player = entry.Player
	_, importable := opposites[a.Kind]
	return a, importable && (anyName.MatchString(a.Player.Name) || a.Player.Name == "" && a.Player.ID != uuid.Nil)
}

// clip cuts a text to what the log holds.
func clip(s string) string {
	if s = chat.Clean(s); utf8.RuneCountInString(s) > maxText {
		return string([]rune(s)[:maxText-1]) + "…"
	}
	return s
}

// plainAddress gives the one spelling under which an address is banned.
func plainAddress(a netip.Addr) netip.Addr { return a.Unmap().WithZone("") }
