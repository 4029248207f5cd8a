package bedwars

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func (m table) visit(p *gametest.Player, trader string) {
	p.MoveTo(m.TeamOf(p.Player).Marker(trader).Vec)
	p.Visit(p.Figure(""))
}

// purchase gives a player plenty of everything for one purchase, and returns what that cost.
func (m table) purchase(p *gametest.Player, trader, name string) (paid game.Price) {
	const plenty = 128
	m.visit(p, trader)
	for _, currency := range currencies {
		p.Give(currency.Stack(64), currency.Stack(plenty-64))
	}
	p.Buy(name)
	p.Escape()
	for _, currency := range currencies {
		if spent := plenty - p.Take(currency, plenty); spent > 0 {
			paid = game.Price{Amount: spent, Item: currency}
		}
	}
	return paid
}

func (m table) buy(p *gametest.Player, name string) game.Price { return m.purchase(p, "shop", name) }

func (m table) upgrade(p *gametest.Player, name string) game.Price {
	return m.purchase(p, "upgrades", name)
}

func TestEachWareHasItsPriceAndItsItem(t *testing.T) {
	m := start(t)
	for _, c := range []struct {
		name  string
		price game.Price
		gives item.Stack
	}{
		{"wool", iron(4), item.RedWool.Stack(16)}, {"terracotta", iron(12), item.RedTerracotta.Stack(16)},
		{"glass", iron(12), item.RedStainedGlass.Stack(4)}, {"end-stone", iron(24), item.EndStone.Stack(12)},
		{"ladders", iron(4), item.Ladder.Stack(8)}, {"planks", gold(4), item.OakPlanks.Stack(16)}, {"obsidian", emeralds(4), item.Obsidian.Stack(4)},
		{"stone-sword", iron(10), item.StoneSword.Stack(1)}, {"iron-sword", gold(7), item.IronSword.Stack(1)},
		{"diamond-sword", emeralds(4), item.DiamondSword.Stack(1)}, {"knockback-stick", gold(10), item.Stick.Stack(1)},
		{"chain-armour", iron(40), item.ChainmailLeggings.Stack(1)}, {"iron-armour", gold(12), item.IronLeggings.Stack(1)},
		{"diamond-armour", emeralds(6), item.DiamondBoots.Stack(1)}, {"shears", iron(20), item.Shears.Stack(1)},
		{"axe", iron(10), item.WoodenAxe.Stack(1)}, {"axe", iron(10), item.StoneAxe.Stack(1)},
		{"axe", gold(3), item.IronAxe.Stack(1)}, {"axe", gold(6), item.DiamondAxe.Stack(1)},
		{"arrows", gold(2), item.Arrow.Stack(8)}, {"bow", gold(12), item.Bow.Stack(1)},
		{"power-bow", gold(24), item.Bow.Stack(1)}, {"punch-bow", emeralds(6), item.Bow.Stack(1)},
		{"speed", emeralds(1), item.Potion.Stack(1)}, {"jump", emeralds(1), item.Potion.Stack(1)}, {"invisibility", emeralds(2), item.Potion.Stack(1)},
		{"golden-apple", gold(3), item.GoldenApple.Stack(1)}, {"tnt", gold(4), item.Tnt.Stack(1)}, {"water", gold(4), item.WaterBucket.Stack(1)},
		{"sponge", gold(3), item.Sponge.Stack(1)}, {"milk", gold(4), item.MilkBucket.Stack(1)}, {"fireball", iron(40), item.FireCharge.Stack(1)},
		{"golem", iron(120), item.IronGolemSpawnEgg.Stack(1)}, {"pearl", emeralds(4), item.EnderPearl.Stack(1)}, {"bridge-egg", emeralds(3), item.Egg.Stack(1)},
	} {
		require.Equal(t, c.price, m.buy(m.ana, c.name), c.name)
		require.Equal(t, c.gives.Count, m.ana.Take(c.gives.Type, 64), c.name)
	}
}

func TestTheShopOpensOnFavouritesStaysOpenAndSaysWhatIsLacking(t *testing.T) {
	m := start(t)
	m.ana.Give(item.IronIngot.Stack(9))
	m.visit(m.ana, "shop")

	for range 3 {
		m.ana.Choose(item.RedWool)
	}

	require.Equal(t, 32, m.ana.Count(item.RedWool))
	require.True(t, m.ana.Read("You need 3 more Iron"))
}

func TestAnOwnerChangesOnePriceAndKeepsTheShop(t *testing.T) {
	m := startWith(t, "shop: {prices: {wool: 1 gold_ingot, pickaxe-2: free}}")
	require.Equal(t, gold(1), m.buy(m.ana, "wool"))
	require.Equal(t, iron(10), m.buy(m.ana, "pickaxe"))
	require.Zero(t, m.buy(m.ana, "pickaxe"))
	require.Equal(t, 1, m.ana.Count(item.IronPickaxe))
}

func TestABoughtSwordTakesThePlaceOfTheWoodenOneWhichReturnsWithoutIt(t *testing.T) {
	m := start(t)
	m.buy(m.ana, "stone-sword")
	require.Equal(t, item.StoneSword, m.ana.Held().Type)
	require.Zero(t, m.ana.Count(item.WoodenSword))

	m.ana.DropHeld()
	m.Advance(time.Second)
	require.Equal(t, 1, m.ana.Count(item.WoodenSword))
}

func TestArmourAndShearsOutliveADeathAndToolsFallOneTier(t *testing.T) {
	m := start(t)
	for _, name := range []string{"iron-armour", "shears", "pickaxe", "pickaxe", "pickaxe", "axe", "iron-sword", "wool"} {
		m.buy(m.ana, name)
	}
	require.Zero(t, m.buy(m.ana, "chain-armour"), "it is worse than what she wears")
	require.Zero(t, m.buy(m.ana, "shears"))

	m.dieAndReturn(m.ana)

	var has []item.Type
	for _, s := range m.ana.Items() {
		has = append(has, s.Type)
	}
	require.ElementsMatch(t, []item.Type{
		item.LeatherHelmet, item.LeatherChestplate, item.IronLeggings, item.IronBoots, item.WoodenSword, item.Shears, item.IronPickaxe, item.WoodenAxe,
	}, has)
}

func (m table) swallow(p *gametest.Player, t item.Type) {
	p.Wield(t)
	p.UseItem()
	m.Until(func() bool { return p.Count(t) == 0 })
}

func TestPotionsGiveTheirEffectsForTheirTimes(t *testing.T) {
	m := start(t)
	for name, want := range map[string]game.WareEffect{
		"speed": {Type: effect.Speed, Level: 2, Lasts: 45 * time.Second}, "jump": {Type: effect.JumpBoost, Level: 5, Lasts: 45 * time.Second}, "invisibility": {Type: effect.Invisibility, Level: 1, Lasts: 30 * time.Second},
	} {
		m.buy(m.ana, name)
		m.swallow(m.ana, item.Potion)
		m.Advance(want.Lasts - time.Second)
		require.Equal(t, want.Level, m.ana.EffectLevel(want.Type), name)
		m.Advance(time.Second + game.Tick)
		require.Zero(t, m.ana.EffectLevel(want.Type), name)
		require.Zero(t, m.ana.Count(item.GlassBottle))
	}
}

func TestAGolemAttacksEnemiesAloneAndLastsFourMinutes(t *testing.T) {
	m := start(t)
	m.buy(m.ana, "golem")
	m.ana.MoveTo(lawn.Bottom())
	m.ana.Wield(item.IronGolemSpawnEgg)
	m.ana.UseBlock(lawn.Add(geom.P(0, -1, 2)))
	require.Zero(t, m.ana.Count(item.IronGolemSpawnEgg))
	m.ben.MoveTo(lawn.Bottom().Add(geom.V(0, 0, 4)))

	m.Advance(4*time.Minute - time.Second)
	require.Positive(t, m.ben.Tally().DamageTaken)
	require.Zero(t, m.ana.Tally().DamageTaken)
	require.Equal(t, 1, m.ana.InView(entity.IronGolem))
	m.Advance(time.Second)
	require.Empty(t, m.World().Mobs())
}

func TestABridgeEggLaysABridgeThatItsThrowerCanWalk(t *testing.T) {
	m := start(t)
	m.buy(m.ana, "bridge-egg")
	m.ana.MoveTo(geom.V(23.5, 64, 55.5))
	m.ana.Wield(item.Egg)
	m.ana.LookAt(geom.V(23.5, 65.6, 35.5))
	m.ana.UseItem()
	m.Advance(2 * time.Second)

	m.ana.WalkTo(geom.V(23.5, 64, 35.5))

	under := m.ana.Pos().Up(-0.5).Block()
	require.Equal(t, block.RedWool, m.World().Block(under))
	require.Equal(t, m.ana.Player, m.World().Placer(under))
}

func TestUpgradesCostTheirDiamondsAndStopAtTheTop(t *testing.T) {
	m := start(t)
	for name, prices := range map[string][]int{
		"sharpness": {4}, "protection": {2, 4, 8, 16}, "haste": {2, 4}, "forge": {2, 4, 6, 8}, "regeneration": {1}, "alarm-trap": {1, 2, 3},
	} {
		for _, price := range prices {
			require.Equal(t, diamonds(price), m.upgrade(m.ana, name), name)
		}
		require.Zero(t, m.upgrade(m.amy, name), name)
	}
}

func TestUpgradesReachTheWholeTeamAndLaterLives(t *testing.T) {
	m := start(t)
	for _, name := range []string{"sharpness", "protection", "protection", "haste"} {
		m.upgrade(m.ana, name)
	}
	levels := func(p *gametest.Player, sword item.Type) [3]int {
		return [3]int{stackOf(p, sword).Enchants.Level(enchant.Sharpness), stackOf(p, item.LeatherHelmet).Enchants.Level(enchant.Protection), p.EffectLevel(effect.Haste)}
	}
	require.Equal(t, [3]int{1, 2, 1}, levels(m.amy, item.WoodenSword))
	require.Zero(t, levels(m.ben, item.WoodenSword))

	m.dieAndReturn(m.amy)
	m.buy(m.amy, "iron-sword")
	require.Equal(t, [3]int{1, 2, 1}, levels(m.amy, item.IronSword))
}

func TestRegenerationHealsOnlyInTheBase(t *testing.T) {
	m := start(t)
	m.amy.MoveTo(lawn.Bottom())
	m.upgrade(m.ana, "regeneration")
	for _, p := range []*gametest.Player{m.ana, m.amy} {
		p.Hurt(game.Harm{Type: damage.Generic, Amount: 15, Piercing: true})
	}
	m.Advance(15 * time.Second)
	require.InDelta(t, 6, m.ana.Health()-m.amy.Health(), 1, "a point every 2.5 s")
}

func TestTrapsGoOffInOrderOneForEachIntrusion(t *testing.T) {
	m := start(t)
	for _, name := range []string{"blinding-trap", "rally-trap", "fatigue-trap"} {
		m.upgrade(m.ana, name)
	}
	intrude := func() {
		for _, at := range []geom.Vec{lawn.Bottom(), redSpawn} {
			m.ben.MoveTo(at)
			m.Advance(time.Second)
		}
	}
	intrude()
	require.Equal(t, [3]int{1, 1, 0}, [3]int{m.ben.EffectLevel(effect.Blindness), m.ben.EffectLevel(effect.Slowness), m.amy.EffectLevel(effect.Speed)})
	require.True(t, m.amy.Read("ben set off your Blinding Trap"))
	m.Advance(5 * time.Second)
	require.Zero(t, m.ben.EffectLevel(effect.Blindness))

	intrude()
	require.Positive(t, m.amy.EffectLevel(effect.Speed))
	intrude()
	require.Equal(t, 1, m.ben.EffectLevel(effect.MiningFatigue))

	m.upgrade(m.ana, "alarm-trap")
	m.ben.AddEffect(effect.Invisibility, 1, time.Minute)
	intrude()
	require.Zero(t, m.ben.EffectLevel(effect.Invisibility))
}

func TestMilkKeepsTrapsQuietForThirtySeconds(t *testing.T) {
	m := start(t)
	m.upgrade(m.ana, "blinding-trap")
	m.buy(m.ben, "milk")
	m.swallow(m.ben, item.MilkBucket)
	m.ben.MoveTo(redSpawn)

	m.Advance(29 * time.Second)
	require.False(t, m.ana.Read("set off"))
	m.Advance(2 * time.Second)
	require.True(t, m.ana.Read("set off"))
}
