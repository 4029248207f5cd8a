package game

import "github.com/roundhouse-mc/roundhouse/internal/engine"

// Punch is a player starting to dig at a block.
type Punch = engine.Punch

// OnPunch listens for the first blow at a block. It may have the block break at once.
func (m *Match) OnPunch(f func(*Punch)) { m.sim.On.Punch.Add(f) }
