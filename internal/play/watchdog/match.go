package watchdog

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Settings say when a game has hung, and what its shard does then.
type Settings struct {
	Limit time.Duration `doc:"How long one tick of a game may take before its match is aborted as hung. Making a match may take six times as long." min:"1" max:"3600"`
	Exit  bool          `doc:"Whether a gamesrv process hands its matches to others and exits, to be started again, once hung games occupy half of its cores."`
}

// Section is the watchdog's part of the config.
var Section = config.Define("watchdog", Settings{Limit: 10 * time.Second, Exit: true})

// Load is [Watch.Call] for the making of a match, which may have to unpack a large map.
func (w *Watch) Load(f func()) { w.call(6, f) }

// Runner returns a match whose steps and hashes are timed.
func (w *Watch) Runner(r match.Runner) match.Runner { return runner{r, w} }

type runner struct {
	match.Runner
	watch *Watch
}

func (r runner) Step(inputs []match.Input) (events []match.Event) {
	r.watch.Call(func() { events = r.Runner.Step(inputs) })
	return events
}

func (r runner) Hash() (hash uint64) {
	r.watch.Call(func() { hash = r.Runner.Hash() })
	return hash
}
