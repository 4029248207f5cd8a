package engine

import (
	"encoding/binary"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Format1Hash is the sum that journals of format 1 hold. It covers only a part of
// the state, and must stay exactly as it is for those journals to be run again.
func (s *Sim) Format1Hash() digest.Sum {
	var d digest.Sum
	d.Ints(s.now, int(s.Rules), int(s.lastID))
	s.hashBuf, _ = s.source.AppendBinary(s.hashBuf[:0])
	d.Word(binary.BigEndian.Uint64(s.hashBuf[len(s.hashBuf)-8:]))
	for _, w := range s.worlds {
		d.Word(w.editHash)
		d.Floats(w.BorderSize())
		for _, c := range w.chests {
			format1Stacks(&d, c.slots...)
		}
		for _, drop := range w.drops {
			format1Stacks(&d, drop.stack)
		}
		for _, a := range w.actors {
			if a.id < firstWatcherID {
				a.format1Hash(&d)
			}
		}
	}
	return d
}

func format1Stacks(d *digest.Sum, stacks ...item.Stack) {
	for slot, s := range stacks {
		if !s.Empty() {
			d.Text(s.Type.String())
			d.Ints(slot, s.Count, s.Wear)
		}
	}
}

func hashEdit(pos geom.Pos, state block.State) uint64 {
	var d digest.Sum
	d.Positions(pos)
	d.Text(state.String())
	return uint64(d)
}

func (a *actor) format1Hash(d *digest.Sum) {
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
		format1Stacks(d, p.inv.Slots[:]...)
		format1Stacks(d, p.inv.Cursor)
		d.Word(p.guard.Hash())
	}
}
