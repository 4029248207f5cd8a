package physics_test

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/edits"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	maps "github.com/roundhouse-mc/roundhouse/pkg/world"
)

// twins moves two bodies alike, one in a Space and one in the blocks that it stands for.
type twins struct {
	worlds [2]physics.Blocks
	bodies [2]physics.Body
	guards [2]physics.Guard
}

func twinsIn(outline *physics.Outline, layer *edits.Layer) *twins {
	return &twins{worlds: [2]physics.Blocks{layer, outline.Space(layer)}}
}

func (tw *twins) put(b physics.Body) {
	for i := range tw.bodies {
		tw.bodies[i] = b
		tw.guards[i].Reset(b.Pos)
	}
}

// step returns whether all that physics says of a tick is the same for both.
func (tw *twins) step(keys physics.Controls) bool {
	var seen [2]struct {
		verdict      physics.Verdict
		guard        uint64
		contact      physics.Contact
		floor        block.State
		stands, fits bool
		coast        geom.Vec
	}
	for i, w := range tw.worlds {
		b, g, s := &tw.bodies[i], &tw.guards[i], &seen[i]
		from := b.Pos
		b.Walk(w, keys, normal)
		g.Tick(normal)
		s.verdict, s.guard = g.Check(w, from, b.Pos), g.Hash()
		s.contact, s.coast = physics.Feel(w, b.Pos, b.Width, b.Height), b.Coast(w)
		s.floor, _ = physics.Floor(w, b.Box())
		s.stands, s.fits = physics.Stands(w, b.Pos, b.Width), physics.Fits(w, b.Pos, b.Width, b.Height)
	}
	return seen[0] == seen[1] && tw.bodies[0] == tw.bodies[1]
}

func stateCount(t *testing.T) int {
	const recordSize = 6
	table, err := os.Stat("../../../pkg/mc/block/states.bin")
	require.NoError(t, err)
	return int(table.Size()) / recordSize
}

func TestASpaceMissesNothingThatAnyBlockDoes(t *testing.T) {
	t.Parallel()
	empty := maps.NewBuilder("empty", maps.Day).Build()
	layer := edits.Over(empty)
	tw := twinsIn(physics.NewOutline(empty), layer)
	for state := range block.State(stateCount(t)) {
		layer.Set(geom.P(0, 0, 0), state)
		for _, below := range []block.State{block.Air, block.Ladder} {
			layer.Set(geom.P(0, -1, 0), below)
			for _, y := range []float64{0.1, 1, 1.5} {
				tw.put(physics.Body{Pos: geom.V(0.5, y, 0.5), Vel: geom.V(0.1, -0.6, 0), Width: 0.6, Height: 1.8, OnGround: true})
				if !tw.step(physics.Controls{Jump: y < 1}) {
					t.Fatalf("%v over %v, from a height of %v", state, below, y)
				}
			}
		}
	}
}

func TestBodiesMoveAlikeInASpaceAndInItsBlocks(t *testing.T) {
	t.Parallel()
	palette := []block.State{
		block.Stone, block.Stone, block.Stone, block.Stone, block.Air, block.OakSlab, block.OakStairs, block.OakFence, block.Water,
		block.Lava, block.Ladder, block.Ice, block.SlimeBlock, block.SoulSand, block.Cobweb, block.ShortGrass, block.RedBed,
	}
	for seed := range uint64(20) {
		dice := rand.New(rand.NewPCG(seed, 1))
		height := 3 + dice.IntN(20)
		anywhere := func() geom.Pos { return geom.P(dice.IntN(24)-6, dice.IntN(height)-2, dice.IntN(24)-18) } // nine chunks
		b := maps.NewBuilder("clutter", maps.Day)
		for range 100 * height {
			b.Set(anywhere(), palette[dice.IntN(len(palette))])
		}
		m := b.Build()
		layer := edits.Over(m)
		tw := twinsIn(physics.NewOutline(m), layer)
		for range 100 {
			layer.Set(anywhere().Up(dice.IntN(41)-20), palette[dice.IntN(len(palette))])
			at := anywhere().Vec().Add(geom.V(float64(dice.IntN(10))/10, float64(dice.IntN(12)-6), float64(dice.IntN(10))/10))
			size := []float64{0.25, 0.6, 0.6, 2}[dice.IntN(4)]
			tw.put(physics.Body{Pos: at, Vel: geom.V(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()), Width: size, Height: size * float64(1+dice.IntN(8))})
			keys := physics.Controls{Yaw: float64(dice.IntN(24) * 15), Forward: 1, Jump: dice.IntN(2) == 0, Sneak: dice.IntN(4) == 0}
			for tick := range 30 {
				if !tw.step(keys) {
					t.Fatalf("seed %d, tick %d from %v: %+v", seed, tick, at, tw.bodies)
				}
			}
		}
	}
}
