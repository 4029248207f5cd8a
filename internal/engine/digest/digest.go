// Package digest sums up a match's state, so that a re-run can be compared with
// the match. A [Sum] belongs to one goroutine.
package digest

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Sum sums up a sequence of values, the same on every processor and in every
// build. Stored journals hold sums, so the arithmetic must never change.
type Sum uint64

// Word adds 64 bits.
func (d *Sum) Word(v uint64) {
	x := (uint64(*d) ^ v + 1) * 0x9e3779b97f4a7c15
	*d = Sum(x ^ x>>29)
}

// Ints adds whole numbers.
func (d *Sum) Ints(values ...int) {
	for _, v := range values {
		d.Word(uint64(v))
	}
}

// Floats adds real numbers.
func (d *Sum) Floats(values ...float64) {
	for _, v := range values {
		d.Word(math.Float64bits(v))
	}
}

// Bools adds truth values.
func (d *Sum) Bools(values ...bool) {
	for _, v := range values {
		if d.Word(1); v {
			d.Word(2)
		}
	}
}

// Text adds a string, by its FNV-1a hash. hash/fnv would need a copy of it.
func (d *Sum) Text(s string) {
	h := uint64(14695981039346656037)
	for i := range len(s) {
		h = (h ^ uint64(s[i])) * 1099511628211
	}
	d.Word(h)
}

// Vecs adds points or directions.
func (d *Sum) Vecs(values ...geom.Vec) {
	for _, v := range values {
		d.Floats(v.X, v.Y, v.Z)
	}
}

// Positions adds the positions of blocks.
func (d *Sum) Positions(values ...geom.Pos) {
	for _, p := range values {
		d.Ints(p.X, p.Y, p.Z)
	}
}

// Stacks adds a row of slots. Items, enchantments and potions count by name, since
// their numbers change between builds. Names and lore, which are only read, do not count.
func (d *Sum) Stacks(slots ...item.Stack) {
	for slot := range slots {
		s := &slots[slot]
		if s.Empty() {
			continue
		}
		d.Text(s.Type.String())
		d.Text(s.Potion.String())
		d.Text(s.Tag)
		d.Ints(slot, s.Count, s.Wear, int(s.Dye))
		d.Bools(s.Glint, s.Unbreakable, s.Bound, s.Charged)
		var enchants Sum // whose order is that of their numbers
		for kind, level := range s.Enchants.All() {
			one := Sum(level)
			one.Text(kind.String())
			enchants += one
		}
		d.Word(uint64(enchants))
	}
	d.Ints(len(slots))
}
