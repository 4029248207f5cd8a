package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// member is a player with the groups that they have now.
type member struct {
	account moderation.Account
	grants  []groups.Grant
	rights  *permission.Rights
}

// member reads the archive itself, so that every api obeys a change at once.
func (s *routes) member(ctx context.Context, who moderation.Account) (m member, err error) {
	a, err := s.writer.readable()
	if err != nil {
		return m, err
	}
	if m.grants, err = grantsOf(func(q archive.RecordQuery) ([]archive.Record, error) { return a.Records(ctx, q) }, who); err != nil {
		return m, err
	}
	if err := s.standing.Refresh(ctx, s.store.Standing); err != nil {
		return m, err
	}
	m.grants = slices.DeleteFunc(m.grants, isOver)
	for _, g := range m.grants {
		who = moderation.Account{Name: cmp.Or(who.Name, g.Player.Name), ID: cmp.Or(who.ID, g.Player.ID)}
	}
	granted := groups.Names(m.grants, s.standing.Standing(), who)
	m.account, m.rights = who, permission.OfAccount(s.env.Config(), permission.Player{Name: who.Name, ID: who.ID, Granted: granted})
	return m, nil
}

// mayActOn refuses an action on staff, unless the caller outranks them.
func (s *routes) mayActOn(r *http.Request, who moderation.Account) error {
	c := callerOf(r)
	if c.Rights.Has(permission.Outrank) {
		return nil
	}
	m, err := s.member(r.Context(), who)
	if err == nil && m.rights.Staff() {
		err = forbidden("%s is staff, and %s lacks the permission %s", who, c.Name, permission.Outrank)
	}
	return err
}

// mayOrder applies the game's rules to an action of moderation.
func (s *routes) mayOrder(r *http.Request, o moderation.Order) error {
	c, kind := callerOf(r), o.Kind
	if err := s.mayOrderKind(c, o); err != nil || o.Player == "" || c.Rights == permission.Unlimited {
		return err
	}
	who, err := s.resolve(r, o.Player)
	switch {
	case err != nil:
		return err
	case kind.Hostile() && who.Is(c.Account):
		return forbidden("%s may not do that to themselves", c.Name)
	case kind == moderation.Report:
		return nil
	}
	return s.mayActOn(r, who)
}

func (s *routes) mayOrderKind(c caller, o moderation.Order) error {
	kind := o.Kind
	needed, known := o.Permission()
	switch {
	case !known:
		return refused(moderation.ErrKind, kind, "")
	case kind == moderation.AdminAdd || kind == moderation.AdminRemove:
		if err := groups.MayGrant(s.groups(), c.Rights, permission.AdminsGroup); err != nil {
			return forbidden("%s may not do that: %v", c.Name, err)
		}
	}
	return c.need(needed)
}
