package engine

import "github.com/roundhouse-mc/roundhouse/internal/engine/digest"

// hashBlocks adds what explosives, block updates and ender chests keep outside the actors.
func (s *Sim) hashBlocks(d *digest.Sum) {
	d.Floats(s.TNT.Power, s.Fireball.Power)
	d.Word(uint64(s.TNT.Fuse))
	d.Word(uint64(s.Fireball.Cooldown))
	d.Bools(s.TNT.LitWhenPlaced)
}
