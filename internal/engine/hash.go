package engine

import (
	"encoding/binary"
	"hash/fnv"
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Digest sums up a sequence of values, the same on every processor and in every build.
type Digest uint64

// Ints adds whole numbers.
func (d *Digest) Ints(values ...int) {
	for _, v := range values {
		d.word(uint64(v))
	}
}

// Floats adds real numbers.
func (d *Digest) Floats(values ...float64) {
	for _, v := range values {
		d.word(math.Float64bits(v))
	}
}

// Bools adds truth values.
func (d *Digest) Bools(values ...bool) {
	for _, v := range values {
		if d.word(1); v {
			d.word(2)
		}
	}
}

// Text adds a string.
func (d *Digest) Text(s string) {
	h := fnv.New64a()
	_, _ = h.Write([]byte(s))
	d.word(h.Sum64())
}

func (d *Digest) word(v uint64) {
	x := (uint64(*d) ^ v + 1) * 0x9e3779b97f4a7c15
	*d = Digest(x ^ x>>29)
}

// stacks adds items by name, since their numbers change between builds.
func (d *Digest) stacks(stacks ...item.Stack) {
	for slot, s := range stacks {
		if !s.Empty() {
			d.Text(s.Type.String())
			d.Ints(slot, s.Count, s.Wear)
		}
	}
}

func hashEdit(pos geom.Pos, state block.State) uint64 {
	var d Digest
	d.Ints(pos.X, pos.Y, pos.Z)
	d.Text(state.String())
	return uint64(d)
}

// Hash sums up the state, leaving out watchers and all that is only shown.
func (s *Sim) Hash() Digest {
	var d Digest
	d.Ints(s.now, int(s.Rules), int(s.lastID))
	s.hashBuf, _ = s.source.AppendBinary(s.hashBuf[:0])
	d.word(binary.BigEndian.Uint64(s.hashBuf[len(s.hashBuf)-8:]))
	for _, w := range s.worlds {
		d.word(w.editHash)
		d.Floats(w.BorderSize())
		for _, c := range w.chests {
			d.stacks(c.slots...)
		}
		for _, drop := range w.drops {
			d.stacks(drop.stack)
		}
		for _, a := range w.actors {
			if a.id < firstWatcherID {
				a.hash(&d)
			}
		}
	}
	return d
}

func (a *actor) hash(d *Digest) {
	d.Ints(int(a.id))
	d.Floats(a.at.X, a.at.Y, a.at.Z, a.at.Yaw, a.at.Pitch, a.velocity.X, a.velocity.Y, a.velocity.Z)
	l := a.living
	if l == nil {
		return
	}
	d.Floats(l.health, l.absorption, l.fallen)
	d.Ints(l.hurtAt, l.burning, l.air)
	for _, e := range l.effects {
		d.Ints(e.level, e.ticks)
	}
	if p := l.asPlayer; p != nil {
		d.Bools(p.dead, p.online, p.frozen, p.sprinting, p.sneaking)
		d.Ints(p.tally.Kills, p.tally.Deaths, p.food.level, p.inv.Held, p.swungAt, p.using.since)
		d.Floats(p.tally.DamageDealt, p.tally.DamageTaken, p.food.saturation, p.food.exhaustion)
		d.stacks(p.inv.Slots[:]...)
		d.stacks(p.inv.Cursor)
		d.word(p.guard.Hash())
	}
}
