package world

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Blocks is anything made of blocks, such as a [Map] or a match's world.
type Blocks interface {
	Block(geom.Pos) block.State
}

// Footing is how good a place is for a player to be put.
type Footing uint8

// The footings, from worst to best.
const (
	// NoFooting has no floor, no room for a body, or fire or lava.
	NoFooting Footing = iota
	// RoughFooting does no harm at once, but may be a slab, a treetop, a web or under water.
	RoughFooting
	// FirmFooting is dry and free, on a whole block that is neither leaves nor magma.
	FirmFooting
)

// FootingAt judges the place of a player who stands in the middle of a block, with their feet at its bottom.
func FootingAt(blocks Blocks, feet geom.Pos) Footing {
	floor, legs, head := blocks.Block(feet.Up(-1)), blocks.Block(feet), blocks.Block(feet.Up(1))
	if !floor.Solid() || burns(legs) || burns(head) {
		return NoFooting
	}
	if floor.Full() && free(legs) && free(head) && !floor.Tagged("leaves") && !floor.Is(block.MagmaBlock) {
		return FirmFooting
	}
	body := geom.Body(geom.V(0.5, 0, 0.5), 0.6, 1.8).Grow(-1e-6)
	for i, s := range [...]block.State{floor, legs, head} {
		for _, box := range s.Boxes() {
			if box.Move(geom.V(0, float64(i-1), 0)).Overlaps(body) {
				return NoFooting
			}
		}
	}
	return RoughFooting
}

func burns(s block.State) bool { return s.Lava() || s.Is(block.Fire) || s.Is(block.SoulFire) }

func free(s block.State) bool {
	return !s.Solid() && !s.Water() && !s.Is(block.Cobweb) && !s.Is(block.PowderSnow)
}
