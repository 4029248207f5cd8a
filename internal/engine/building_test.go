package engine

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// builder is a client that shows a block as soon as it has placed it, and until the server
// answers. In each tick it clicks first and moves after, as a real one does.
type builder struct {
	*pawn
	guesses map[geom.Pos]guessedBlock
	clicks  int32
	read    int // how many of the packets that it has heard
	ping    int // ticks there and back
	dice    *rand.Rand
	sent    geom.Vec
	deaf    bool // keeps its guesses, whatever the server says
}

type guessedBlock struct {
	state block.State
	click int32
}

// building runs a test at pings from 0 to 300 ms, on a steady link and on some that stall.
// The builder stands on a block high above the plain.
func building(t *testing.T, held item.Stack, test func(*testing.T, *builder)) {
	for _, ping := range []int{0, 3, 6} {
		for seed := range uint64(4) {
			t.Run(fmt.Sprintf("%dms/%d", 50*ping, seed), func(t *testing.T) {
				r, ana := solo(t, PlaceBlocks|UseItems|FallDamage|BlockUpdates, held)
				r.w.SetBlock(cell(0, 29, 0), block.Stone)
				ana.Teleport(spot(0, 30, 0))
				r.run(100) // until the guard has forgotten that the block is new
				ana.mute, ana.lag = true, ping/2
				b := &builder{pawn: ana, guesses: map[geom.Pos]guessedBlock{}, ping: ping, read: len(ana.heard), sent: ana.Pos()}
				if seed > 0 {
					b.dice = rand.New(rand.NewPCG(seed, 0))
				}
				test(t, b)
			})
		}
	}
}

func (b *builder) Block(pos geom.Pos) block.State {
	if guess, ok := b.guesses[pos]; ok {
		return guess.state
	}
	return b.world.Block(pos)
}

// send queues an action. Packets keep their order, so one that stalls holds up those behind it.
func (b *builder) send(a mc.Action) {
	due := b.rig.now + b.ping - b.lag
	if b.dice != nil && b.dice.IntN(20) == 0 {
		due += b.dice.IntN(5)
	}
	b.up = append(b.up, delivery{due, func() { b.rig.Act(b.Player, a) }})
}

func (b *builder) guess(pos geom.Pos, state block.State) int32 {
	b.clicks++
	b.guesses[pos] = guessedBlock{state, b.clicks}
	return b.clicks
}

// place clicks a face, if the client sees a block there and room beside it.
func (b *builder) place(on geom.Pos, face geom.Face, state block.State) {
	pos := on.Side(face)
	if b.Block(on).Solid() && b.Block(pos).IsAir() && !(state.Full() && geom.Body(pos.Bottom(), 1, 1).Overlaps(b.feet.Box())) {
		b.send(mc.UseBlock{Pos: on, Face: face, Sequence: b.guess(pos, state)})
	}
}

// play runs ticks in which the client clicks, and then moves with some keys.
func (b *builder) play(ticks int, act func() physics.Controls) {
	for range ticks {
		keys := act()
		if b.keys.Sneak != keys.Sneak {
			b.send(mc.Keys{Sneak: keys.Sneak})
		}
		b.keys = keys
		b.feet.Walk(b, keys, b.pace)
		if b.feet.Pos.Dist(b.sent) > 2e-4 || b.rig.now%20 == 0 {
			b.sent = b.feet.Pos
			b.send(mc.Move{Pos: b.sent, Yaw: keys.Yaw, Pitch: 80, Moved: true, Turned: true, OnGround: b.feet.OnGround})
		}
		b.rig.run(1)
		for ; b.read < len(b.heard); b.read++ {
			if ack, ok := b.heard[b.read].(*mc.BlockAck); ok && !b.deaf {
				b.post(&b.down, func() {
					maps.DeleteFunc(b.guesses, func(_ geom.Pos, g guessedBlock) bool { return g.click <= ack.Sequence })
				})
			}
		}
	}
}

func (b *builder) rest(ticks int) {
	b.play(ticks, func() physics.Controls { return physics.Controls{Sneak: true} })
}

// bridge walks backwards to the north, and places a block whenever the edge is in sight.
func (b *builder) bridge(ticks int, keys func(overEdge bool) physics.Controls) {
	b.play(ticks, func() physics.Controls {
		under := b.feet.Pos.Block()
		under.Y = groundY + 29
		b.place(under.Side(geom.South), geom.North, block.WhiteWool)
		return keys(b.Block(b.feet.Pos.Add(geom.V(0, -0.5, -0.3)).Block()).IsAir())
	})
}

func TestBridgingBackwardsIsNeverPutBack(t *testing.T) {
	for name, c := range map[string]struct {
		blocks int
		keys   func(overEdge bool) physics.Controls
	}{
		"sneaking":       {12, func(bool) physics.Controls { return physics.Controls{Forward: -1, Sneak: true} }},
		"sneaks at edge": {22, func(edge bool) physics.Controls { return physics.Controls{Forward: -1, Sneak: edge} }},
		"walking":        {40, func(bool) physics.Controls { return physics.Controls{Forward: -1} }},
		"jumping":        {30, func(bool) physics.Controls { return physics.Controls{Forward: -1, Jump: true} }},
	} {
		t.Run(name, func(t *testing.T) {
			building(t, item.WhiteWool.Stack(64), func(t *testing.T, b *builder) {
				b.bridge(200, c.keys)
				b.bridge(30, func(bool) physics.Controls { return physics.Controls{Sneak: true} })
				require.Zero(t, b.pulledBack)
				require.EqualValues(t, groundY+30, b.Pos().Y)
				require.GreaterOrEqual(t, int(b.clicks), c.blocks)
				require.Equal(t, int(b.clicks), b.rig.count(cell(0, 29, -64), cell(0, 29, 0), block.WhiteWool))
				require.Equal(t, 64-int(b.clicks), b.Count(item.WhiteWool))
			})
		})
	}
}

func (b *builder) tower(ticks int) {
	b.play(ticks, func() physics.Controls {
		b.place(b.feet.Pos.Block().Up(-2), geom.Up, block.WhiteWool)
		return physics.Controls{Jump: true}
	})
}

func TestToweringIsNeverPutBack(t *testing.T) {
	building(t, item.WhiteWool.Stack(64), func(t *testing.T, b *builder) {
		b.tower(200)
		b.rest(20)
		require.Equal(t, []any{0, 0.0, float64(groundY + 50), 44}, []any{b.pulledBack, b.lost(), b.Pos().Y, b.Count(item.WhiteWool)})
	})
}

// fall drops the builder down the east side of a wall, and has them click once they are below a height.
func (b *builder) fall(height float64, clutch func(feet geom.Pos)) {
	b.rig.fill(cell(0, 0, 0), cell(0, 28, 0), block.Stone)
	b.rest(100)
	clicked := false
	b.play(80, func() physics.Controls {
		if !clicked && b.feet.Pos.Y < groundY+height {
			clicked = true
			clutch(b.feet.Pos.Block())
		}
		if b.feet.Pos.Y == groundY+30 {
			return physics.Controls{Yaw: -90, Forward: 0.4}
		}
		return physics.Controls{Sneak: clicked}
	})
}

func TestClutchingOnAWallIsNeverPutBack(t *testing.T) {
	building(t, item.WhiteWool.Stack(1), func(t *testing.T, b *builder) {
		b.fall(24, func(feet geom.Pos) { b.place(feet.Side(geom.West).Up(-1), geom.East, block.WhiteWool) })
		require.Zero(t, b.pulledBack)
		require.Equal(t, block.WhiteWool, b.world.Block(b.Pos().Block().Up(-1)))
		require.Equal(t, groundY+30-b.Pos().Y-safeFall, b.lost())
	})
}

func TestALadderOrABucketInTimeSparesAFall(t *testing.T) {
	building(t, item.Ladder.Stack(1), func(t *testing.T, b *builder) {
		b.fall(24, func(feet geom.Pos) {
			b.place(feet.Side(geom.West).Up(-1), geom.East, block.Ladder.With("facing", "east"))
		})
		require.Equal(t, []any{0, 0.0}, []any{b.pulledBack, b.lost()})
		require.Greater(t, b.Pos().Y, groundY+20.0)
	})
	building(t, item.WaterBucket.Stack(1), func(t *testing.T, b *builder) {
		b.fall(2.9, func(feet geom.Pos) {
			b.send(mc.UseItem{Pitch: 90, Sequence: b.guess(cell(feet.X, 0, feet.Z), block.Water)})
		})
		require.Equal(t, []any{0, 0.0, 1}, []any{b.pulledBack, b.lost(), b.Count(item.Bucket)})
	})
}

func TestStandingOnABlockThatTheGameRefusesIsNotPutBackEither(t *testing.T) {
	building(t, item.WhiteWool.Stack(64), func(t *testing.T, b *builder) {
		b.rig.On.Place.Add(func(a *BlockAction) { a.Denied = a.Pos.Z < -3 })
		for b.clicks < 5 && b.feet.Pos.Y == groundY+30 {
			b.bridge(1, func(bool) physics.Controls { return physics.Controls{Forward: -1} })
		}
		b.rest(20)
		require.Zero(t, b.pulledBack)
		require.Less(t, b.Pos().Y, groundY+29.0, "but falls once it is gone")
	})
	building(t, item.WhiteWool.Stack(64), func(t *testing.T, b *builder) {
		b.rig.On.Place.Add(func(a *BlockAction) { a.Denied = true })
		b.tower(6)
		b.rest(30)
		require.Equal(t, []any{0, float64(groundY + 30)}, []any{b.pulledBack, b.Pos().Y})
	})
}

func TestRefusedBlocksAreNoLadderAndNoBridge(t *testing.T) {
	for name, build := range map[string]func(*builder){
		"ladder": func(b *builder) {
			b.rig.fill(cell(1, 30, 0), cell(1, 50, 0), block.Stone)
			b.rest(100)
			b.play(60, func() physics.Controls {
				b.place(b.feet.Pos.Block().Add(geom.P(1, -1, 0)), geom.West, block.WhiteWool)
				require.Less(b.rig.t, b.Pos().Y, groundY+31.3)
				return physics.Controls{Jump: true}
			})
		},
		"bridge": func(b *builder) {
			b.rig.fill(cell(1, 29, -30), cell(1, 29, 0), block.Stone)
			b.rest(100)
			b.play(60, func() physics.Controls {
				b.place(b.feet.Pos.Block().Add(geom.P(1, -1, 0)), geom.West, block.WhiteWool)
				require.False(b.rig.t, b.Pos().Y >= groundY+30 && b.Pos().Z < -4)
				return physics.Controls{Forward: -1}
			})
		},
	} {
		t.Run(name, func(t *testing.T) {
			building(t, item.WhiteWool.Stack(64), func(t *testing.T, b *builder) {
				b.rig.On.Place.Add(func(a *BlockAction) { a.Denied = true })
				b.deaf = true
				build(b)
				require.Positive(t, b.pulledBack)
			})
		})
	}
}
