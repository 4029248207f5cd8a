package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/api/web"
	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	basePath = "/api/v1/"
	// adminPath starts each route that needs a permission, and is on the private listener alone.
	adminPath = "admin/"

	requestTimeout = 10 * time.Second
	maxBodyBytes   = 16 << 10
)

type routes struct {
	env      node.Env
	store    *cluster.Stores
	writer   *archiveWriter
	games    *catalog.Catalog
	crowd    *crowd
	standing *moderation.Replica
	// public leaves out what only an operator should see.
	public bool
}

// handler returns the body of an answer, or an error, which may be a problem.
type handler func(*http.Request) (any, error)

// methods are the handlers of one path.
type methods map[string]http.Handler

// moreRoutes is written only while the package is initialised.
var moreRoutes []func(*routes) map[string]methods

// addRoutes adds a file's routes to the table. Call it from init. Each handler
// under adminPath must come from [routes.needs].
func addRoutes(table func(*routes) map[string]methods) { moreRoutes = append(moreRoutes, table) }

// table lists the routes of this listener, by path under basePath.
func (s *routes) table() map[string]methods {
	get := func(h handler) methods { return methods{http.MethodGet: s.serve(h)} }
	table := map[string]methods{
		"openapi.json":           get(s.openAPI),
		"network":                get(s.network),
		"games":                  get(s.listGames),
		"shards":                 get(s.shards),
		"queues":                 get(s.queues),
		"matches":                get(s.matches),
		"rounds":                 get(s.reading(s.rounds)),
		"rounds/{round}":         get(s.reading(s.round)),
		"rounds/{round}/replay":  get(s.reading(s.replay)),
		"pictures/{digest}":      {http.MethodGet: http.HandlerFunc(s.picture)},
		"players/{name}":         get(s.reading(s.player)),
		"players/{name}/rounds":  get(s.reading(s.rounds)),
		"players/{name}/ratings": get(s.reading(s.ratingHistory)),
		"leaderboards/{game}":    get(s.reading(s.leaderboard)),
	}
	s.addMore(table)
	if s.public {
		maps.DeleteFunc(table, func(path string, _ methods) bool { return strings.HasPrefix(path, adminPath) })
	}
	return table
}

func (s *routes) addMore(table map[string]methods) {
	for _, more := range moreRoutes {
		for path, m := range more(s) {
			if table[path] == nil {
				table[path] = methods{}
			}
			maps.Copy(table[path], m)
		}
	}
}

func (s *routes) register(mux *http.ServeMux) {
	s.standing = new(moderation.Replica)
	web.Register(mux, s.env.Config)
	web.RegisterConsole(mux, s.env.Config, s.hasConsole)
	var open []string
	for path, m := range s.table() {
		if !strings.HasPrefix(path, adminPath) {
			mux.Handle(basePath+path, s.forVisitors(path, s.dispatch(m)))
			open = append(open, path)
		}
	}
	s.registerAdmin(mux)
	slices.Sort(open)
	mux.Handle("/api/", s.serve(func(r *http.Request) (any, error) {
		if s.public && strings.HasPrefix(r.URL.Path, basePath+adminPath) {
			return nil, notPublic(r)
		}
		return nil, notFound("no route %q: under %s there are %s", r.URL.Path, basePath, strings.Join(open, ", "))
	}))
}

func (s *routes) dispatch(m methods) http.Handler {
	if get, ok := m[http.MethodGet]; ok {
		m[http.MethodHead] = get
	}
	allowed := strings.Join(slices.Sorted(maps.Keys(m)), ", ")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if h, ok := m[r.Method]; ok {
			h.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Allow", allowed)
		s.answer(w, r, nil, problem{http.StatusMethodNotAllowed, "method_not_allowed", "this route takes only " + allowed})
	})
}

func (s *routes) reading(h func(*http.Request, *archive.Archive) (any, error)) handler {
	return func(r *http.Request) (any, error) {
		a, err := s.writer.readable()
		if err != nil {
			return nil, err
		}
		return h(r, a)
	}
}

func (s *routes) serve(h handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		r.Body = http.MaxBytesReader(w, r.Body, maxBodyBytes)
		body, err := h(r.WithContext(ctx))
		s.answer(w, r, body, err)
	})
}

// serveSlowly is for work that may take longer than requestTimeout.
func (s *routes) serveSlowly(h handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := allowSlow(w, r)
		defer cancel()
		body, err := h(r.WithContext(ctx))
		s.answer(w, r, body, err)
	})
}

func (s *routes) answer(w http.ResponseWriter, r *http.Request, body any, err error) {
	status := http.StatusOK
	if err != nil {
		p, told := errors.AsType[problem](err)
		if !told {
			// The cause names paths and addresses, so it goes to the log alone.
			p = unavailable("Redis or the archive did not answer: the api's log has the cause")
			if r.Context().Err() == nil {
				s.env.Log.Warn("a request failed", "route", r.Pattern, "error", err)
			}
		}
		status, body = p.status, map[string]problem{"error": p}
	}
	setContentType(w, "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // A client that has gone needs no answer.
}

func setContentType(w http.ResponseWriter, mediaType string) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
}

// readBody reads a request's JSON object. No body stands for an empty one.
func readBody[T any](r *http.Request) (body T, err error) {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(&body); err == nil {
		if _, err = decoder.Token(); err == nil {
			err = errors.New("more follows the object")
		}
	}
	if cut, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return body, problem{http.StatusRequestEntityTooLarge, "too_large", fmt.Sprintf("the body is longer than %d bytes", cut.Limit)}
	}
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is && wrong.Type.Kind() == reflect.String {
		return body, badRequest("the body is not what this route takes: %q must be text, in quotes", wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:])
	}
	if !errors.Is(err, io.EOF) {
		return body, badRequest("the body is not what this route takes: %s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return body, nil
}
