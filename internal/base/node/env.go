// Package node holds what every role is given by the process that runs it, and
// that process's HTTP server. Everything here is safe for any goroutine.
package node

import (
	"log/slog"
	"net/http"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// Env is a role's view of its process. Several roles may share one process,
// and then share the mux and the registry behind Metrics.
type Env struct {
	Log     *slog.Logger
	Metrics prometheus.Registerer
	// Config returns the config now in force, which a reload replaces. It may
	// return nil, which stands for the defaults.
	Config func() *config.Config
	// Secret signs the player data that a proxy forwards to a backend.
	Secret string
	// AdminToken is the bearer token of the admin routes.
	AdminToken string
	// Offline says that names are not checked with a session server.
	Offline bool
	// Granted, if set, names the groups that a player was given outside the config. It does not wait.
	Granted func(name string, id uuid.UUID) []string
	// HTTPAddress is where the private HTTP listener is.
	HTTPAddress string
	// Mux takes the role's routes on the private HTTP listener.
	Mux *http.ServeMux
	// Ready adds a check to /readyz. The check must not block for long.
	Ready func(check func() error)
}
