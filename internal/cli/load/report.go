package load

import (
	"errors"
	"maps"
	"math"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
)

// Report is what the bots have seen so far.
type Report struct {
	Bots    int     `json:"bots"`
	Seconds float64 `json:"seconds"`
	// InLobby and InMatch say where the bots are, while they run.
	InLobby int `json:"-"`
	InMatch int `json:"-"`
	// Played counts the times that a bot came back to a lobby from a match.
	Played      int `json:"played"`
	FailedJoins int `json:"failedJoins"`
	Disconnects int `json:"disconnects"`
	// Faults counts those of the two above that a [bot.Fault] caused.
	Faults int `json:"faults"`
	// Errors counts them all by cause.
	Errors map[string]int `json:"errors"`

	// Join runs from the dial to the end of the loading screen.
	Join Spread `json:"join"`
	// QueueToArena runs from /play to the end of the arena's loading screen.
	QueueToArena Spread `json:"queueToArena"`
	// MoveDelay runs from a bot's step in a match to another bot's sight of it.
	MoveDelay Spread `json:"moveDelay"`
}

// Spread sums up timings, in milliseconds to three significant figures.
type Spread struct {
	Count int     `json:"count"`
	P50   float64 `json:"p50Ms"`
	P95   float64 `json:"p95Ms"`
	P99   float64 `json:"p99Ms"`
	Max   float64 `json:"maxMs"`
}

// timings counts durations after rounding them, so its size is bounded however
// long the run.
type timings map[time.Duration]int

func (t *timings) add(d time.Duration) {
	unit := time.Microsecond
	for d >= 1000*unit {
		unit *= 10
	}
	if *t == nil {
		*t = timings{}
	}
	(*t)[d.Round(unit)]++
}

func (t timings) spread() (s Spread) {
	for _, n := range t {
		s.Count += n
	}
	seen := 0
	for _, d := range slices.Sorted(maps.Keys(t)) {
		s.Max = float64(d.Microseconds()) / 1000
		for percent, value := range map[int]*float64{50: &s.P50, 95: &s.P95, 99: &s.P99} {
			if seen*100 < percent*s.Count {
				*value = s.Max
			}
		}
		seen += t[d]
	}
	return s
}

// maxCauses bounds Report.Errors, since a cause may quote a server.
const maxCauses = 20

// tally gathers what every bot's goroutines tell it.
type tally struct {
	mu                 sync.Mutex
	counts             Report
	causes             map[string]int
	places             [inMatch + 1]int
	join, queue, moves timings
}

func (t *tally) time(into *timings, d time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	into.add(d)
}

func (t *tally) move(from, to place) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.places[from]--
	t.places[to]++
	if from == inMatch && to == inLobby {
		t.counts.Played++
	}
}

func (t *tally) fail(count *int, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	*count++
	if _, ok := errors.AsType[*bot.Fault](err); ok {
		t.counts.Faults++
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err // without the bot's own port, which is new each time
	}
	cause := err.Error()
	if t.causes == nil {
		t.causes = map[string]int{}
	}
	if t.causes[cause] == 0 && len(t.causes) >= maxCauses {
		cause = "other"
	}
	t.causes[cause]++
}

func (t *tally) report(bots int, elapsed time.Duration) Report {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.counts
	r.Bots, r.Seconds = bots, math.Round(elapsed.Seconds()*10)/10
	r.InLobby, r.InMatch = t.places[inLobby], t.places[inMatch]
	r.Join, r.QueueToArena, r.MoveDelay = t.join.spread(), t.queue.spread(), t.moves.spread()
	r.Errors = map[string]int{}
	maps.Copy(r.Errors, t.causes)
	return r
}
