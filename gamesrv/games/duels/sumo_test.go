package duels_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// fall drops players into the pond within one tick.
func fall(m *gametest.Match, names ...string) {
	for _, name := range names {
		m.Player(name).Teleport(geom.Location{Vec: geom.V(9.5, 61, 0.5)})
	}
	m.Step()
}

func TestInSumoAHitDoesNoHarmAndPushesOffForAPoint(t *testing.T) {
	m, ana, ben := duel(t, "sumo", "")
	require.Empty(t, ana.Items())
	start := ben.Pos()
	ana.MoveTo(geom.V(4.5, 64, 0.5))
	ben.MoveTo(geom.V(6.5, 64, 0.5))
	ana.Attack(ben)
	require.Equal(t, 20.0, ben.Health())
	m.Advance(2 * time.Second)

	require.Equal(t, [2]int{1, 0}, score(m))
	require.True(t, ben.Read("ben fell off the ring, thanks to ana"))
	require.True(t, ben.Read("A point for ana: 1 - 0"))
	require.Contains(t, ben.Sidebar, "ana: 1 of 3")
	require.InDelta(t, 0, ben.Pos().Dist(start), 0.01)
}

func TestBothAreFrozenForThreeSecondsBetweenPointsAndThreePointsWin(t *testing.T) {
	m, ana, ben := duel(t, "sumo", "")
	for _, loser := range []string{"ben", "ana", "ben", "ana"} {
		fall(m, loser)
		m.Advance(3*time.Second - game.Tick)
		require.True(t, ana.Frozen() && ben.Frozen() && ana.Alive() && ben.Alive())
		m.Step()
		require.False(t, ana.Frozen() || ben.Frozen())
	}
	fall(m, "ana")
	require.Equal(t, "first to 3 points", m.Result().Reason)
	require.Equal(t, []string{"ben"}, m.Winners())
}

func TestFallingTogetherIsNoPoint(t *testing.T) {
	m, ana, _ := duel(t, "sumo", "")
	fall(m, "ana", "ben")
	require.Equal(t, [2]int{0, 0}, score(m))
	require.True(t, ana.Read("no point") && ana.Alive())
}

func TestAtFiveMinutesTheSideWithMorePointsWins(t *testing.T) {
	m, _, _ := duel(t, "sumo", "")
	fall(m, "ben")
	require.Equal(t, 5*60*20, m.PlayOut().Ticks)
	require.Equal(t, []string{"ana"}, m.Winners())
}

func TestInSumoDoublesTheFallenWaitUntilAWholeSideHasFallen(t *testing.T) {
	m := doubles(t, "sumo")
	fall(m, "amy", "ben")
	m.Advance(10 * time.Second)
	require.Equal(t, [2]int{0, 0}, score(m))
	require.Len(t, m.Alive(), 2)
	m.Player("bob").Leave()
	require.Equal(t, [2]int{1, 0}, score(m))
	require.Len(t, m.Alive(), 3)
}

func TestAPauseBetweenPointsKeepsThePlayersFrozen(t *testing.T) {
	m, ana, ben := duel(t, "sumo", "")
	fall(m, "ben")
	m.Migrate()
	ana.Join()
	ben.Join()
	m.Advance(4 * time.Second)
	require.True(t, ana.Frozen())
	m.Advance(3 * time.Second)
	require.False(t, ana.Frozen())
}
