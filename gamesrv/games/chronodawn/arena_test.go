package chronodawn

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// requireWalkable checks that each marker stands clear on firm ground, and can be walked to from the arrival.
func requireWalkable(t *testing.T, m *world.Map, names ...string) {
	low, high := m.Bounds()
	area := path.Reachable(m, path.Walker{}, m.Markers("arrival")[0].Vec, low, high)
	for _, name := range names {
		require.NotEmpty(t, m.Markers(name), name)
		for _, at := range m.Markers(name) {
			feet := at.Block()
			require.True(t, m.Block(feet.Up(-1)).Full() && !m.Block(feet).Solid() && !m.Block(feet.Up(1)).Solid(), "%s at %v", name, feet)
			require.True(t, area.Has(at.Vec), "no way to %s at %v", name, feet)
		}
	}
	require.True(t, m.Block(m.Markers("portal")[0].Block()).Is(block.NetherPortal))

	// No hollow may hold a player: everywhere must lead back by steps of one block.
	heights := map[[2]int]int{}
	for _, spot := range area.Spots {
		pos := spot.Block()
		if y, seen := heights[[2]int{pos.X, pos.Z}]; !seen || pos.Y < y {
			heights[[2]int{pos.X, pos.Z}] = pos.Y
		}
	}
	home := map[[2]int]bool{{0, 0}: true}
	for queue := [][2]int{{0, 0}}; len(queue) > 0; queue = queue[1:] {
		for side := geom.North; side <= geom.East; side++ {
			next := [2]int{queue[0][0] + side.Offset().X, queue[0][1] + side.Offset().Z}
			if y, ok := heights[next]; ok && !home[next] && y >= heights[queue[0]]-1 {
				home[next], queue = true, append(queue, next)
			}
		}
	}
	require.Equal(t, len(heights), len(home), "some places have no way back")
}

func TestEverythingAtCampCanBeReached(t *testing.T) {
	t.Parallel()
	m := buildCamp()
	requireWalkable(t, m, "spawn", "portal", "bank")
	require.Len(t, m.Markers("spawn"), 8)
}

func TestEverythingInChronoDawnCanBeReached(t *testing.T) {
	for _, radius := range []int{24, 37, 56} {
		t.Run(fmt.Sprint(radius), func(t *testing.T) {
			t.Parallel()
			m := buildDawn(radius)
			requireWalkable(t, m, "portal", "site", "shard", "guardian")
			require.Len(t, m.Markers("site"), 3)
			require.GreaterOrEqual(t, len(m.Markers("shard")), radius/5)
		})
	}
}
