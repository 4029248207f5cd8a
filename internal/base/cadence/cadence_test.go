package cadence

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

const period = 50 * time.Millisecond

// loopsByMoment counts the loops by the milliseconds into a period at which they tick.
func loopsByMoment(s *Schedule, tickers []*Ticker) map[int64]int {
	count := map[int64]int{}
	for _, ticker := range tickers {
		count[((<-ticker.C).Sub(s.epoch)%period).Milliseconds()]++
		ticker.Advance()
	}
	return count
}

func TestLoopsFillAGroupBeforeTheNextAndThenAllEvenly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(period)
		var tickers []*Ticker
		join := func(loops int) {
			for range loops {
				time.Sleep(7 * time.Millisecond)
				tickers = append(tickers, s.Join())
			}
		}
		join(2*group + 1)
		require.Equal(t, map[int64]int{0: group, 15: group, 30: 1}, loopsByMoment(s, tickers))

		tickers[0].Stop()
		tickers = tickers[1:]
		join(1)
		require.Equal(t, map[int64]int{0: group, 15: group, 30: 1}, loopsByMoment(s, tickers), "a place that was given up is taken first")

		join(20*moments - len(tickers))
		all := loopsByMoment(s, tickers)
		require.Len(t, all, moments)
		for _, loops := range all {
			require.Equal(t, 20, loops)
		}
	})
}

func TestALateLoopCountsWhatItMissedAndKeepsItsMoment(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(period)
		time.Sleep(20 * time.Millisecond)
		ticker := s.Join()
		defer ticker.Stop()
		for _, step := range []struct{ work, at, missed int }{{0, 50, 0}, {3, 100, 0}, {70, 170, 0}, {0, 200, 0}, {165, 365, 2}, {0, 400, 0}} {
			time.Sleep(time.Duration(step.work) * time.Millisecond)
			<-ticker.C
			require.Equal(t, []int{step.at, step.missed}, []int{int(time.Since(s.epoch).Milliseconds()), ticker.Advance()})
		}
	})
}
