// Package slender is Slender: survivors hunt pages in a forest at night, and
// one player hunts them. Its code runs on the goroutine that owns the match.
package slender

import (
	"errors"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type settings struct {
	Pages     int           `doc:"How many pages the survivors must collect." min:"1" max:"64"`
	HeadStart time.Duration `doc:"How long Slender is held, blind and unhurt, at the start. 0 turns this off."`
	PageDelay time.Duration `doc:"How long after a page is found the next appears."`
	Slender   struct {
		Health        float64       `doc:"In half hearts." min:"1" max:"1000"`
		Sword         item.Type     `doc:"Slender's weapon."`
		RespawnDelay  time.Duration `doc:"How long Slender is gone when killed."`
		RadarEvery    time.Duration `doc:"How often the radar marks the survivors." min:"1"`
		RadarDuration time.Duration `doc:"For how long." min:"1"`
	}
	Outnumbered struct {
		Above         int     `doc:"Each survivor beyond this many, at the start, is an extra one." min:"0"`
		Health        float64 `doc:"Slender's further health for each extra survivor." min:"0" max:"100"`
		Damage        float64 `doc:"His further damage for each." min:"0" max:"20"`
		SpeedFromPage int     `doc:"With any extra survivor, he has Speed I once this many pages are found." min:"0"`
	} `doc:"What Slender gains against a crowd."`
	Survivors struct {
		Sword           item.Type     `doc:"A survivor's weapon."`
		LanternUses     int           `doc:"How often the lantern can be lit." min:"0" max:"64"`
		LanternDuration time.Duration `doc:"How long it lifts the darkness." min:"1"`
		HeartbeatRange  float64       `doc:"Within this many blocks of Slender, a survivor hears a heartbeat." min:"0"`
		NauseaRange     float64       `doc:"Within this many, they get nausea." min:"0"`
	}
	Win struct {
		Survivors, Slender banner
		Effects            struct {
			Particles bySide[particle.Type] `doc:"Shown around every player."`
			Sounds    bySide[sound.Sound]   `doc:"Played to every player."`
		}
	} `doc:"The ending, for each side that can win."`
}

type banner struct{ Title, Subtitle text.Template }

// bySide is a list for each side that can win.
type bySide[T any] struct{ Survivors, Slender []T }

type messages struct {
	YouAreSlender, SlenderAdvice, YouSurvive, SurvivorAdvice, PageName, LanternName text.Template
	PageFound, Radar, Progress, Sidebar, Hint                                       text.Template
	Held, HeadStart, Released, Faster, NextPage                                     text.Template
	SlenderTeam, SurvivorTeam                                                       text.Template `doc:"The name of a side, in chat."`
}

func defaults() (s settings) {
	s.Pages, s.HeadStart, s.PageDelay = 8, 15*time.Second, 12*time.Second
	s.Outnumbered.Above, s.Outnumbered.Health, s.Outnumbered.Damage, s.Outnumbered.SpeedFromPage = 4, 20, 2, 3
	s.Slender.Health, s.Slender.Sword, s.Slender.RespawnDelay = 40, item.IronSword, 10*time.Second
	s.Slender.RadarEvery, s.Slender.RadarDuration = 100*time.Second, 10*time.Second
	s.Survivors.Sword, s.Survivors.LanternUses, s.Survivors.LanternDuration = item.WoodenSword, 5, 10*time.Second
	s.Survivors.HeartbeatRange, s.Survivors.NauseaRange = 7, 3
	s.Win.Survivors = banner{"&6&lSURVIVORS WON!", "&6The night is over"}
	s.Win.Slender = banner{"&4&lSLENDERMAN WON!", "&4The forest keeps its own"}
	s.Win.Effects.Particles.Survivors = []particle.Type{particle.TotemOfUndying, particle.EndRod}
	s.Win.Effects.Particles.Slender = []particle.Type{particle.LargeSmoke, particle.Ash}
	s.Win.Effects.Sounds.Survivors = []sound.Sound{sound.UiToastChallengeComplete, sound.AmbientCave}
	s.Win.Effects.Sounds.Slender = []sound.Sound{sound.EntityLightningBoltThunder, sound.EntityWitherDeath}
	return s
}

func picksItsOwnSides(l game.Limits) error {
	if l.TeamSize != 0 {
		return game.At("team-size", errors.New("one player is drawn to be Slender and the rest are one team, so leave this at 0"))
	}
	return nil
}

// Game is Slender.
var Game = game.New(game.Spec[settings, messages]{
	Name: "slender", Title: "Slender", Aliases: []string{"slenderman"}, Icon: item.Paper, Version: 2, Languages: languages,
	Objectives:  "Pages",
	Limits:      game.Limits{MaxPlayers: 8, TimeLimit: 300 * time.Second},
	CheckLimits: picksItsOwnSides,
	Config:      defaults(),
	Help: "&7One of you will be &4Slender&7. The rest must find the pages, one by one, before time runs out.\n" +
		"&7Pages lie at the landmarks. Your lantern lifts the darkness, but not for long.\n" +
		"&7If you hear a heartbeat, run.",
	Messages: messages{
		YouAreSlender: "&4&lYOU ARE SLENDER", SlenderAdvice: "&7Let nobody leave the forest",
		YouSurvive: "&6&lSURVIVE", SurvivorAdvice: "&7Find all {pages} pages",
		SlenderTeam: "Slender", SurvivorTeam: "Survivors",
		PageName: "&fPage", LanternName: "&eLantern &7(right click)",
		PageFound: "&6{player} found a page &7({found}/{pages})",
		Held:      "&7You hunt in &c{seconds}s",
		HeadStart: "&7Slender wakes in &c{seconds}s&7. Spread out, and find the first page.",
		Released:  "&4Slender is awake.",
		Faster:    "&4Slender grows faster.",
		NextPage:  "&7The next page appears in {seconds}s",
		Radar:     "&4Your radar shows the survivors.",
		Progress:  "&fPages: &6{found}/{pages}  &fTime: &c{time}",
		Sidebar:   "&fPages: &6{found}/{pages}",
		Hint:      "&7Something rustles, {distance} blocks away",
	},
	Arena:   func(settings) []*world.Map { return []*world.Map{buildArena()} },
	Markers: []game.Marker{{Name: "slender", Least: 1, Guess: game.Scattered}, {Name: "page", Least: 1, Guess: game.Scattered, Most: 16}},
	Play:    play,
})
