package experience

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

func anyLine(chance *rand.Rand, won bool) stats.Line {
	most := 1 << chance.IntN(10)
	return stats.Line{Won: won, Kills: chance.IntN(most), Objectives: chance.IntN(most)}
}

func TestAMinutePaysWithinAFactorOfTwoWhateverAGameCounts(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	least, most := 1e9, 0.0
	for i := range 5000 {
		length := time.Minute + time.Duration(chance.IntN(1800))*time.Second
		rate := float64(Defaults().Earned(anyLine(chance, i%2 == 0), Part{Round: length, Lasted: length})) / length.Minutes()
		least, most = min(least, rate), max(most, rate)
	}
	require.Less(t, most, 2*least)
	require.Greater(t, most, 1.8*least, "feats and wins do count")
}

func TestTheIdlestWinnerEarnsMoreThanTheBusiestLoserHoweverShortTheRound(t *testing.T) {
	for length := time.Duration(0); length < 5*time.Minute; length += 50 * time.Millisecond {
		winner := Defaults().Earned(stats.Line{Won: true}, Part{Round: length})
		loser := Defaults().Earned(stats.Line{Kills: 500, Objectives: 500}, Part{Round: length, Lasted: length})
		require.Greater(t, winner, loser, length)
	}
}

func TestALoserIsPaidUntilTheyWentOutAndNotForWalkingOut(t *testing.T) {
	part := Part{Round: 10 * time.Minute, Lasted: 2 * time.Minute}
	require.Equal(t, 69, Defaults().Earned(stats.Line{Kills: 2, Objectives: 1}, part))
	part.WalkedOut = true
	require.Zero(t, Defaults().Earned(stats.Line{Kills: 2}, part))
}

func TestFixedAmountsArePaidInFull(t *testing.T) {
	fixed, line := Rates{Playing: 30, Kill: 10, Objective: 5, Win: 60}, stats.Line{Won: true, Kills: 20, Objectives: 3}
	require.Equal(t, 30+200+15+60, fixed.Earned(line, Part{Round: time.Minute}))
	line.Won = false
	require.Equal(t, 200+15, fixed.Earned(line, Part{Round: time.Minute, WalkedOut: true}))
}
