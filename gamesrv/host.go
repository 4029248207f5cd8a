package gamesrv

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
)

// letter is something for a match's next tick: a match input, an mc.Action, an
// arrival, a leave, a release, or the seats that Redis holds.
type letter struct {
	from *player // nil for the shard's own
	body any
}

type arrival struct{}

// leave gives up a seat.
type leave struct{}

// host runs one match. It is what the match's goroutine shares with the clerk
// and the connections; mu is never held across a wait or a step.
type host struct {
	shard   *shard
	game    string
	round   int64
	log     *slog.Logger
	errand  signal // wakes the clerk
	written signal // wakes it for the journal alone
	knock   signal // has the match tick now, for a player who is at the door
	halts   chan halt
	ready   chan struct{}   // closed once the match has been made or run again, or has failed to be
	fenced  chan struct{}   // closed by the clerk when the match is no longer this shard's
	over    chan struct{}   // closed after the last tick
	playing atomic.Int32    // people and bots, as the clerk last saved them
	watch   *watchdog.Watch // belongs to the goroutine that runs the game

	mu       sync.Mutex
	inbox    []letter
	shut     bool      // the inbox will not be read again
	audience []*player // replaced, never changed
	state    match.State
	closed   bool // to late joiners
	cleared  bool // of having killed its last shard
	result   *stats.Result
	streamed bool
	releases []release // that Redis has yet to hear of

	// Until ready is closed, only the match's goroutine uses these.
	frames    [][]byte // of the journal, until the clerk takes them
	inherited int      // how many frames came from Redis
	arena     string
	version   string // of the rules; empty once the journal has been cut short
}

// release is a freed seat. Its player waits for saved, so that the lobby does
// not find them still seated and send them back.
type release struct {
	cluster.Release
	saved chan struct{}
}

func newHost(s *shard, record cluster.Match) *host {
	return &host{
		shard: s, game: record.Game, round: record.Round, log: s.log.With("round", record.Round, "game", record.Game),
		arena: record.Arena, errand: newSignal(), written: newSignal(), knock: newSignal(), halts: make(chan halt),
		ready: make(chan struct{}), fenced: make(chan struct{}), over: make(chan struct{}),
	}
}

// post queues a letter, and reports false if the match has had its last tick.
func (h *host) post(from *player, body any) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.shut {
		h.inbox = append(h.inbox, letter{from, body})
	}
	return !h.shut
}

// collect takes the letters, and leaves spare as the inbox.
func (h *host) collect(spare []letter, last bool) []letter {
	clear(spare)
	h.mu.Lock()
	defer h.mu.Unlock()
	letters := h.inbox
	h.inbox, h.shut = spare[:0], last
	return letters
}

// catchUp waits until Redis has heard of all that the players have been shown.
// It sends a release of no seat the way of any other: through a tick, to the clerk.
func (h *host) catchUp(ctx context.Context) {
	if r := (release{saved: make(chan struct{})}); h.post(nil, r) {
		select {
		case <-r.saved:
		case <-h.over:
		case <-ctx.Done():
		}
	}
}

func (h *host) present() []*player {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.audience
}

func (h *host) outcome() (result *stats.Result, streamed bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.result, h.streamed
}

// tell changes what the clerk has to pass on, and wakes it.
func (h *host) tell(change func()) {
	h.mu.Lock()
	change()
	h.mu.Unlock()
	h.errand.raise()
}
