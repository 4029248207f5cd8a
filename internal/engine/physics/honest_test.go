package physics_test

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

func oneOf[T any](rng *rand.Rand, values ...T) T { return values[rng.IntN(len(values))] }

var (
	floors    = []block.State{block.Stone, block.Stone, block.Ice, block.BlueIce, block.SlimeBlock, block.SoulSand, block.HoneyBlock}
	obstacles = []block.State{
		block.Stone, block.OakSlab, block.OakSlab.With("type", "top"), block.OakStairs, block.OakStairs.With("facing", "east"),
		block.OakFence, block.CobblestoneWall, block.GlassPane, block.Cobweb, block.WhiteCarpet, block.RedBed, block.Chest,
		block.OakTrapdoor, block.OakTrapdoor.With("half", "top"), block.Snow.With("layers", "3"), block.Vine, block.Water,
		block.Cauldron, block.SlimeBlock, block.Ice, block.SweetBerryBush,
	}
)

// course builds a random obstacle course that reaches size blocks each way,
// and stays below height 14.
func course(rng *rand.Rand, size int) *world {
	w := flat(oneOf(rng, floors...))
	for range size * size / 3 {
		p := geom.P(rng.IntN(2*size)-size, 0, rng.IntN(2*size)-size)
		far := p.Add(geom.P(rng.IntN(5), 0, rng.IntN(5)))
		switch rng.IntN(9) {
		case 0:
			w.fill(p.Up(-1), far.Up(-1), oneOf(rng, floors...))
		case 1:
			w.fill(p.Up(-1-rng.IntN(4)), far.Up(-1), oneOf(rng, block.Water, block.Water, block.Lava, block.Air))
		case 2: // a tower with ladders
			height := 2 + rng.IntN(8)
			w.fill(p, geom.P(far.X, height, p.Z), block.Ladder)
			w.fill(p.Side(geom.South), geom.P(far.X, height, p.Z+1), block.Stone)
		case 3: // a staircase
			for i := range 6 {
				w.fill(geom.P(p.X, i, p.Z-i), geom.P(far.X, i, p.Z-i), block.OakStairs)
			}
		case 4: // a low roof
			height := 1 + rng.IntN(3)
			w.fill(p.Up(height), far.Up(height), oneOf(rng, obstacles...))
		case 5:
			w.fill(p, far.Up(rng.IntN(2)), oneOf(rng, obstacles...))
		default:
			w.set[p.Up(rng.IntN(2))] = oneOf(rng, obstacles...)
		}
	}
	return w
}

// link delivers messages in order, each some ticks late.
type link struct {
	rng       *rand.Rand
	queue     []message
	downUntil int
}

type message struct {
	due     int
	deliver func()
}

func (l *link) send(now int, deliver func()) {
	l.queue = append(l.queue, message{now + 1 + l.rng.IntN(5), deliver}) // 150 ms, give or take 100
}

func (l *link) tick(now int) {
	for now >= l.downUntil && len(l.queue) > 0 && l.queue[0].due <= now {
		l.queue[0].deliver()
		l.queue = l.queue[1:]
	}
}

// session is an honest client and its server, each with its own world.
type session struct {
	t        require.TestingT
	rng      *rand.Rand
	now      int
	up, down link

	seen       *world
	body       *physics.Body
	keys       physics.Controls
	felt       physics.Gait
	swimming   bool
	look       float64 // the upward part of the view
	sent       geom.Vec
	lastSentAt int

	real  *world
	guard physics.Guard
	gait  physics.Gait
	at    geom.Vec
}

func newSession(t require.TestingT, rng *rand.Rand, w *world, at geom.Vec) *session {
	s := &session{
		t: t, rng: rng, up: link{rng: rng}, down: link{rng: rng},
		seen: &world{ground: w.ground, set: maps.Clone(w.set)}, body: player(at), felt: normal, sent: at,
		real: w, gait: normal, at: at,
	}
	s.guard.Reset(at)
	return s
}

// tick runs the client, then the server, and fails if a move is refused.
func (s *session) tick() {
	s.now++
	s.down.tick(s.now)
	s.swimming = s.keys.Sprint && physics.Touching(s.seen, s.body.Box()).Water
	if s.swimming && s.body.Height < 1 { // a client that swims also rises or dives the way it looks
		s.body.Vel.Y += (s.look - s.body.Vel.Y) * 0.06
	}
	s.body.Walk(s.seen, s.keys, s.felt)
	s.pose()
	if to := s.body.Pos; to.Dist(s.sent) > 2e-4 || s.now-s.lastSentAt >= 20 {
		s.sent, s.lastSentAt = to, s.now
		s.up.send(s.now, func() {
			if verdict := s.guard.Check(s.real, s.at, to); verdict != physics.Fine {
				require.Failf(s.t, verdict.String(), "tick %d, from %v to %v", s.now, s.at, to)
			}
			s.at = to
		})
	}
	s.up.tick(s.now)
	s.guard.Tick(s.gait)
	if s.guard.Stalled() {
		require.Failf(s.t, "stalled", "tick %d at %v", s.now, s.at)
	}
}

// pose crouches or crawls where there is no room to stand, as a client does.
func (s *session) pose() {
	fits := func(height float64) bool { return !physics.Collides(s.seen, geom.Body(s.body.Pos, 0.6, height)) }
	switch {
	case !fits(0.6):
	case s.swimming || !fits(1.5):
		s.body.Height = 0.6
	case s.keys.Sneak || !fits(1.8):
		s.body.Height = 1.5
	default:
		s.body.Height = 1.8
	}
}

func (s *session) push(v geom.Vec, replaces bool) {
	s.guard.Push(v)
	s.down.send(s.now, func() {
		if replaces {
			s.body.Vel = geom.Vec{}
		}
		s.body.Vel = s.body.Vel.Add(v)
	})
}

func (s *session) setGait(g physics.Gait) {
	s.gait = g
	s.down.send(s.now, func() { s.felt = g })
}

func (s *session) setBlock(p geom.Pos, state block.State) {
	s.real.set[p] = state
	s.guard.BlockChanged(p)
	s.down.send(s.now, func() { s.seen.set[p] = state })
}

// play runs the session with random keys and stalls, calling meddle each tick.
func (s *session) play(ticks int, meddle func(*session)) {
	rng := s.rng
	for range ticks {
		if rng.IntN(12) == 0 {
			s.keys = physics.Controls{
				Yaw: rng.Float64() * 360, Forward: oneOf(rng, 1, 1, 1, 0, -1.0), Strafe: oneOf(rng, 0, 0, 1, -1.0),
				Jump: rng.IntN(2) == 0, Sprint: rng.IntN(3) > 0, Sneak: rng.IntN(6) == 0,
			}
			s.look = oneOf(rng, -1, 0, 1.0)
			if s.body.Pos.Flat().Len() > 10 {
				s.keys.Yaw = s.body.Pos.Facing(start).Yaw
			}
		}
		if rng.IntN(100) == 0 && s.now > max(s.up.downUntil, s.down.downUntil)+40 {
			for _, l := range oneOf(rng, []*link{&s.up}, []*link{&s.down}, []*link{&s.up, &s.down}) {
				l.downUntil = s.now + 20 + rng.IntN(21)
			}
		}
		meddle(s)
		s.tick()
	}
}

func (s *session) sometimes(oneIn int) bool { return s.rng.IntN(oneIn) == 0 }

func (s *session) anyWay(speed float64) geom.Vec {
	return geom.Location{Yaw: s.rng.Float64() * 360, Pitch: s.rng.Float64()*130 - 90}.Look().Mul(speed)
}

func knockback(s *session) {
	if s.sometimes(15) {
		s.push(geom.Heading(s.rng.Float64()*360).Mul(oneOf(s.rng, 0.4, 0.9, 1.9)).Up(oneOf(s.rng, 0.4, 0.36, 0, -0.5)), true)
	}
}

func windCharges(s *session) {
	if s.sometimes(25) {
		for range oneOf(s.rng, 1, 1, 2, 4) {
			s.push(s.anyWay(1.22*s.rng.Float64()), false)
		}
	}
}

func windBursts(s *session) {
	if s.sometimes(120) {
		s.push(s.anyWay(2+3*s.rng.Float64()), s.sometimes(2))
	}
}

func effects(s *session) {
	if s.sometimes(50) {
		s.setGait(oneOf(s.rng, normal, normal, normal, physics.Gait{Speed: 0.14, JumpBoost: 2}, physics.Gait{Speed: 0.12, JumpBoost: 1},
			physics.Gait{Speed: 0.1, SlowFalling: true}, physics.Gait{Speed: 0.1, Levitation: 2}, physics.Gait{Speed: 0.07}))
	}
}

func building(s *session) {
	if s.sometimes(6) {
		p := s.at.Block().Add(geom.P(s.rng.IntN(3)-1, s.rng.IntN(3)-1, s.rng.IntN(3)-1))
		s.setBlock(p, oneOf(s.rng, block.Air, block.Air, block.Stone, oneOf(s.rng, obstacles...)))
	}
}

// jostling shoves the client as other entities do, unknown to the server.
func jostling(s *session) {
	if s.now%100 < 6 {
		s.body.Vel = s.body.Vel.Add(geom.Heading(s.keys.Yaw).Mul(0.05))
	}
}

func TestAnHonestPlayerIsNeverPulledBack(t *testing.T) {
	for name, meddle := range map[string]func(*session){
		"left alone":            func(*session) {},
		"under knockback":       knockback,
		"among wind charges":    windCharges,
		"hurled by wind bursts": windBursts,
		"in a crowd":            jostling,
		"with effects":          effects,
		"as blocks change":      building,
		"with all at once":      func(s *session) { knockback(s); windCharges(s); windBursts(s); effects(s); building(s) },
	} {
		t.Run(name, func(t *testing.T) {
			rapid.Check(t, func(t *rapid.T) {
				rng := seeded(rapid.Uint64().Draw(t, "seed"))
				newSession(t, rng, course(rng, oneOf(rng, 3, 12, 12)), start.Up(14)).play(500, meddle)
			})
		})
	}
}

func TestTheFastestHonestRunsAreFine(t *testing.T) {
	for _, ground := range floors {
		for _, roof := range []block.State{block.Air, block.Stone} {
			for _, gait := range []physics.Gait{normal, {Speed: 0.14, JumpBoost: 2}} {
				w := flat(ground).fill(geom.P(-1, 2, -1), geom.P(1, 2, 600), roof)
				s := newSession(t, seeded(1), w, start)
				s.setGait(gait)
				for range 300 {
					// Tapping the key jumps sooner than holding it.
					s.keys = physics.Controls{Yaw: 45, Forward: 1, Strafe: 1, Sprint: true, Jump: s.body.OnGround}
					s.tick()
				}
				require.Greater(t, s.at.Z, 20.0)
			}
		}
	}
}

func TestCrawlingThroughATunnelIsFine(t *testing.T) {
	w := flat(block.Stone).fill(geom.P(-2, 1, 1), geom.P(2, 1, 40), block.Stone)
	s := newSession(t, seeded(1), w, start)
	s.setBlock(geom.P(0, 1, 0), block.OakTrapdoor)
	for i := range 250 {
		if i == 10 {
			s.keys = walk
		}
		s.tick()
	}
	require.Greater(t, s.at.Z, 41.0)
}

func TestAJumpBoostGainedWhileStandingStillIsFine(t *testing.T) {
	s := newSession(t, seeded(1), flat(block.Stone), start)
	for i := range 45 {
		if i == 26 {
			s.setGait(physics.Gait{Speed: 0.1, JumpBoost: 2})
		}
		s.keys.Jump = i > 32
		s.tick()
	}
	require.Greater(t, s.at.Y, 2.0)
}

func TestStandingStillIsNotStalling(t *testing.T) {
	s := newSession(t, seeded(1), flat(block.Stone), start)
	for i := range 400 {
		if i%50 == 0 {
			s.setBlock(geom.P(0, -1, 0), oneOf(s.rng, block.Dirt, block.Glass))
		}
		s.tick()
	}
	require.Equal(t, start, s.at)
}
