package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Each event is a copy of the engine's. Once a listener returns, what it may have changed is copied back.

// verdict is the part of an event that says whether it goes ahead. It starts
// as the rules have it, and the last listener to speak decides.
type verdict struct{ denied bool }

// Allow lets the event go ahead, whatever the rules say.
func (v *verdict) Allow() { v.denied = false }

// Deny stops the event.
func (v *verdict) Deny() { v.denied = true }

// Denied reports whether the event is stopped, as things stand.
func (v *verdict) Denied() bool { return v.denied }

// Hit is one player striking another, within reach and in plain sight.
type Hit struct {
	verdict
	Attacker, Target *Player
	Weapon           item.Stack
	Damage           float64 // before armour
	// Certain lands the hit even in the half second of safety after another.
	Certain bool
}

func hitListener(f func(*Hit)) func(*engine.Hit) {
	return func(e *engine.Hit) {
		h := Hit{verdict{e.Denied}, playerOf(e.Attacker), playerOf(e.Target), e.Weapon, e.Damage, e.Certain}
		f(&h)
		*e = engine.Hit{Denied: h.denied, Attacker: h.Attacker.unwrap(), Target: h.Target.unwrap(), Weapon: h.Weapon, Damage: h.Damage, Certain: h.Certain}
	}
}

// Harm is damage to a player or a mob.
type Harm struct {
	verdict
	Victim *Player // set for a listener
	Type   damage.Type
	Amount float64 // in health points; a heart is two
	By     *Player // who caused it, if anyone
	// Piercing harm ignores armour, enchantments, effects and the half second of safety.
	Piercing bool

	blow engine.Blow
}

func harmOf(h engine.Harm) Harm {
	return Harm{verdict{h.Denied}, playerOf(h.Victim), h.Type, h.Amount, playerOf(h.By), h.Piercing, h.Blow}
}

func (h *Harm) unwrap() engine.Harm {
	return engine.Harm{
		Denied: h.denied, Victim: h.Victim.unwrap(), Type: h.Type, Amount: h.Amount, By: h.By.unwrap(), Piercing: h.Piercing, Blow: h.blow,
	}
}

func harmListener(f func(*Harm)) func(*engine.Harm) {
	return func(e *engine.Harm) {
		h := harmOf(*e)
		f(&h)
		*e = h.unwrap()
	}
}

// Death is the end of a player's life.
type Death struct {
	Victim *Player
	Killer *Player // the last other player who did harm within ten seconds, if any
	Cause  damage.Type
	World  *World
	At     geom.Vec
}

func deathOf(d engine.Death) Death {
	return Death{playerOf(d.Victim), playerOf(d.Killer), d.Cause, worldOf(d.World), d.At}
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
	verdict
	Player *Player
	Item   item.Stack
}

func useListener(f func(*Use)) func(*engine.Use) {
	return func(e *engine.Use) {
		use := Use{verdict{e.Denied}, playerOf(e.Player), e.Item}
		f(&use)
		e.Denied, e.Item = use.denied, use.Item
	}
}

// BlockAction is a player using, breaking or placing a block.
//
//	m.OnBreak(func(dug *game.BlockAction) {
//		if dug.Placer != nil { // only what players have built
//			dug.Allow()
//		}
//	})
type BlockAction struct {
	verdict
	Player *Player
	Pos    geom.Pos
	Block  block.State // the one that is there, or for a placement the new one
	Item   item.Stack  // in the hand
	// Drops is what a broken block leaves behind.
	Drops []item.Stack
	// Placer is the player who placed the block that is there, if one did.
	Placer *Player
}

func blockListener(f func(*BlockAction)) func(*engine.BlockAction) {
	return func(e *engine.BlockAction) {
		a := BlockAction{verdict{e.Denied}, playerOf(e.Player), e.Pos, e.Block, e.Item, e.Drops, playerOf(e.Placer)}
		f(&a)
		e.Denied, e.Block, e.Item, e.Drops, e.Placer = a.denied, a.Block, a.Item, a.Drops, a.Placer.unwrap()
	}
}

// Punch is a player starting to dig at a block that takes time to break.
type Punch struct {
	Player *Player
	Pos    geom.Pos
	Block  block.State
	// Breaks ends the digging at once. The rules and the listeners for breaking still have their say.
	Breaks bool
}

func punchListener(f func(*Punch)) func(*engine.Punch) {
	return func(e *engine.Punch) {
		punch := Punch{playerOf(e.Player), e.Pos, e.Block, e.Breaks}
		f(&punch)
		e.Breaks = punch.Breaks
	}
}

// Pickup is a player about to collect a dropped item.
type Pickup struct {
	verdict
	Player *Player
	Drop   *Drop
}

func pickupListener(f func(*Pickup)) func(*engine.Pickup) {
	return func(e *engine.Pickup) {
		pickup := Pickup{verdict{e.Denied}, playerOf(e.Player), dropOf(e.Drop)}
		f(&pickup)
		e.Denied = pickup.denied
	}
}

// ChestClosed says that the last player who looked into a chest has closed it.
type ChestClosed struct {
	Player *Player
	Chest  *Chest
}
