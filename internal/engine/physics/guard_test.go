package physics_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// suspect is a client that reports whatever moves it likes.
type suspect struct {
	physics.Guard
	w  *world
	at geom.Vec
}

func newSuspect(w *world, at geom.Vec) *suspect {
	s := &suspect{w: w, at: at}
	s.Reset(at)
	return s
}

func (s *suspect) wait(ticks int) {
	for range ticks {
		s.Tick(normal)
	}
}

func (s *suspect) step(d geom.Vec) physics.Verdict {
	verdict := s.Check(s.w, s.at, s.at.Add(d))
	if verdict == physics.Fine {
		s.at = s.at.Add(d)
	}
	return verdict
}

// repeat makes some moves in turn, one a tick, until one is refused.
func (s *suspect) repeat(ticks int, moves ...geom.Vec) physics.Verdict {
	for i := range ticks {
		s.wait(1)
		if verdict := s.step(moves[i%len(moves)]); verdict != physics.Fine {
			return verdict
		}
	}
	return physics.Fine
}

func TestCheatsAreRefused(t *testing.T) {
	open := func() *world { return flat(block.Stone) }
	wall := func(low, high int, s block.State) *world { return open().across(2, low, high, s) }
	south, v := geom.V(0, 0, 0.25), geom.V
	for name, c := range map[string]struct {
		w     *world
		at    geom.Vec
		moves []geom.Vec
		ticks int
		want  physics.Verdict
	}{
		"flying up":             {open(), start, []geom.Vec{v(0, 0.2, 0)}, 2, physics.Flying},
		"flying level":          {open(), start.Up(5), []geom.Vec{south}, 2, physics.Flying},
		"hovering":              {open(), start.Up(5), []geom.Vec{{}}, 4, physics.Flying},
		"hovering low":          {open(), start.Up(0.1), []geom.Vec{south}, 2, physics.Flying},
		"gliding":               {open(), start.Up(9), []geom.Vec{v(0, -0.1, 0.2)}, 3, physics.Flying},
		"jumping too high":      {open(), start, []geom.Vec{v(0, 0.52, 0)}, 1, physics.Flying},
		"jumping in mid-air":    {open(), start, []geom.Vec{v(0, 0.42, 0), v(0, 0.33, 0)}, 3, physics.Flying},
		"climbing a bare wall":  {wall(0, 9, block.Stone), v(0.5, 0, 1.705), []geom.Vec{v(0, 0.4, 0), v(0, 0.3, 0), v(0, 0.2, 0), v(0, 0.1, 0)}, 5, physics.Flying},
		"racing up a ladder":    {wall(0, 9, block.Ladder), v(0.5, 1, 2.3), []geom.Vec{v(0, 0.3, 0)}, 1, physics.Flying},
		"stepping up a block":   {wall(0, 0, block.Stone), v(0.5, 0, 1.7), []geom.Vec{v(0, 1, 0.2)}, 1, physics.Flying},
		"walking above water":   {flat(block.Water), start.Up(0.05), []geom.Vec{south}, 2, physics.Flying},
		"running too fast":      {open(), start, []geom.Vec{v(0, 0, 0.42)}, 20, physics.TooFast},
		"hopping for speed":     {open(), start, []geom.Vec{v(0, 0.1, 0.6), v(0, -0.1, 0.5)}, 40, physics.TooFast},
		"teleporting":           {open(), start, []geom.Vec{v(3, 0, 0)}, 1, physics.TooFast},
		"diving":                {open(), start.Up(20), []geom.Vec{v(0, -10, 0)}, 1, physics.TooFast},
		"going nowhere real":    {open(), start, []geom.Vec{v(math.NaN(), 0, 0)}, 1, physics.TooFast},
		"entering a wall":       {wall(0, 1, block.Stone), start, []geom.Vec{south}, 5, physics.ThroughWall},
		"creeping into a wall":  {wall(0, 1, block.Stone), v(0.5, 0, 1.7), []geom.Vec{v(0, 0, 0.001)}, 12, physics.ThroughWall},
		"passing a pane":        {wall(0, 1, block.GlassPane), start, []geom.Vec{south}, 9, physics.ThroughWall},
		"crawling unprompted":   {wall(1, 1, block.Stone), start, []geom.Vec{south}, 5, physics.ThroughWall},
		"sinking into a floor":  {open(), start, []geom.Vec{v(0, -0.1, 0)}, 1, physics.ThroughWall},
		"dropping past a floor": {flat(block.Air).across(0, -1, -1, block.Stone), start, []geom.Vec{v(0, -3.5, 0)}, 1, physics.ThroughWall},
		"tunnelling on":         {wall(0, 1, block.Stone).across(3, 0, 1, block.Stone), v(0.5, 0, 2.5), []geom.Vec{south}, 1, physics.ThroughWall},
	} {
		t.Run(name, func(t *testing.T) {
			require.Equal(t, c.want, newSuspect(c.w, c.at).repeat(c.ticks, c.moves...))
		})
	}
}

func TestAFastClockIsRefusedEvenAfterAPullBack(t *testing.T) {
	s, moves := newSuspect(flat(block.Stone), start), 0
	for range 1000 {
		s.wait(1)
		for range 2 {
			if s.step(geom.V(0, 0, 0.2)) == physics.Fine {
				moves++
			} else {
				s.Reset(s.at)
			}
		}
	}
	require.InDelta(t, 1100, moves, 50)
}

func TestAPushIsGoodOnlyOnceAndNotForLong(t *testing.T) {
	s := newSuspect(flat(block.Stone), start)
	s.Push(geom.V(0, 1, 0))
	require.Equal(t, physics.Flying, s.repeat(20, geom.V(0, 1, 0)))
	require.Less(t, s.at.Y, 8.0, "as high as a jump and the push together")

	s = newSuspect(flat(block.Stone), start)
	s.Push(geom.V(3, 1, 0))
	s.wait(100)
	require.Equal(t, physics.Flying, s.step(geom.V(0, 1, 0)))
	require.Equal(t, physics.TooFast, s.step(geom.V(3, 0, 0)))
}

func TestKnockbackCarriesNobodyThroughAWall(t *testing.T) {
	s := newSuspect(flat(block.Stone).across(2, 0, 2, block.Stone), start)
	s.Push(geom.V(0, 0, 5))
	require.Equal(t, physics.ThroughWall, s.step(geom.V(0, 0, 5)))
}

func TestSlimeGivesBackNoMoreThanAnHonestFall(t *testing.T) {
	s := newSuspect(flat(block.SlimeBlock), start.Up(4))
	require.Equal(t, physics.Fine, s.repeat(2, geom.V(0, -2, 0)))
	require.Equal(t, physics.Flying, s.step(geom.V(0, 1.5, 0)))
}

func TestAnEffectIsNotGoodLongAfterItEnds(t *testing.T) {
	s := newSuspect(flat(block.Stone), start)
	s.Tick(physics.Gait{Speed: 0.14, JumpBoost: 2})
	s.wait(100)
	require.Equal(t, physics.Flying, s.step(geom.V(0, 0.62, 0)))
}

func TestABrokenBlockHoldsNobodyUpForLong(t *testing.T) {
	for _, silent := range []bool{true, false} {
		s := newSuspect(flat(block.Air).across(0, -1, -1, block.Stone), start)
		s.step(geom.Vec{})
		s.w.set[geom.P(0, -1, 0)] = block.Air
		s.BlockChanged(geom.P(0, -1, 0))
		require.Equal(t, physics.Fine, s.repeat(40, geom.Vec{}))
		if silent {
			s.wait(100)
			require.True(t, s.Stalled())
		} else {
			require.Equal(t, physics.Flying, s.repeat(60, geom.Vec{}))
		}
	}
}

func TestABlockPlacedOnAPlayerIsNoWallUntilTheyLeaveIt(t *testing.T) {
	s := newSuspect(flat(block.Stone).across(1, 0, 0, block.Stone), geom.V(0.5, 0, 0.705))
	s.BlockChanged(geom.P(0, 0, 1))
	require.Equal(t, physics.Fine, s.repeat(200, geom.Vec{}))
	require.Equal(t, physics.Fine, s.repeat(2, geom.V(0, 0, 0.2), geom.V(0, 0, -0.3)))
	s.wait(100)
	require.Equal(t, physics.ThroughWall, s.step(geom.V(0, 0, 0.2)))
}

func TestHoldingMovesBackInMidAirStalls(t *testing.T) {
	s := newSuspect(flat(block.Stone), start.Up(50))
	for i := range 5 {
		require.False(t, s.Stalled())
		require.Equal(t, physics.Fine, s.step(geom.V(0, -0.08*float64(i+1), 0)))
		s.wait(20)
	}
	require.True(t, s.Stalled())
	s.Reset(s.at)
	require.False(t, s.Stalled())
	s.wait(100)
	require.True(t, s.Stalled(), "silence after a pull-back is no way out")
}

func TestATeleportIntoMidAirIsFollowedByAFall(t *testing.T) {
	s, b := newSuspect(flat(block.Stone), start.Up(9)), player(start.Up(9))
	require.Equal(t, physics.Fine, s.step(geom.Vec{}), "the client repeats the position as it confirms")
	for range 30 {
		b.Walk(s.w, sprint, normal)
		require.Equal(t, physics.Fine, s.repeat(1, b.Pos.Sub(s.at)))
	}
}

func TestACheckReadsFewBlocksHoweverFarTheMove(t *testing.T) {
	for _, far := range []float64{0.2, 10, 1e3, 3e7, math.Inf(1)} {
		for _, d := range []geom.Vec{geom.V(far, 0, far), geom.V(0, far, 0), geom.V(0, -far, 0)} {
			s := newSuspect(flat(block.Stone), start)
			s.step(d)
			require.Less(t, s.w.reads, 100, d)
		}
	}
}

func TestTheHashFollowsTheState(t *testing.T) {
	a, b := newSuspect(flat(block.Stone), start), newSuspect(flat(block.Stone), start)
	for _, change := range []func(*suspect){
		func(s *suspect) { s.Push(geom.V(1, 0, 0)) },
		func(s *suspect) { s.BlockChanged(geom.P(5, 0, 0)) },
		func(s *suspect) { s.wait(1) },
		func(s *suspect) { s.step(geom.V(0.1, 0, 0)) },
	} {
		change(a)
		require.NotEqual(t, a.Hash(), b.Hash())
		change(b)
		require.Equal(t, a.Hash(), b.Hash())
	}
}

// plain is a floor that costs next to nothing to read.
type plain struct{}

func (plain) Block(p geom.Pos) block.State {
	if p.Y < 0 {
		return block.Stone
	}
	return block.Air
}

func TestMovingAllocatesNothing(t *testing.T) {
	b, g := player(start), physics.Guard{}
	g.Reset(start)
	require.Zero(t, testing.AllocsPerRun(100, func() {
		from := b.Pos
		b.Walk(plain{}, bound, normal)
		g.Tick(normal)
		g.Check(plain{}, from, b.Pos)
		g.Hash()
		physics.Exposure(plain{}, from, b.Box())
	}))
}

func BenchmarkWalk(b *testing.B) {
	body := player(start)
	for b.Loop() {
		body.Walk(plain{}, bound, normal)
	}
}

func BenchmarkCheck(b *testing.B) {
	body, way := player(start), make([]geom.Vec, 1200)
	for i := range way {
		way[i] = body.Pos
		body.Walk(plain{}, physics.Controls{Yaw: 30, Forward: 1, Sprint: true, Jump: true}, normal)
	}
	var g physics.Guard
	for i := 0; b.Loop(); i = (i + 1) % (len(way) - 1) {
		if i == 0 {
			g.Reset(start)
		}
		g.Tick(normal)
		if verdict := g.Check(plain{}, way[i], way[i+1]); verdict != physics.Fine {
			b.Fatal(verdict)
		}
	}
}
