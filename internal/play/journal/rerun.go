package journal

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
)

// ErrCrashed says that the game panicked in a re-run. The error also wraps a [*watchdog.Panic].
var ErrCrashed = errors.New("the game crashed in the re-run")

// hurriedStride is the number of batches from one check of a hurried re-run to the next.
const hurriedStride = 8

// Rerun plays a match again from its journal, one tick at a time, and checks
// the state against the journal's hashes. Its players have no clients.
type Rerun struct {
	// Runner is the match, to look at. Only the Rerun may step it.
	Runner match.Runner
	// Rules are those that the match was played under.
	Rules match.Rules
	// Hurried has only every eighth hash checked, and the last. That one covers all that play goes on from.
	Hurried bool

	format  byte
	decider match.Decider // nil if the format has no decisions
	batches []batch       // from the one that is being read
	roster  *roster
	reader  codec
	inputs  []match.Input
	tick    int
	checked int // the last tick whose hash was
	result  *stats.Result
	err     error
	toFault bool // the tick in which the game failed is to be played too
}

// Rerun starts a journal's match again, under the journal's config whatever the
// rulebook's is. It may return [ErrOtherRules], [ErrOtherMap] or [ErrCrashed].
func (b *Rulebook) Rerun(j *Journal) (r *Rerun, err error) {
	defer catch(&err)
	rules, err := b.rulesOf(j.Header)
	if err != nil {
		return nil, err
	}
	runner := rules.Start(j.Setup)
	return &Rerun{Runner: runner, Rules: rules, format: j.format, decider: decider(j.format, runner), batches: j.batches, roster: newRoster(j.Setup.Seats)}, nil
}

func catch(err *error) {
	if fault := recover(); fault != nil {
		*err = crash{&watchdog.Panic{Value: fault, Stack: string(debug.Stack())}}
	}
}

// crash is an [ErrCrashed] that keeps its panic.
type crash struct{ cause *watchdog.Panic }

func (c crash) Error() string   { return fmt.Sprintf("%v: %v", ErrCrashed, c.cause.Value) }
func (c crash) Unwrap() []error { return []error{ErrCrashed, c.cause} }

// Step plays the next tick. Any extra inputs come after the journal's, and must
// be a spectator's. It returns io.EOF when no tick is left but that of a [Fault].
// After [ErrMismatch], [ErrDamaged] or [ErrCrashed], every later call returns the same.
func (r *Rerun) Step(extra ...match.Input) (events []match.Event, err error) {
	if r.err == nil {
		events, r.err = r.step(extra)
	}
	return events, r.err
}

func (r *Rerun) step(extra []match.Input) (events []match.Event, err error) {
	if len(r.batches) == 0 {
		return nil, io.EOF
	}
	defer catch(&err)
	b, c := r.batches[0], &r.reader
	last := r.tick+1 == b.after+b.ticks
	if last && b.fault() != NoFault && !r.toFault {
		return nil, io.EOF
	}
	if r.tick == b.after {
		*c = codec{reading: true, data: b.inputs, format1: r.format == 1}
	}
	r.inputs = r.inputs[:0]
	for n := c.count(0); n > 0 && !c.failed; n-- {
		r.inputs = append(r.inputs, r.roster.read(c))
	}
	if r.decider != nil {
		var decided []byte
		c.blob(&decided)
		r.decider.Redo(decided)
	}
	if last || c.failed {
		if err := c.end(); err != nil {
			return nil, err
		}
	}

	events = r.Runner.Step(append(r.inputs, extra...))
	r.tick++
	if last {
		if !r.Hurried || len(r.batches)%hurriedStride == 1 {
			if hashFor(r.format, r.Runner) != b.hash && b.fault() == NoFault {
				return nil, fmt.Errorf("%w in ticks %d to %d", ErrMismatch, r.checked+1, r.tick)
			}
			r.checked = r.tick
		}
		r.batches = r.batches[1:]
	}
	for _, event := range events {
		if ended, ok := event.(match.Ended); ok {
			r.result = &ended.Result
		}
	}
	return events, nil
}

// Finish plays every tick that is left.
func (r *Rerun) Finish() error {
	for {
		if _, err := r.Step(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// Tick returns how many ticks have been played.
func (r *Rerun) Tick() int { return r.tick }

// Inputs returns what the journal holds for the tick just played, until the next Step.
func (r *Rerun) Inputs() []match.Input { return r.inputs }

// Result returns the round's result, without its times, or nil if no tick so far gave it.
func (r *Rerun) Result() *stats.Result { return r.result }

// Continue takes over a match whose journal has been played to its end. write
// is given the frames that follow the journal's own, in its format.
func (r *Rerun) Continue(write func(frame []byte)) *Recorder {
	if r.decider != nil {
		r.decider.Redo(nil)
	}
	return &Recorder{Runner: r.Runner, format: r.format, decider: r.decider, scratch: codec{format1: r.format == 1}, roster: r.roster, write: write, batch: batch{after: r.tick}, ended: r.result != nil}
}
