package agent

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
)

// An event that the server has not taken is dropped when it is this old, or this many follow it.
const eventLife, maxEvents = 30 * time.Second, 1 << 14

// event is something that the server should do.
type event struct {
	Type       string     `json:"type"`
	Match      string     `json:"match,omitempty"`
	Player     uuid.UUID  `json:"player,omitzero"`
	Connection string     `json:"connection,omitempty"`
	Text       *shownText `json:"text,omitempty"`
	Channel    string     `json:"channel,omitempty"`
	Data       []byte     `json:"data,omitempty"`

	added time.Time
}

// eventLog holds events until the server has taken them. It has a mutex of its own, which is taken last.
type eventLog struct {
	run string

	mu      sync.Mutex
	events  []event
	first   int // the number of events[0]
	changed chan struct{}
}

func newEventLog(run string) *eventLog { return &eventLog{run: run, changed: make(chan struct{})} }

func (l *eventLog) add(e event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e.added = time.Now()
	l.events = append(l.events, e)
	l.discard(l.first + len(l.events) - maxEvents)
	close(l.changed)
	l.changed = make(chan struct{})
}

// discard drops the events before a number, and those that are too old.
func (l *eventLog) discard(before int) {
	for len(l.events) > 0 && (l.first < before || time.Since(l.events[0].added) > eventLife) {
		l.events[0] = event{}
		l.events, l.first = l.events[1:], l.first+1
	}
}

type page[T any] struct {
	Items  []T    `json:"items"`
	Cursor string `json:"cursor"`
}

// read returns the events from a cursor on, and drops those before it. Without one, it drops those that it returns.
func (l *eventLog) read(after string, acknowledges bool) (page[event], <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	from, _ := position(l.run, after)
	l.discard(from)
	end := l.first + len(l.events)
	p := page[event]{Items: append([]event{}, slices.Clip(l.events)...), Cursor: cursor(l.run, end)}
	if !acknowledges {
		l.discard(end)
	}
	return p, l.changed
}

func cursor(run string, n int) string { return run + "." + strconv.Itoa(n) }

// position reads a cursor, unless an earlier run of the agent gave it.
func position(run, cursor string) (n int, ours bool) {
	number, ours := strings.CutPrefix(cursor, run+".")
	if n, err := strconv.Atoi(number); ours && err == nil {
		return n, true
	}
	return 0, false
}

func (a *agent) getEvents(r *http.Request) (any, error) {
	return longPoll(a, r, func() (page[event], bool, <-chan struct{}) {
		p, changed := a.events.read(r.URL.Query().Get("after"), r.URL.Query().Has("after"))
		return p, len(p.Items) > 0, changed
	})
}
