package agent

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

const (
	// saveWait bounds how long a call waits for Redis to hear of it. It takes effect regardless.
	saveWait = 2 * time.Second
	// endedKept is how many ended matches are remembered, for calls that are repeated.
	endedKept = 4096
)

// listing counts the changes to what GET /v1/matches answers.
type listing struct {
	revision int
	answered int // the revision last given out
	changed  chan struct{}
}

func (l *listing) change() {
	l.revision++
	close(l.changed)
	l.changed = make(chan struct{})
}

// endedMatches remembers the last matches to end, and whether the server's own result was stored.
type endedMatches []endedMatch

type endedMatch struct {
	id     string
	stored bool
}

func (e *endedMatches) add(id string, stored bool) {
	*e = append((*e)[max(len(*e)+1-endedKept, 0):], endedMatch{id, stored})
}

func (e endedMatches) find(id string) (stored, found bool) {
	i := slices.IndexFunc(e, func(m endedMatch) bool { return m.id == id })
	return i >= 0 && e[i].stored, i >= 0
}

type matchItem struct {
	ID      string     `json:"id"`
	Round   int64      `json:"round"`
	Game    string     `json:"game"`
	Mode    string     `json:"mode"`
	Map     string     `json:"map"`
	Private bool       `json:"private"`
	Ready   bool       `json:"ready"`
	Seats   []seatItem `json:"seats"`
}

type seatItem struct {
	UUID  uuid.UUID `json:"uuid"`
	Name  string    `json:"name"`
	Team  int       `json:"team"`
	Party string    `json:"party"`
}

func (s *seat) item() seatItem { return seatItem{s.Player, s.Name, s.Team, s.Ticket} }

func (m *hostedMatch) item() matchItem {
	game, mode := stats.SplitQueue(m.placed.Game)
	item := matchItem{
		ID: m.placed.ID, Round: m.placed.Round, Game: game, Mode: mode, Map: m.record.Arena,
		Private: m.placed.Private, Ready: !m.record.Held, Seats: []seatItem{},
	}
	for _, s := range m.held() {
		item.Seats = append(item.Seats, s.item())
	}
	return item
}

func (a *agent) getMatches(r *http.Request) (any, error) {
	a.mu.Lock()
	seen := a.listing.answered
	a.mu.Unlock()
	if query := r.URL.Query(); query.Has("after") {
		var ours bool
		if seen, ours = position(a.run, query.Get("after")); !ours {
			seen = -1
		}
	}
	return longPoll(a, r, func() (page[matchItem], bool, <-chan struct{}) {
		a.mu.Lock()
		defer a.mu.Unlock()
		p := page[matchItem]{Items: []matchItem{}, Cursor: cursor(a.run, a.listing.revision)}
		for _, m := range a.matches {
			if !m.over() {
				p.Items = append(p.Items, m.item())
			}
		}
		slices.SortFunc(p.Items, func(a, b matchItem) int { return cmp.Compare(a.Round, b.Round) })
		a.listing.answered = a.listing.revision
		return p, a.listing.revision != seen, a.listing.changed
	})
}

// change runs do, under the mutex, on the running match that a call names, and waits a little for Redis to hear of it.
func (a *agent) change(r *http.Request, do func(*hostedMatch) error) (*hostedMatch, error) {
	id := r.PathValue("id")
	a.mu.Lock()
	m := a.matches[id]
	var err error
	if _, ended := a.ended.find(id); ended || m != nil && m.over() {
		err = problem{status: http.StatusConflict, Code: "match_over", Field: "id", Message: "the match " + id + " is over"}
	} else if m == nil {
		err = problem{status: http.StatusNotFound, Code: "no_match", Field: "id", Message: fmt.Sprintf("this server has no match with the id %.40q: see GET /v1/matches", id)}
	} else {
		err = do(m)
	}
	a.mu.Unlock()
	if err == nil {
		ctx, cancel := context.WithTimeout(r.Context(), saveWait)
		defer cancel()
		m.AwaitSaved(ctx)
	}
	return m, err
}

func (a *agent) postReady(r *http.Request) (any, error) {
	_, err := a.change(r, func(m *hostedMatch) error {
		if !a.server.alive() {
			return unavailable("the agent has not heard from this server since it started: call PUT /v1/server first")
		}
		if m.record.Held {
			m.record.Held, m.memo.Instance = false, a.server.Instance
			m.memo.ReportsStates = m.memo.ReportsStates || a.server.ReportsStates
			a.server.pause = 0
			m.changed()
		}
		return nil
	})
	return struct{}{}, err
}

type stateCall struct {
	State string    `json:"state"`
	Out   *[]string `json:"out"`
}

var reportedStates = []match.State{match.Lobby, match.Countdown, match.Active, match.Endgame}

func (a *agent) postState(r *http.Request) (any, error) {
	call, err := readBody[stateCall](r)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(reportedStates, func(s match.State) bool { return strings.EqualFold(s.String(), call.State) })
	if i < 0 && (call.State != "" || call.Out == nil) {
		return nil, invalid("state", "is %.40q, and must be lobby, countdown, active or endgame", call.State)
	}
	_, err = a.change(r, func(m *hostedMatch) error {
		out := map[*seat]bool{}
		for n, id := range valueOf(call.Out) {
			s, err := m.seatNamed(fmt.Sprintf("out[%d]", n), id)
			if err != nil {
				return err
			}
			out[s] = true
		}
		if i >= 0 {
			m.memo.ReportsStates = true
			m.enter(reportedStates[i])
		}
		for _, s := range m.held() {
			if call.Out != nil && s.Out != out[s] {
				if s.Out, s.Until = out[s], time.Now(); s.player != nil {
					s.player.Out.Store(s.Out)
				}
			}
		}
		return nil
	})
	return struct{}{}, err
}

// seatNamed returns the seat of the player in a field of a call.
func (m *hostedMatch) seatNamed(field, typed string) (*seat, error) {
	id, err := parseUUID(field, typed)
	if err != nil {
		return nil, err
	}
	if s := m.seatOf(id); s != nil {
		return s, nil
	}
	return nil, invalid(field, "is %s, who had no seat in this match", id)
}

type resultAnswer struct {
	Stored bool `json:"stored"`
}

func (a *agent) postResult(r *http.Request) (any, error) {
	call, err := readBody[resultCall](r)
	if err = cmp.Or(err, call.check()); err != nil {
		return nil, err
	}
	m, err := a.change(r, func(m *hostedMatch) error { return m.finish(call) })
	id := r.PathValue("id")
	a.mu.Lock()
	stored, ended := a.ended.find(id)
	accepted := m != nil && m.memo.Result != nil && !m.memo.Cut && !m.fenced
	stored = stored || accepted && m.stored
	a.mu.Unlock()
	if stored || accepted {
		return resultAnswer{stored}, nil
	}
	if m == nil && !ended { // The agent may have sent it on just before a restart.
		sent, failed := a.store.Results.Sent(r.Context(), id)
		if sent && failed == nil {
			stored, failed = a.store.Results.Confirmed(r.Context(), id)
		}
		if sent || failed != nil {
			return resultAnswer{stored}, failed
		}
	}
	return nil, err
}

// finish ends the match with the server's result.
func (m *hostedMatch) finish(call resultCall) error {
	named := map[*seat]bool{}
	for i, line := range call.Players {
		field := fmt.Sprintf("players[%d].uuid", i)
		s, err := m.seatNamed(field, line.UUID)
		if err != nil {
			return err
		}
		if named[s] {
			return invalid(field, "is %s, who is listed twice", s.Player)
		}
		call.Players[i].seat, named[s] = s, true
	}
	result := m.resultOf(call, time.Now())
	switch {
	case call.Outcome != stats.Aborted:
		m.dismissAt = time.Now().Add(match.PacingSection.In(m.agent.env.Config()).ResultDuration)
		m.end(result, "")
		m.sumUp(result)
	case m.begun():
		m.end(result, cluster.MatchCrashed)
	default:
		if m.record.Held {
			m.agent.pauseServer()
		}
		m.end(result, cluster.MatchNotStarted)
	}
	return nil
}
