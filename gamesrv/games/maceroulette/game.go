// Package maceroulette is Mace Roulette: tag, in which every tag rolls a die.
// Its code runs on the goroutine that owns the match.
package maceroulette

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type settings struct {
	Radius          int           `doc:"Of the built-in platform." min:"5" max:"64"`
	Floor           string        `doc:"What lies under the built-in platform." oneof:"void,lava"`
	Fuse            time.Duration `doc:"How long It has to land a hit." min:"1"`
	HeadStart       time.Duration `doc:"How long after the start the mace cannot hit; at most half the fuse."`
	WindUp          time.Duration `doc:"How long it cannot hit after a roll or a change of hands; at most half the fuse."`
	PassBackDelay   time.Duration `doc:"How long before the mace can be passed straight back."`
	WindChargeEvery time.Duration `doc:"How often everyone but It gets a wind charge." min:"1"`
	Knockback       int           `doc:"The mace's level of Knockback." min:"0" max:"10"`
	SmashLevel      int           `doc:"The level of a smash's wind burst." min:"1" max:"10"`
	SmashDamage     float64       `doc:"Damage to a bystander at the heart of a smash." min:"0"`
	AfterSmash      string        `doc:"Who has the mace after a smash." oneof:"attacker,random"`
}

type messages struct {
	MaceName, Clock, Cursed, YouAreIt, Advice, NotReady, Passed, Smashed, Backfired, TooSlow, Sidebar text.Template
}

// Game is Mace Roulette.
var Game = game.New(game.Spec[settings, messages]{
	Name: "mace-roulette", Title: "Mace Roulette", Aliases: []string{"mace"}, Icon: item.Mace, Version: 2, Languages: languages,
	Objectives: "Passes",
	Config: settings{
		Radius: 20, Floor: "void", Fuse: 15 * time.Second, PassBackDelay: time.Second, WindChargeEvery: 10 * time.Second,
		HeadStart: 3 * time.Second, WindUp: 1500 * time.Millisecond, Knockback: 2, SmashLevel: 5, AfterSmash: "attacker",
	},
	Help: "&7Whoever is &cIt&7 must hit someone with the mace before the clock runs out.\n" +
		"&7Each hit rolls a die: &a1-4&7 passes the mace, &65&7 smashes the target, &c6&7 backfires.\n" +
		"&7Escape with wind charges, stay on the wheel, and be the last one left.",
	Messages: messages{
		MaceName:  "&4Cursed Mace",
		Clock:     "&c{player} &fis It: &e{seconds}s",
		Cursed:    "&c{player} &7has the Cursed Mace!",
		YouAreIt:  "&c&lYOU ARE IT",
		Advice:    "&7Hit someone with the mace",
		NotReady:  "&7The mace is winding up",
		Passed:    "&7{attacker} rolled a &a{roll}&7 and passed the mace to &c{target}",
		Smashed:   "&7{attacker} rolled a &6{roll}&7: &6SMASH! &c{target} is hurled off the wheel",
		Backfired: "&7{attacker} rolled a &c{roll}&7: &cthe mace backfires!",
		TooSlow:   "&c{player} was too slow: the mace backfires!",
		Sidebar:   "&fIt: &c{player}",
	},
	Arena:   func(c settings) []*world.Map { return []*world.Map{buildArena(c.Radius, c.Floor == "lava")} },
	Markers: []game.Marker{{Name: "center", Least: 1, Guess: game.InTheMiddle}, {Name: "pillar"}},
	Play:    play,
})
