package game

import "github.com/roundhouse-mc/roundhouse/internal/engine"

// OnHit listens for a player striking another, before it takes effect.
func (m *Match) OnHit(f func(*Hit)) { m.sim.On.Hit.Add(hitListener(f)) }

// OnHarm listens for damage to a player, before armour. It may change the amount.
func (m *Match) OnHarm(f func(*Harm)) { m.sim.On.Harm.Add(harmListener(f)) }

// OnHarmed listens for damage that has landed, before any death from it. The amount is the health lost.
func (m *Match) OnHarmed(f func(Harm)) { m.sim.On.Harmed.Add(func(h engine.Harm) { f(harmOf(h)) }) }

// OnDeath listens for deaths. The victim is out of the round unless a listener
// brings them back, at once or with [Match.RespawnIn].
func (m *Match) OnDeath(f func(Death)) { m.death.Add(f) }

// OnEliminated listens for a player going out of the round, by death or by
// leaving for good, unless that ends it.
func (m *Match) OnEliminated(f func(*Player)) { m.eliminated.Add(f) }

// OnDisconnect listens for a player's connection dropping. Their body stays,
// and any objective should leave it.
func (m *Match) OnDisconnect(f func(*Player)) { m.disconnect.Add(f) }

// OnRejoin listens for a player coming back after their connection dropped.
func (m *Match) OnRejoin(f func(*Player)) { m.rejoin.Add(f) }

// OnBlast listens for explosions and bursts of wind.
func (m *Match) OnBlast(f func(Blast)) {
	m.sim.On.Blast.Add(func(b engine.Blast) { f(Blast{worldOf(b.World), b.At, b.Radius, b.Wind}) })
}

// OnUse listens for a player using the item in their hand.
func (m *Match) OnUse(f func(*Use)) { m.sim.On.Use.Add(useListener(f)) }

// OnUseBlock listens for a right click on any block. Denying it ends the click:
// no chest opens, and nothing is placed.
func (m *Match) OnUseBlock(f func(*BlockAction)) { m.sim.On.UseBlock.Add(blockListener(f)) }

// OnPunch listens for the first blow at a block. It may have the block break at once.
func (m *Match) OnPunch(f func(*Punch)) { m.sim.On.Punch.Add(punchListener(f)) }

// OnBreak listens for a player breaking a block.
func (m *Match) OnBreak(f func(*BlockAction)) { m.sim.On.Break.Add(blockListener(f)) }

// OnPlace listens for a player placing a block, or lighting a fire.
func (m *Match) OnPlace(f func(*BlockAction)) { m.sim.On.Place.Add(blockListener(f)) }

// OnPickup listens for a player touching a drop, in every tick that they do.
func (m *Match) OnPickup(f func(*Pickup)) { m.sim.On.Pickup.Add(pickupListener(f)) }

// OnChestClosed listens for the last player who looks into a chest closing it.
func (m *Match) OnChestClosed(f func(ChestClosed)) {
	m.sim.On.Close.Add(func(c engine.ChestClosed) { f(ChestClosed{playerOf(c.Player), chestOf(c.Chest)}) })
}

// OnCommand handles one of the spec's Commands. The text after its name is passed as args.
// For one that may be used BeforePlay, call it in the spec's Prepare.
func (m *Match) OnCommand(name string, f func(p *Player, args string)) {
	if m.commands == nil {
		m.commands = map[string]func(*Player, string){}
	}
	m.commands[name] = f
}

// OnTimeUp says what happens at the time limit. If it does not end the round, the round is a draw.
func (m *Match) OnTimeUp(f func()) { m.timeUp = f }

// OnWalkover says what happens when only one player, or one team, has been connected
// for a while. If it does not end the round, that player wins, with their team.
func (m *Match) OnWalkover(f func(last *Player)) { m.walkover = f }

// RefuseWalkover has the round go on when only one player or team is connected, as a co-operative game must.
func (m *Match) RefuseWalkover() { m.noWalkover = true }
