package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

func get(path, etag string) *httptest.ResponseRecorder { return getUnder(nil, path, etag) }

func getUnder(cfg *config.Config, path, etag string) *httptest.ResponseRecorder {
	mux, w, r := http.NewServeMux(), httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, path, nil)
	Register(mux, func() *config.Config { return cfg })
	r.Header.Set("If-None-Match", etag)
	mux.ServeHTTP(w, r)
	return w
}

func TestEveryFileIsServedWithItsTypeAndThePolicy(t *testing.T) {
	require.NoError(t, fs.WalkDir(files, "static", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			w := get("/"+name, "")
			require.Equal(t, http.StatusOK, w.Code, name)
			require.NotEqual(t, "application/octet-stream", w.Header().Get("Content-Type"), name)
			require.Contains(t, w.Header().Get("Content-Security-Policy"), "default-src 'none'")
			require.Equal(t, http.StatusNotModified, get("/"+name, w.Header().Get("ETag")).Code, name)
		}
		return err
	}))
	require.Contains(t, get("/", "").Body.String(), "<title>Roundhouse</title>")
}

func TestTheConsoleIsServedOnlyWhileItIsEnabled(t *testing.T) {
	mux, enabled := http.NewServeMux(), true
	RegisterConsole(mux, func() *config.Config { return nil }, func() bool { return enabled })
	ask := func(path string) *httptest.ResponseRecorder {
		w := httptest.NewRecorder()
		mux.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
		return w
	}
	require.Equal(t, policy, ask("/admin/").Header().Get("Content-Security-Policy"))
	require.Contains(t, ask("/admin/").Body.String(), "<title>Roundhouse staff</title>")
	require.Equal(t, "admin/", ask("/admin").Header().Get("Location"))
	enabled = false
	require.Equal(t, []int{http.StatusNotFound, http.StatusNotFound}, []int{ask("/admin").Code, ask("/admin/").Code})
}

func TestOnlyThePagesFilesAreServed(t *testing.T) {
	for _, path := range []string{"/rounds", "/static/", "/static/views", "/static/missing.js", "/static/%2e%2e/pages/index.html", "/static/%2e%2e/web.go"} {
		require.Equal(t, http.StatusNotFound, get(path, "").Code, path)
	}
}
