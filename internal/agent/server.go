package agent

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"syscall"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

// A server that fails to start a match is given none for a while, which doubles each time in a row.
const firstPause, longestPause = 5 * time.Second, 5 * time.Minute

// server is what the agent knows of the software beside it.
type server struct {
	description // as last given
	games       catalog.Games
	documents   map[string]string // of games; nil until the first call
	heard       time.Time
	lost        bool // and its matches have been aborted

	pause       time.Duration
	pausedUntil time.Time

	ordered      bool // to drain, by a signal or an operator
	lastPlaced   bool // Redis has heard of that, so no match is on its way
	toldDrained  bool
	askedToDrain bool // in its last call
}

func (s *server) alive() bool { return s.documents != nil && !s.lost }

func (s *server) state() cluster.ServerState {
	switch {
	case s.lost:
		return cluster.Unreachable
	case s.ordered || s.Draining:
		return cluster.Draining
	case s.documents == nil:
		return cluster.Starting
	case time.Now().Before(s.pausedUntil):
		return cluster.Unreachable
	}
	return cluster.Ready
}

type serverAnswer struct {
	Shard string `json:"shard"`
	Agent string `json:"agent"`
	State string `json:"state"`
}

// putServer takes the server's description, which is also its sign of life.
func (a *agent) putServer(r *http.Request) (any, error) {
	d, err := readBody[description](r)
	if err != nil {
		return nil, err
	}
	games, err := d.check(a.games.Games())
	if err != nil {
		return nil, err
	}
	documents := catalog.ForeignDocuments(games)

	a.mu.Lock()
	defer a.mu.Unlock()
	s := &a.server
	if !s.alive() {
		a.log.Info("the server has called", "games", games.Names(), "protocols", d.Protocols, "capacity", *d.Capacity)
	}
	if !s.alive() || d.Draining != s.Draining || *d.Capacity != *s.Capacity {
		a.node.OfferChanged()
	}
	if d.Instance != s.Instance {
		s.pause, s.pausedUntil = 0, time.Time{}
	}
	s.description, s.games, s.documents, s.heard, s.lost = d, games, documents, time.Now(), false
	a.metrics.describe(*d.Capacity, games)
	for _, m := range a.matches {
		if !m.record.Held && m.memo.Instance != d.Instance {
			m.abort("its server was restarted", cluster.MatchLost)
		}
	}

	answer := serverAnswer{Shard: a.node.ID(), Agent: a.run, State: "ready"}
	if s.ordered || s.Draining {
		answer.State = "draining"
		// A match may be placed until Redis has heard of the drain, so the server's own takes two calls.
		if (s.lastPlaced || s.askedToDrain) && len(a.matches)+len(a.players) == 0 {
			answer.State, s.toldDrained = "drained", true
		}
	}
	s.askedToDrain = s.Draining
	return answer, nil
}

// deleteServer is a server's word that it is stopping now.
func (a *agent) deleteServer(*http.Request) (any, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.loseServer("its server was stopped")
	return struct{}{}, nil
}

// checkSilence is called each tick. Time in which the agent itself stood still is not held against the server.
func (a *agent) checkSilence(sinceLast time.Duration) {
	limit := settingsKey.In(a.env.Config()).SilenceLimit
	a.mu.Lock()
	defer a.mu.Unlock()
	if sinceLast > limit/2 {
		a.server.heard = time.Now()
	}
	if time.Since(a.server.heard) > limit && (a.server.documents != nil || len(a.matches) > 0) {
		a.loseServer(fmt.Sprintf("its server was silent for %v", limit))
	}
}

// checkPort finds out at once whether a server that has lost a player is dead.
func (a *agent) checkPort() {
	conn, err := (&net.Dialer{Timeout: time.Second}).DialContext(a.life, "tcp", a.Server)
	if err == nil {
		_ = conn.Close()
	} else if errors.Is(err, syscall.ECONNREFUSED) {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.loseServer("its server died")
	}
}

// loseServer takes the shard out of use until the server calls again. The caller holds mu.
func (a *agent) loseServer(reason string) {
	if !a.server.lost {
		a.log.Warn("the server is lost; it gets no matches until it calls again", "reason", reason)
		a.node.OfferChanged()
	}
	a.server.lost = true
	a.abortAll(reason, cluster.MatchLost)
}

func (a *agent) abortAll(reason string, notice cluster.Notice) {
	for _, m := range a.matches {
		m.abort(reason, notice)
	}
}

// pauseServer keeps players from going round between the queue and a server that starts no match. The caller holds mu.
func (a *agent) pauseServer() {
	if s := &a.server; !time.Now().Before(s.pausedUntil) {
		s.pause = min(max(2*s.pause, firstPause), longestPause)
		s.pausedUntil = time.Now().Add(s.pause)
		a.log.Warn("the server did not start a match, and gets no other for a while", "pause", s.pause)
	}
}

func (a *agent) offer() cluster.Offer {
	a.mu.Lock()
	defer a.mu.Unlock()
	s := &a.server
	offer := cluster.Offer{State: s.state(), Capacity: s.capacity(), Protocols: s.Protocols, Queues: map[string][]string{}}
	for _, q := range s.games.OfferedQueues() {
		offer.Queues[q.ID] = q.Arenas
	}
	return offer
}

func (a *agent) documents() map[string]string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.server.documents
}

func (a *agent) ready() error {
	if err := a.node.Ready(); err != nil {
		return err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	switch s := &a.server; {
	case !s.alive():
		return errors.New("waiting for the server to call PUT /v1/server")
	case s.state() == cluster.Draining:
		return cluster.ErrDraining
	case s.state() != cluster.Ready:
		return errors.New("the server did not start its last match")
	}
	return nil
}
