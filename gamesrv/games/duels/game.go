// Package duels is Duels: two players, or two teams, in one of three styles. Its
// code runs on the goroutine that owns the match.
package duels

import (
	"fmt"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type messages struct {
	ClassicHelp, SumoHelp, BridgeHelp text.Template `doc:"Explains a style before the start, unless help is set."`

	BorderCloses, Fell, Waiting, Point, NoPoint, Goal, OwnGoal, NoBuilding text.Template
	ScoreTitle, NextIn, Fight, GoalLabel                                   text.Template
	SidebarScore, SidebarHealth, SidebarBorder                             text.Template
}

var goals = game.Stat{Name: "goals", Title: "Goals"}

// Game is Duels.
var Game = game.New(game.Spec[settings, messages]{
	Name: "duels", Title: "Duels", Icon: item.FishingRod, Version: 1, Languages: languages,
	Limits:      game.Limits{MaxPlayers: 2, TeamSize: 1, CountdownDuration: 5 * time.Second, TimeLimit: 8 * time.Minute, Combat: game.ClassicCombat},
	CheckLimits: twoSides,
	Modes:       modes(),
	Stats:       []game.Stat{goals},
	Config:      defaults,
	Messages: messages{
		ClassicHelp: "&7Both sides have the same kit. The last one alive wins.\n&7Hold the sword's right click to block, and cast the rod to push.",
		SumoHelp:    "&7Hits do no harm. Push the other side off the ring to score.",
		BridgeHelp: "&7Jump into the other side's goal to score, and guard your own.\n" +
			"&7Your arrow comes back, an apple makes you whole, and what you build stays.",
		BorderCloses:  "&cThe border is closing in.",
		Fell:          "&c{victim} fell off the ring",
		Waiting:       "&7You are back for the next point",
		Point:         "&7A point for {side}&7: {score}",
		NoPoint:       "&7Both sides fell at once: no point.",
		Goal:          "{player} &7scores: {score}",
		OwnGoal:       "&cThat is your own goal.",
		NoBuilding:    "&cYou cannot build here.",
		ScoreTitle:    "{first} &7- {second}",
		NextIn:        "&7Next point in &e{seconds}",
		Fight:         "&aGo!",
		GoalLabel:     "{team}&f's goal",
		SidebarScore:  "{side}&f: &e{score}&7 of {points}",
		SidebarHealth: "{player}&f: &c{health} ❤",
		SidebarBorder: "&fBorder closes in: &a{time}",
	},
	Arena:   func(cfg settings) []*world.Map { return []*world.Map{cfg.style().arena()} },
	Markers: []game.Marker{{Name: "spawn", Guess: game.InARing, Most: 2}},
	Needs:   func(cfg settings) []game.Marker { return cfg.style().needs() },
	Kits:    func(cfg settings) game.Kits { return cfg.style().kits() },
	Prepare: func(m *game.Match, cfg settings, say messages) { cfg.style().prepare(m, say) },
	SpawnFor: func(m *game.Match, cfg settings, who game.Entrant) geom.Location {
		return cfg.style().start(m, who.Team)
	},
	Play: func(m *game.Match, cfg settings, say messages) {
		m.EndWhen(game.LastStanding)
		cfg.style().play(m, say)
	},
})

// style is one set of rules, with its settings.
type style interface {
	arena() *world.Map
	needs() []game.Marker
	kits() game.Kits
	prepare(*game.Match, messages)
	// start returns where a player of a team starts a point.
	start(*game.Match, *game.Team) geom.Location
	play(*game.Match, messages)
}

func (s settings) style() style {
	switch s.Style {
	case "sumo":
		return s.Sumo
	case "bridge":
		return s.Bridge
	}
	return s.Classic
}

// modes returns a mode for each style, and then their rated twins.
func modes() []game.Mode[settings] {
	all := []game.Mode[settings]{
		{Name: "classic", Title: "Classic", Icon: item.FishingRod},
		{Name: "sumo", Title: "Sumo", Icon: item.SlimeBall, Limits: game.Limits{TimeLimit: 5 * time.Minute}},
		{Name: "bridge", Title: "Bridge", Icon: item.BlueTerracotta, Limits: game.Limits{TimeLimit: 15 * time.Minute}},
	}
	for i, mode := range all {
		name := mode.Name
		mode.Change = func(s *settings) { s.Style = name }
		all[i] = mode
		mode.Name, mode.Title, mode.Limits.Rated = name+"-ranked", "Ranked "+mode.Title, true
		all = append(all, mode)
	}
	return all
}

func twoSides(l game.Limits) error {
	if l.MaxPlayers != 2*l.TeamSize {
		return game.At("team-size", fmt.Errorf("a duel has two sides, so max-players must be twice team-size: %d, not %d", 2*l.TeamSize, l.MaxPlayers))
	}
	return nil
}
