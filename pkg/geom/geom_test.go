package geom_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

func TestTrigonometryAgreesWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.Float64Range(-900, 900).Draw(t, "a"), rapid.Float64Range(1, 900).Draw(t, "b")
		require.InDelta(t, math.Sin(a*math.Pi/180), geom.Sin(a), 1e-12)
		require.InDelta(t, math.Cos(a*math.Pi/180), geom.Cos(a), 1e-12)
		require.InDelta(t, math.Atan2(b, a)*180/math.Pi, geom.Atan2(b, a), 1e-10)
		require.InDelta(t, math.Atan2(a, b)*180/math.Pi, geom.Atan2(a, b), 1e-10)
	})
}

func TestFacingLooksAtItsTarget(t *testing.T) {
	from, to := geom.V(1, 2, 3), geom.V(-4, 9, 0.5)
	require.InDelta(t, 0, from.Facing(to).Look().Dist(to.Sub(from).Unit()), 1e-9)
	require.Equal(t, geom.West, geom.FaceOf(from.Facing(to).Yaw))
}

func TestTraceFindsTheFaceThatASegmentEnters(t *testing.T) {
	box := geom.Box{Max: geom.V(1, 1, 1)}

	at, face, hit := box.Trace(geom.V(0.5, 3, 0.5), geom.V(0.5, -1, 0.5))
	require.True(t, hit)
	require.Equal(t, geom.Up, face)
	require.InDelta(t, 0.5, at, 1e-12)

	_, _, hit = box.Trace(geom.V(0.5, 3, 0.5), geom.V(0.5, 2, 0.5))
	require.False(t, hit, "the segment stops short")
	_, _, hit = box.Trace(geom.V(2, 3, 0.5), geom.V(2, -1, 0.5))
	require.False(t, hit, "the segment passes by")
}
