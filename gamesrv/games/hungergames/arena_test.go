package hungergames

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

func TestTheMapHasTheBoundsThatConfigsAreCheckedAgainst(t *testing.T) {
	low, high := valley().Bounds()
	require.Equal(t, valleyLow, low)
	require.Equal(t, valleyHigh, high)
	require.Greater(t, float64(high.X), defaults.WorldBorder.InitialSize/2)
	require.Equal(t, "built-in", start(t, "", 2).Arena())
}

func TestEveryChestCanBeReachedOnFootInsideTheBorder(t *testing.T) {
	t.Parallel()
	m := valley()
	area := path.Reachable(m, path.Walker{}, m.Markers("spawn")[0].Vec, geom.P(-149, valleyLow.Y, -149), geom.P(149, valleyHigh.Y, 149))

	require.Len(t, m.Markers("spawn"), 24)
	require.Greater(t, len(m.Markers("center-chest")), 8)
	require.Greater(t, len(m.Markers("chest")), 3*24)
	for _, at := range append(m.Markers("chest"), m.Markers("center-chest")...) {
		require.True(t, m.Block(at.Block()).Is(block.Chest), "no chest at %v", at.Vec)
		require.True(t, m.Block(at.Block().Up(-1)).Solid(), "the chest at %v floats", at.Vec)
		require.True(t, area.Touches(at.Block()), "the chest at %v is out of reach", at.Vec)
	}
	for _, at := range append(m.Markers("spawn"), m.Markers("final")...) {
		require.True(t, area.Has(at.Vec), "%v is cut off", at.Vec)
	}
}

func BenchmarkBuildingTheMap(b *testing.B) {
	for b.Loop() {
		buildValley()
	}
}
