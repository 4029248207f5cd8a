// Package replay puts an archived journal to use: it checks a stored result
// against it, makes the track that the web page plays, and shows it to a player
// in the game. docs/replays.md describes all three.
//
// A [Playback] belongs to one goroutine. The rest may be called from any.
package replay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
)

// patience is how long a tick may take to run again, when it once ran to its end.
// Only a game that is no pure function of its inputs can then loop.
const patience = time.Minute

// ErrDiffers says that a re-run did not give the stored result.
var ErrDiffers = errors.New("the re-run does not give the stored result")

// GameOf returns the game that has the rules under which a journal was made, or
// an error that wraps [journal.ErrOtherRules].
func GameOf(games []match.Game, name, version string) (match.Game, error) {
	i := slices.IndexFunc(games, func(g match.Game) bool { return g.Info().Name == name })
	if i < 0 {
		return nil, fmt.Errorf("%w: this build has no game %s", journal.ErrOtherRules, name)
	}
	if have := games[i].Info().Version; have != version {
		return nil, fmt.Errorf("%w: %s %s, where this build has %s", journal.ErrOtherRules, name, version, have)
	}
	return games[i], nil
}

// Verify runs a journal again, and checks its hashes and the stored result. It
// reports whether the journal went as far as a result: that of a round which was
// aborted from outside, as when its shard was lost, does not.
func Verify(ctx context.Context, book *journal.Rulebook, j *journal.Journal, stored stats.Result) (whole bool, err error) {
	if j.Setup.Match != stored.Match {
		return false, fmt.Errorf("%w: the journal is of match %s, and the result of match %s", ErrDiffers, j.Setup.Match, stored.Match)
	}
	var run *journal.Rerun
	err = rerun(book, j, patience, func(again *journal.Rerun, w *watchdog.Watch) error {
		run, again.Runner = again, w.Runner(again.Runner)
		return playOut(ctx, run, func() {})
	})
	if err != nil {
		return false, err
	}
	switch {
	case run.Result() != nil:
		return true, compare(*run.Result(), stored)
	case stored.Outcome == stats.Aborted:
		return false, nil
	}
	return false, fmt.Errorf("%w: the journal stops at tick %d, before the round's end", ErrDiffers, run.Tick())
}

// compare names the first difference in what a match itself decides.
func compare(got, stored stats.Result) error {
	if got.Outcome != stored.Outcome || len(got.Players) != len(stored.Players) {
		return fmt.Errorf("%w: it ends as %s with %d players, and is stored as %s with %d",
			ErrDiffers, got.Outcome, len(got.Players), stored.Outcome, len(stored.Players))
	}
	for i, line := range got.Players {
		if !reflect.DeepEqual(line, stored.Players[i]) {
			return fmt.Errorf("%w: it gives %+v, and the archive has %+v", ErrDiffers, line, stored.Players[i])
		}
	}
	// The host sets the times, and the archive may give a round another number.
	got.Started, got.Ended, got.Round, got.Players = stored.Started, stored.Ended, stored.Round, stored.Players
	if !reflect.DeepEqual(got, stored) {
		return fmt.Errorf("%w: it gives %+v, and the archive has %+v", ErrDiffers, got, stored)
	}
	return nil
}

// playOut plays every tick that is left, and calls after when each is done.
func playOut(ctx context.Context, run *journal.Rerun, after func()) error {
	for ctx.Err() == nil {
		if _, err := run.Step(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		after()
	}
	return ctx.Err()
}

// skipToStart plays the ticks in which players arrive and wait. A round that never began plays out.
func skipToStart(run *journal.Rerun) error {
	for run.Runner.State() < match.Active {
		if _, err := run.Step(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}
