package maceroulette

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func eachArena(t *testing.T, check func(t *testing.T, m *world.Map, radius int, lava bool)) {
	for _, radius := range []int{5, 8, 13, 20, 48} {
		for _, lava := range []bool{false, true} {
			t.Run(fmt.Sprint(radius, lava), func(t *testing.T) { check(t, buildArena(radius, lava), radius, lava) })
		}
	}
}

func TestArenaSpawnsStandClearAndFaceTheCentre(t *testing.T) {
	eachArena(t, func(t *testing.T, m *world.Map, _ int, _ bool) {
		center := m.Markers("center")[0]
		require.Equal(t, geom.V(0.5, 64, 0.5), center.Vec)
		require.Len(t, m.Markers("spawn"), 12)
		seen := map[geom.Pos]bool{}
		for _, at := range append(m.Markers("spawn"), center) {
			p := at.Block()
			require.False(t, seen[p], "two markers at %v", p)
			seen[p] = true
			require.True(t, m.Block(p.Up(-1)).Full())
			require.Equal(t, 63, m.Top(p.X, p.Z))
			if at != center {
				require.InDelta(t, 1, at.Look().Dot(center.Sub(at.Vec).Unit()), 1e-3)
			}
		}
	})
}

func TestArenaHasOnlyPillarsAboveItAndNoLedgeBelow(t *testing.T) {
	eachArena(t, func(t *testing.T, m *world.Map, radius int, lava bool) {
		inPillar := map[geom.Pos]bool{}
		for _, at := range m.Markers("pillar") {
			for i := range 9 {
				inPillar[at.Block().Add(geom.P(i%3-1, 0, i/3-1))] = true
			}
		}
		if radius >= 20 {
			require.Len(t, m.Markers("pillar"), 6)
		}
		eachInDisc(radius+15, func(x, z int, dist float64) {
			switch top := m.Top(x, z); {
			case inPillar[geom.P(x, 64, z)]:
				require.True(t, top >= 64 && top < 72, "a pillar's top is at %d", top)
			case dist < float64(radius)+0.5:
				require.Equal(t, 63, top)
			case lava:
				require.True(t, m.Block(geom.P(x, top, z)).Lava())
			default:
				require.Less(t, top, -64)
			}
		})
	})
}
