// Package chronodawn is Chrono Dawn: an expedition through a one-way portal, for
// time shards that count only once they are carried home. Its code runs on the
// goroutine that owns the match.
package chronodawn

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type settings struct {
	Radius           int           `doc:"Of the built-in island in Chrono Dawn." min:"24" max:"96"`
	EndgameDuration  time.Duration `doc:"How long ENDGAME lasts. It begins when the portal is stabilized, or this long before the time limit. 0 turns it off."`
	GlowFrom         int           `doc:"In ENDGAME, whoever carries this many shards glows. 0 turns this off." min:"0"`
	StabilizerBonus  int           `doc:"Points for stabilizing the portal. A banked shard is one point." min:"0"`
	FetchTime        time.Duration `doc:"How long a player must stand at a site for its material." min:"1"`
	ShardRegrowth    time.Duration `doc:"How long a shard that was taken needs to grow back." min:"1"`
	RespawnDelay     time.Duration `doc:"How long the dead wait."`
	PlayerCombat     bool          `doc:"Whether players can hurt each other in Chrono Dawn, away from the portal."`
	Guardians        int           `doc:"How many guardians there are at the start." min:"0" max:"64"`
	EndgameGuardians int           `doc:"How many more come in ENDGAME." min:"0" max:"64"`
	GuardianHealth   float64       `doc:"In health points; a heart is two." min:"1" max:"1024"`
	GuardianDamage   float64       `doc:"Of one strike, before armour." min:"0"`
	GuardianShards   int           `doc:"How many shards a guardian drops." min:"0" max:"64"`
	GuardianReturn   time.Duration `doc:"How long until a dead guardian is back at its post." min:"1"`
}

type messages struct {
	ShardName, ShardLore, SandName, FrostName, SparkName, MaterialLore  text.Template
	StabilizerName, StabilizerLore, GuardianName                        text.Template
	EntranceLabel, ExitLabel, StableLabel, BankLabel, SiteLabel         text.Template
	Warning, NoWayBack, Arrived, ArrivedAdvice, Stabilized, StableTitle text.Template
	AlreadyStable, Fetching, Fetched, CraftNow, Carrying, Banked        text.Template
	NotYours, TooClose, NeedsGround, OneEach, AnchorAtCamp, HomeLost    text.Template
	GaveUp, Endgame, EndgameTitle, NeverStabilized                      text.Template
	SidebarOneWay, SidebarStable                                        text.Template
}

// Game is Chrono Dawn.
var Game = game.New(game.Spec[settings, messages]{
	Name: "chrono-dawn", Title: "Chrono Dawn", Aliases: []string{"chrono"}, Icon: item.Clock, Version: 2, Languages: languages,
	Limits:   game.Limits{MaxPlayers: 8, TimeLimit: 12 * time.Minute},
	Commands: []game.Command{{Name: "giveup"}},
	Markers: []game.Marker{
		{Name: "portal", Least: 1}, {Name: "arrival", Least: 1}, {Name: "bank", Least: 1, Guess: game.InTheMiddle},
		{World: 1, Name: "portal", Least: 1}, {World: 1, Name: "arrival", Least: 1},
		{World: 1, Name: "site", Least: 3, Guess: game.Scattered, Most: 3},
		{World: 1, Name: "shard", Least: 1, Guess: game.Scattered, Most: 40},
		{World: 1, Name: "guardian", Least: 1, Guess: game.Scattered, Most: 12},
	},
	Config: settings{
		Radius: 56, EndgameDuration: 3 * time.Minute, GlowFrom: 10, StabilizerBonus: 40, FetchTime: 4 * time.Second,
		ShardRegrowth: 60 * time.Second, RespawnDelay: 3 * time.Second, PlayerCombat: true,
		Guardians: 12, EndgameGuardians: 9, GuardianHealth: 18, GuardianDamage: 4, GuardianShards: 2, GuardianReturn: 40 * time.Second,
	},
	Help: "&7Gather &dtime shards&7 in Chrono Dawn, and bank them at camp. &cThe portal is one-way.\n" +
		"&7Fetch a material from each of three sites, craft the &bPortal Stabilizer&7, and use it on the frame.\n" +
		"&7That earns a large bonus, opens the way home, and starts the last minutes.\n" +
		"&7Dying drops everything. You respawn at your bed or anchor, or else at camp. Stuck? Type &f/giveup&7.",
	Messages: messages{
		ShardName:       "&dTime Shard",
		ShardLore:       "&7Scores once banked at camp.\n&7Four craft a respawn anchor,\n&7and two craft glowstone to charge it.",
		SandName:        "&6Sand of Ages",
		FrostName:       "&bFrozen Moment",
		SparkName:       "&eFirst Light",
		MaterialLore:    "&7Combine all three materials\n&7in your crafting grid.",
		StabilizerName:  "&bPortal Stabilizer",
		StabilizerLore:  "&7Use it on the portal's frame.\n&7It does not set your respawn point.",
		GuardianName:    "&5Time Guardian",
		EntranceLabel:   "&d&lCHRONO DAWN\n&c&lONE-WAY PORTAL\n&7No way back until it is stabilized",
		ExitLabel:       "&c&lNO WAY BACK\n&7Use a Portal Stabilizer on the frame",
		StableLabel:     "&a&lSTABILIZED\n&7The portal works both ways",
		BankLabel:       "&6&lBANK\n&7Bring time shards here",
		SiteLabel:       "{material}\n&7Stand here to fetch it",
		Warning:         "&cThis portal is one-way: you cannot come back through it",
		NoWayBack:       "&cThe portal leads nowhere until it is stabilized",
		Arrived:         "&d&lCHRONO DAWN",
		ArrivedAdvice:   "&7Follow the three roads",
		Stabilized:      "&b{player} stabilized the portal, for {bonus} points! &7It now works both ways.",
		StableTitle:     "&aThe way home is open",
		AlreadyStable:   "&7The portal is already stable.",
		Fetching:        "&7Fetching {material}&7: &f{percent}%",
		Fetched:         "&7You fetched {material}&7.",
		CraftNow:        "&aYou have all three! &7Open your inventory, and put them in the crafting grid.",
		Carrying:        "&7Shards carried: &d{shards}&7   Banked: &e{score}&7   Materials: &b{materials}/3",
		Banked:          "&e{player} &7banked &d{shards}&7 for a score of &e{score}&7.",
		NotYours:        "&cThat belongs to {player}.",
		TooClose:        "&cThat is too close to the portal, a landmark, a bed or an anchor.",
		NeedsGround:     "&cThat needs solid ground under it.",
		OneEach:         "&cYou already have one in this world. Break it first.",
		AnchorAtCamp:    "&cAnchors work only in Chrono Dawn.",
		HomeLost:        "&7Your bed or anchor was gone, empty or blocked, so you are back at camp.",
		GaveUp:          "&c{player} gave up",
		Endgame:         "&5Time unravels, and more guardians wake. &7Bank your shards within {time}!",
		EndgameTitle:    "&5&lTIME UNRAVELS",
		NeverStabilized: "&cNobody stabilized the portal: the expedition is lost.",
		SidebarOneWay:   "&fPortal: &cone-way",
		SidebarStable:   "&fPortal: &astable",
	},
	Arena: func(c settings) []*world.Map { return []*world.Map{buildCamp(), buildDawn(c.Radius)} },
	Play:  play,
})
