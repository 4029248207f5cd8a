// Package bedwars is Bed Wars: teams gather, shop and bridge, and respawn while
// their bed stands. Its code runs on the goroutine that owns the match.
package bedwars

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

var (
	bedsBroken = game.Stat{Name: "beds-broken", Title: "Beds broken"}
	finalKills = game.Stat{Name: "final-kills", Title: "Final kills"}
)

type messages struct {
	BedBroken, BedLostTitle, BedLost, OwnBed, BedsGone, FinalKill, FinalDeath text.Template
	RespawnIn, Looted, Protected, TooHigh, Outside, NotPlaced, NotYourChest   text.Template
	Iron, Gold, Diamond, Emerald, GeneratorLabel, GeneratorRose               text.Template
	SidebarTier, SidebarBedsGo, SidebarBorder                                 text.Template
	SidebarBed, SidebarSurvivors, SidebarOut                                  text.Template
	Shop, Upgrades, Upgraded, TopLevel, Golem                                 text.Template

	Sharpness, SharpnessAbout, Protection, ProtectionAbout, Haste, HasteAbout text.Template
	Forge, ForgeAbout, ForgeEmeraldsAbout, Regeneration, RegenerationAbout    text.Template
	BlindingTrap, BlindingTrapAbout, RallyTrap, RallyTrapAbout                text.Template
	AlarmTrap, AlarmTrapAbout, FatigueTrap, FatigueTrapAbout                  text.Template
	TrapsQueued, TrapsFull, TrapSprungTitle, TrapSprung                       text.Template
}

// Game is Bed Wars.
var Game = game.New(spec)

var spec = game.Spec[settings, messages]{
	Name: "bed-wars", Title: "Bed Wars", Aliases: []string{"bw"}, Icon: item.RedBed, Version: 1, Languages: languages,
	Limits: game.Limits{MaxPlayers: 8, TeamSize: 1, TimeLimit: 35 * time.Minute, Combat: game.ClassicCombat},
	Modes: []game.Mode[settings]{
		{Name: "solo"},
		{Name: "doubles", Icon: item.BlueBed, Limits: game.Limits{MinPlayers: 4, MaxPlayers: 16, TeamSize: 2}},
		{Name: "squads", Icon: item.LimeBed, Limits: game.Limits{MinPlayers: 8, MaxPlayers: 16, TeamSize: 4}, Change: func(s *settings) { s.Islands = 4 }},
	},
	Stats: []game.Stat{bedsBroken, finalKills},
	Markers: []game.Marker{
		{Name: "spawn", Least: 1, PerTeam: true}, {Name: "bed", Least: 1, PerTeam: true},
		{Name: "shop", Least: 1, PerTeam: true}, {Name: "iron", Least: 1, PerTeam: true},
		{Name: "upgrades", PerTeam: true}, {Name: "gold", PerTeam: true}, {Name: "emerald", PerTeam: true},
		{Name: "diamond"}, {Name: "emerald"}, {Name: "waiting"}, {Name: "waiting-corner"}, {Name: "build-limit"}, {Name: "void"},
	},
	Config: defaults, Check: settings.suit,
	Help: "&7You respawn while your &cbed&7 stands. Cover it, and break the others'.\n" +
		"&7Take &firon&7 and &6gold&7 from your forge to the shop, and bridge out for &bdiamonds&7 and &2emeralds&7.\n" +
		"&7The last team alive wins.",
	Messages: messages{
		BedBroken:    "&f&lBED BROKEN! &7{player} broke the bed of team {team}&7.",
		BedLostTitle: "&c&lBED BROKEN",
		BedLost:      "&fYou will not respawn again",
		OwnBed:       "&cYou cannot break your own bed.",
		BedsGone:     "&c&lAll beds are gone, and the border is closing!",
		FinalKill:    "&b&lFINAL KILL! &7{killer} put {victim} out.",
		FinalDeath:   "&7{victim} had no bed, and is out.",
		RespawnIn:    "&eYou respawn in &c{seconds}",
		Looted:       "&7+{amount} {currency}",
		Protected:    "&cYou cannot build this close to a spawn, a shop or a generator.",
		TooHigh:      "&cYou have reached the build limit.",
		Outside:      "&cYou cannot build outside the map.",
		NotPlaced:    "&cYou can break only what players have placed.",
		NotYourChest: "&cThis chest is team {team}&c's until they are out.",

		Iron: "&fIron", Gold: "&6Gold", Diamond: "&bDiamond", Emerald: "&2Emerald",
		GeneratorLabel: "{currency} &e{tier}\n&7Next in &c{seconds}&7s",
		GeneratorRose:  "{currency} &egenerators are now at tier &c{tier}&e.",

		SidebarTier:      "{currency} {tier}&f in &a{time}",
		SidebarBedsGo:    "&fBeds go in &a{time}",
		SidebarBorder:    "&cBorder: &f{size}",
		SidebarBed:       "{team}&f: &a✔",
		SidebarSurvivors: "{team}&f: &e{players}",
		SidebarOut:       "{team}&f: &c✘",

		Shop: "Item Shop", Upgrades: "Team Upgrades",
		Upgraded: "&a{player} bought {upgrade}&a.",
		TopLevel: "&aYour team has the highest level.",
		Golem:    "{team}&7's golem: {seconds}s",

		Sharpness: "&eSharpness {level}", SharpnessAbout: "&7On your team's swords.",
		Protection: "&eProtection {level}", ProtectionAbout: "&7On your team's armour.",
		Haste: "&eHaste {level}", HasteAbout: "&7Your team digs faster.",
		Forge: "&eForge {level}", ForgeAbout: "&7{percent}% more iron and gold.",
		ForgeEmeraldsAbout: "&7{percent}% more iron and gold, and emeralds too.",
		Regeneration:       "&eRegeneration {level}", RegenerationAbout: "&7Your team heals in its base.",
		BlindingTrap: "&eBlinding Trap", BlindingTrapAbout: "&7Blinds and slows an intruder for {seconds}s.",
		RallyTrap: "&eRally Trap", RallyTrapAbout: "&7Gives those in your base Speed for {seconds}s.",
		AlarmTrap: "&eAlarm Trap", AlarmTrapAbout: "&7Names an intruder, and ends their invisibility.",
		FatigueTrap: "&eFatigue Trap", FatigueTrapAbout: "&7Slows an intruder's digging for {seconds}s.",
		TrapsQueued:     "&8Traps set: {count} of {most}",
		TrapsFull:       "&cYour team has no room for another trap.",
		TrapSprungTitle: "&c&lINTRUDER!",
		TrapSprung:      "&c{player} set off your {trap}&c!",
	},
	Arena:    func(s settings) []*world.Map { return []*world.Map{buildArena(s.Islands)} },
	Prepare:  prepare,
	SpawnFor: waitingPlace,
	Play:     play,
}
