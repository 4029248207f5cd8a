// Package control steers the running network from any process: it reloads the
// config everywhere, and starts and stops rounds. It checks no rights, and logs
// nothing: its caller does. All of it is safe for any goroutine.
package control

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

const (
	reloadTopic = "reload"
	// ReloadTimeout is the longest that Reload takes.
	ReloadTimeout            = checkWithin + 2*applyWithin
	checkWithin, applyWithin = 15 * time.Second, 3 * time.Second
)

// Reloaded is the outcome of a reload that went ahead.
type Reloaded struct {
	// Processes counts those that have the new config.
	Processes int `json:"processes"`
	// Silent counts those that did not answer in time. They reload when they wake.
	Silent int `json:"silent"`
	// Versions counts the different files that were read. Above 1, the hosts disagree.
	Versions int `json:"versions"`
}

// BadConfig is the error of a reload that changed nothing. Each line is a fault
// in some process's file, with its place and cause.
type BadConfig []string

// Error gives each fault a line.
func (b BadConfig) Error() string { return strings.Join(b, "\n") }

// verdict is a process's answer to either step of a reload.
type verdict struct {
	Digest string   `json:"digest,omitempty"`
	Faults []string `json:"faults,omitempty"`
}

// Reload has every process read its config file again. First all check theirs,
// and only if none finds a fault do they put it in force.
func Reload(ctx context.Context, bus cluster.Bus) (Reloaded, error) {
	id := rand.Text()
	checked, asked, err := poll(ctx, bus, "check "+id, checkWithin)
	if err != nil {
		return Reloaded{}, err
	}
	var faults BadConfig
	for _, v := range checked {
		for _, fault := range v.Faults {
			if !slices.Contains(faults, fault) {
				faults = append(faults, fault)
			}
		}
	}
	if len(faults) > 0 {
		return Reloaded{}, faults
	}
	if err := bus.MarkReload(ctx, id); err != nil {
		return Reloaded{}, fmt.Errorf("recording the reload in Redis: %w", err)
	}
	applied, _, err := poll(ctx, bus, "apply "+id, applyWithin)
	var r Reloaded
	digests := map[string]bool{}
	for _, v := range applied {
		if len(v.Faults) == 0 {
			r.Processes++
			digests[v.Digest] = true
		}
	}
	r.Silent, r.Versions = max(asked-r.Processes, 0), len(digests)
	return r, err
}

// poll returns the answers that come in time. It is an error if none does.
func poll(ctx context.Context, bus cluster.Bus, question string, within time.Duration) ([]verdict, int, error) {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	answers, asked, err := bus.Ask(ctx, reloadTopic, question, nil)
	if len(answers) == 0 {
		return nil, asked, errors.Join(errors.New("no process answered the reload"), err)
	}
	verdicts := make([]verdict, len(answers))
	for i, answer := range answers {
		if err := json.Unmarshal([]byte(answer), &verdicts[i]); err != nil {
			return nil, asked, fmt.Errorf("reading an answer to the reload: %w", err)
		}
	}
	return verdicts, asked, nil
}

// Holder has a process's config, and replaces it when the network reloads.
type Holder struct {
	load      func() (*config.Config, error)
	log       *slog.Logger
	current   atomic.Pointer[config.Config]
	listening atomic.Bool

	mu       sync.Mutex
	staged   *config.Config
	stagedBy string
	applied  string // the id of the last reload that this process knows of
}

// NewHolder starts with first. Load reads the process's file again.
func NewHolder(first *config.Config, load func() (*config.Config, error), log *slog.Logger) *Holder {
	h := &Holder{load: load, log: log}
	h.current.Store(first)
	return h
}

// Config returns the config now in force.
func (h *Holder) Config() *config.Config { return h.current.Load() }

// Replace puts in force what change makes of the config in force, which may be the same.
func (h *Holder) Replace(change func(*config.Config) (*config.Config, error)) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	next, err := change(h.Config())
	if err == nil && next != h.Config() {
		h.current.Store(next)
		h.stagedBy = "" // A reload under way reads its file again, so as not to undo this.
	}
	return err
}

// Ready is an error until reloads can reach the process.
func (h *Holder) Ready() error {
	if !h.listening.Load() {
		return errors.New("not yet listening for reloads")
	}
	return nil
}

// Serve takes part in reloads until ctx ends.
func (h *Holder) Serve(ctx context.Context, bus cluster.Bus) {
	bus.Answer(ctx, reloadTopic, func() { h.catchUp(ctx, bus) }, func(_ context.Context, question string) string {
		h.mu.Lock()
		defer h.mu.Unlock()
		step, id, _ := strings.Cut(question, " ")
		v := h.stage(id)
		if step == "apply" {
			h.apply(id)
		}
		answer, _ := json.Marshal(v) // Strings always encode.
		return string(answer)
	})
}

// catchUp makes up for a reload that happened while Redis was out of reach.
func (h *Holder) catchUp(ctx context.Context, bus cluster.Bus) {
	h.mu.Lock()
	defer h.mu.Unlock()
	id, err := bus.LastReload(ctx)
	switch first := !h.listening.Swap(true); {
	case err != nil || id == "" || id == h.applied:
	case first:
		h.applied = id
	default:
		h.stage(id)
		h.apply(id)
	}
}

// stage reads the file, unless it was found good for this reload already.
func (h *Holder) stage(id string) verdict {
	if h.stagedBy != id {
		cfg, err := h.load()
		if err != nil {
			h.log.Warn("the config was not reloaded", "error", err)
			return verdict{Faults: strings.Split(err.Error(), "\n")}
		}
		h.staged, h.stagedBy = cfg, id
	}
	return verdict{Digest: fmt.Sprintf("%.8x", sha256.Sum256(h.staged.Source()))}
}

func (h *Holder) apply(id string) {
	if h.stagedBy == id && h.applied != id {
		h.applied = id
		h.current.Store(h.staged)
		h.log.Info("reloaded the config")
	}
}
