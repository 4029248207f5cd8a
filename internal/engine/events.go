package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Hooks are the listeners of a Sim. An event's Denied starts as the rules have it, and the last listener decides.
type Hooks struct {
	Hit      Listeners[*Hit]
	Harm     Listeners[*Harm] // before armour; may change or deny it
	Harmed   Listeners[Harm]  // afterwards; Amount is the health lost
	Death    Listeners[Death]
	Blast    Listeners[Blast]
	Use      Listeners[*Use]
	UseBlock Listeners[*BlockAction]
	Punch    Listeners[*Punch]
	Break    Listeners[*BlockAction]
	Place    Listeners[*BlockAction]
	Pickup   Listeners[*Pickup]
	Close    Listeners[ChestClosed]
	SpawnSet Listeners[*Player]
	Consumed Listeners[Consumed]

	Suspicion Listeners[Suspicion]

	BlastHit   Listeners[*BlastHit]
	BlastBlock Listeners[*BlastBlock]
	Flow       Listeners[*Flow]
}

// Listeners are called in the order that they were added.
type Listeners[E any] []func(E)

// Add appends a listener.
func (l *Listeners[E]) Add(listener func(E)) { *l = append(*l, listener) }

// Fire calls the listeners. If one of them clears the list, the rest are not called.
func (l *Listeners[E]) Fire(event E) {
	for i := 0; i < len(*l); i++ {
		(*l)[i](event)
	}
}

// Hit is one player striking another, within reach and in plain sight.
type Hit struct {
	Denied           bool
	Attacker, Target *Player
	Weapon           item.Stack
	Damage           float64 // before armour
	// Certain lands the hit even in the half second of safety after another.
	Certain bool
}

// Harm is damage to a player or a mob.
type Harm struct {
	Denied bool
	Victim *Player // set by the engine
	Type   damage.Type
	Amount float64 // in health points; a heart is two
	By     *Player // who caused it, if anyone
	// Piercing harm ignores armour, enchantments, effects and the half second of safety.
	Piercing bool

	Blow
}

// Blow is how some harm is dealt, which only the engine knows.
type Blow struct {
	source  *actor  // what struck, which sets the direction of the knockback
	breach  float64 // the share of armour that is ignored
	certain bool
}

// Death is the end of a player's life.
type Death struct {
	Victim *Player
	Killer *Player // the last other player who did harm within ten seconds, if any
	Cause  damage.Type
	World  *World
	At     geom.Vec
}

// Blast is an explosion or a burst of wind that has gone off.
type Blast struct {
	World  *World
	At     geom.Vec
	Radius float64 // how far it reaches
	Wind   bool
}

// Use is a player using the item in one hand. Deny it to give the item a meaning of your own.
type Use struct {
	Denied bool
	Player *Player
	Item   item.Stack
}

// Consumed says that a player has eaten or drunk something.
type Consumed struct {
	Player *Player
	Item   item.Stack
}

// Flow is a liquid about to spread to a position, or lava about to harden there.
type Flow struct {
	Denied bool
	World  *World
	Pos    geom.Pos
	Block  block.State // the new one
	Placer *Player     // who poured the liquid, if anyone did
}

// BlockAction is a player using, breaking or placing a block.
type BlockAction struct {
	Denied bool
	Player *Player
	Pos    geom.Pos
	Block  block.State // the one that is there, or for a placement the new one
	Item   item.Stack  // in the hand
	// Drops is what a broken block leaves behind.
	Drops []item.Stack
	// Placer is the player who placed the block that is there, if one did.
	Placer *Player
}

// Pickup is a player about to collect a dropped item.
type Pickup struct {
	Denied bool
	Player *Player
	Drop   *Drop
}

// ChestClosed says that the last player who looked into a chest has closed it.
type ChestClosed struct {
	Player *Player
	Chest  *Chest
}
