package api

import (
	"maps"
	"net/http"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

func init() { addRoutes((*routes).adminRoutes) }

// adminRoutes are those that operate and moderate the network.
func (s *routes) adminRoutes() map[string]methods {
	get := func(p permission.Permission, h handler) methods {
		return methods{http.MethodGet: s.needs(p, s.serve(h))}
	}
	post := func(p permission.Permission, h handler) methods {
		return methods{http.MethodPost: s.needs(p, s.serve(h))}
	}
	slowly := func(p permission.Permission, h handler) http.Handler { return s.needs(p, s.serveSlowly(h)) }
	return map[string]methods{
		"admin/status":               get(permission.ViewNetwork, s.withoutAddresses(s.status)),
		"admin/matches":              get(permission.ViewNetwork, s.matches),
		"admin/players":              get(permission.ViewNetwork, s.online),
		"admin/players/{name}":       {http.MethodDelete: slowly(permission.Erase, s.reading(s.erase))},
		"admin/shards/{shard}/drain": post(permission.Drain, s.withoutAddresses(s.logDrain(s.drain))),
		"admin/matches/{match}/stop": post(permission.StopRound, s.stop),
		"admin/actions": {
			http.MethodGet:  s.needs(permission.ReadLog, s.serve(s.actions)),
			http.MethodPost: s.needsAny(append(slices.Collect(maps.Values(moderation.Permissions)), moderation.MayBanByAddress), s.serve(s.act)),
		},
		"admin/bans":         get(permission.ReadLog, s.inForce(bans)),
		"admin/address-bans": get(permission.ViewAddresses, s.inForce(addressBans)),
		"admin/admins":       get(permission.ViewGroups, s.inForce(admins)),
		"admin/import":       {http.MethodPost: slowly(permission.Import, s.asAdmin(s.reading(s.importActions)))},
		"admin/mutes":        get(permission.ReadLog, s.inForce(mutes)),
		"admin/whitelist":    get(permission.Whitelist, s.inForce(whitelist)),
		"admin/reload":       {http.MethodPost: slowly(permission.Reload, s.reload)},
		"admin/backup":       {http.MethodGet: s.needs(permission.Backup, http.HandlerFunc(s.backup))},

		"admin/rounds/{round}/journal": get(permission.ReadJournal, s.reading(s.journal)),

		"admin/maps": get(permission.ReadMaps, s.reading(s.listMaps)),
		"admin/maps/{game}/{name}": {
			http.MethodGet:    slowly(permission.ReadMaps, s.reading(s.getMap)),
			http.MethodPut:    slowly(permission.EditMaps, s.reading(s.putMap)),
			http.MethodDelete: slowly(permission.EditMaps, s.reading(s.removeMap)),
		},
	}
}

// asAdmin is for a route that can make someone an admin.
func (s *routes) asAdmin(h handler) handler {
	return func(r *http.Request) (any, error) {
		if err := s.mayOrderKind(callerOf(r), moderation.Order{Kind: moderation.AdminAdd}); err != nil {
			return nil, err
		}
		return h(r)
	}
}

// withoutAddresses takes the servers' addresses out of an answer, unless the caller may see them.
func (s *routes) withoutAddresses(h handler) handler {
	return func(r *http.Request) (any, error) {
		body, err := h(r)
		if callerOf(r).Rights.Has(permission.ViewAddresses) {
			return body, err
		}
		switch b := body.(type) {
		case shardItem:
			b.Address = ""
			return b, err
		case statusItem:
			for i := range b.Servers {
				b.Servers[i].Address = ""
			}
			for i := range b.FailedLinks {
				b.FailedLinks[i].Address, b.FailedLinks[i].Reason = "", "" // The reason quotes it.
			}
		}
		return body, err
	}
}

func (s *routes) logDrain(h handler) handler {
	return func(r *http.Request) (any, error) {
		body, err := h(r)
		if what := r.PathValue("shard"); err == nil && r.URL.Query().Get("migrate") == "true" {
			s.note(r, moderation.Drain, what+", moving its matches")
		} else if err == nil {
			s.note(r, moderation.Drain, what)
		}
		return body, err
	}
}
