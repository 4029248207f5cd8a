package engine

import "github.com/roundhouse-mc/roundhouse/internal/engine/digest"

// hashBlocks adds what explosives, block updates and ender chests keep outside the actors.
func (s *Sim) hashBlocks(d *digest.Sum) {
	d.Floats(s.TNT.Power, s.Fireball.Power)
	d.Word(uint64(s.TNT.Fuse))
	d.Word(uint64(s.Fireball.Cooldown))
	d.Bools(s.TNT.LitWhenPlaced)
	for _, w := range s.worlds {
		d.Word(uint64(w.updates.history))
		d.Ints(len(w.updates.ready), w.updates.falling)
	}
	for _, p := range s.players {
		if c := p.ender; c != nil && !p.watcher {
			hashPlayers(d, p)
			d.Positions(c.pos)
			d.Stacks(c.slots...)
		}
	}
}
