package journal

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/sulphurcube"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

func TestAHurriedRerunChecksTheLastHashOfAJournalOfAnyLength(t *testing.T) {
	t.Parallel()
	var s shelf
	book := bindGame(t, match.Of(sulphurcube.Game), 10*time.Second)
	playOut(book.Record(bots(2, 1), s.write), nil, func() {})
	for length := 1; length <= hurriedStride+2; length++ {
		for _, wrong := range []uint64{0, 1} {
			j, err := Parse(s.Bytes())
			require.NoError(t, err)
			j.batches = j.batches[:length]
			j.batches[length-1].hash += wrong
			r, err := book.Rerun(j)
			require.NoError(t, err)
			if r.Hurried = true; wrong == 0 {
				require.NoError(t, r.Finish())
			} else {
				require.ErrorIs(t, r.Finish(), ErrMismatch)
			}
		}
	}
}
