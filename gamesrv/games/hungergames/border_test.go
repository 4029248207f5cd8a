package hungergames

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

const twoShrinks = "world-border: {initial-size: 200, shrink-warning: 1, shrink-schedule: [{size: 100, duration: 2, delay: 3}, {size: 60, duration: 1}]}"

func TestEachShrinkIsAnnouncedBeforehandAndShownOnABar(t *testing.T) {
	m := start(t, twoShrinks, 5)
	ana, w := m.Player("ana"), m.World()
	m.Advance(2*time.Second - game.Tick)
	require.False(t, ana.Read("Border shrinking"))
	m.Step()
	require.True(t, ana.Read("Border shrinking to 100 over 2s"))
	require.Empty(t, ana.Bars)

	m.Advance(time.Second)
	require.Equal(t, 200.0, w.BorderSize())
	m.Advance(time.Second)
	require.Equal(t, 150.0, w.BorderSize())
	require.Len(t, ana.Bars, 1)
	require.Equal(t, "Border shrinking: 50%", ana.Bars[0].Title)
	require.Equal(t, 0.5, ana.Bars[0].Progress)

	m.Advance(time.Second)
	require.Empty(t, ana.Bars)
	require.True(t, ana.Read("Border shrinking to 60 over 1s"))
	require.Equal(t, 100.0, w.BorderSize())
	m.Advance(3 * time.Second)
	require.Equal(t, 60.0, w.BorderSize())
	require.Equal(t, game.Active, m.State(), "five are too many for the final")
}

func TestTheDefaultScheduleNeverGrowsASmallBorder(t *testing.T) {
	m := start(t, "world-border: {initial-size: 100}", 2)
	m.Advance(25 * time.Second)
	require.True(t, m.Player("ana").Read("Border shrinking to 50 "))
}

func TestTheLastFourAreLockedIntoTheFinalArena(t *testing.T) {
	m := start(t, twoShrinks, 6)
	m.Advance(4 * time.Second)
	kill(m, "fay")
	require.Equal(t, game.Active, m.State())
	kill(m, "eli")
	require.Equal(t, game.Endgame, m.State())

	ana, arena := m.Player("ana"), m.World().Marker("final").Vec
	for _, p := range m.Alive() {
		require.InDelta(t, 12, p.Pos().Dist(arena), 1)
	}
	require.Empty(t, ana.Bars)
	m.Advance(3 * time.Second)
	ana.MoveTo(arena.Add(geom.V(15, 0, 0))) // before a gate
	ana.LookAt(arena.Add(geom.V(30, 0, 0)))
	ana.Press(gametest.Keys{Forward: true})
	m.Advance(2 * time.Second)
	require.InDelta(t, 17.7, ana.Pos().X-arena.X, 0.3)
	require.Equal(t, 36.0, m.World().BorderSize(), "the schedule has stopped")
}

func TestARoundOfFourOrFewerReachesTheFinalWhenTheScheduleEnds(t *testing.T) {
	m := start(t, twoShrinks, 4)
	kill(m, "dee")
	m.Advance(7*time.Second - 2*game.Tick)
	require.Equal(t, game.Active, m.State())
	m.Advance(2 * game.Tick)
	require.Equal(t, game.Endgame, m.State())
}

func TestAFinalLocationAnywhereHarmsAndTrapsNobody(t *testing.T) {
	for _, at := range []string{"0.5, 70, 0.5", "0.5, 200, 0.5", "0.5, 150, 0.5", "-60, 56, -60", "-10, 59, 75", "0, 66, -11", "159, 70, 159", "-98, 80, -82"} {
		m := start(t, "world-border: {shrink-schedule: [], final-four-freeze: 0, final-four-border-size: 30, final-four-location: ["+at+"]}", 4)
		m.Advance(time.Second)
		require.Equal(t, game.Endgame, m.State())
		for _, p := range m.Alive() {
			requireOnFirmGround(t, p)
			require.Zero(t, p.Tally().DamageTaken, at)
			require.True(t, m.World().InsideBorder(p.Pos()), at)
			require.InDelta(t, m.Player("ana").Pos().Y, p.Pos().Y, 6, at)
			require.LessOrEqual(t, p.Pos().Y, float64(roomY), at)
		}
	}
}

func TestInTheFinalTheLivingHaveALocatorForEachOther(t *testing.T) {
	m := start(t, "world-border: {final-four-freeze: 0}", 5)
	ana, ben, cy, eli := m.Player("ana"), m.Player("ben"), m.Player("cy"), m.Player("eli")
	m.Advance(locateEvery)
	require.Empty(t, ana.Action)
	kill(m, "eli")

	arena := m.World().Marker("final").Vec
	ana.MoveTo(arena)
	ben.MoveTo(arena.Add(geom.V(0, 0, 10)))
	cy.MoveTo(arena.Add(geom.V(-4, 0, 0)))
	ana.LookAt(ben.Eyes())
	m.Advance(locateEvery)
	require.Contains(t, ana.Action, "ben ↑ 10m")
	require.Contains(t, ana.Action, "cy → 4m")
	require.NotContains(t, ana.Action, "eli")
	require.NotContains(t, ana.Action, "ana")
	require.Empty(t, eli.Action)
	at, _ := ana.Located(ben)
	require.Equal(t, ben.Pos().Block(), at)

	kill(m, "ben")
	require.NotContains(t, ana.Action, "ben")
	require.Empty(t, ben.Action)
	for _, pair := range [][2]*gametest.Player{{ana, ben}, {ben, ana}, {ana, eli}, {eli, ana}} {
		_, located := pair[0].Located(pair[1])
		require.False(t, located, "%s has %s on the locator bar", pair[0], pair[1])
	}
}
