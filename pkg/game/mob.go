package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Breed describes a hostile mob.
type Breed struct {
	Kind   entity.Type // any creature: only its looks and its size are used
	Name   text.Text
	Held   item.Stack
	Health float64
	Damage float64
	Speed  float64 // 0.1 is a player's walk, and 0.13 their sprint
	Sight  float64 // how far it notices players
	Leash  float64 // how far from its post it follows them; 0 is any distance
	// Owner, if set, makes it a guard: it spares them and their team, who cannot hurt it, and its kills are theirs.
	Owner *Player
	// Died is called with the player who is credited, or nil.
	Died func(m *Mob, killer *Player)
}

// Mob guards the place where it was spawned: it finds a path to the players
// that it notices, strikes them, and goes back.
type Mob struct {
	creature
	mob *engine.Mob
}

func mobOf(m *engine.Mob) *Mob {
	return handleOf(&m.Handle, func() *Mob { return &Mob{creature{thing{m}, m}, m} })
}

// SpawnMob puts a mob into the world. It panics for a kind that is no mob, which would disconnect all who saw it.
func (w *World) SpawnMob(breed Breed, at geom.Location) *Mob {
	b := engine.Breed{
		Kind: breed.Kind, Name: breed.Name, Held: breed.Held, Owner: breed.Owner.unwrap(),
		Health: breed.Health, Damage: breed.Damage, Speed: breed.Speed, Sight: breed.Sight, Leash: breed.Leash,
	}
	if breed.Died != nil {
		b.Died = func(m *engine.Mob, killer *engine.Player) { breed.Died(mobOf(m), playerOf(killer)) }
	}
	return mobOf(w.world.SpawnMob(b, at))
}

// Mobs returns the world's living mobs, oldest first.
func (w *World) Mobs() []*Mob { return each(w.world.Mobs(), mobOf) }

// Prey returns the player whom the mob is after, or nil.
func (m *Mob) Prey() *Player { return playerOf(m.mob.Prey()) }

// Owner returns the player whose side the mob is on, or nil.
func (m *Mob) Owner() *Player { return playerOf(m.mob.Owner()) }

// SetName shows a name above the mob, from any distance. An empty one takes it away.
func (m *Mob) SetName(name text.Text) { m.mob.SetName(name) }

// Remove takes the mob out of the world, without a death.
func (m *Mob) Remove() { m.mob.Remove() }
