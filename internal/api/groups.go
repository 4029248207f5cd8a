package api

import (
	"cmp"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

func init() { addRoutes((*routes).groupRoutes) }

func (s *routes) groupRoutes() map[string]methods {
	view := func(h func(*http.Request, *archive.Archive) (any, error)) http.Handler {
		return s.needs(permission.ViewGroups, s.serve(s.reading(h)))
	}
	grant := func(h handler) http.Handler { return s.needs(permission.GrantGroup.Any(), s.serve(h)) }
	return map[string]methods{
		"admin/groups":                        {http.MethodGet: view(s.listGroups)},
		"admin/grants":                        {http.MethodGet: view(s.listGrants), http.MethodPost: s.needs(permission.GrantGroup.Any(), s.serveSlowly(s.addGrants))},
		"admin/players/{name}/groups":         {http.MethodGet: view(s.playerGroups), http.MethodPost: grant(s.addToGroup)},
		"admin/players/{name}/groups/{group}": {http.MethodDelete: grant(s.removeFromGroup)},
	}
}

func (s *routes) groups() *permission.Groups { return permission.GroupsIn(s.env.Config()) }

type groupItem struct {
	Name        string            `json:"name"`
	Prefix      string            `json:"prefix"`
	Color       string            `json:"color"`
	Weight      int               `json:"weight"`
	Inherits    []string          `json:"inherits"`
	Permissions []permission.Rule `json:"permissions"`
	Members     int               `json:"members"`
	Grantable   bool              `json:"grantable"`
}

func (s *routes) listGroups(r *http.Request, a *archive.Archive) (any, error) {
	grants, err := grantsInForce(r, a)
	members, all := map[string]int{}, s.groups()
	for _, g := range grants {
		members[g.Group]++
	}
	answer := list[groupItem]{}
	for _, g := range all.All() {
		answer.Items = append(answer.Items, groupItem{
			Name: g.Name, Prefix: g.Prefix.With().String(), Color: g.Color.String(), Weight: g.Weight,
			Inherits: append([]string{}, g.Inherits...), Permissions: append([]permission.Rule{}, g.Permissions...), Members: members[g.Name],
			Grantable: g.Name != permission.DefaultGroup && groups.MayGrant(all, callerOf(r).Rights, g.Name) == nil,
		})
	}
	return answer, err
}

func grantsInForce(r *http.Request, a *archive.Archive) ([]groups.Grant, error) {
	grants, err := readAllAccess[groups.Grant](a.Records(r.Context(), archive.RecordQuery{Kind: grantKind}))
	return slices.DeleteFunc(grants, isOver), err
}

func isOver(g groups.Grant) bool { return g.Over(time.Now()) }

// listGrants pages in the order of the records' keys, so that a page costs the same however many there are.
func (s *routes) listGrants(r *http.Request, a *archive.Archive) (any, error) {
	p, err := readPage[string](r)
	if err != nil {
		return nil, err
	}
	group := strings.ToLower(r.URL.Query().Get("group"))
	var found []groups.Grant
	for after := strings.ToValidUTF8(strings.ReplaceAll(p.after, "\x00", ""), ""); len(found) <= p.limit; {
		some, err := readAllAccess[groups.Grant](a.Records(r.Context(), archive.RecordQuery{Kind: grantKind, After: after, Limit: maxLimit + 1}))
		if err != nil {
			return nil, err
		} else if len(some) == 0 {
			break
		}
		after = grantKey(some[len(some)-1])
		found = append(found, slices.DeleteFunc(some, func(g groups.Grant) bool { return isOver(g) || group != "" && g.Group != group })...)
	}
	return cut(p, found, grantKey), nil
}

type playerGroupsItem struct {
	Player moderation.Account `json:"player"`
	Groups []string           `json:"groups"`
	Staff  bool               `json:"staff"`
	Grants []groups.Grant     `json:"grants"`
}

func (s *routes) playerGroups(r *http.Request, _ *archive.Archive) (any, error) {
	who, err := s.resolve(r, r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	m, err := s.member(r.Context(), who)
	if err != nil {
		return nil, err
	}
	return playerGroupsItem{m.account, m.rights.Groups(), m.rights.Staff(), append([]groups.Grant{}, m.grants...)}, nil
}

func (s *routes) resolve(r *http.Request, player string) (moderation.Account, error) {
	who, _, err := s.moderator().Resolve(r.Context(), strings.TrimSpace(player))
	return who, refused(err, "", player)
}

type grantBody struct {
	Group  string `json:"group"`
	For    string `json:"for"`
	ID     string `json:"id"`
	Reason string `json:"reason"`
	By     string `json:"by"`
}

// monthOrMinute matches a time in months as many stores spell it, which would be read as minutes.
var monthOrMinute = regexp.MustCompile(`^\s*\d+M\s*$`)

// order checks that the caller may make a change, and returns the order for it.
func (s *routes) order(r *http.Request, who moderation.Account, body grantBody, remove bool) (o groups.Order, err error) {
	c := callerOf(r)
	o = groups.Order{Grant: groups.Grant{Player: who, Group: strings.ToLower(strings.TrimSpace(body.Group)), By: c.by(body.By), Reason: body.Reason}, ID: body.ID, Remove: remove}
	if o.Group == "" {
		return o, badRequest("name a group")
	}
	if err := groups.MayGrant(s.groups(), c.Rights, o.Group); err != nil {
		return o, forbidden("%s may not do that: %v", c.Name, err)
	}
	if _, unknown := s.groups().Named(o.Group); unknown != nil {
		// A grant outlives its group, and can still be removed.
		if m, err := s.member(r.Context(), who); !remove || err != nil || !slices.ContainsFunc(m.grants, func(g groups.Grant) bool { return g.Group == o.Group }) {
			return o, notFound("%v", unknown)
		}
	}
	if monthOrMinute.MatchString(body.For) {
		return o, badRequest("%.40q could mean months or minutes: write days, as in 30d, or minutes with a small m", body.For)
	}
	if body.For != "" {
		if o.For, o.Until, err = moderation.ParseEnd(body.For, time.Now()); err != nil {
			return o, badRequest("%v", err)
		}
	}
	if err := o.Check(); err != nil {
		return o, refused(err, "", who.String())
	}
	if c.signedIn() { // A store sells to staff too.
		err = s.mayActOn(r, who)
	}
	return o, err
}

func (s *routes) changeGrants(r *http.Request, orders ...groups.Order) ([]groups.Outcome, error) {
	outcomes, err := groups.NewClient(s.store).Change(r.Context(), orders...)
	if errors.Is(err, groups.ErrIDTaken) {
		return nil, conflict("%v", err)
	}
	return outcomes, refused(err, "", "")
}

func (s *routes) changeGroup(r *http.Request, body grantBody, remove bool) (groups.Outcome, error) {
	who, err := s.resolve(r, r.PathValue("name"))
	if err != nil {
		return groups.Outcome{}, err
	}
	o, err := s.order(r, who, body, remove)
	if err != nil {
		return groups.Outcome{}, err
	}
	outcomes, err := s.changeGrants(r, o)
	if err != nil {
		return groups.Outcome{}, err
	}
	return outcomes[0], nil
}

func (s *routes) addToGroup(r *http.Request) (any, error) {
	body, err := readBody[grantBody](r)
	if err != nil {
		return nil, err
	}
	body.ID = cmp.Or(body.ID, r.Header.Get("Idempotency-Key"))
	return s.changeGroup(r, body, false)
}

type removalItem struct {
	groups.Outcome
	// Still says that the config, or another of the player's groups, keeps them in the group.
	Still bool `json:"still"`
}

func (s *routes) removeFromGroup(r *http.Request) (any, error) {
	query := r.URL.Query()
	out, err := s.changeGroup(r, grantBody{Group: r.PathValue("group"), Reason: query.Get("reason"), By: query.Get("by")}, true)
	if err != nil {
		return nil, err
	}
	m, err := s.member(r.Context(), out.Player)
	return removalItem{out, err == nil && slices.Contains(m.rights.Groups(), out.Group)}, nil
}

type grantsBody struct {
	Grants []struct {
		Player moderation.Account `json:"player"`
		grantBody
	} `json:"grants"`
}

// addGrants makes many grants, all or none. It takes each account as it is given.
func (s *routes) addGrants(r *http.Request) (any, error) {
	body, err := readBody[grantsBody](r)
	if err != nil {
		return nil, err
	} else if len(body.Grants) == 0 || len(body.Grants) > groups.MaxOrders {
		return nil, badRequest("there are %d grants, and one request takes from 1 to %d", len(body.Grants), groups.MaxOrders)
	}
	orders := make([]groups.Order, len(body.Grants))
	for i, g := range body.Grants {
		if orders[i], err = s.order(r, g.Player, g.grantBody, false); err != nil {
			return nil, err
		}
	}
	outcomes, err := s.changeGrants(r, orders...)
	return list[groups.Outcome]{Items: outcomes}, err
}
