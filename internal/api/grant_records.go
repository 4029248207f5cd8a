package api

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	// grantKind has a record for each player and group, under PART/NAME/UUID/GROUP.
	grantKind = "grant"
	// receiptKind has a record for each purchase that was granted, under GROUP/SHA-256 of its id.
	receiptKind = "grant-receipt"
	// accessVersion is the version of the records of grants, receipts, unlogged changes, keys and sign-ins.
	accessVersion = 1
	// standInVersion is that of the ids that stand in for players who have never been seen.
	standInVersion = 5
	// longestGrant keeps the end of a grant that is extended again and again within what can be stored.
	longestGrant = 100 * 365 * 24 * time.Hour
)

// versioned is the value of one of those records.
type versioned[T any] struct {
	Version int `json:"version"`
	Data    T   `json:"data"`
}

func accessValue[T any](data T) json.RawMessage {
	value, _ := json.Marshal(versioned[T]{accessVersion, data}) // These types always have an encoding.
	return value
}

func readAccess[T any](r archive.Record) (T, error) {
	var v versioned[T]
	if err := json.Unmarshal(r.Value, &v); err != nil {
		return v.Data, fmt.Errorf("reading the %s record %s: %w", r.Kind, r.Key, err)
	} else if v.Version != accessVersion {
		return v.Data, fmt.Errorf("the %s record %s has version %d, and this build reads %d", r.Kind, r.Key, v.Version, accessVersion)
	}
	return v.Data, nil
}

// readAllAccess takes what a query of records returned.
func readAllAccess[T any](records []archive.Record, err error) ([]T, error) {
	all := make([]T, len(records))
	for i := 0; i < len(records) && err == nil; i++ {
		all[i], err = readAccess[T](records[i])
	}
	return all, err
}

// concerning returns whom a record must name for an erasure to find it.
func concerning(who moderation.Account) archive.Account {
	return archive.Account{ID: who.WithStandIn().ID, Name: who.Name}
}

func partPrefix(part int) string { return fmt.Sprintf("%02d/", part) }

func namePrefix(who moderation.Account) string {
	return partPrefix(groups.PartOf(who)) + strings.ToLower(who.Name) + "/"
}

func grantKey(g groups.Grant) string {
	return namePrefix(g.Player) + g.Player.ID.String() + "/" + g.Group
}

// grantsOf returns a player's grants, with any that have run out and are yet to be removed.
func grantsOf(list func(archive.RecordQuery) ([]archive.Record, error), who moderation.Account) (found []groups.Grant, err error) {
	queries := []archive.RecordQuery{{Kind: grantKind, Player: concerning(who).ID}}
	if who.Name != "" {
		queries = append(queries, archive.RecordQuery{Kind: grantKind, Prefix: namePrefix(who)})
	}
	for _, q := range queries {
		some, err := readAllAccess[groups.Grant](list(q))
		if err != nil {
			return nil, err
		}
		for _, g := range some {
			if g.Player.Is(who) && !slices.Contains(found, g) {
				found = append(found, g)
			}
		}
	}
	return found, nil
}

// receipt is what is kept of an order that had an id.
type receipt struct {
	Order groups.Order `json:"order"`
	// Left is the grant as the order left it.
	Left groups.Grant `json:"left"`
}

func (r receipt) record() archive.Record {
	sum := sha256.Sum256([]byte(r.Order.ID))
	return archive.Record{Kind: receiptKind, Key: r.Order.Group + "/" + hex.EncodeToString(sum[:]), Player: concerning(r.Left.Player), Value: accessValue(r)}
}

// grantChange is one transaction on the grants.
type grantChange struct {
	tx      *archive.RecordTx
	now     time.Time
	touched map[int]bool // the parts
}

func (c grantChange) put(g groups.Grant) error {
	c.touched[groups.PartOf(g.Player)] = true
	return c.tx.Put(archive.Record{Kind: grantKind, Key: grantKey(g), Player: concerning(g.Player), Value: accessValue(g)})
}

func (c grantChange) drop(grants ...groups.Grant) error {
	for _, g := range grants {
		c.touched[groups.PartOf(g.Player)] = true
		if _, err := c.tx.Delete(grantKind, grantKey(g)); err != nil {
			return err
		}
	}
	return nil
}

// held returns the records that put a player in a group. There are two if one was made
// by name and one by UUID, before it was known that both meant the same player.
func (c grantChange) held(who moderation.Account, group string) ([]groups.Grant, error) {
	all, err := grantsOf(c.tx.List, who)
	return slices.DeleteFunc(all, func(g groups.Grant) bool { return g.Group != group }), err
}

// merged returns the one grant that some stand for, under all that is known of the player. Their times add up.
func (c grantChange) merged(who moderation.Account, grants []groups.Grant) (one groups.Grant, inForce bool) {
	for _, g := range grants {
		if who.Name == "" || who.ID == uuid.Nil && g.Player.ID != uuid.Nil {
			who = moderation.Account{Name: cmp.Or(g.Player.Name, who.Name), ID: cmp.Or(who.ID, g.Player.ID)}
		}
		switch {
		case g.Over(c.now):
		case !inForce || g.Until.IsZero():
			one, inForce = g, true
		case !one.Until.IsZero():
			one.Until = one.Until.Add(g.Until.Sub(c.now))
		}
	}
	one.Player = who
	return one, inForce
}

func (c grantChange) carryOutAll(orders []groups.Order) (outcomes []groups.Outcome, err error) {
	var entries []moderation.Action
	for _, o := range orders {
		out, err := c.carryOut(o)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, out)
		entry := moderation.Action{Kind: moderation.GroupAdd, By: out.By, Player: out.Player, Group: out.Group, Reason: out.Reason, Until: out.Until}
		if o.Remove {
			entry.Kind = moderation.GroupRemove
		}
		if out.Changed {
			entries = append(entries, entry)
		}
	}
	return outcomes, noteForLog(c.tx, c.now, entries...)
}

func (c grantChange) carryOut(o groups.Order) (groups.Outcome, error) {
	if earlier, repeated, err := c.earlier(o); repeated || err != nil {
		return groups.Outcome{Grant: earlier, Repeated: true}, err
	}
	held, err := c.held(o.Player, o.Group)
	if err != nil {
		return groups.Outcome{}, err
	}
	old, inForce := c.merged(o.Player, held)
	next := o.Grant
	next.Player, next.At = old.Player, c.now
	if o.Remove {
		return groups.Outcome{Grant: next, Changed: inForce}, c.drop(held...)
	}
	if o.For > 0 {
		left := time.Duration(0)
		if o.ID != "" && inForce && !old.Until.IsZero() {
			left = old.Until.Sub(c.now)
		}
		next.Until = c.now.Add(min(left+o.For, longestGrant))
	}
	out := groups.Outcome{Grant: old}
	if !inForce || !old.Until.IsZero() && (next.Until.IsZero() || next.Until.After(old.Until)) {
		out = groups.Outcome{Grant: next, Changed: true}
		err = errors.Join(c.drop(held...), c.put(next))
	}
	if err == nil && o.ID != "" {
		err = c.tx.Put(receipt{o, out.Grant}.record())
	}
	return out, err
}

// earlier finds what came of an order with the same id.
func (c grantChange) earlier(o groups.Order) (left groups.Grant, found bool, err error) {
	if o.ID == "" {
		return left, false, nil
	}
	record, err := c.tx.Get(receiptKind, receipt{Order: o}.record().Key)
	if errors.Is(err, archive.ErrNotFound) {
		return left, false, nil
	} else if err != nil {
		return left, false, err
	}
	r, err := readAccess[receipt](record)
	samePlayer := o.Player.Is(r.Order.Player) || o.Player.Is(r.Left.Player) || o.Player.ID == record.Player.ID
	if err == nil && (!samePlayer || r.Order.For != o.For || !r.Order.Until.Equal(o.Until)) {
		err = groups.ErrIDTaken
	}
	return r.Left, true, err
}

// seen puts the account of a player who is online in their grants, and in the receipts and log entries of those.
func (c grantChange) seen(who moderation.Account) error {
	all, err := grantsOf(c.tx.List, who)
	if err != nil {
		return err
	}
	for _, g := range all {
		if !groups.Completes(who, g.Player) {
			continue
		}
		held, err := c.held(who, g.Group)
		if one, inForce := c.merged(who, held); inForce {
			err = errors.Join(c.drop(held...), c.put(one))
		}
		if err = errors.Join(err, c.rename(concerning(g.Player), concerning(who))); err != nil {
			return err
		}
	}
	return nil
}

// rename has an erasure of the player also find the records that were made before they were seen.
func (c grantChange) rename(before, now archive.Account) error {
	records, err := c.tx.List(archive.RecordQuery{Player: before.ID})
	for _, r := range records {
		if err == nil && r.Kind != grantKind && r.Player.ID == before.ID && (before.Name == "" || before.ID.Version() == standInVersion) {
			r.Player = now
			err = c.tx.Put(r)
		}
	}
	return err
}

// expire removes those of some grants that are still as they were.
func (c grantChange) expire(due []groups.Grant) error {
	var entries []moderation.Action
	for _, g := range due {
		held, err := c.held(g.Player, g.Group)
		if err == nil && slices.Contains(held, g) {
			entries = append(entries, moderation.Action{Kind: moderation.GroupEnd, By: moderation.Automatic, Player: g.Player, Group: g.Group})
			err = c.drop(g)
		}
		if err != nil {
			return err
		}
	}
	return noteForLog(c.tx, c.now, entries...)
}
