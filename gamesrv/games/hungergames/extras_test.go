package hungergames

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// platform stands a player on stone, high above the valley, and returns the block under them.
func platform(p *gametest.Player) geom.Pos {
	middle := geom.P(0, 120, 0)
	for pos := range geom.Span(middle.Add(geom.P(-9, 0, -9)), middle.Add(geom.P(9, 0, 9))) {
		p.World().SetBlock(pos, block.Stone)
	}
	p.MoveTo(middle.Bottom().Up(1))
	return middle
}

func TestTNTFromTheLootHurtsAfterTheGracePeriodAndLeavesTheMapWhole(t *testing.T) {
	m := start(t, "grace-period: 5", 6)
	ana := m.Player("ana")
	floor := platform(ana).Add(geom.P(0, 0, 4))
	ana.Hold(item.Tnt.Stack(2))
	ana.UseBlock(floor)
	require.Equal(t, 2, ana.Count(item.Tnt))

	m.Advance(5 * time.Second)
	ana.UseBlock(floor)
	m.Advance(4 * time.Second)
	require.Less(t, ana.Health(), 10.0)
	require.Equal(t, block.Stone, m.World().Block(floor))
}

func TestWaterFromTheLootFlowsAndCanBeTakenBack(t *testing.T) {
	m := start(t, "", 6)
	ana := m.Player("ana")
	pool := platform(ana).Add(geom.P(0, 1, 2))
	ana.Hold(item.WaterBucket.Stack(1))
	ana.LookAt(pool.Bottom())
	ana.UseItem()
	m.Advance(time.Second)
	require.True(t, m.World().Block(pool.Side(geom.East)).Water())

	ana.UseItem()
	m.Advance(5 * time.Second)
	require.Equal(t, item.WaterBucket, ana.Held().Type)
	require.True(t, m.World().Block(pool.Side(geom.East)).IsAir())
}

func TestADoubleChestOpensOnceWithTheLootOfTwo(t *testing.T) {
	m := start(t, chestsOf(noBonus), 6)
	ana := m.Player("ana")
	west := platform(ana).Add(geom.P(0, 1, 2))
	m.World().SetBlock(west, block.Chest.With("type", "left"))
	m.World().SetBlock(west.Side(geom.East), block.Chest.With("type", "right"))
	ana.UseBlock(west)
	loaves := 0
	for _, stack := range ana.Window[:54] {
		loaves += stack.Count
	}
	require.Equal(t, 4, loaves)

	ana.Escape()
	require.Len(t, m.World().Drops(), 4)
	ana.UseBlock(west.Side(geom.East))
	require.Nil(t, ana.Window)
}
