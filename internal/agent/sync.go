package agent

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
)

// retryEvery is how often work that Redis has refused is tried again.
const retryEvery = time.Second

// run is a match's goroutine. It outlives the match until the archive has confirmed the result.
func (m *hostedMatch) run() {
	a, ticker := m.agent, time.NewTicker(tick)
	defer ticker.Stop()
	w := writer{hostedMatch: m}
	for failing := false; ; {
		m.noticeDepartures()
		err := errors.Join(w.sync(), m.noticeArrivals())
		if errors.Is(err, cluster.ErrFenced) {
			m.lose()
			break
		}
		if w.finished && w.report.Confirmed() {
			break
		}
		if err != nil && !failing && a.life.Err() == nil {
			m.log.Warn("cannot update the match in Redis; trying again", "error", err)
		}
		due, next := m.due, ticker.C
		if failing = err != nil; failing {
			due, next = nil, time.After(retryEvery)
		}
		select {
		case <-a.life.Done():
			return
		case <-due:
		case <-next:
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	close(m.saved)
	m.count(-1)
	delete(a.matches, m.placed.ID)
	a.ended.add(m.placed.ID, m.stored && !m.memo.Cut)
}

// writer is what a match's goroutine keeps to itself.
type writer struct {
	*hostedMatch
	report   hosting.Report
	waiting  []chan struct{} // for a save that has yet to succeed
	finished bool            // the record is gone, and the slot is free
}

// sync steps the match, and passes on whatever it has to say. The result is out before its players are.
func (w *writer) sync() error {
	a := w.agent
	a.mu.Lock()
	w.step(time.Now())
	record, result, releases, dirty := w.record, w.memo.Result, slices.Clone(w.releases), w.dirty
	empty, unfit := len(w.held()) == 0, a.server.state() == cluster.Unreachable
	if dirty {
		memo, _ := json.Marshal(w.memo) // Its numbers are whole, so it always encodes.
		record.Memo, record.Foreign, record.Closed = string(memo), true, true
		w.waiting, w.saved, w.dirty = append(w.waiting, w.saved), make(chan struct{}), false
	}
	a.mu.Unlock()

	var err error
	if result != nil {
		err = w.report.Send(a.life, a.store.Results, record, *result)
	}
	if err == nil && unfit && len(releases) > 0 {
		err = a.node.Renew(a.life) // Or those who queue again would be placed straight back here.
	}
	if err == nil && dirty && !w.finished {
		if record, err = a.store.Matches.Save(a.life, record, releases); err == nil && result != nil && empty {
			err = a.store.Matches.Finish(a.life, record)
			w.finished = err == nil
		}
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	w.sent, w.stored = w.report.Sent(), w.report.Confirmed()
	if err != nil || !dirty {
		w.dirty = w.dirty || dirty
		return err
	}
	w.releases, w.record.Seats = w.releases[len(releases):], record.Seats
	w.compare(record.Seats)
	for _, saved := range w.waiting {
		close(saved)
	}
	w.waiting = nil
	return nil
}

// lose drops a match that the network has aborted while the agent was silent.
func (m *hostedMatch) lose() {
	m.agent.mu.Lock()
	defer m.agent.mu.Unlock()
	m.log.Warn("the match was taken from this shard")
	m.agent.metrics.Lost.Inc()
	m.fenced = true
	m.compare(nil)
	m.changed()
}

// noticeArrivals takes in the players of whom the server says nothing: those who were there
// before a restart and, unless it confirms logins, those who were sent and have left their lobby.
func (m *hostedMatch) noticeArrivals() error {
	a := m.agent
	var awaited []uuid.UUID
	inherited, came := map[uuid.UUID]bool{}, map[uuid.UUID]bool{}
	a.mu.Lock()
	for _, s := range m.held() {
		if s.player == nil && !m.record.Held && (s.inherited || a.server.alive() && !a.server.ConfirmsLogins) {
			awaited, inherited[s.Player], came[s.Player] = append(awaited, s.Player), s.inherited, s.Came
		}
	}
	a.mu.Unlock()
	if len(awaited) == 0 {
		return nil
	}
	players, err := a.store.Presence.Players(a.life, awaited...)
	for _, p := range players {
		// After a short stay in a lobby, their connection to an earlier match here may have taken the seat.
		sent := p.Seat == cluster.Moving && p.Server == "" || !came[p.ID] && p.Seat == cluster.Seated && p.Server == a.node.ID()
		if stayed := inherited[p.ID] && (p.Server == "" || p.Server == a.node.ID()); sent || stayed {
			if _, failed := m.admit(a.life, p.ID, nil); failed != nil && !errors.Is(failed, cluster.ErrNoSeat) {
				err = errors.Join(err, failed)
				continue
			}
		}
		a.mu.Lock()
		m.seatOf(p.ID).inherited = false
		a.mu.Unlock()
	}
	return err
}

// noticeDepartures looks for players who have turned up elsewhere, unsent. If the server
// has died, it must be known before their seats call them back.
func (m *hostedMatch) noticeDepartures() {
	a := m.agent
	var gone []*player
	a.mu.Lock()
	for _, s := range m.held() {
		if p := s.player; p != nil && !p.missed && p.elsewhere() {
			p.missed, gone = true, append(gone, p)
		}
	}
	a.mu.Unlock()
	if len(gone) == 0 {
		return
	}
	a.checkPort()
	a.mu.Lock()
	defer a.mu.Unlock()
	m.step(time.Now())
	for _, p := range gone {
		if p.login.Load() == nil && !p.seat.Freed { // Of the others, the server will tell.
			p.drop()
		}
	}
}
