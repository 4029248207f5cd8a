// Package block names vanilla's block states, the same for every release, and
// knows their shape, strength and light. Its values are plain, so any goroutine
// may use them.
package block

import (
	_ "embed" // for the states and tags

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"
)

// State is a block with a value for each of its properties. The zero value is Air.
type State uint16

// kind is what the states of one block share.
type kind struct {
	first, base          State
	layout               uint16 // in layouts
	hardness, resistance float64
}

// states has a record for each state. It is read in place, so it costs neither
// start-up time nor heap.
//
//go:embed states.bin
var states string

// The offsets in a record. Those of two bytes are little-endian.
const (
	atKind     = 0
	atShape    = 2
	atFlags    = 4
	atLight    = 5 // emitted light, then opacity, four bits each
	recordSize = 6
)

const (
	flagAir = 1 << iota
	flagSolid
	flagFull
	flagWater
	flagLava
)

//go:embed tags.txt
var tagLines string

var tags = &names.Tags{Lines: tagLines}

func (s State) byteAt(offset int) byte { return states[int(s)*recordSize+offset] }

func (s State) wordAt(offset int) uint16 {
	return uint16(s.byteAt(offset)) | uint16(s.byteAt(offset+1))<<8
}

func (s State) kind() *kind { return &kinds[s.wordAt(atKind)] }

// Name returns the vanilla name of the block, without namespace or properties.
func (s State) Name() string { return list[s.wordAt(atKind)] }

// Base returns the default state of the block.
func (s State) Base() State { return s.kind().base }

// Is reports whether s and o are states of the same block.
func (s State) Is(o State) bool { return s.wordAt(atKind) == o.wordAt(atKind) }

// IsAir reports whether s is any of the three kinds of air.
func (s State) IsAir() bool { return s.byteAt(atFlags)&flagAir != 0 }

// Boxes returns what a body collides with, relative to the block's lowest
// corner. Fences and walls reach above 1. The slice is shared: do not change it.
func (s State) Boxes() []geom.Box { return shapes[s.wordAt(atShape)] }

// Solid reports whether a body can collide with the block.
func (s State) Solid() bool { return s.byteAt(atFlags)&flagSolid != 0 }

// Full reports whether the block collides as a whole cube.
func (s State) Full() bool { return s.byteAt(atFlags)&flagFull != 0 }

// Water reports whether the block is water, or holds it.
func (s State) Water() bool { return s.byteAt(atFlags)&flagWater != 0 }

// Lava reports whether the block is lava.
func (s State) Lava() bool { return s.byteAt(atFlags)&flagLava != 0 }

// Hardness returns how slow the block is to mine, or -1 if it cannot be mined.
func (s State) Hardness() float64 { return s.kind().hardness }

// Resistance returns how well the block withstands explosions.
func (s State) Resistance() float64 { return s.kind().resistance }

// Light returns the light that the block gives off, from 0 to 15.
func (s State) Light() int { return int(s.byteAt(atLight) >> 4) }

// Opacity returns how much the block dims light that enters it, from 0 to 15.
func (s State) Opacity() int { return int(s.byteAt(atLight) & 15) }

// Tagged reports whether a vanilla block tag, such as "climbable", holds the block.
func (s State) Tagged(tag string) bool { return tags.Has(tag, s.wordAt(atKind)) }
