package game_test

import (
	"fmt"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// Each example below is the body of a spec's Play, which is given this.
var m *game.Match

func ExampleNew() {
	type settings struct{ Radius int }
	sumo := game.New(game.Spec[settings, struct{}]{
		Name: "sumo", Title: "Sumo", Version: 1, Config: settings{Radius: 6},
		Arena: func(cfg settings) []*world.Map {
			b := world.NewBuilder("ring", world.Day)
			b.Fill(geom.P(-cfg.Radius, 63, -cfg.Radius), geom.P(cfg.Radius, 63, cfg.Radius), block.Sandstone)
			return []*world.Map{b.Build()}
		},
		Play: func(m *game.Match, _ settings, _ struct{}) {
			m.Allow(game.Knockback)
			m.EndWhen(game.LastStanding)
		},
	})
	defaults, _ := sumo.Load(nil)
	fmt.Println(sumo.Info().Title, defaults.Limits().MaxPlayers, defaults.Maps(game.BuiltInArena)[0].Name(), sumo.Sections()[0].Path())
	// Output: Sumo 12 ring games.sumo
}

// A kill scores, and the dead come back.
func ExampleMatch() {
	m.Allow(game.Combat)
	m.EndWhen(game.FirstTo(10))
	m.OnTimeUp(m.WinByScore)
	m.Sidebar(m.ScoreLines)
	m.OnDeath(func(d game.Death) {
		if d.Killer != nil {
			m.AddScore(d.Killer, 1)
		}
		m.RespawnIn(d.Victim, 3*time.Second, func() { d.Victim.Respawn(m.World(), m.World().Marker("spawn")) })
	})
}

// One player is the hunter.
func ExamplePlayer() {
	hunter := m.RandomSurvivor()
	hunter.Give(item.Bow.Stack(1), item.Arrow.Stack(16))
	hunter.AddEffect(effect.Speed, 1, game.Forever)
	hunter.Glow(text.Red)
	hunter.Title(text.Parse("&cYou are the hunter"), nil, 2*time.Second)
	m.HashState(func(h *game.StateHash) { h.Players(hunter) })
}

// A chest appears in the middle, with a guard, and the border closes in.
func ExampleWorld() {
	w := m.World()
	middle := w.Marker("center")
	w.SetBlock(middle.Block(), block.Chest)
	w.Chest(middle.Block()).Put(item.GoldenApple.Stack(1))
	w.SpawnMob(game.Breed{Kind: entity.Zombie, Health: 20, Damage: 3, Speed: 0.1, Sight: 12, Leash: 16}, middle)
	w.SetBorder(middle.Vec, 100)
	w.MoveBorder(10, 5*time.Minute)
}

// Only blocks that players placed can be broken.
func ExampleBlockAction() {
	m.Allow(game.PlaceBlocks)
	m.OnBreak(func(dug *game.BlockAction) {
		if dug.Placer != nil {
			dug.Allow()
		}
	})
}

// Bots run away when they are hurt.
func ExampleBot() {
	m.Bots(func(b *game.Bot) {
		if rival, ok := game.Nearest(b.Pos(), b.Rivals()); ok && b.Health() < 6 {
			b.Flee(rival.Pos())
		} else {
			b.Brawl()
		}
	})
}
