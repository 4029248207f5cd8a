package api

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// signInPath is the one admin route that needs no permission: its caller has only a link's code.
const signInPath = adminPath + "sign-in"

func init() { addRoutes((*routes).signInRoutes) }

func (s *routes) signInRoutes() map[string]methods {
	withCookie := func(h func(http.ResponseWriter, *http.Request, *archive.Archive) (any, error)) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			s.serve(s.reading(func(r *http.Request, a *archive.Archive) (any, error) { return h(w, r, a) })).ServeHTTP(w, r)
		})
	}
	manage := func(h handler) http.Handler { return s.needs(permission.ManageSignIns, s.serve(h)) }
	return map[string]methods{
		signInPath: {http.MethodPost: withCookie(s.startSession)},
		"admin/session": {
			http.MethodGet:    s.needs(permission.Console, s.serve(s.session)),
			http.MethodDelete: s.needs(permission.Console, withCookie(s.signOut)),
		},
		"admin/sign-in-links": {http.MethodPost: manage(s.addLink)},
		"admin/sign-ins":      {http.MethodGet: manage(s.reading(s.listSessions))},
		"admin/sign-ins/{id}": {http.MethodDelete: manage(s.reading(s.revokeSession))},
	}
}

type sessionItem struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	UUID        uuid.UUID `json:"uuid,omitzero"`
	Groups      []string  `json:"groups"`
	Permissions []string  `json:"permissions"`
	Expires     time.Time `json:"expires,omitzero"`
}

func (s *routes) newSessionItem(c caller) sessionItem {
	item := sessionItem{ID: c.session.ID, Name: c.Name, UUID: c.Account.ID, Groups: c.Rights.Groups(), Expires: c.session.Expires}
	for _, d := range permission.Definitions() {
		if d.Rest == "" && c.Rights.Has(d.Permission) {
			item.Permissions = append(item.Permissions, d.String())
		}
	}
	all := s.groups()
	for _, g := range all.All() {
		if g.Name != permission.DefaultGroup && groups.MayGrant(all, c.Rights, g.Name) == nil {
			item.Permissions = append(item.Permissions, permission.GrantGroup.Of(g.Name).String())
		}
	}
	return item
}

func (s *routes) session(r *http.Request) (any, error) { return s.newSessionItem(callerOf(r)), nil }

func (s *routes) signOut(w http.ResponseWriter, r *http.Request, a *archive.Archive) (any, error) {
	c := callerOf(r)
	if !c.signedIn() {
		return nil, badRequest("only a sign-in to the console can sign out")
	}
	if _, err := a.DeleteRecord(r.Context(), sessionKind, c.session.ID); err != nil {
		return nil, err
	}
	setSessionCookie(w, r, "", -1)
	return c.session, nil
}

// addLink is for the admin token alone. Anyone else could act under another's name, and with their rights.
func (s *routes) addLink(r *http.Request) (any, error) {
	c := callerOf(r)
	if c.Rights != permission.Unlimited {
		return nil, forbidden("only the admin token can make a link for a player; staff type /console for their own")
	}
	body, err := readBody[struct {
		Player string `json:"player"`
		By     string `json:"by"`
	}](r)
	if err != nil {
		return nil, err
	}
	who, err := s.resolve(r, body.Player)
	if err != nil {
		return nil, err
	}
	return s.newLink(r.Context(), who, c.by(body.By), "http://"+r.Host)
}

func (s *routes) listSessions(r *http.Request, a *archive.Archive) (any, error) {
	all, err := readAllAccess[signIn](a.Records(r.Context(), archive.RecordQuery{Kind: sessionKind}))
	if err != nil {
		return nil, err
	}
	return pageOf(r, all, func(in signIn) string { return strings.ToLower(in.Player.String()) + " " + in.ID }, strings.Compare)
}

func (s *routes) revokeSession(r *http.Request, a *archive.Archive) (any, error) {
	session, err := takeRecord(r.Context(), a, sessionKind, r.PathValue("id"), func(session signIn) moderation.Action {
		return moderation.Action{Kind: moderation.SignInRevoke, By: callerOf(r).by(r.URL.Query().Get("by")), Player: session.Player}
	})
	if errors.Is(err, archive.ErrNotFound) {
		return nil, notFound("there is no sign-in %.70q", r.PathValue("id"))
	} else if err != nil {
		return nil, err
	}
	s.logNoted(r.Context())
	return session, nil
}
