// Spleef is Roundhouse with one more game: dig the floor from under the others.
package main

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/pkg/app"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func main() { app.Main(append(games.BuiltIn(), spleef)...) }

// settings are read from games.spleef in config.yml.
type settings struct {
	Radius    int           `doc:"Half the width of the floor." min:"4" max:"40"`
	ThawAfter time.Duration `doc:"When the floor starts to melt under everyone's feet."`
}

// messages are read from messages.spleef.
type messages struct{ Thaw text.Template }

var spleef = game.New(game.Spec[settings, messages]{
	Name: "spleef", Title: "Spleef", Icon: item.DiamondShovel, Version: 1,
	Config:   settings{Radius: 10, ThawAfter: time.Minute},
	Messages: messages{Thaw: "&bThe thaw has begun, with {players} left. Keep moving!"},
	Help:     "&7Dig the snow from under the others. The last one up here wins.",
	Arena:    arena,
	Play:     play,
})

func arena(cfg settings) []*world.Map {
	b := world.NewBuilder("snowfield", world.Day)
	b.Fill(geom.P(-cfg.Radius, 63, -cfg.Radius), geom.P(cfg.Radius, 63, cfg.Radius), block.SnowBlock)
	center := geom.P(0, 64, 0).Bottom()
	for i := range 12 {
		at := center.Add(geom.Heading(float64(i * 150)).Mul(float64(cfg.Radius - 1)))
		b.Mark("spawn", at.Block().Bottom().Facing(center))
	}
	return []*world.Map{b.Build()}
}

func play(m *game.Match, cfg settings, say messages) {
	m.Allow(game.UseItems, game.Knockback)
	m.EndWhen(game.LastStanding)
	for _, p := range m.Alive() {
		p.Give(item.Stack{Type: item.DiamondShovel, Count: 1, Unbreakable: true})
	}

	m.OnBreak(func(dug *game.BlockAction) {
		if dug.Block.Is(block.SnowBlock) {
			dug.Allow()
			dug.Drops = nil
			dug.Player.Give(item.Snowball.Stack(1))
		}
	})

	m.After(cfg.ThawAfter, func() {
		m.BeginEndgame()
		m.Announce(say.Thaw, "players", len(m.Alive()))
		m.Every(time.Second, func() {
			for _, p := range m.Alive() {
				m.World().Shatter(underfoot(p))
			}
		})
	})

	m.Bots(func(b *game.Bot) {
		if rival, ok := game.Nearest(b.Pos(), b.Rivals()); ok && b.GoTo(rival.Pos(), 4) {
			b.Break(underfoot(rival))
		}
	})
}

func underfoot(p *game.Player) geom.Pos { return p.Pos().Up(-0.5).Block() }
