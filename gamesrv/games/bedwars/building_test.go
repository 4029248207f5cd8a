package bedwars

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// place has a player put an item on top of the block under a position, and reports whether it is used up.
func (m table) place(p *gametest.Player, t item.Type, pos geom.Pos) bool {
	stand := pos.Add(geom.P(0, 0, -2))
	for _, floor := range []geom.Pos{pos.Up(-1), stand.Up(-1)} {
		if !m.World().Block(floor).Solid() {
			m.World().SetBlock(floor, block.Stone)
		}
	}
	p.MoveTo(stand.Bottom())
	p.Hold(t.Stack(1))
	p.UseBlock(pos.Up(-1))
	return p.Take(t, 1) == 0
}

func TestOnlyPlacedBlocksBreak(t *testing.T) {
	m := start(t)
	require.True(t, m.place(m.ana, item.RedWool, lawn))
	m.ben.MoveTo(lawn.Bottom().Add(geom.V(1, 0, 0)))

	m.ben.Break(lawn)
	m.ben.Break(lawn.Up(-1))

	require.True(t, m.World().Block(lawn).IsAir())
	require.True(t, m.World().Block(lawn.Up(-1)).Solid())
	require.Contains(t, m.ben.Action, "only what players have placed")
}

func TestNobodyBuildsNearSpawnsShopsOrGeneratorsOrBeyondTheMap(t *testing.T) {
	m := start(t)
	for _, c := range []struct {
		refused, allowed geom.Pos
		why              string
	}{
		{geom.P(23, 64, 65), geom.P(23, 64, 64), "this close"},
		{geom.P(43, 64, 42), geom.P(44, 64, 42), "this close"},
		{geom.P(30, 64, 71), geom.P(33, 64, 71), "this close"},
		{geom.P(40, 95, 0), geom.P(40, 94, 5), "build limit"},
		{geom.P(95, 64, 0), geom.P(85, 64, 0), "outside the map"},
	} {
		require.False(t, m.place(m.ana, item.RedWool, c.refused), c.refused)
		require.Contains(t, m.ana.Action, c.why)
		require.True(t, m.place(m.ana, item.RedWool, c.allowed), c.allowed)
	}
}

func TestWaterStopsShortOfASpawn(t *testing.T) {
	m := start(t)
	m.ana.MoveTo(geom.V(25.5, 64, 63.5))
	m.ana.Hold(item.WaterBucket.Stack(1))
	m.ana.LookAt(geom.V(23.5, 64, 63.5))
	m.ana.UseItem()
	m.Advance(3 * time.Second)

	require.True(t, m.World().Block(geom.P(23, 64, 64)).Water())
	require.False(t, m.World().Block(geom.P(23, 64, 65)).Water())
	require.Zero(t, m.ana.Count(item.Bucket))
}

func TestTNTLightsWhenPlacedAndBreaksOnlyPlacedBlocksThatGlassDoesNotShield(t *testing.T) {
	m := start(t)
	w, tnt := m.World(), blueBed.Add(geom.P(1, 0, 0))
	wool, endStone, shielded := tnt.Add(geom.P(0, 0, 1)), tnt.Add(geom.P(0, 0, -1)), tnt.Add(geom.P(3, 0, 0))
	for pos := range geom.Span(shielded.Add(geom.P(-1, 0, -1)), shielded.Add(geom.P(1, 1, 1))) {
		w.SetBlockBy(pos, block.BlueStainedGlass, m.ben.Player)
	}
	w.SetBlockBy(shielded, block.BlueWool, m.ben.Player)
	require.True(t, m.place(m.ana, item.Tnt, tnt))
	w.SetBlockBy(wool, block.BlueWool, m.ben.Player)
	w.SetBlockBy(endStone, block.EndStone, m.ben.Player)

	m.Advance(43 * game.Tick)
	require.Equal(t, block.BlueWool, w.Block(wool))
	m.Advance(2 * game.Tick)

	require.True(t, w.Block(wool).IsAir())
	require.True(t, w.Block(endStone).IsAir())
	require.Equal(t, block.BlueWool, w.Block(shielded))
	require.Equal(t, block.BlueStainedGlass, w.Block(shielded.Side(geom.West)))
	require.True(t, w.Block(blueBed).Is(block.BlueBed))
	require.True(t, w.Block(tnt.Up(-1)).Solid())
}

// gather stands ana, her team mate and an enemy around the lawn, with no armour.
func (m table) gather() {
	for i, p := range []*gametest.Player{m.ana, m.amy, m.ben} {
		p.MoveTo(lawn.Bottom().Add(geom.V(float64(i-1), 0, 1)))
		p.ClearItems()
	}
}

func (m table) harmTaken() [3]float64 {
	return [3]float64{m.ana.Tally().DamageTaken, m.amy.Tally().DamageTaken, m.ben.Tally().DamageTaken}
}

func TestTNTHarmsItsOwnerATeamMateAndAnEnemyByFixedAmounts(t *testing.T) {
	m := start(t)
	m.place(m.ana, item.Tnt, lawn)
	m.gather()
	m.Until(func() bool { return m.ana.Blasts > 0 })
	require.Equal(t, [3]float64{1, 5, 10}, m.harmTaken())
}

func TestAFireballLiftsItsThrowerSparesTeamMatesAndLeavesEndStone(t *testing.T) {
	m := start(t)
	m.gather()
	wool, endStone := lawn.Add(geom.P(-2, 0, 1)), lawn.Add(geom.P(-1, 0, 0))
	m.World().SetBlockBy(wool, block.BlueWool, m.ben.Player)
	m.World().SetBlockBy(endStone, block.EndStone, m.ben.Player)
	m.ana.Hold(item.FireCharge.Stack(2))
	m.ana.LookAt(m.ana.Pos())
	m.ana.UseItem()
	m.ana.UseItem()
	require.Equal(t, 1, m.ana.Count(item.FireCharge), "a second throw must wait")
	m.Until(func() bool { return m.ana.Blasts > 0 })

	require.Equal(t, [3]float64{2, 0, 2}, m.harmTaken())
	require.True(t, m.World().Block(wool).IsAir())
	require.Equal(t, block.EndStone, m.World().Block(endStone))
	m.Advance(time.Second / 2)
	require.Greater(t, m.ana.Pos().Y, 68.0)
}
