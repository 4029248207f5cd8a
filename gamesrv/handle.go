package gamesrv

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// matchHandle is all that a match's loop, its Redis writer and its connections
// share. A replay has one too. Any goroutine may call its methods, which alone
// take mu, and never hold it across a wait or a step.
type matchHandle struct {
	placed cluster.Match
	game   string
	mode   string
	round  int64
	log    *slog.Logger
	// commands, if set, take the place of the game's.
	commands *command.Set[*player]

	syncDue     signal // the match or its record in Redis has changed
	framesAdded signal // only the journal has
	arrived     signal // a player has connected, and is best shown the arena at once
	halts       chan halt
	ready       chan struct{} // closed once the match has been made or run again, or has failed to be
	fenced      chan struct{} // closed by the writer when the match is no longer this shard's
	over        chan struct{} // closed after the last tick
	playing     atomic.Int32  // people and bots, as the writer last saved them
	playTicks   atomic.Int32  // those of the round's replay so far
	reported    atomic.Bool   // Redis has the result

	preferences unsavedPreferences

	mu        sync.Mutex
	inbox     []message
	shut      bool      // the inbox will not be read again
	connected []*player // replaced, never changed
	status    matchStatus
	releases  []release // that Redis has yet to hear of
	frames    [][]byte  // of the journal, until the writer takes them
	restored  int       // how many of the journal's frames came from Redis
}

// message is something for a match's next tick: a match input, an mc.Action, a
// spokenCommand, an arrival, a leave, a release, or the seats that Redis holds.
type message struct {
	from *player // nil for the shard's own
	body any
}

type arrival struct{}

// leave gives up a seat.
type leave struct{}

// matchStatus is what the loop has the writer keep in Redis.
type matchStatus struct {
	state   match.State
	closed  bool // to late joiners
	cleared bool // of having killed its last shard
	arena   string
	version string // of the rules; empty once the journal has been cut short
	result  *stats.Result
}

// release is a freed seat. Its player waits for saved, so that the lobby does
// not find them still seated and send them back.
type release struct {
	cluster.Release
	saved chan struct{}
}

func newMatchHandle(log *slog.Logger, record cluster.Match) *matchHandle {
	game, mode := stats.SplitQueue(record.Game)
	return &matchHandle{
		placed: record, game: game, mode: mode, round: record.Round, log: log.With("round", record.Round, "game", record.Game),
		syncDue: newSignal(), framesAdded: newSignal(), arrived: newSignal(), halts: make(chan halt),
		ready: make(chan struct{}), fenced: make(chan struct{}), over: make(chan struct{}),
	}
}

// post queues a message, and reports false if the match has had its last tick.
func (h *matchHandle) post(from *player, body any) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.shut {
		h.inbox = append(h.inbox, message{from, body})
	}
	return !h.shut
}

// takeMessages empties the inbox, whose memory becomes spare. After the last call, post refuses.
func (h *matchHandle) takeMessages(spare []message, last bool) []message {
	clear(spare)
	h.mu.Lock()
	defer h.mu.Unlock()
	messages := h.inbox
	h.inbox, h.shut = spare[:0], last
	return messages
}

// AwaitSaved waits until Redis has heard of all that the players have been shown.
// It sends a release of no seat the way of any other: through a tick, to the writer.
func (h *matchHandle) AwaitSaved(ctx context.Context) {
	if r := (release{saved: make(chan struct{})}); h.post(nil, r) {
		select {
		case <-r.saved:
		case <-h.over:
		case <-ctx.Done():
		}
	}
}

func (h *matchHandle) players() []*player {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.connected
}

// Members implements hosting.Match.
func (h *matchHandle) Members() (members []*hosting.Member) {
	for _, p := range h.players() {
		members = append(members, p.Member)
	}
	return members
}

// Record implements hosting.Match.
func (h *matchHandle) Record() cluster.Match { return h.placed }

// Begin implements hosting.Match.
func (h *matchHandle) Begin() { h.post(nil, match.Begin{}) }

// Stop implements hosting.Match.
func (h *matchHandle) Stop(by string) { h.post(nil, match.Abort{Reason: "stopped by " + by}) }

func (h *matchHandle) setPlayers(connected []*player) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.connected = connected
}

func (h *matchHandle) currentStatus() matchStatus {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.status
}

func (h *matchHandle) setStatus(status matchStatus) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.status = status
}

// addRelease gives the writer a seat to free, and wakes it.
func (h *matchHandle) addRelease(r release) {
	h.mu.Lock()
	h.releases = append(h.releases, r)
	h.mu.Unlock()
	h.syncDue.raise()
}

func (h *matchHandle) pendingReleases() []release {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.releases)
}

// markSaved lets the players of the oldest pending releases go.
func (h *matchHandle) markSaved(releases []release) {
	for _, r := range releases {
		close(r.saved)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.releases = h.releases[len(releases):]
}

// addFrame gives the writer a frame of the journal, and wakes it.
func (h *matchHandle) addFrame(frame []byte) {
	h.mu.Lock()
	h.frames = append(h.frames, frame)
	h.mu.Unlock()
	h.framesAdded.raise()
}

func (h *matchHandle) takeFrames() [][]byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	frames := h.frames
	h.frames = nil
	return frames
}

// restoreFrames starts the journal with frames that Redis has. Call it before ready is closed.
func (h *matchHandle) restoreFrames(frames [][]byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.frames, h.restored = frames, len(frames)
}

func (h *matchHandle) restoredFrames() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.restored
}
