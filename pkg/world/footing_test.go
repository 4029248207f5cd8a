package world

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// stack is a floor, and what is at a player's legs and head.
type stack [3]block.State

func (s stack) Block(p geom.Pos) block.State { return s[p.Y+1] }

func TestFootingGoesByTheFloorAndTheRoomAboveIt(t *testing.T) {
	for want, places := range map[Footing][]stack{
		FirmFooting:  {{block.Stone}, {block.Glass, block.ShortGrass}},
		RoughFooting: {{block.OakSlab}, {block.RedBed}, {block.OakLeaves}, {block.MagmaBlock}, {block.Stone, block.Water}, {block.Stone, block.Cobweb}, {block.Stone, block.Ladder}},
		NoFooting:    {{}, {block.Water}, {block.OakFence}, {block.Stone, block.OakSlab}, {block.Stone, block.Air, block.Stone}, {block.Stone, block.Fire}, {block.Stone, block.Air, block.Lava}},
	} {
		for _, place := range places {
			require.Equal(t, want, FootingAt(place, geom.Pos{}), place)
		}
	}
}
