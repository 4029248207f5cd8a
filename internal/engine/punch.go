package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Punch is a player starting to dig at a block that takes time to break.
type Punch struct {
	Player *Player
	Pos    geom.Pos
	Block  block.State
	// Breaks ends the digging at once. The rules and the listeners for breaking still have their say.
	Breaks bool
}

// punch reports whether a listener has a block break at the first blow.
func (p *Player) punch(pos geom.Pos) bool {
	punch := Punch{Player: p, Pos: pos, Block: p.world.Block(pos)}
	p.sim.On.Punch.Fire(&punch)
	return punch.Breaks
}
