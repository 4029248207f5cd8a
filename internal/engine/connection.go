package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/mc"
)

// Connect gives a player a client, in place of any earlier one, and sends it
// everything from JoinGame on. A nil client plays without being shown anything.
func (s *Sim) Connect(p *Player, client Client, settings mc.Settings) {
	s.Disconnect(p)
	p.client, p.online, p.activeAt = client, true, s.now
	p.configure(settings)

	p.send(&mc.JoinGame{Entity: p.id, Dimension: p.world.dimension, Mode: p.mode(), ViewDistance: viewDistance})
	if client != nil {
		entries := make([]mc.ListEntry, len(s.players))
		for i, other := range s.players {
			entries[i] = other.listEntry()
		}
		p.send(&mc.PlayersAdd{Players: entries})
		p.showHUD()
	}
	p.enterWorld()
}

// Disconnect takes a player's client away. Their body stays.
func (s *Sim) Disconnect(p *Player) {
	p.client, p.online, p.loaded, p.teleporting = nil, false, false, false
	p.forgetView()
	p.closeWindow()
	p.letGo()
}

// letGo releases all keys and buttons, which a client that starts afresh takes to be up.
func (p *Player) letGo() {
	p.stopUsing()
	p.sneak(false)
	p.sprint(false)
	p.digging, p.hasty = digging{}, digging{}
}

// Loaded reports whether a player's client has said that it shows the world.
func (s *Sim) Loaded(p *Player) bool { return p.loaded }

// Idle returns the number of ticks since a player last looked around, walked or clicked.
func (s *Sim) Idle(p *Player) int { return s.now - p.activeAt }

// enterWorld follows JoinGame or Respawn, after which a client knows nothing of its world or its body.
func (p *Player) enterWorld() {
	w := p.world
	p.forgetView()
	p.Locate()
	p.loaded = false
	p.shown, p.window.stale = shownSelf{fresh: true, mode: p.mode()}, true
	p.send(p.abilities())
	p.send(&mc.DefaultSpawn{Dimension: w.dimension, Pos: p.at.Block()})
	p.place(p.at, false)
	p.send(&mc.SetTime{Sky: w.dimension.Sky})
	p.send(&mc.AwaitChunks{})
	p.send(&mc.HeldSlot{Slot: p.inv.Held})
	p.send(&mc.Experience{Level: p.hud.level, Progress: p.hud.progress})
	if w.border.set {
		p.send(w.borderPacket())
	}
	for _, e := range p.effects {
		p.showEffect(e)
	}
	for _, c := range p.cooldowns {
		if left := c.until - p.sim.now; left > 0 {
			p.send(&mc.Cooldown{Item: c.item, Ticks: left})
		}
	}
	p.changedMeta = append(p.changedMeta[:0], p.meta...)
}

func (p *Player) configure(settings mc.Settings) {
	p.settings = settings
	p.set(mc.MetaSkinParts, settings.SkinParts)
	p.set(mc.MetaLeftHanded, settings.LeftHanded)
}

func (p *Player) send(packet mc.Packet) {
	if p.client != nil {
		p.sim.out.Reset(packet)
		p.client.Send(&p.sim.out)
	}
}

func (p *Player) listEntry() mc.ListEntry {
	return mc.ListEntry{Profile: p.profile, Mode: p.mode(), Listed: true, Display: p.hud.listName}
}

// list brings the player's entry in everyone's tab list up to date.
func (p *Player) list() {
	if !p.gone {
		p.hud.listMode = p.mode()
		p.sim.Broadcast(&mc.PlayersAdd{Players: []mc.ListEntry{p.listEntry()}})
	}
}

func (p *Player) mode() mc.GameMode {
	switch {
	case p.hidden:
		return mc.Spectator
	case p.acts() && (p.sim.allows(BreakBlocks|PlaceBlocks|FireDamage|SetSpawn) || len(p.sim.On.Break) > 0):
		return mc.Survival
	default:
		return mc.Adventure // in which the client does not even try to build
	}
}

func (p *Player) abilities() *mc.Abilities {
	return &mc.Abilities{Invulnerable: p.hidden, Flying: p.hidden, MayFly: p.hidden, Still: p.frozen && !p.hidden}
}

// shownSelf is what a client was last told of its own player.
type shownSelf struct {
	fresh      bool // nothing yet, in this world
	mode       mc.GameMode
	frozen     bool
	health     mc.Health
	attributes [5]float64
}

// showSelf tells a client what has changed about its own player.
func (p *Player) showSelf() {
	was := p.shown
	p.showWindow()

	// A client takes health 0 as its cue for the death screen, which no game here uses.
	now := shownSelf{mode: p.mode(), frozen: p.frozen, health: mc.Health{Health: p.health, Food: p.food.level, Saturation: p.food.saturation}}
	if p.dead {
		now.health.Health = p.maxHealth
	}
	speed, jump := p.gait().Speed, jumpStrength
	if p.frozen && !p.hidden {
		speed, jump = 0, 0
	}
	now.attributes = [5]float64{p.maxHealth, speed, jump, weaponOf(p.inv.Hand(false).Type).speed, p.armor().points}
	p.shown = now

	// A client reads its own entry in the list to learn that it may pass through walls.
	if now.mode != p.hud.listMode || now.mode != was.mode {
		p.list()
	}
	if now.mode != was.mode {
		p.send(&mc.SetMode{Mode: now.mode})
	}
	if p.client == nil {
		return
	}
	if was.fresh || now.mode != was.mode || now.frozen != was.frozen {
		p.send(p.abilities())
	}
	if was.fresh || now.attributes != was.attributes {
		values := make([]mc.Attribute, len(now.attributes))
		for i, name := range [5]mc.AttributeName{mc.MaxHealth, mc.MovementSpeed, mc.JumpStrength, mc.AttackSpeed, mc.Armor} {
			values[i] = mc.Attribute{Name: name, Base: now.attributes[i], Sprinting: name == mc.MovementSpeed && p.sprinting}
		}
		p.send(&mc.Attributes{Entity: p.id, Values: values})
	}
	if was.fresh || now.health != was.health {
		health := now.health
		p.send(&health)
	}
}
