package game_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func stoneFloor[C any](C) []*world.Map {
	b := world.NewBuilder("floor", world.Day)
	b.Fill(geom.P(-12, 63, -12), geom.P(12, 63, 12), block.Stone)
	for i := range 3 {
		b.Mark("spawn", geom.Location{Vec: geom.P(10*i-10, 64, 0).Bottom()})
	}
	return []*world.Map{b.Build()}
}

type prices struct{ Wool game.Price }

// market has a trader who sells wool, and on a second page one crown.
var market = game.New(game.Spec[prices, none]{
	Name: "market", Arena: stoneFloor[prices], Config: prices{game.Price{Amount: 4, Item: item.IronIngot}},
	Play: func(m *game.Match, cfg prices, _ none) {
		m.Allow(game.PlaceBlocks)
		crown := game.Offer{Name: "crown", Item: item.GoldenHelmet.Stack(1), About: text.Parse("&6Fit for a king")}
		crown.Bought = func(p *game.Player) {
			p.Equip(crown.Item)
			crown.Refusal = text.Template("&c{player} has it").With("player", p)
		}
		shop := &game.Shop{Title: text.Plain("Shop"), Favourites: []string{"", "wool"}, Pages: func(*game.Player) []game.ShopPage {
			return []game.ShopPage{
				{Icon: item.Bricks.Stack(1), Offers: []game.Offer{{Name: "wool", Item: item.WhiteWool.Stack(16), Price: cfg.Wool}}},
				{Icon: item.Diamond.Stack(1), Offers: []game.Offer{crown}},
			}
		}}
		trader := m.World().AddFigure(entity.Villager, geom.Location{Vec: geom.P(0, 64, 5).Bottom()}, item.Stack{})
		trader.SetLabel(text.Parse("&eTrader"))
		trader.OnClick(func(p *game.Player) { m.OpenShop(p, shop) })
		m.Bots(func(b *game.Bot) {
			if b.GoTo(trader.Pos(), 2) && b.Count(item.GoldenHelmet) == 0 {
				b.Press(trader)
				b.Buy("crown")
			}
		})
	},
})

func goShopping(m *gametest.Match, name string) *gametest.Player {
	p := m.Player(name)
	p.Visit(p.Figure("Trader"))
	return p
}

func TestAShopStaysOpenAndSaysWhatIsLacking(t *testing.T) {
	m := gametest.Start(t, market, "ana", "ben")
	ana := goShopping(m, "ana")
	ana.Give(item.IronIngot.Stack(9))
	for range 3 {
		ana.Choose(item.WhiteWool)
	}
	require.Equal(t, []item.Stack{item.IronIngot.Stack(1), item.WhiteWool.Stack(32)}, ana.Items())
	require.True(t, ana.Read("You need 3 more iron ingot."))
	require.Contains(t, ana.Window[ana.Slot(item.WhiteWool)].Lore, "&cYou need 3 more")

	ana.Give(item.IronIngot.Stack(3))
	m.Advance(time.Second)
	require.Contains(t, ana.Lore(ana.Slot(item.WhiteWool)), "Cost: 4 iron ingot\nClick to buy")
}

func TestAnOfferThatAnotherHasJustTakenIsNotSoldAgain(t *testing.T) {
	m := gametest.Start(t, market, "ana", "ben")
	ana, ben := goShopping(m, "ana"), goShopping(m, "ben")
	ana.Choose(item.Diamond)
	ben.Choose(item.Diamond)
	ana.Choose(item.GoldenHelmet)
	ben.Choose(item.GoldenHelmet)
	require.Equal(t, []int{1, 0}, []int{ana.Count(item.GoldenHelmet), ben.Count(item.GoldenHelmet)})
	require.True(t, ben.Read("ana has it"))
}

func TestFavouritesAreArrangedAndRemembered(t *testing.T) {
	first := gametest.Start(t, market, "ana", "ben")
	ana := goShopping(first, "ana")
	require.Equal(t, 11, ana.Slot(item.WhiteWool))
	ana.ShiftClick(11)
	ana.Choose(item.Diamond)
	ana.ShiftClick(ana.Slot(item.GoldenHelmet))
	ana.Click(21)
	require.Empty(t, ana.Items(), "a shift-click buys nothing")

	second := gametest.StartWith(t, market, gametest.Options{Players: []string{"ana", "ben"}, After: first})
	ana = goShopping(second, "ana")
	require.Equal(t, 21, ana.Slot(item.GoldenHelmet))
	require.Equal(t, item.GrayStainedGlassPane, ana.Window[11].Type)
	require.Equal(t, 11, goShopping(second, "ben").Slot(item.WhiteWool))
}

func TestABotShopsThroughTheSameMenu(t *testing.T) {
	m := gametest.StartWith(t, market, gametest.Options{Players: []string{"ana"}, Bots: 1})
	m.Advance(8 * time.Second)
	require.Equal(t, 1, m.Players()[1].Count(item.GoldenHelmet)+m.Players()[0].Count(item.GoldenHelmet))
	m.Replay()
}

func TestPricesAreReadInEitherOrder(t *testing.T) {
	for _, spelt := range []string{"2 gold_ingot", "gold_ingot 2", `" 2   GOLD_INGOT "`, "2 minecraft:gold_ingot"} {
		m := gametest.StartWith(t, market, gametest.Options{Players: []string{"ana", "ben"}, Config: "games: {market: {wool: " + spelt + "}}"})
		ana := goShopping(m, "ana")
		ana.Give(item.GoldIngot.Stack(2))
		ana.Buy("wool")
		require.Equal(t, []item.Stack{item.WhiteWool.Stack(16)}, ana.Items(), spelt)
	}
	for spelt, cause := range map[string]string{
		"4": "an amount and an item", "0 emerald": "from 1 to", "-1 emerald": "from 1 to", "1.5 emerald": "whole amount",
		"4 emerlad": "emerald", "4 air": "free",
	} {
		err := gametest.CheckConfig(market, "games:\n  market:\n    wool: "+spelt)
		require.ErrorContains(t, err, cause, spelt)
		require.ErrorContains(t, err, "config.yml:3", spelt)
	}
}
