package physics_test

import (
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

func TestSpeedsAreVanillas(t *testing.T) {
	for name, c := range map[string]struct {
		w         *world
		keys      physics.Controls
		speed     float64
		perSecond float64
	}{
		"walking":         {flat(block.Stone), walk, 0.1, 4.317},
		"sprinting":       {flat(block.Stone), sprint, 0.1, 5.612},
		"sprint jumping":  {flat(block.Stone), bound, 0.1, 7.127},
		"sneaking":        {flat(block.Stone), physics.Controls{Forward: 1, Sneak: true}, 0.1, 1.295},
		"Speed II sprint": {flat(block.Stone), sprint, 0.14, 7.857},
		"walking on ice":  {flat(block.Ice), walk, 0.1, 4.157},
		"on soul sand":    {flat(block.SoulSand), walk, 0.1, 2.508},
		"wading":          {flat(block.Stone).fill(geom.P(0, 0, 0), geom.P(0, 2, 60), block.Water), walk, 0.1, 1.96},
		"in lava":         {flat(block.Stone).fill(geom.P(0, 0, 0), geom.P(0, 2, 60), block.Lava), walk, 0.1, 0.784},
		"in cobwebs":      {flat(block.Stone).fill(geom.P(0, 0, 0), geom.P(0, 1, 60), block.Cobweb), walk, 0.1, 0.49},
	} {
		t.Run(name, func(t *testing.T) {
			b, gait := player(start), physics.Gait{Speed: c.speed}
			run(c.w, b, c.keys, gait, 120)
			from := b.Pos.Z
			run(c.w, b, c.keys, gait, 120)
			require.InDelta(t, c.perSecond, (b.Pos.Z-from)/6, 0.002)
		})
	}
}

func TestJumpHeightsAreVanillas(t *testing.T) {
	for level, height := range []float64{1.2522, 1.8361, 2.5168} {
		top := run(flat(block.Stone), player(start), physics.Controls{Jump: true}, physics.Gait{JumpBoost: level}, 30)
		require.InDelta(t, height, top, 1e-4)
	}
}

func TestAFallTendsToTerminalVelocity(t *testing.T) {
	for want, gait := range map[float64]physics.Gait{-3.92: {}, -0.49: {SlowFalling: true}, 0.0454: {Levitation: 1}} {
		b := player(start)
		run(flat(block.Air), b, physics.Controls{}, gait, 600)
		require.InDelta(t, want, b.Vel.Y, 1e-3)
	}
}

func TestWhatAWalkerGetsOver(t *testing.T) {
	for name, c := range map[string]struct {
		obstacle block.State
		keys     physics.Controls
		over     bool
	}{
		"a slab":           {block.OakSlab, walk, true},
		"stairs":           {block.OakStairs.With("facing", "south"), walk, true},
		"stairs' back":     {block.OakStairs.With("facing", "north"), walk, false},
		"a block":          {block.Stone, walk, false},
		"a block, jumping": {block.Stone, bound, true},
		"a fence, jumping": {block.OakFence, bound, false},
	} {
		t.Run(name, func(t *testing.T) {
			b := player(start)
			run(flat(block.Stone).across(3, 0, 0, c.obstacle), b, c.keys, normal, 60)
			require.Equal(t, c.over, b.Pos.Z > 4)
			require.Equal(t, !c.over, b.Blocked)
		})
	}
}

func TestAWalkerWhoHasJustLeftAnEdgeStepsOntoTheFarSide(t *testing.T) {
	w, b := flat(block.Stone).across(5, -3, -1, block.Air), player(geom.V(0.5, 0, 5.5))
	b.OnGround, b.Vel = true, geom.V(0, -0.0784, 0.15)
	b.Walk(w, sprint, normal)
	require.Greater(t, b.Pos.Z, 5.7)
	require.Zero(t, b.Pos.Y)
}

func TestSneakingStopsAtAnEdge(t *testing.T) {
	w, b := flat(block.Air).across(0, -1, -1, block.Stone), player(start)
	run(w, b, physics.Controls{Forward: 1, Sneak: true}, normal, 60)
	require.Zero(t, b.Pos.Y)
	require.InDelta(t, 1.275, b.Pos.Z, 0.025)
	run(w, b, walk, normal, 10)
	require.Negative(t, b.Pos.Y)
}

func TestSlimeBouncesAllButASneak(t *testing.T) {
	for sneak, want := range map[bool]float64{false: 6.3316, true: 0} {
		w, b := flat(block.SlimeBlock), player(start.Up(10))
		for !b.OnGround {
			b.Walk(w, physics.Controls{Sneak: sneak}, normal)
		}
		require.InDelta(t, want, run(w, b, physics.Controls{}, normal, 30), 1e-3)
	}
}

func TestLaddersAreClimbedHeldAndSlidDown(t *testing.T) {
	w, b := flat(block.Stone).across(1, 0, 20, block.Stone).across(0, 0, 20, block.Ladder), player(start)
	second := func(c physics.Controls) float64 {
		run(w, b, c, normal, 10)
		from := b.Pos.Y
		run(w, b, c, normal, 20)
		return b.Pos.Y - from
	}
	second(walk)
	require.InDelta(t, 2.352, second(walk), 1e-3)
	require.Zero(t, second(physics.Controls{Sneak: true}))
	require.InDelta(t, -3, second(physics.Controls{}), 1e-3)
}

func TestASwimmerSurfacesAndClimbsAshore(t *testing.T) {
	w, b := flat(block.Stone).fill(geom.P(-2, -5, -2), geom.P(2, -1, 4), block.Water), player(start.Up(-5))
	run(w, b, physics.Controls{Forward: 1, Jump: true}, normal, 120)
	require.Greater(t, b.Pos.Z, 6.0)
	require.GreaterOrEqual(t, b.Pos.Y, 0.0)
}

func TestADroppedItemComesToRestOrFloats(t *testing.T) {
	pool := flat(block.Stone).fill(geom.P(-9, 0, -9), geom.P(9, 2, 9), block.Water)
	for w, height := range map[*world]float64{flat(block.Stone): 0, pool: 2.7} {
		b := physics.Body{Pos: start.Up(1), Vel: geom.V(0.1, 0.2, 0), Width: 0.25, Height: 0.25}
		for range 600 {
			b.Fall(w, 0.04, 0.98)
		}
		require.InDelta(t, height, b.Pos.Y, 0.2)
		require.InDelta(t, 0, b.Vel.X, 1e-6)
	}
}

func TestAFenceReachesIntoTheBlockAbove(t *testing.T) {
	w := flat(block.Stone).across(0, 0, 0, block.OakFence)
	require.True(t, physics.Collides(w, player(start.Up(1.49)).Box()))
	require.False(t, physics.Collides(w, player(start.Up(1.5)).Box()))
	floor, ok := physics.Floor(w, player(start.Up(1.5)).Box())
	require.True(t, ok)
	require.Equal(t, block.OakFence, floor)
	_, ok = physics.Floor(w, player(start.Up(1.6)).Box())
	require.False(t, ok)
}

func TestSlidingNeverEndsInsideABlock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := course(seeded(rapid.Uint64Range(0, 9).Draw(t, "course")), 4)
		box, part := player(start.Up(14)).Box(), rapid.Float64Range(-3, 3)
		for range 30 {
			box = box.Move(physics.Slide(w, box, geom.V(part.Draw(t, "x"), part.Draw(t, "y")-2, part.Draw(t, "z")), physics.StepHeight))
			require.False(t, physics.Collides(w, box))
		}
	})
}

func TestTouchingEndsAtALiquidsSurface(t *testing.T) {
	for level := range 8 {
		w := flat(block.Stone).across(0, 0, 0, block.Water.With("level", strconv.Itoa(level)))
		surface := float64(8-level) / 9
		require.True(t, physics.Touching(w, player(start.Up(surface-0.01)).Box()).Water)
		require.False(t, physics.Touching(w, player(start.Up(surface+0.01)).Box()).Water)
	}
	for s, want := range map[block.State]physics.Contact{
		block.Lava: {Lava: true}, block.Fire: {Fire: true}, block.Vine: {Climbing: true}, block.Cobweb: {Web: true}, block.Poppy: {},
	} {
		require.Equal(t, want, physics.Touching(flat(block.Stone).across(0, 0, 0, s), player(start).Box()), s)
	}
}

func TestTraceFollowsRealShapes(t *testing.T) {
	w := flat(block.Stone).across(3, 0, 0, block.OakSlab).across(6, 0, 0, block.Stone)
	hit, ok := physics.Trace(w, start.Up(0.25), geom.V(0.5, 0.25, 9))
	require.True(t, ok)
	require.Equal(t, physics.Hit{Pos: geom.P(0, 0, 3), Face: geom.North, At: geom.V(0.5, 0.25, 3)}, hit)
	hit, _ = physics.Trace(w, start.Up(0.75), geom.V(0.5, 0.75, 9))
	require.Equal(t, geom.P(0, 0, 6), hit.Pos, "it passes over the slab")

	for _, to := range []geom.Vec{start, start.Up(5), geom.V(0.5, 0, 2), geom.V(0.5, 0, -1e300), geom.V(math.NaN(), 0, 0)} {
		_, ok = physics.Trace(w, start, to)
		require.False(t, ok, to)
	}
}

func TestTraceStopsAtTheFirstBlockOnItsWay(t *testing.T) {
	w := course(seeded(1), 6)
	rng := seeded(2)
	point := func() geom.Vec { return geom.V(rng.Float64()*12-6, rng.Float64()*4, rng.Float64()*12-6) }
	inside := func(v geom.Vec) bool {
		for _, b := range w.Block(v.Block()).Boxes() {
			if b.Move(v.Block().Vec()).Grow(-1e-6).Contains(v) {
				return true
			}
		}
		return false
	}
	for range 500 {
		from, to := point(), point()
		if inside(from) {
			continue
		}
		if hit, ok := physics.Trace(w, from, to); ok {
			require.True(t, inside(hit.At.Sub(hit.Face.Offset().Vec().Mul(1e-4))))
			to = hit.At
		}
		for share := 0.0; share < 1; share += 0.01 {
			require.False(t, inside(from.Add(to.Sub(from).Mul(share))))
		}
	}
}

func TestCoverLessensExposure(t *testing.T) {
	blast, box := geom.V(0.5, 0.5, 4), player(start).Box()
	require.Equal(t, 1.0, physics.Exposure(flat(block.Stone), blast.Flat(), box), "the floor is no cover")
	require.InDelta(t, 0.4, physics.Exposure(flat(block.Stone).across(1, 0, 0, block.Stone), blast, box), 0.21)
	require.Zero(t, physics.Exposure(flat(block.Stone).across(2, 0, 3, block.Stone), blast, box))
}
