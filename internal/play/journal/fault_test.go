package journal

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

func TestAJournalEndsWithTheInputsOfTheTickThatFailed(t *testing.T) {
	book, fatal := bind(t, tape{}, ""), []match.Input{{Action: match.Abort{Reason: "the last straw"}}}
	for _, ticks := range []int{0, 1, BatchTicks - 1, BatchTicks, BatchTicks + 3} {
		for _, how := range []Fault{Panicked, Hung} {
			var frames [][]byte
			r := book.Record(setup, func(frame []byte) { frames = append(frames, frame) })
			for range ticks {
				r.Step([]match.Input{{Action: match.Begin{}}})
			}
			r.Runner.(*reel).fragile = true
			require.Panics(t, func() { r.Step(fatal) })
			r.Fail(how)

			j, err := Parse(bytes.Join(frames, nil))
			require.NoError(t, err)
			require.Equal(t, how, j.Fault())
			require.Equal(t, ticks, j.Ticks())

			again, err := book.Rerun(j)
			require.NoError(t, err)
			require.Error(t, again.StepFault(), "not before the end")
			require.NoError(t, again.Finish())
			require.Equal(t, ticks, again.Tick(), "a replay stops short of the fault")
			again.Runner.(*reel).fragile = true
			require.ErrorIs(t, again.StepFault(), ErrCrashed)
			require.Equal(t, fatal, again.Inputs())

			_, err = Parse(bytes.Join(append(frames, frames[len(frames)-1]), nil))
			require.ErrorIs(t, err, ErrDamaged)
		}
	}
}
