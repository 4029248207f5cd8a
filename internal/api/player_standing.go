package api

import (
	"net/http"
	"net/netip"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

func init() {
	addRoutes(func(s *routes) map[string]methods {
		needed := []permission.Permission{permission.ReadLog, permission.ViewGroups}
		return map[string]methods{"admin/players/{name}": {http.MethodGet: s.needsAny(needed, s.serve(s.playerStanding))}}
	})
}

type playerStandingItem struct {
	Player moderation.Account `json:"player"`
	Online bool               `json:"online"`
	Staff  bool               `json:"staff"`
	// Ban and Mute are those in force, for a caller who may read the log. A ban by address comes without the address.
	Ban  *moderation.Action `json:"ban,omitempty"`
	Mute *moderation.Action `json:"mute,omitempty"`
}

// playerStanding answers for a stranger too, who can be banned before they ever join.
func (s *routes) playerStanding(r *http.Request) (any, error) {
	who, online, err := s.moderator().Resolve(r.Context(), r.PathValue("name"))
	if err != nil {
		return nil, refused(err, "", r.PathValue("name"))
	}
	m, err := s.member(r.Context(), who)
	if err != nil {
		return nil, err
	}
	item := playerStandingItem{Player: m.account, Online: online, Staff: m.rights.Staff()}
	if !callerOf(r).Rights.Has(permission.ReadLog) {
		return item, nil
	}
	standing := s.standing.Standing() // which member has refreshed
	if ban, banned := standing.Barring(m.account, true, time.Now()); banned {
		item.Ban = &ban
	} else if ban, banned := standing.BarringAddress(m.account, netip.Addr{}, true, time.Now()); banned && ban.Player != (moderation.Account{}) {
		ban.Address = netip.Addr{}
		item.Ban = &ban
	}
	if mute, muted := standing.Muting(m.account, time.Now()); muted {
		item.Mute = &mute
	}
	return item, nil
}
