// Hill is Roundhouse with a team game: hold the hill, and spend what it pays.
package main

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/pkg/app"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func main() { app.Main(append(games.BuiltIn(), hill)...) }

type settings struct {
	SecondsToWin int `doc:"How long a team must hold the hill, in all." min:"1"`
	Kits         game.Kits
	Prices       struct{ Arrows, Sword game.Price }
}

type messages struct{ Trader, Taken text.Template }

var secondsHeld = game.Stat{Name: "seconds-held", Title: "Seconds on the hill"}

var hill = game.New(game.Spec[settings, messages]{
	Name: "hill", Title: "King of the Hill", Icon: item.GoldBlock, Version: 1,
	Limits:   game.Limits{MaxPlayers: 8, TeamSize: 4},
	Modes:    []game.Mode[settings]{{Name: "squads"}, {Name: "doubles", Limits: game.Limits{TeamSize: 2}}},
	Config:   defaults(),
	Messages: messages{Trader: "&6Trader", Taken: "{team} &7has taken the hill!"},
	Help:     "&7Hold the hill with no rival on it. It pays gold, for the trader at your spawn.",
	Stats:    []game.Stat{secondsHeld},
	Markers:  []game.Marker{{Name: "hill", Least: 1}, {Name: "spawn", Least: 1, PerTeam: true}, {Name: "trader", PerTeam: true}},
	Kits:     func(cfg settings) game.Kits { return cfg.Kits },
	Arena:    arena,
	Play:     play,
})

func defaults() settings {
	kit := func(name string, items ...item.Type) game.Kit {
		k := game.Kit{Name: name}
		for _, t := range items {
			k.Items = append(k.Items, game.Loot{Stack: t.Stack(1)})
		}
		return k
	}
	cfg := settings{SecondsToWin: 60, Kits: game.Kits{
		kit("knight", item.StoneSword, item.LeatherChestplate, item.IronHelmet),
		kit("archer", item.WoodenSword, item.Bow, item.Arrow, item.LeatherChestplate),
	}}
	cfg.Prices.Arrows = game.Price{Amount: 2, Item: item.GoldNugget}
	cfg.Prices.Sword = game.Price{Amount: 10, Item: item.GoldNugget}
	return cfg
}

func arena(settings) []*world.Map {
	b := world.NewBuilder("meadow", world.Day)
	b.Fill(geom.P(-24, 63, -24), geom.P(24, 63, 24), block.GrassBlock)
	b.Fill(geom.P(-3, 64, -3), geom.P(3, 64, 3), block.GoldBlock)
	top := geom.P(0, 65, 0).Bottom()
	b.Mark("hill", geom.Location{Vec: top})
	for i, color := range []string{"red", "blue", "lime", "yellow"} {
		out := geom.Heading([]float64{0, 180, 90, 270}[i])
		b.Mark("spawn-"+color, top.Add(out.Mul(18)).Up(-1).Facing(top))
		b.Mark("trader-"+color, top.Add(out.Mul(21)).Up(-1).Facing(top))
	}
	return []*world.Map{b.Build()}
}

func play(m *game.Match, cfg settings, say messages) {
	w, top := m.World(), m.World().Marker("hill").Vec
	m.Allow(game.Combat, game.UseItems, game.Regeneration)
	m.EndWhen(game.FirstTo(cfg.SecondsToWin))
	m.EndWhen(game.LastStanding) // for when the other teams leave
	m.OnTimeUp(m.WinByScore)
	m.Sidebar(m.ScoreLines)

	m.OnDeath(func(d game.Death) {
		m.RespawnIn(d.Victim, 5*time.Second, func() {
			d.Victim.Respawn(w, m.TeamOf(d.Victim).Spawn())
			m.GiveKit(d.Victim)
		})
	})

	var holder *game.Team
	m.Every(time.Second, func() {
		onTop := slices.DeleteFunc(m.Alive(), func(p *game.Player) bool { return p.Pos().Dist(top) > 3.5 })
		if len(onTop) == 0 || slices.ContainsFunc(onTop, func(p *game.Player) bool { return !m.Allied(p, onTop[0]) }) {
			return
		}
		if team := m.TeamOf(onTop[0]); team != holder {
			holder = team
			m.Announce(say.Taken, "team", team.Title())
			w.SetBlock(top.Up(-1).Block(), team.PaintBlock(block.WhiteWool))
		}
		holder.AddScore(1)
		for _, p := range onTop {
			m.AddStat(p, secondsHeld, 1)
			p.Give(item.GoldNugget.Stack(1))
		}
	})

	shop := &game.Shop{Title: say.Trader.With(), Pages: func(*game.Player) []game.ShopPage {
		return []game.ShopPage{{Offers: []game.Offer{
			{Name: "arrows", Item: item.Arrow.Stack(8), Price: cfg.Prices.Arrows},
			{Name: "sword", Item: item.DiamondSword.Stack(1), Price: cfg.Prices.Sword},
		}}}
	}}
	for _, team := range m.StandingTeams() {
		for _, at := range team.Markers("trader") {
			trader := w.AddFigure(entity.Villager, at, item.Stack{})
			trader.SetLabel(say.Trader.With())
			trader.OnClick(func(p *game.Player) { m.OpenShop(p, shop) })
		}
	}

	m.Bots(func(b *game.Bot) {
		b.GoTo(top, 1)
		if rival, ok := game.Nearest(top, b.Rivals()); ok && rival.Pos().Dist(top) < 6 {
			b.Fight(rival)
		}
	})
}
