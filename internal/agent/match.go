package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

const (
	// memoFormat rises only when a memo could be misread by a build that ignores unknown fields.
	memoFormat = 1
	// emptyLimit is how long a match that all have left may take to give its result.
	emptyLimit = 15 * time.Second
)

// memo is what a restarted agent needs beside a match's record, which holds it as JSON.
type memo struct {
	Format      int  `json:"format"`
	MinPlayers  int  `json:"minPlayers"`
	Rated       bool `json:"rated,omitempty"`
	DefaultMode bool `json:"defaultMode,omitempty"`
	// Instance is that of the server which said that the match is ready.
	Instance      string `json:"instance,omitempty"`
	ReportsStates bool   `json:"reportsStates,omitempty"`
	// Began is when play did.
	Began  time.Time     `json:"began,omitzero"`
	Seats  []*seat       `json:"seats"`
	Result *stats.Result `json:"result,omitempty"`
	// Cut says that the agent wrote the result, not the server.
	Cut bool `json:"cut,omitempty"`
	// Requeue and Notice are for the players that it has left at its end.
	Requeue bool           `json:"requeue,omitempty"`
	Notice  cluster.Notice `json:"notice,omitempty"`
}

// hostedMatch is a match on the server. The agent's mutex guards all that can change, and
// the methods that do not take it need it held.
type hostedMatch struct {
	agent    *agent
	placed   cluster.Match
	log      *slog.Logger
	opened   time.Time
	due      chan struct{} // wakes its goroutine
	arriving sync.Mutex    // held through a login, before the agent's mutex

	record     cluster.Match
	memo       memo
	teams      map[int]*match.Team
	dirty      bool // Redis has yet to hear of something
	releases   []cluster.Release
	saved      chan struct{} // closed by the next save to start
	emptySince time.Time
	dismissAt  time.Time // once it is over
	fenced     bool
	sent       bool // Redis has had the result
	stored     bool // the archive has it
}

// open starts a match unless it runs, and reports false for one that has ended here.
// Those who are present are on the server from before a restart.
func (a *agent) open(record cluster.Match, present map[uuid.UUID]bool) bool {
	m := &hostedMatch{
		agent: a, placed: record, record: record, log: a.log.With("round", record.Round, "game", record.Game),
		opened: time.Now(), due: make(chan struct{}, 1), saved: make(chan struct{}), teams: map[int]*match.Team{},
	}
	known := a.games.Games()
	a.mu.Lock()
	defer a.mu.Unlock()
	if _, ended := a.ended.find(record.ID); ended || a.matches[record.ID] != nil {
		return !ended
	}
	inherited := json.Unmarshal([]byte(record.Memo), &m.memo) == nil && m.memo.Format == memoFormat
	if !inherited {
		queue, offered := a.server.games.Queue(record.Game)
		if !offered {
			queue, _ = known.Queue(record.Game)
		}
		m.memo = memo{Format: memoFormat, MinPlayers: queue.MinPlayers, Rated: queue.Rated, DefaultMode: queue.First && queue.Name != ""}
		for _, s := range record.Lineup() {
			m.memo.Seats = append(m.memo.Seats, &seat{Seat: s})
		}
		if seed, _ := strconv.ParseUint(record.Seed, 16, 64); record.Arena == "" && len(queue.Arenas) > 0 {
			m.record.Arena = queue.Arenas[seed%uint64(len(queue.Arenas))]
		}
	}
	for _, s := range m.memo.Seats {
		s.since, s.inherited = m.opened, present[s.Player]
		if s.Team > 0 && m.teams[s.Team] == nil {
			m.teams[s.Team] = &match.Team{Title: messagesKey.In(a.env.Config()).Team.With("number", s.Team)}
		}
	}
	m.compare(record.Seats)
	a.matches[record.ID] = m
	m.count(+1)
	switch {
	case inherited:
		m.log.Info("match picked up again", "state", record.State)
	case record.Memo != "":
		m.abort("its agent was replaced by one that cannot read its record", cluster.MatchLost)
	}
	if a.server.lost {
		m.abort("its server was lost", cluster.MatchLost)
	}
	m.changed()
	a.spawnLocked(m.run)
	return true
}

// touch has the match saved, and its record read again.
func (m *hostedMatch) touch() {
	m.dirty = true
	raise(m.due)
}

// changed is touch for a change that the server can see.
func (m *hostedMatch) changed() {
	m.touch()
	m.agent.listing.change()
}

func (m *hostedMatch) over() bool { return m.memo.Result != nil || m.fenced }

func (m *hostedMatch) begun() bool { return !m.memo.Began.IsZero() }

func (m *hostedMatch) enter(state match.State) {
	m.count(-1)
	m.record.State = state.String()
	m.count(+1)
	if !m.begun() && (state == match.Active || state == match.Endgame) {
		m.memo.Began = time.Now()
	}
	m.touch()
}

// step acts on whatever time has brought.
func (m *hostedMatch) step(now time.Time) {
	cfg := m.agent.env.Config()
	limits := settingsKey.In(cfg)
	for _, s := range m.held() {
		if !m.over() && s.Came && s.player == nil && !s.inherited && now.Sub(s.since) > match.PacingSection.In(cfg).RejoinWindow {
			m.free(s, cluster.Release{})
		}
	}
	held := m.held()
	if len(held) > 0 || m.emptySince.IsZero() {
		m.emptySince = now
	}
	switch {
	case m.over():
	case m.record.Held && now.Sub(m.opened) > limits.ReadyLimit:
		m.agent.pauseServer()
		m.abort(fmt.Sprintf("its server did not say within %v that it was ready", limits.ReadyLimit), cluster.MatchNotStarted)
	case !m.begun() && len(held) < max(m.memo.MinPlayers, 1):
		if !m.record.Held && !slices.ContainsFunc(m.memo.Seats, func(s *seat) bool { return s.Came }) {
			m.log.Warn("no player reached the server: check --server, the firewall, and that the server takes Velocity forwarding with the network's secret")
		}
		m.abort("too few players were left to start", cluster.MatchNotStarted)
	case now.Sub(m.emptySince) > emptyLimit:
		m.abort("everyone left", "")
	case now.Sub(time.UnixMilli(m.placed.Placed)) > limits.MatchLimit:
		m.abort(fmt.Sprintf("its server gave no result within %v", limits.MatchLimit), cluster.MatchCrashed)
	case !m.begun() && !m.memo.ReportsStates && !slices.ContainsFunc(held, func(s *seat) bool { return !s.Came }):
		m.enter(match.Active)
	}
	if m.over() && !now.Before(m.dismissAt) {
		for _, s := range m.held() {
			m.free(s, cluster.Release{Requeue: m.memo.Requeue, Unplayed: !m.begun(), Notice: m.memo.Notice})
		}
	}
}

// abort ends the match without the server, unless it is over. Its players go at once.
func (m *hostedMatch) abort(reason string, notice cluster.Notice) {
	if m.dismissAt = (time.Time{}); m.over() {
		return
	}
	m.memo.Cut = true
	m.end(m.resultOf(resultCall{Outcome: stats.Aborted, Reason: reason}, time.Now()), notice)
}

// end gives the match its one result.
func (m *hostedMatch) end(r stats.Result, notice cluster.Notice) {
	m.memo.Result, m.memo.Notice = &r, notice
	m.memo.Requeue = notice == cluster.MatchLost || notice == cluster.MatchNotStarted
	m.enter(match.Finished)
	for _, s := range m.memo.Seats {
		if s.player != nil {
			s.player.Out.Store(false)
		}
	}
	m.agent.metrics.ObserveEnd(r.Game, r.Mode, r)
	m.log.Info("match ended", "outcome", r.Outcome, "winners", r.Winners(), "reason", r.Reason)
	m.changed()
}

// Record implements hosting.Match.
func (m *hostedMatch) Record() cluster.Match { return m.placed }

// Members implements hosting.Match.
func (m *hostedMatch) Members() (members []*hosting.Member) {
	m.agent.mu.Lock()
	defer m.agent.mu.Unlock()
	for _, s := range m.held() {
		if s.player != nil {
			members = append(members, s.player.Member)
		}
	}
	return members
}

// AwaitSaved implements hosting.Match.
func (m *hostedMatch) AwaitSaved(ctx context.Context) {
	m.agent.mu.Lock()
	saved := m.saved
	m.touch()
	m.agent.mu.Unlock()
	select {
	case <-saved:
	case <-ctx.Done():
	}
}

// Begin implements hosting.Match.
func (m *hostedMatch) Begin() { m.agent.events.add(event{Type: "start", Match: m.placed.ID}) }

// Stop implements hosting.Match.
func (m *hostedMatch) Stop(by string) {
	m.agent.mu.Lock()
	defer m.agent.mu.Unlock()
	m.abort("stopped by "+by, cluster.MatchStopped)
}
