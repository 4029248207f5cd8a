package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/match"
)

// Tick is the smallest step of time in a match.
const Tick = match.Tick

// Forever is the duration of an effect that lasts until it is removed, or until death.
const Forever = engine.Forever

// What a match is made of. Their methods are documented in internal/engine.
type (
	// Player is a person or a bot.
	Player = engine.Player
	// World is one dimension of a match: a shared map, and the match's changes to it.
	World = engine.World
	// Drop is an item that lies in a world.
	Drop = engine.Drop
	// Chest is what a chest holds.
	Chest = engine.Chest
	// Prop is a label, an exhibit, a figure or a button.
	Prop = engine.Prop
	// Mob guards a place.
	Mob = engine.Mob
	// Breed describes a mob.
	Breed = engine.Breed
	// Bar is a boss bar.
	Bar = engine.Bar
	// Explosion describes a blast, for World.Explode.
	Explosion = engine.Explosion
	// Tally counts a player's kills, deaths and damage.
	Tally = engine.Tally
	// Recipe is something that players can craft in their inventory's grid.
	Recipe = inventory.Recipe
)

// Events. Those that are passed by pointer have Allow and Deny, which overrule the rules.
type (
	// Hit is one player striking another.
	Hit = engine.Hit
	// Harm is damage.
	Harm = engine.Harm
	// Death is the end of a player's life.
	Death = engine.Death
	// Blast is an explosion or a burst of wind.
	Blast = engine.Blast
	// Use is a player using an item.
	Use = engine.Use
	// BlockAction is a player using, breaking or placing a block.
	BlockAction = engine.BlockAction
	// Pickup is a player about to collect a drop.
	Pickup = engine.Pickup
	// ChestClosed is the closing of a chest.
	ChestClosed = engine.ChestClosed
)

// Rule is a set of things that may happen. Everything is denied until [Match.Allow].
type Rule = engine.Rule

// The rules.
const (
	Knockback    = engine.Knockback    // players hit and push each other, without harm
	Combat       = engine.Combat       // players hit, push and hurt each other
	FriendlyFire = engine.FriendlyFire // even within a team
	UseItems     = engine.UseItems     // throwing, shooting, eating, drinking, shields
	DropItems    = engine.DropItems
	PickUpItems  = engine.PickUpItems
	DeathDrops   = engine.DeathDrops // the dead drop all that they carry
	BreakBlocks  = engine.BreakBlocks
	PlaceBlocks  = engine.PlaceBlocks
	UseBlocks    = engine.UseBlocks // chests, doors and gates
	SetSpawn     = engine.SetSpawn  // at beds and charged anchors
	FallDamage   = engine.FallDamage
	FireDamage   = engine.FireDamage // fire and lava hurt, and flint and steel works
	Drowning     = engine.Drowning
	Hazards      = engine.Hazards // FallDamage, FireDamage and Drowning; the void always kills
	Hunger       = engine.Hunger  // food and saturation drain; without it, food heals
	Regeneration = engine.Regeneration
)

// State is how far a round has come.
type State = match.State

// The states, in the order that a round passes through them.
const (
	Lobby     = match.Lobby
	Countdown = match.Countdown
	Active    = match.Active
	Endgame   = match.Endgame
	Finished  = match.Finished
)

// Limits are the settings that every game has.
type Limits = match.Limits

// Command names a command that a game handles with [Match.OnCommand].
type Command = match.CommandInfo

// At marks an error from a config's Validate method as being about one key,
// such as "stages.0.size", so that it is reported with that key's line.
func At(key string, err error) error { return config.At(key, err) }
