package engine

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// blocksHeard returns the blocks that a client has been told of since their chunks, and in how many packets.
func (p *pawn) blocksHeard() (blocks map[geom.Pos]block.State, packets int) {
	blocks = map[geom.Pos]block.State{}
	for _, packet := range p.heard {
		switch got := packet.(type) {
		case *mc.BlockUpdate:
			blocks[got.Pos] = got.State
			packets++
		case *mc.SectionUpdate:
			for _, b := range got.Blocks {
				require.Equal(p.rig.t, geom.P(got.Blocks[0].Pos.X>>4, got.Blocks[0].Pos.Y>>4, got.Blocks[0].Pos.Z>>4), geom.P(b.Pos.X>>4, b.Pos.Y>>4, b.Pos.Z>>4))
				blocks[b.Pos] = b.State
			}
			packets++
		}
	}
	return blocks, packets
}

func TestChangedBlocksCostAPacketForEachSectionAndNoneOnceChangedBack(t *testing.T) {
	r, ana := solo(t, 0, item.Stack{})
	r.run(20)
	low, high := cell(-20, 4, -20), cell(19, 13, 19) // 16,000 blocks in 16 sections
	r.fill(low, high, block.Dirt)
	ben := r.join("ben", spot(0, 0, 0))
	r.run(20)
	for _, p := range []*pawn{ana, ben} {
		blocks, packets := p.blocksHeard()
		require.Len(t, blocks, 16000)
		require.Equal(t, 16, packets)
	}

	r.fill(low, high, block.Air)
	cy := r.join("cy", spot(0, 0, 0))
	r.run(20)
	_, packets := cy.blocksHeard()
	require.Zero(t, packets)
}

func TestAClientThatJoinsAtAnyMomentEndsUpWithTheWorldsBlocks(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r := newRig(t, 0)
		var touched []geom.Pos
		for step := range 40 {
			switch rapid.IntRange(0, 9).Draw(rt, "what") {
			case 0:
				r.join(string(rune('A'+step)), spot(30, 0, 30))
			case 1:
				r.run(1)
			default:
				near := rapid.SampledFrom([]int{-17, -16, -1, 0, 15})
				pos := cell(near.Draw(rt, "x"), near.Draw(rt, "y"), near.Draw(rt, "z"))
				r.w.SetBlock(pos, rapid.SampledFrom([]block.State{block.Air, block.Stone, block.Dirt}).Draw(rt, "block"))
				touched = append(touched, pos)
			}
		}
		r.run(12)
		for _, p := range r.pawns {
			heard, _ := p.blocksHeard()
			for _, pos := range touched {
				state, told := heard[pos]
				if !told {
					state = r.w.Map().Block(pos)
				}
				require.Equal(rt, r.w.Block(pos), state, pos)
			}
		}
	})
}

func TestAPlacedBlockIsSentBeforeItsPlacementIsAcknowledged(t *testing.T) {
	r, ana := solo(t, PlaceBlocks, item.OakDoor.Stack(1))
	ana.heard = nil
	ana.clickTop(cell(0, -1, 3))
	ack := slices.IndexFunc(ana.heard, func(p mc.Packet) bool { _, ok := p.(*mc.BlockAck); return ok })
	ana.heard = ana.heard[:ack]
	heard, _ := ana.blocksHeard()
	require.Equal(t, r.w.Block(cell(0, 1, 3)), heard[cell(0, 1, 3)])
	require.True(t, heard[cell(0, 1, 3)].Is(block.OakDoor))
}

func TestTheSurfaceCountsBlocksAboveAndBelowTheMap(t *testing.T) {
	r := newRig(t, 0)
	r.w.SetBlock(cell(0, 30, 0), block.Dirt)
	r.w.SetBlock(cell(99, -9, 0), block.Dirt)
	for _, want := range []geom.Location{spot(0, 31, 0), spot(99, -8, 0), spot(1, 0, 0)} {
		at, ok := r.w.Surface(want.Block().X, 0)
		require.True(t, ok)
		require.Equal(t, want.Vec, at)
	}
}
