package bedwars

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func (m table) lying(at geom.Vec, t item.Type) (n int) {
	for _, d := range m.World().Drops() {
		if d.Pos().Dist(at) < 1 && d.Stack().Type == t {
			n += d.Stack().Count
		}
	}
	return n
}

func TestAForgeGivesIronAndGoldToEveryTeamMateOnIt(t *testing.T) {
	m := start(t)
	m.ana.MoveTo(redForge)
	m.amy.MoveTo(redForge.Add(geom.V(1, 0, 0)))
	m.ben.MoveTo(redForge.Add(geom.V(-2, 0, 0)))

	m.Advance(12 * time.Second)

	require.Equal(t, [4]int{12, 4, 12, 4}, [4]int{m.ana.Count(item.IronIngot), m.ana.Count(item.GoldIngot), m.amy.Count(item.IronIngot), m.amy.Count(item.GoldIngot)})
	require.Zero(t, m.ben.Count(item.IronIngot))
}

func TestATeamMateWithAFullInventoryCopiesNothing(t *testing.T) {
	m := start(t)
	for range 35 {
		m.ana.Give(item.Shears.Stack(1))
	}
	m.ana.MoveTo(redForge)
	m.amy.MoveTo(redForge.Add(geom.V(2, 0, 0)))
	m.Advance(5 * time.Second)
	require.Zero(t, m.amy.Count(item.IronIngot))
	require.Equal(t, 4, m.lying(redForge, item.IronIngot))
}

func TestPilesStopGrowing(t *testing.T) {
	m := start(t)
	m.Advance(30*time.Second - game.Tick)
	require.Zero(t, m.lying(diamondSpot, item.Diamond))
	m.Step()
	require.Equal(t, 1, m.lying(diamondSpot, item.Diamond))
	m.Advance(35 * time.Second)
	require.Equal(t, 1, m.lying(emeraldSpot, item.Emerald))

	m.Advance(270 * time.Second)

	require.Equal(t, [4]int{32, 7, 4, 4}, [4]int{
		m.lying(redForge, item.IronIngot), m.lying(redForge, item.GoldIngot), m.lying(diamondSpot, item.Diamond), m.lying(emeraldSpot, item.Emerald),
	})
	require.Zero(t, m.lying(redForge, item.Emerald))
	require.Contains(t, m.ana.Sidebar, "Diamond II in 0:25")
}

func TestGeneratorsRiseByTiersThatTheSidebarAnnounces(t *testing.T) {
	m := startWith(t, `generators: {
		diamond: [{amount: 1, every: 30, pile: 4}, {from: 5, amount: 2, every: 1, pile: 6}],
		emerald: [{amount: 1, every: 65, pile: 4}, {from: 20, amount: 1, every: 50, pile: 6}]}`)
	m.Advance(7 * time.Second)
	require.True(t, m.ben.Read("Diamond generators are now at tier II"))
	require.Equal(t, 6, m.lying(diamondSpot, item.Diamond))
	require.Contains(t, m.ana.Sidebar, "Emerald II in 0:13")

	m.Advance(14 * time.Second)
	require.Contains(t, m.ana.Sidebar, "Beds go in 29:39")
}

func TestForgeUpgradesSpeedItUpAndAddEmeralds(t *testing.T) {
	m := start(t)
	m.ana.MoveTo(redForge)
	for _, want := range []int{18, 24, 24, 36} {
		m.upgrade(m.amy, "forge")
		m.ana.Take(item.IronIngot, 1000)
		m.Advance(12 * time.Second)
		require.InDelta(t, want, m.ana.Count(item.IronIngot), 2)
	}
	m.Advance(5 * time.Second)
	require.Equal(t, 1, m.ana.Count(item.Emerald))
}
