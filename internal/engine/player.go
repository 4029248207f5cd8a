package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Player is a person or a bot. One whose connection drops keeps their body.
type Player struct {
	living
	// View is the player's screen, and how others see them.
	View *view.Viewer

	profile mc.Profile
	tally   Tally
	team    string
	watcher bool // came to watch, and never had a body
	roams   bool // see Roam
	mayFly  bool // see AllowFlight
	frozen  bool
	home    home

	online, loaded bool

	guard               physics.Guard
	teleportID          int32
	teleporting         bool     // moves are ignored until the client confirms
	stride              geom.Vec // the move of this tick, if there was one
	movedAt             int      // when the client last said where it is, or was told
	coastsUntil         int      // though frozen, since the client may not know that yet
	sneaking, sprinting bool
	swimming            bool
	flyingUntil         int // stays visible until then, even if dead
	activeAt            int
	sawTick             int // the last that the client has echoed, or 0
	knocks              knockWatch

	ender     *Chest // nil until it is first asked for
	window    window
	food      food
	swungAt   int
	foughtAt  int
	heldType  item.Type
	using     using
	bobber    *bobber
	cooldowns []cooldown
	digging   digging
	hasty     digging // one that the client finished too soon
	spent     spentClick

	inv inventory.Inventory // last, since it is large and most ticks read little of it
}

// Tally counts what a player has done and suffered. Damage is in health points actually lost.
type Tally struct {
	Kills, Deaths            int
	DamageDealt, DamageTaken float64
}

// AddPlayer puts a player into a world. They are offline until Connect.
func (s *Sim) AddPlayer(profile mc.Profile, w *World, at geom.Location) *Player {
	s.lastID++
	return s.addPlayer(&Player{profile: profile}, s.lastID, w, at, false)
}

// AddWatcher adds a spectator, whom nobody sees and who changes nothing.
func (s *Sim) AddWatcher(profile mc.Profile, w *World, at geom.Location) *Player {
	return s.addWatcher(profile, w, at, false)
}

// AddUnseenWatcher adds one who is not even in the others' tab lists.
func (s *Sim) AddUnseenWatcher(profile mc.Profile, w *World, at geom.Location) *Player {
	return s.addWatcher(profile, w, at, true)
}

func (s *Sim) addWatcher(profile mc.Profile, w *World, at geom.Location, unseen bool) *Player {
	s.lastWatcher++
	p := &Player{profile: profile, watcher: true}
	p.dead, p.hidden = true, true
	return s.addPlayer(p, s.lastWatcher, w, at, unseen)
}

func (s *Sim) addPlayer(p *Player, id int32, w *World, at geom.Location, unseen bool) *Player {
	p.asPlayer, s.View.SwordsBlock = p, s.Classic
	p.initAs(p, id, w, entity.Player, at)
	p.View = w.View.AddViewer(view.Identity{ID: id, UUID: p.profile.ID, Kind: entity.Player}, p.profile, shownPlayer{p}, unseen)
	p.shown = p.View.Entity
	p.height = standingHeight
	p.initLiving(playerHealth)
	p.food, p.swungAt, p.foughtAt, p.activeAt = freshFood, never, never, s.now
	p.window.Inventory = &p.inv
	p.guard.Reset(at.Vec)
	s.players, w.players = append(s.players, p), append(w.players, p)
	return p
}

// RemovePlayer takes a player out for good.
func (s *Sim) RemovePlayer(p *Player) {
	if p.gone {
		return
	}
	s.Disconnect(p)
	p.dead = true
	p.destroy()
	s.players, p.world.players = without(s.players, p), without(p.world.players, p)
	p.View.Unlist()
}

// ID returns the id of the player's account.
func (p *Player) ID() uuid.UUID { return p.profile.ID }

// Name returns the player's name.
func (p *Player) Name() string { return p.profile.Name }

// String returns the player's name, so that a player can fill a placeholder.
func (p *Player) String() string { return p.profile.Name }

// Online reports whether the player is connected.
func (p *Player) Online() bool { return p.online }

// Tally returns the player's figures so far.
func (p *Player) Tally() Tally { return p.tally }

// Team returns the name of the player's team, or "" for none.
func (p *Player) Team() string { return p.team }

// SetTeam puts the player on a team. Team mates cannot hit each other without FriendlyFire.
func (p *Player) SetTeam(name string) { p.team = name }

// Freeze stops the player from moving, breaking, using and hitting, or releases them.
// One who is on the move may coast to a stop; a teleport pins them at once.
func (p *Player) Freeze(frozen bool) {
	if frozen && !p.frozen && p.online && !p.teleporting {
		p.coastsUntil = p.sim.now + coastTicks
	}
	p.frozen = frozen
	if frozen {
		p.stopUsing()
	}
}

// Frozen reports whether the player is frozen.
func (p *Player) Frozen() bool { return p.frozen }

// acts reports whether the player may change anything.
func (p *Player) acts() bool { return !p.dead && !p.frozen }

// Disguise shows the player to everyone else as a mob, or as themselves again for entity.Player.
func (p *Player) Disguise(as entity.Type) {
	if as.Living() && !p.gone {
		p.kind = as
		p.shown.Disguise(as)
	}
}

// Respawn brings the player back, whole and fed, with the items that they still have.
func (p *Player) Respawn(w *World, at geom.Location) {
	if p.watcher || p.gone {
		return
	}
	p.cleanse()
	p.dead, p.hidden, p.flyingUntil, p.food = false, false, 0, freshFood
	p.harmer, p.hurtAt = nil, never
	p.setHealth(p.maxHealth)
	p.TeleportTo(w, at)
}

// spectate turns a dead player's body into a spectator.
func (p *Player) spectate() {
	p.hidden = true
	p.shown.Vanish()
	if p.at.Y < p.world.voidLevel+voidDepth {
		p.Teleport(p.world.Lookout())
	}
}

// visit takes a spectator to a player who is in play, in whichever world.
func (p *Player) visit(id uuid.UUID) {
	for _, other := range p.sim.players {
		if p.hidden && !other.hidden && other.ID() == id {
			p.TeleportTo(other.world, other.at)
			return
		}
	}
}

// Lookout returns where spectators start: the "spectator" marker, or else above the middle of the map.
func (w *World) Lookout() geom.Location {
	if len(w.Markers("spectator")) > 0 {
		return w.Marker("spectator")
	}
	low, high := w.terrain.Bounds()
	return geom.Location{Vec: geom.P((low.X+high.X)/2, high.Y+4, (low.Z+high.Z)/2).Bottom(), Pitch: 60}
}

func (p *Player) advance() {
	if p.dead {
		if !p.hidden && p.sim.now >= p.flyingUntil {
			p.spectate()
		}
		return
	}
	if held := p.inv.Hand(false).Type; held != p.heldType {
		p.heldType, p.swungAt = held, p.sim.now
	}
	p.advanceMovement()
	p.advanceLiving()
	if !p.dead {
		p.advanceFood()
		p.advanceUse()
		p.advanceDigging()
		p.advanceWindow()
		p.advanceStamps()
	}
}
