// Package gate is the front door that deployments use: the stock Gate binary,
// run as a child process and driven through its HTTP API.
//
// The goroutine in Run owns the process and its server list. The other methods
// of a Supervisor suit any goroutine.
package gate

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

const (
	// Gate is started again after firstPause, and then at doubling intervals up
	// to lastPause, until it has once run for steady.
	firstPause = 100 * time.Millisecond
	lastPause  = 10 * time.Second
	steady     = time.Minute
	// syncEvery is how often Gate's list is checked when the registry is quiet.
	syncEvery = time.Second
	// hungAfter is how long Gate's API may fail before Gate is replaced.
	hungAfter = 30 * time.Second
)

var errStarting = errors.New("waiting for Gate to start")

// Supervisor runs Gate.
type Supervisor struct {
	door.Options

	path, bind, icon string
	// key is what Gate signs logins with, and unguarded is why relays cannot tell
	// Gate from other users who have read it, if they cannot. See vouch.go.
	key       string
	unguarded error
	// closed is the address of closedSlot.
	closed string
	// readTimeout is the value that Gate's config gets. See scaledReadTimeout.
	readTimeout time.Duration
	wake        chan struct{}
	relays      *relays
	foreign     sync.Map // each player's *foreignLink, by id

	mu       sync.Mutex
	api      *api  // nil while Gate is down
	notReady error // why no player can join
	lost     map[string]bool
	draining bool
}

// New returns a Supervisor of the binary at path.
func New(path string, o door.Options) (*Supervisor, error) {
	found, err := exec.LookPath(path)
	if err != nil {
		return nil, fmt.Errorf("cannot run Gate: %w; correct --gate, or leave it out to use the built-in proxy", err)
	}
	icon, err := door.Icon(o.Settings().Icon)
	if err != nil {
		return nil, err
	}
	s := &Supervisor{
		Options: o, path: found, bind: o.Listener.Addr().String(), icon: icon, readTimeout: scaledReadTimeout,
		wake: make(chan struct{}, 1), notReady: errStarting, lost: map[string]bool{}, relays: newRelays(o.Log),
		key: rand.Text(), unguarded: canCheckOwner(),
	}
	s.relays.introduce, s.relays.carryForeign = s.vouch, s.carryForeign
	if s.unguarded == nil {
		s.relays.admit = checkOwner
	}
	return s, nil
}

// Run keeps Gate running until ctx ends. It fails only if Gate does not start
// the first time, which no retry is likely to mend.
func (s *Supervisor) Run(ctx context.Context) error {
	// Gate cannot inherit a socket. Ours has shown that the address is free.
	_ = s.Listener.Close()
	defer s.relays.close()
	closed, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("open a port for Gate: %w", err)
	}
	var refusals sync.WaitGroup
	defer refusals.Wait()
	defer closed.Close()
	s.closed = closed.Addr().String()
	refusals.Go(func() { s.turnAway(ctx, closed) })

	p, err := s.start(ctx)
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return fmt.Errorf("cannot start Gate (%s): %w", s.path, err)
	}
	s.reportReleases(p.versions)
	s.warnOfExposure(ctx, p.api)

	for pause := firstPause; ; pause = min(2*pause, lastPause) {
		if err == nil {
			began := time.Now()
			err = s.drive(ctx, p)
			p.stop()
			if time.Since(began) >= steady {
				pause = firstPause
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		s.Log.Error("Gate is down; starting it again", "error", err, "in", pause)
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pause):
		}
		s.Metrics.Restarts.Inc()
		p, err = s.start(ctx)
	}
}

// drive keeps a running Gate's server list true, until Gate fails or ctx ends.
func (s *Supervisor) drive(ctx context.Context, p *process) error {
	var rescues sync.WaitGroup
	defer rescues.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer s.Metrics.Players.Set(0)
	defer s.setState(nil, errStarting)

	ticker := time.NewTicker(syncEvery)
	defer ticker.Stop()
	answered := time.Now()
	for {
		switch open, err := s.sync(ctx, p.api, &rescues); {
		case err == nil && open:
			answered = time.Now()
			s.setState(p.api, nil)
		case err == nil:
			answered = time.Now()
			s.setState(p.api, errors.New("no lobby is in Gate's list"))
		case time.Since(answered) > hungAfter:
			return fmt.Errorf("its API has failed for %v: %w", hungAfter, err)
		case ctx.Err() == nil:
			s.Log.Warn("cannot update Gate's server list", "error", err)
			s.setState(p.api, errors.New("cannot update Gate's server list"))
		}
		select {
		case <-ctx.Done():
			return nil
		case <-p.exited:
			return p.err
		case <-s.wake:
		case <-ticker.C:
		}
	}
}

func (s *Supervisor) setState(a *api, notReady error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.api, s.notReady = a, notReady
}

// Ready returns nil while Gate runs and has a lobby to send players to.
func (s *Supervisor) Ready() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.notReady
}

// Changed has Gate's server list brought up to date, and the players on servers
// that have lost their lease moved to a lobby.
func (s *Supervisor) Changed(lost []string) {
	s.mu.Lock()
	for _, name := range lost {
		s.lost[name] = true
	}
	s.mu.Unlock()
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Drain refuses logins from now on, by leaving Gate only closedSlot to try, and
// disconnects the players who are not on a shard. It returns the number who are.
func (s *Supervisor) Drain(ctx context.Context) (left int) {
	s.mu.Lock()
	a, first := s.api, !s.draining
	s.draining = true
	s.mu.Unlock()
	if first {
		s.Changed(nil)
	}
	if a == nil {
		return 0
	}
	left, err := s.dismiss(ctx, a)
	if err != nil {
		s.Log.Warn("cannot ask Gate who is still playing", "error", err)
		return 1
	}
	return left
}
