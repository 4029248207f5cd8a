package api

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// recheckEvery is how soon a request that is under way notices that its key or sign-in has ended.
const recheckEvery = time.Second

// caller is who made a request to an admin route.
type caller struct {
	// Name is what logs call them: moderation.Operator, "key NAME", or a player's name.
	Name   string
	Rights *permission.Rights
	// Account is the player who signed in to the console. It is zero for the token and for keys.
	Account moderation.Account

	session signIn
	isKey   bool
}

func (c caller) signedIn() bool { return c.session.ID != "" }

type callerKey struct{}

// callerOf returns the caller of an admin route.
func callerOf(r *http.Request) caller {
	c, _ := r.Context().Value(callerKey{}).(caller)
	return c
}

// by returns who answers for a request that says on whose behalf it acts, or says "".
// Only the admin token is taken at its word.
func (c caller) by(claimed string) string {
	switch {
	case c.Name == moderation.Operator:
		return cmp.Or(claimed, moderation.Operator)
	case claimed == "" || c.signedIn():
		return c.Name
	}
	return fmt.Sprintf("%s for %.64s", c.Name, chat.Clean(claimed))
}

// need returns a refusal unless the caller has a permission.
func (c caller) need(p permission.Permission) error {
	if c.Rights.Has(p) {
		return nil
	}
	return forbidden("%s lacks the permission %s", c.Name, p.Pattern())
}

// guarded is the handler of an admin route. [routes.needs] makes one.
type guarded struct {
	http.Handler
	// anyOf has the permissions of which one opens the route.
	anyOf []permission.Permission
}

// needs lets only callers with a permission through to a handler. Every admin route has it.
func (s *routes) needs(p permission.Permission, h http.Handler) http.Handler {
	return s.needsAny([]permission.Permission{p}, h)
}

// needsAny is for a handler that goes on to check which permission its request takes.
func (s *routes) needsAny(anyOf []permission.Permission, h http.Handler) http.Handler {
	return guarded{anyOf: anyOf, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch c := callerOf(r); {
		case slices.ContainsFunc(anyOf, c.Rights.Has):
			if c.Rights != permission.Unlimited {
				if r.Method != http.MethodGet && r.Method != http.MethodHead || anyOf[0] == permission.Backup {
					s.env.Log.Info("an admin route was called", "by", c.Name, "method", r.Method, "route", r.Pattern)
				}
				ctx, cancel := context.WithCancel(r.Context())
				defer cancel()
				s.cancelOnceRefused(r.Clone(ctx), anyOf, cancel)
				r = r.WithContext(ctx)
			}
			h.ServeHTTP(w, r)
		case len(anyOf) == 1:
			s.answer(w, r, nil, c.need(anyOf[0]))
		default:
			s.answer(w, r, nil, forbidden("%s has none of this route's permissions", c.Name))
		}
	})}
}

// cancelOnceRefused ends a long request, such as a stream of events, whose caller could no longer make it.
func (s *routes) cancelOnceRefused(r *http.Request, anyOf []permission.Permission, cancel func()) {
	time.AfterFunc(recheckEvery, func() {
		if r.Context().Err() != nil {
			return
		}
		c, err := s.identify(r)
		if p, _ := errors.AsType[problem](err); p.status == http.StatusUnauthorized || err == nil && !slices.ContainsFunc(anyOf, c.Rights.Has) {
			cancel()
		} else {
			s.cancelOnceRefused(r, anyOf, cancel)
		}
	})
}

// guard lets through only requests from a known caller, whom [callerOf] then returns.
func (s *routes) guard(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c, err := s.identify(r)
		if err != nil {
			w.Header().Set("WWW-Authenticate", `Bearer realm="roundhouse"`)
			s.answer(w, r, nil, err)
			return
		}
		h.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, c)))
	})
}

func (s *routes) identify(r *http.Request) (caller, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	bearer := token != "" && strings.EqualFold(scheme, "Bearer") // A proxy in front may add a scheme of its own.
	cookie, noCookie := r.Cookie(sessionCookie)
	switch {
	case noCookie == nil && (!bearer || s.public):
		return s.signedIn(r, cookie.Value)
	case s.public:
		return caller{}, unauthorized("on the public address this route needs a sign-in to the console; the admin token and API keys work on --http")
	case !bearer:
		return caller{}, unauthorized("this route needs the admin token or an API key, in the header Authorization: Bearer TOKEN")
	}
	// Sums are all as long, so comparing them hides the length too.
	got, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.env.AdminToken))
	if subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
		return caller{Name: moderation.Operator, Rights: permission.Unlimited}, nil
	}
	if strings.HasPrefix(token, keyStart) {
		return s.keyHolder(r.Context(), token)
	}
	return caller{}, unauthorized("the admin token is wrong")
}

func unauthorized(format string, args ...any) problem {
	return problem{http.StatusUnauthorized, "unauthorized", fmt.Sprintf(format, args...)}
}

func forbidden(format string, args ...any) problem {
	return problem{http.StatusForbidden, "forbidden", fmt.Sprintf(format, args...)}
}
