package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/node"
)

const requestTimeout = 10 * time.Second

type routes struct {
	env     node.Env
	store   *cluster.Store
	archive func() (*archive.Archive, error)
	games   []string
	// public leaves out what only an operator should see.
	public bool
}

// handler returns the body of an answer, or an error, which may be a problem.
type handler func(*http.Request) (any, error)

func (s *routes) register(mux *http.ServeMux) {
	var paths []string
	for path, h := range map[string]handler{
		"shards":                s.shards,
		"queues":                s.queues,
		"matches":               s.matches,
		"rounds":                s.reading(s.rounds),
		"rounds/{round}":        s.reading(s.round),
		"players/{name}":        s.reading(s.player),
		"players/{name}/rounds": s.reading(s.rounds),
		"leaderboards/{game}":   s.reading(s.leaderboard),
	} {
		paths = append(paths, path)
		mux.Handle("/api/v1/"+path, s.serve(readOnly(h)))
	}
	slices.Sort(paths)
	mux.Handle("/api/", s.serve(func(r *http.Request) (any, error) {
		return nil, notFound("no route %q: under /api/v1/ there are %s", r.URL.Path, strings.Join(paths, ", "))
	}))
}

func (s *routes) reading(h func(*http.Request, *archive.Archive) (any, error)) handler {
	return func(r *http.Request) (any, error) {
		a, err := s.archive()
		if err != nil {
			return nil, err
		}
		return h(r, a)
	}
}

func readOnly(h handler) handler {
	return func(r *http.Request) (any, error) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			return nil, problem{http.StatusMethodNotAllowed, "method_not_allowed", "this route takes only GET"}
		}
		return h(r)
	}
}

func (s *routes) serve(h handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		body, err := h(r.WithContext(ctx))
		status := http.StatusOK
		if err != nil {
			var p problem
			if !errors.As(err, &p) {
				// The cause names paths and addresses, so it goes to the log alone.
				p = unavailable("Redis or the archive did not answer: the api's log has the cause")
				if r.Context().Err() == nil {
					s.env.Log.Warn("a request failed", "route", r.Pattern, "error", err)
				}
			}
			status, body = p.status, map[string]problem{"error": p}
		}
		if status == http.StatusMethodNotAllowed {
			w.Header().Set("Allow", "GET, HEAD")
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) // A client that has gone needs no answer.
	})
}

// problem is an error that the client is told.
type problem struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (p problem) Error() string { return p.Message }

func badRequest(format string, args ...any) problem {
	return problem{http.StatusBadRequest, "bad_request", fmt.Sprintf(format, args...)}
}

func notFound(format string, args ...any) problem {
	return problem{http.StatusNotFound, "not_found", fmt.Sprintf(format, args...)}
}

func unavailable(message string) problem {
	return problem{http.StatusServiceUnavailable, "unavailable", message}
}
