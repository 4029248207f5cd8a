// Package sulphurcube is Sulphur Cube: keep-away with a cube that scores for
// its Carrier, and poisons them. Its code runs on the goroutine that owns the match.
package sulphurcube

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type settings struct {
	PointsPerSecond int           `doc:"What the Carrier earns." min:"1"`
	PointsToWin     int           `doc:"The first to this many wins." min:"1"`
	ToxinEvery      time.Duration `doc:"How often the cube hurts its Carrier." min:"1"`
	ToxinDamage     float64       `doc:"How much it hurts, in half hearts." min:"0"`
	SpeedLevel      int           `doc:"The Carrier's Speed." min:"1" max:"10"`
	JumpBoostLevel  int           `doc:"The Carrier's Jump Boost." min:"1" max:"10"`
	StealMode       string        `doc:"Whether the final blow takes the cube, or any hit." oneof:"kill,punch"`
	ShieldDuration  time.Duration `doc:"How long a new Carrier cannot be hit. 0 turns this off."`
	BurstRadius     float64       `doc:"Hunters this near are thrown back when the cube is taken. 0 turns this off." min:"0" max:"32"`
	BurstPower      float64       `doc:"How hard, in blocks a tick." min:"0" max:"3"`
	HitDamage       float64       `doc:"The share of a blow's damage that the Carrier takes." min:"0.05" max:"1"`
	AnnounceEvery   int           `doc:"Chat names the first player to reach each multiple of this score. 0 turns this off." min:"0"`
	RecoveryRate    float64       `doc:"How fast a former Carrier heals, as a share of normal." min:"0" max:"1"`
	RespawnDelay    time.Duration `doc:"How long the dead wait."`
	Sword           item.Type     `doc:"Everyone's weapon."`
	PadPower        float64       `doc:"How hard a slime block throws whoever steps on it, in blocks a tick." min:"0" max:"3"`
}

type messages struct {
	CubeName, Waiting, Carried, Poisoned, YouCarry, Advice, Shielded, Milestone text.Template
	PickedUp, Stolen, Returned                                                  text.Template `doc:"On the action bar."`
}

// Game is Sulphur Cube.
var Game = game.New(game.Spec[settings, messages]{
	Name: "sulphur-cube", Title: "Sulphur Cube", Aliases: []string{"cube", "sulphur", "sulfur"}, Icon: item.YellowStainedGlass, Version: 2, Languages: languages,
	Limits: game.Limits{TimeLimit: 15 * time.Minute},
	Config: settings{
		PointsPerSecond: 10, PointsToWin: 1000, ToxinEvery: 3 * time.Second, ToxinDamage: 2, SpeedLevel: 2, JumpBoostLevel: 2,
		StealMode: "kill", RecoveryRate: 0.25, RespawnDelay: 3 * time.Second, Sword: item.StoneSword, PadPower: 1.2,
		ShieldDuration: 3 * time.Second, BurstRadius: 6, BurstPower: 1.2, HitDamage: 0.5, AnnounceEvery: 250,
	},
	Help: "&7Grab the &eSulphur Cube&7 at the centre and run: it scores for as long as you hold it.\n" +
		"&7It makes you fast, but it eats your health. Kill the Carrier to take it.\n" +
		"&7Slime blocks throw you up a floor.",
	Messages: messages{
		CubeName:  "&eSulphur Cube",
		Waiting:   "&eThe cube is at the centre",
		Carried:   "&e{player} &fhas the cube: &e{score}&f of {goal}",
		PickedUp:  "&e{player} &7picked up the cube!",
		Stolen:    "&e{player} &7took the cube from {victim}!",
		Returned:  "&7The cube is back at the centre.",
		Poisoned:  "&c{victim} was dissolved by the cube",
		Shielded:  "&7The cube shields its new Carrier",
		Milestone: "&e{player} &7is the first to &e{score}&7 of {goal}!",
		YouCarry:  "&e&lYOU HAVE THE CUBE",
		Advice:    "&7Run!",
	},
	Arena:   func(settings) []*world.Map { return []*world.Map{buildArena()} },
	Markers: []game.Marker{{Name: "center", Least: 1, Guess: game.InTheMiddle}},
	Play:    play,
})
