// Package web serves the network's web page: static files, built into the
// binary, whose scripts read the public routes of the API, and the staff console,
// whose scripts call the admin routes. Its handlers may be called from any goroutine.
package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

//go:embed static pages
var files embed.FS

var pages = template.Must(template.ParseFS(files, "pages/*.html"))

// logoPolicy lets an SVG have its own styles and pictures, and run nothing even if it is opened as a page.
const logoPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"

// policy lets the page load only its own files, and forbids making markup of a
// string, so that a name can only ever be text.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// Register adds the page at / and its files under /static/.
func Register(mux *http.ServeMux, cfg func() *config.Config) {
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { servePage(w, r, "index.html", cfg()) })
	mux.HandleFunc("GET /static/theme.css", func(w http.ResponseWriter, r *http.Request) {
		serve(w, r, mediaType(r.URL.Path), theme(rgbOf(cmp.Or(lookKey.In(cfg()).Color, defaultColor).RGB())))
	})
	mux.HandleFunc("GET /static/logo", func(w http.ResponseWriter, r *http.Request) {
		logo, err := logoIn(cfg())
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Security-Policy", logoPolicy)
		serve(w, r, logo.mediaType, logo.content)
	})
	mux.HandleFunc("GET /static/{name...}", func(w http.ResponseWriter, r *http.Request) {
		content, err := files.ReadFile("static/" + r.PathValue("name"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		serve(w, r, mediaType(r.URL.Path), content)
	})
}

// RegisterConsole adds the staff console at /admin/, for as long as it is enabled.
// The page holds nothing secret: all that it shows comes from the admin routes.
func RegisterConsole(mux *http.ServeMux, cfg func() *config.Config, enabled func() bool) {
	serveConsole := func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !enabled():
			http.NotFound(w, r)
		case r.URL.Path == "/admin":
			w.Header().Set("Location", "admin/") // Unlike http.Redirect's, it stays under a reverse proxy's prefix.
			w.WriteHeader(http.StatusFound)
		default:
			servePage(w, r, "console.html", cfg())
		}
	}
	mux.HandleFunc("GET /admin", serveConsole)
	mux.HandleFunc("GET /admin/{$}", serveConsole)
}

func servePage(w http.ResponseWriter, r *http.Request, name string, cfg *config.Config) {
	var page bytes.Buffer
	site := map[string]string{"Name": nameKey.In(cfg).plain(), "Address": strings.TrimSpace(lookKey.In(cfg).Address)}
	if err := pages.ExecuteTemplate(&page, name, site); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	serve(w, r, mediaType(name), page.Bytes())
}

func serve(w http.ResponseWriter, r *http.Request, mediaType string, content []byte) {
	h := w.Header()
	h.Set("Content-Type", mediaType)
	h.Set("Content-Security-Policy", cmp.Or(h.Get("Content-Security-Policy"), policy))
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("Cache-Control", "no-cache") // A browser asks each time, so that an upgrade cannot mix old modules with new.
	h.Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// mediaType does not ask the system, whose table may be wrong: a browser refuses
// a module of any type but JavaScript's.
func mediaType(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	default:
		return "application/octet-stream"
	}
}
