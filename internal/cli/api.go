package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"github.com/roundhouse-mc/roundhouse/internal/api"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
)

type publicFlag struct {
	PublicHTTP string `name:"public-http" placeholder:"ADDR" help:"A second address, with only the routes that anyone may see."`
}

// open returns the mux of the public listener, or nil if there is none.
func (f publicFlag) open(ctx context.Context, pr *process) (*http.ServeMux, error) {
	if f.PublicHTTP == "" {
		return nil, nil
	}
	mux := http.NewServeMux()
	return mux, pr.listenHTTP(ctx, "--public-http", f.PublicHTTP, mux)
}

func (pr *process) api(o api.Options) role {
	routed := make(chan struct{})
	o.Routed = func() { close(routed) }
	private := mountOnceRouted(pr.server.Mux, routed)
	if o.Public != nil {
		o.Public = mountOnceRouted(o.Public, routed)
	}
	return role{name: "api", run: func(ctx context.Context, env node.Env) (err error) {
		env.Mux = private
		if env.AdminToken == "" {
			if env.AdminToken, err = keepAdminToken(o.Data); err != nil {
				return err
			}
		}
		return api.Run(ctx, env, pr.store, o)
	}}
}

// mountOnceRouted returns a mux that gets whatever a listener's own has no route for. Requests wait
// until it has its routes: one that came during a restart would be told 404, and not be sent again.
func mountOnceRouted(listener *http.ServeMux, routed <-chan struct{}) *http.ServeMux {
	mux := http.NewServeMux()
	listener.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-routed:
			mux.ServeHTTP(w, r)
		case <-r.Context().Done():
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	return mux
}

// keepAdminToken takes the token from the data folder, and makes it on the first start.
func keepAdminToken(data string) (token string, err error) {
	if err = os.MkdirAll(data, 0o700); err == nil {
		token, err = keepSecret(filepath.Join(data, "admin-token"))
	}
	if err != nil {
		return "", fmt.Errorf("cannot keep the admin token in the data folder: %w; choose another with --data", err)
	}
	return token, nil
}

type apiCommand struct {
	Data string `placeholder:"DIR" help:"Folder of the archive and the admin token. With --archive it is optional, and backups are gathered there."`
	archiveFlag
	publicFlag
	roleFlags
}

func (c *apiCommand) Validate() error {
	if c.Data == "" && c.Archive == "" {
		return errors.New("missing flags: --data=DIR, or --archive=URL")
	}
	return nil
}

func (c *apiCommand) Run(ctx context.Context, p *program) error {
	database, err := c.locate(ctx, p, c.Data)
	if err != nil {
		return err
	}
	return p.runRole(ctx, c.roleFlags, func(pr *process) (role, error) {
		if c.Data == "" && pr.env.AdminToken == "" {
			return role{}, fmt.Errorf("%s is not set: give every api the same long random token, or a folder to keep one in with --data", adminTokenVariable)
		}
		if c.Data != "" && database != nil {
			if err := os.MkdirAll(c.Data, 0o700); err != nil {
				return role{}, fmt.Errorf("cannot make the data folder: %w; choose another with --data", err)
			}
		}
		public, err := c.open(ctx, pr)
		return pr.api(api.Options{Data: c.Data, Database: database, Games: p.games, Public: public}), err
	})
}
