package bedwars

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func TestArenaHasFirmGroundAtEachMarkerAndIsTheSameForEveryTeam(t *testing.T) {
	t.Parallel()
	for _, islands := range []int{4, 8} {
		m, teams := buildArena(islands), 0
		var toDiamond, toMiddle []float64
		for _, name := range m.MarkerNames() {
			for _, at := range m.Markers(name) {
				if name != "spectator" && !strings.HasPrefix(name, "bed-") {
					require.Equal(t, world.FirmFooting, world.FootingAt(m, at.Block()), name)
				}
			}
			if at := m.Markers(name)[0]; strings.HasPrefix(name, "spawn-") {
				nearest := 1000.0
				for _, diamond := range m.Markers("diamond") {
					nearest = min(nearest, diamond.Dist(at.Vec))
				}
				teams, toDiamond, toMiddle = teams+1, append(toDiamond, nearest), append(toMiddle, at.Dist(geom.V(0.5, groundY, 0.5)))
			}
		}
		require.Equal(t, islands, teams)
		for i := range teams {
			require.InDelta(t, toDiamond[0], toDiamond[i], 1e-9)
			require.InDelta(t, toMiddle[0], toMiddle[i], 1e-9)
		}
	}
}
