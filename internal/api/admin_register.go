package api

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
)

// neverPublic has the permissions whose routes stay on the private listener, wherever the console is.
var neverPublic = []permission.Permission{permission.Backup, permission.Erase, permission.Import, permission.ManageKeys}

// hasConsole reports whether this listener has the staff console, under the config now in force.
func (s *routes) hasConsole() bool { return !s.public || consoleKey.In(s.env.Config()).Public }

// registerAdmin adds the admin routes. The public listener has them only for the console.
func (s *routes) registerAdmin(mux *http.ServeMux) {
	table := map[string]methods{}
	s.addMore(table)
	for path, m := range table {
		if !strings.HasPrefix(path, adminPath) {
			continue
		}
		for method, h := range m {
			g, named := h.(guarded)
			if !named && path != signInPath {
				panic(fmt.Sprintf("api: %s %s names no permission", method, path))
			}
			if s.public && slices.ContainsFunc(g.anyOf, func(p permission.Permission) bool { return slices.Contains(neverPublic, p) }) {
				delete(m, method)
			}
		}
		if len(m) == 0 {
			continue
		}
		h := s.dispatch(m)
		if path != signInPath {
			h = s.guard(h)
		}
		mux.HandleFunc(basePath+path, func(w http.ResponseWriter, r *http.Request) {
			if s.hasConsole() {
				h.ServeHTTP(w, r)
			} else {
				s.answer(w, r, nil, notPublic(r))
			}
		})
	}
}

func notPublic(r *http.Request) error {
	return notFound("no route %q: this is the public address, and admin routes are on --http", r.URL.Path)
}
