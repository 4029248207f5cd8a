// Package hungergames is Hunger Games: loot, fight and be the last one alive,
// inside a shrinking border. Its code runs on the goroutine that owns the match.
package hungergames

import (
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type messages struct {
	BorderShrink                                               text.Template
	BorderBar                                                  text.Template `vars:"size"`
	FinalFour, FinalFourTitle, Locator, SuddenDeath, Outlasted text.Template
	GraceBegins, GraceEnds, SupplyDrop                         text.Template
	ChestTitle, CenterChestTitle, ChestLooted                  text.Template
	StuckMoved, StuckCooldown, StuckTooLow                     text.Template
	StuckInFight, StuckFrozen, StuckNowhere                    text.Template
	SidebarBorder, SidebarChests                               text.Template
}

// Game is Hunger Games.
var Game = game.New(game.Spec[settings, messages]{
	Name: "hunger-games", Title: "Hunger Games", Aliases: []string{"hg"}, Icon: item.Bow, Version: 2, Languages: languages,
	Commands: []game.Command{{Name: "hg stuck"}},
	Limits:   game.Limits{MaxPlayers: 24},
	Markers: []game.Marker{
		{Name: "center", Least: 1, Guess: game.InTheMiddle}, {Name: "spawn", Guess: game.InARing, Most: 24}, {Name: "final"},
		{Name: "center-chest", Guess: game.MiddleChests}, {Name: "chest", Guess: game.OuterChests},
	},
	Check:  settings.suit,
	Config: defaults,
	Help: "&7Loot the chests: the best are at the &6cornucopia&7, and each opens only once.\n" +
		"&7Stay inside the &cborder&7, and be the last one alive.\n" +
		"&7If you are trapped, type &f/hg stuck&7.",
	Messages: messages{
		BorderShrink:     "&eBorder shrinking to {size} over {duration}s",
		BorderBar:        "&cBorder shrinking: &f{percent}%",
		FinalFour:        "&6The last {players} meet in the final arena. There is no way out!",
		FinalFourTitle:   "&6&lFINAL FIGHT",
		Locator:          "&f{player} &e{arrow} &7{distance}m",
		SuddenDeath:      "&4Time is running out: everyone now takes rising damage!",
		Outlasted:        "&c{victim} ran out of time",
		GraceBegins:      "&aNobody can hurt anybody for {seconds}s.",
		GraceEnds:        "&cThe grace period is over!",
		SupplyDrop:       "&bSupplies have landed at {x}, {y}, {z}!",
		ChestTitle:       "Chest",
		CenterChestTitle: "Cornucopia",
		ChestLooted:      "&7This chest has been looted.",
		StuckMoved:       "&aYou were moved to safe ground.",
		StuckCooldown:    "&cYou can use that again in {seconds}s.",
		StuckTooLow:      "&cYou can use that only at a height of {height} or more.",
		StuckInFight:     "&cYou were in a fight. Try again in {seconds}s.",
		StuckFrozen:      "&cYou can use that only while you are alive and free to move.",
		StuckNowhere:     "&cThere is no safe grass nearby.",
		SidebarBorder:    "&fBorder: &a{size}",
		SidebarChests:    "&fChests opened: &a{chests}",
	},
	Arena:    func(settings) []*world.Map { return []*world.Map{valley()} },
	Prepare:  raiseTheBorder,
	SpawnFor: spawn,
	Play:     play,
})
