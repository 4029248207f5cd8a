package api

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

type orderBody struct {
	Kind    moderation.Kind `json:"kind"`
	Player  string          `json:"player"`
	Address string          `json:"address"`
	Reason  string          `json:"reason"`
	For     string          `json:"for"`
	By      string          `json:"by"`
}

func (s *routes) moderator() moderation.Client { return moderation.NewClient(s.store) }

func (s *routes) act(r *http.Request) (any, error) {
	body, err := readBody[orderBody](r)
	if err != nil {
		return nil, err
	}
	switch body.Kind {
	case moderation.Reload, moderation.RoundStart, moderation.RoundStop, moderation.GroupAdd, moderation.GroupRemove, moderation.GroupEnd:
		return nil, badRequest("the kind %q only records what was done by other means", body.Kind)
	}
	order := moderation.Order{Kind: body.Kind, By: callerOf(r).by(body.By), Player: body.Player, Address: body.Address, Reason: body.Reason}
	if err := s.mayOrder(r, order); err != nil {
		return nil, err
	}
	if body.For != "" {
		if order.For, order.Until, err = moderation.ParseEnd(body.For, time.Now()); err != nil {
			return nil, badRequest("%v", err)
		}
	}
	action, err := s.moderator().Do(r.Context(), order)
	return action, refused(err, body.Kind, cmp.Or(body.Player, body.Address))
}

// refused turns a refusal of a moderation order into a problem that names what was refused.
func refused(err error, kind moderation.Kind, player string) error {
	refusal, ok := errors.AsType[moderation.Refusal](err)
	if !ok {
		return err
	}
	switch refusal {
	case moderation.ErrKind:
		return badRequest("%q: %v", kind, refusal)
	case moderation.ErrName, moderation.ErrAddress:
		if strings.HasSuffix(strings.ToLower(player), ".json") {
			return badRequest("%q: %v; to read a file, use: roundhouse ctl import %s", player, refusal, player)
		}
		return badRequest("%q: %v", player, refusal)
	case moderation.ErrUnknown, moderation.ErrOffline, moderation.ErrNotBanned, moderation.ErrNotMuted, moderation.ErrNotListed,
		moderation.ErrNotAdmin, moderation.ErrAddressNotBanned, moderation.ErrNoAddress, moderation.ErrNoReport:
		return notFound("%s: %v", player, refusal)
	case moderation.ErrSharedAddress, moderation.ErrReportClosed:
		return conflict("%s: %v", player, refusal)
	case moderation.ErrBannedByAddress:
		return conflict("%s: %v: roundhouse ctl unban %[1]s --address", player, refusal)
	case moderation.ErrTooSoon:
		return conflict("%v", refusal)
	case moderation.ErrNoArchive, moderation.ErrNotWritten:
		return unavailable("%v", refusal)
	default:
		return badRequest("%v", refusal)
	}
}

func (s *routes) actions(r *http.Request) (any, error) {
	p, err := readPage[int64](r)
	if err != nil {
		return nil, err
	}
	query := moderation.Query{Kind: moderation.Kind(r.URL.Query().Get("kind")), Before: p.after, Limit: p.limit + 1}
	player := r.URL.Query().Get("player")
	if player != "" {
		query.Player, _, err = s.moderator().Resolve(r.Context(), player)
	}
	var found []moderation.Action
	if err == nil {
		found, err = s.moderator().Log(r.Context(), query)
	}
	if !callerOf(r).Rights.Has(permission.ViewAddresses) {
		for i := range found {
			found[i].Address = netip.Addr{}
		}
	}
	return cut(p, found, func(a moderation.Action) int64 { return a.Number }), refused(err, query.Kind, player)
}

// inForce lists one part of the standing, newest first.
func (s *routes) inForce(part func(moderation.Standing) []moderation.Action) handler {
	return func(r *http.Request) (any, error) {
		standing, err := s.moderator().Standing(r.Context())
		if err != nil {
			return nil, refused(err, "", "")
		}
		return pageOf(r, part(standing), func(a moderation.Action) int64 { return a.Number }, func(a, b int64) int { return cmp.Compare(b, a) })
	}
}

func bans(s moderation.Standing) []moderation.Action        { return s.Bans }
func addressBans(s moderation.Standing) []moderation.Action { return s.AddressBans }
func admins(s moderation.Standing) []moderation.Action      { return s.Admins }
func mutes(s moderation.Standing) []moderation.Action       { return s.Mutes }
func whitelist(s moderation.Standing) []moderation.Action   { return s.Whitelist }

func (s *routes) reload(r *http.Request) (any, error) {
	done, err := control.Reload(r.Context(), s.store.Bus)
	if faults, bad := errors.AsType[control.BadConfig](err); bad {
		return nil, problem{http.StatusUnprocessableEntity, "bad_config", fmt.Sprintf("nothing was reloaded: %v", faults)}
	} else if err != nil {
		return nil, err
	}
	s.note(r, moderation.Reload, "")
	return done, nil
}

// note adds to the moderation log what the caller has already done.
func (s *routes) note(r *http.Request, kind moderation.Kind, what string) {
	if _, err := s.moderator().Do(r.Context(), moderation.Order{Kind: kind, By: callerOf(r).Name, Reason: what}); err != nil {
		s.env.Log.Warn("an operator's action is missing from the moderation log", "action", kind, "error", err)
	}
}
