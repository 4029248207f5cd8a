// Package edits keeps the blocks in which one match's world differs from the map
// that it shares with others. A [Layer] belongs to one goroutine.
package edits

import (
	"iter"
	"math/bits"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// SectionOf returns which cube of 16 × 16 × 16 blocks a position is in.
func SectionOf(p geom.Pos) geom.Pos { return geom.P(p.X>>4, p.Y>>4, p.Z>>4) }

func indexOf(p geom.Pos) uint16 { return uint16(p.Y&15<<8 | p.Z&15<<4 | p.X&15) }

// Layer is a map with changes laid over it. A block that is changed back is forgotten.
type Layer struct {
	base     *world.Map
	sections map[uint64]*section
	recent   [32]lookUp
	// columns has the bit of each edit's column set, with x and z taken modulo 64.
	// Most look-ups of a block find it clear, and are spared the map of sections.
	columns   [64]uint64
	low, high int // no block is below or above these heights
}

type section struct {
	at geom.Pos
	// floors holds the blocks that have been set, by height. One is nil until it has any.
	floors  [16]*[256]block.State
	written [64]uint64 // a bit for each block that has ever been set
	changed [64]uint64 // and for each that differs from the map
}

// keyOf packs a section's position into one word, which a map finds faster than three.
func keyOf(section geom.Pos) uint64 {
	return uint64(section.X&0xffffff)<<40 | uint64(section.Z&0xffffff)<<16 | uint64(section.Y&0xffff)
}

func (s *section) wrote(i uint16) bool { return s.written[i>>6]>>(i&63)&1 != 0 }

// Over returns a map with no changes. It costs the same for a map of any size.
func Over(base *world.Map) *Layer {
	low, high := base.Bounds()
	return &Layer{base: base, sections: map[uint64]*section{}, low: low.Y, high: high.Y}
}

// lookUp is the answer to one search of the sections, which may be nil. The zero value is right for an empty layer.
type lookUp struct {
	at      geom.Pos
	section *section
}

func (l *Layer) recentFor(at geom.Pos) *lookUp { return &l.recent[at.X&3<<3|at.Z&3<<1|at.Y&1] }

func (l *Layer) find(at geom.Pos) *section {
	recent := l.recentFor(at)
	if recent.at != at {
		*recent = lookUp{at, l.sections[keyOf(at)]}
	}
	return recent.section
}

// Block returns the block at a position.
func (l *Layer) Block(pos geom.Pos) block.State {
	if l.columns[pos.X&63]>>(pos.Z&63)&1 != 0 {
		if s, i := l.find(SectionOf(pos)), indexOf(pos); s != nil && s.wrote(i) {
			return s.floors[i>>8][i&255]
		}
	}
	return l.base.Block(pos)
}

// NearCorners reports whether a block may have been set in the column of any corner of a box.
func (l *Layer) NearCorners(low, high geom.Pos) bool {
	return (l.columns[low.X&63]|l.columns[high.X&63])&(1<<(low.Z&63)|1<<(high.Z&63)) != 0
}

// Set changes a block, and reports whether it had ever been set before.
func (l *Layer) Set(pos geom.Pos, state block.State) (again bool) {
	s, i := l.find(SectionOf(pos)), indexOf(pos)
	if s == nil {
		s = &section{at: SectionOf(pos)}
		l.sections[keyOf(s.at)], *l.recentFor(s.at) = s, lookUp{s.at, s}
	}
	if s.floors[i>>8] == nil {
		s.floors[i>>8] = new([256]block.State)
	}
	s.floors[i>>8][i&255] = state
	if s.changed[i>>6] |= 1 << (i & 63); state == l.base.Block(pos) {
		s.changed[i>>6] &^= 1 << (i & 63)
	}
	again = s.wrote(i)
	s.written[i>>6] |= 1 << (i & 63)
	l.columns[pos.X&63] |= 1 << (pos.Z & 63)
	l.low, l.high = min(l.low, pos.Y), max(l.high, pos.Y)
	return again
}

// Heights returns a range of y that holds every block, the map's and the changed.
func (l *Layer) Heights() (low, high int) { return l.low, l.high }

// Changed returns the positions in a section that differ from the map, from the bottom up.
func (l *Layer) Changed(at geom.Pos) iter.Seq[geom.Pos] {
	return func(yield func(geom.Pos) bool) {
		s := l.sections[keyOf(at)]
		if s == nil {
			return
		}
		for row, word := range &s.changed {
			for ; word != 0; word &= word - 1 {
				i := row<<6 | bits.TrailingZeros64(word)
				if !yield(geom.P(at.X<<4|i&15, at.Y<<4|i>>8, at.Z<<4|i>>4&15)) {
					return
				}
			}
		}
	}
}

// All returns the positions that differ from the map, in no fixed order.
func (l *Layer) All() iter.Seq[geom.Pos] {
	return func(yield func(geom.Pos) bool) {
		for _, s := range l.sections {
			for pos := range l.Changed(s.at) {
				if !yield(pos) {
					return
				}
			}
		}
	}
}

// Pristine reports whether no block has ever been set.
func (l *Layer) Pristine() bool { return len(l.sections) == 0 }
