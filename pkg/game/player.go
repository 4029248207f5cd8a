package game

import (
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
)

// Player is a person or a bot. One whose connection drops keeps their body. Each
// player has one *Player for the whole match, which can be compared and can key a map.
//
//	hunter := m.RandomSurvivor()
//	hunter.Give(item.Bow.Stack(1), item.Arrow.Stack(16))
//	hunter.AddEffect(effect.Speed, 1, game.Forever)
//	hunter.Glow(text.Red)
type Player struct {
	creature
	body *engine.Player
	// match is nil for a spectator.
	match *Match
}

func playerOf(p *engine.Player) *Player {
	if p == nil {
		return nil
	}
	return handleOf(&p.Handle, func() *Player { return &Player{creature{thing{p}, p}, p, nil} })
}

func (p *Player) unwrap() *engine.Player {
	if p == nil {
		return nil
	}
	return p.body
}

// ID returns the id of the player's account.
func (p *Player) ID() uuid.UUID { return p.body.ID() }

// Name returns the player's name.
func (p *Player) Name() string { return p.body.Name() }

// String returns the player's name, so that a player can fill a placeholder.
func (p *Player) String() string { return p.body.Name() }

// Online reports whether the player is connected.
func (p *Player) Online() bool { return p.body.Online() }

// Tally counts what a player has done and suffered. Damage is in health points actually lost.
type Tally struct {
	Kills, Deaths            int
	DamageDealt, DamageTaken float64
}

// Tally returns the player's figures so far.
func (p *Player) Tally() Tally { return Tally(p.body.Tally()) }

// Team returns the name of the player's team, or "" for none.
func (p *Player) Team() string { return p.body.Team() }

// SetTeam puts the player on the [Team] of a name, or on none for "". Any other name only
// keeps those who share it from hitting each other, without [FriendlyFire].
func (p *Player) SetTeam(name string) {
	if p.body.SetTeam(name); p.match == nil {
		return
	}
	if s, t := p.match.seatOf(p), p.match.TeamNamed(name); s.team != t && s.player != nil {
		s.team = t
		p.match.showTeam(s)
	}
}

// Freeze stops the player from moving, breaking, using and hitting, or releases them.
// One who is on the move may coast to a stop; a teleport pins them at once.
func (p *Player) Freeze(frozen bool) { p.body.Freeze(frozen) }

// Frozen reports whether the player is frozen.
func (p *Player) Frozen() bool { return p.body.Frozen() }

// Disguise shows the player to everyone else as a mob, or as themselves again for entity.Player.
func (p *Player) Disguise(as entity.Type) { p.body.Disguise(as) }

// Eyes returns where the player looks from.
func (p *Player) Eyes() geom.Vec { return p.body.Eyes() }

// Sneaking reports whether the player is crouching.
func (p *Player) Sneaking() bool { return p.body.Sneaking() }

// Teleport moves the player within their world.
func (p *Player) Teleport(to geom.Location) { p.body.Teleport(to) }

// TeleportTo moves the player to any world of the match.
func (p *Player) TeleportTo(w *World, to geom.Location) { p.body.TeleportTo(w.world, to) }

// Hurl throws the player. If they die within the given time, everyone still sees them fly.
func (p *Player) Hurl(velocity geom.Vec, flight time.Duration) { p.body.Hurl(velocity, flight) }

// Respawn brings the player back, whole and fed, with the items that they still have.
func (p *Player) Respawn(w *World, at geom.Location) { p.body.Respawn(w.world, at) }

// Home returns the bed's head or the anchor that the player last chose, whether
// or not it is still there. The world is nil if they have none.
func (p *Player) Home() (*World, geom.Pos) {
	w, pos := p.body.Home()
	return worldOf(w), pos
}

// RespawnAtHome brings the player back as Minecraft does: beside their bed, or
// their anchor, which loses a charge. If that is gone, empty or walled in, it
// is forgotten, and they come back at the given place. It reports whether they are home.
func (p *Player) RespawnAtHome(w *World, otherwise geom.Location) bool {
	return p.body.RespawnAtHome(w.world, otherwise)
}

// Charge returns how far the player's attack has recovered, from 0 to 1.
func (p *Player) Charge() float64 { return p.body.Charge() }

// SinceFight returns how long ago the player last hurt another, or was hurt by one.
func (p *Player) SinceFight() time.Duration { return p.body.SinceFight() }

// Food returns the player's food level, from 0 to 20, and their saturation.
func (p *Player) Food() (level int, saturation float64) { return p.body.Food() }

// SetFood sets the food level and the saturation, until the next respawn. With
// a full level, a player heals a sixth of their saturation twice a second.
func (p *Player) SetFood(level int, saturation float64) { p.body.SetFood(level, saturation) }

// SetRegeneration scales natural healing until the next respawn: 1 is normal, 0 is none.
func (p *Player) SetRegeneration(rate float64) { p.body.SetRegeneration(rate) }
