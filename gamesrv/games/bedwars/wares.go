package bedwars

import (
	"fmt"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func iron(n int) game.Price     { return game.Price{Amount: n, Item: item.IronIngot} }
func gold(n int) game.Price     { return game.Price{Amount: n, Item: item.GoldIngot} }
func diamonds(n int) game.Price { return game.Price{Amount: n, Item: item.Diamond} }
func emeralds(n int) game.Price { return game.Price{Amount: n, Item: item.Emerald} }

func one(t item.Type) game.Loot         { return game.Loot{Stack: t.Stack(1)} }
func some(n int, t item.Type) game.Loot { return game.Loot{Stack: t.Stack(1), Min: n, Max: n} }
func named(t item.Type, name string) game.Loot {
	return game.Loot{Stack: t.Stack(1).Named(name)}
}

func with(l game.Loot, e enchant.Type, level int) game.Loot {
	return game.Loot{Stack: l.Stack.Enchanted(e, level)}
}

func tool(name string, favourite int, tiers ...item.Type) game.Ware {
	efficient := func(i, level int) game.Loot { return with(one(tiers[i]), enchant.Efficiency, level) }
	return game.Ware{Name: name, Favourite: favourite, Item: efficient(0, 1), Price: iron(10), About: "Falls one tier when you die.", Tiers: []game.WareTier{
		{Item: efficient(1, 1), Price: iron(10)}, {Item: efficient(2, 2), Price: gold(3)}, {Item: efficient(3, 3), Price: gold(6)},
	}}
}

var defaultShop = game.Stock{Pages: []game.StockPage{
	{Title: "Blocks", Icon: item.Terracotta, Wares: []game.Ware{
		{Name: "wool", Favourite: 1, Item: some(16, item.WhiteWool), Price: iron(4)},
		{Name: "terracotta", Item: some(16, item.Terracotta), Price: iron(12)},
		{Name: "glass", Item: some(4, item.Glass), Price: iron(12), About: "Stops every explosion."},
		{Name: "end-stone", Favourite: 15, Item: some(12, item.EndStone), Price: iron(24), About: "Stops fireballs."},
		{Name: "ladders", Item: some(8, item.Ladder), Price: iron(4)},
		{Name: "planks", Favourite: 8, Item: some(16, item.OakPlanks), Price: gold(4)},
		{Name: "obsidian", Item: some(4, item.Obsidian), Price: emeralds(4)},
	}},
	{Title: "Weapons", Icon: item.GoldenSword, Wares: []game.Ware{
		{Name: "stone-sword", Favourite: 2, Item: one(item.StoneSword), Price: iron(10)},
		{Name: "iron-sword", Favourite: 9, Item: one(item.IronSword), Price: gold(7)},
		{Name: "diamond-sword", Item: one(item.DiamondSword), Price: emeralds(4)},
		{Name: "knockback-stick", Favourite: 16, Item: with(one(item.Stick), enchant.Knockback, 1), Price: gold(10)},
	}},
	{Title: "Armour", Icon: item.ChainmailBoots, Wares: []game.Ware{
		{Name: "chain-armour", Favourite: 3, Item: one(item.ChainmailBoots), With: []game.Loot{one(item.ChainmailLeggings)}, Price: iron(40), About: "With leggings. Kept when you die."},
		{Name: "iron-armour", Favourite: 10, Item: one(item.IronBoots), With: []game.Loot{one(item.IronLeggings)}, Price: gold(12), About: "With leggings. Kept when you die."},
		{Name: "diamond-armour", Favourite: 17, Item: one(item.DiamondBoots), With: []game.Loot{one(item.DiamondLeggings)}, Price: emeralds(6), About: "With leggings. Kept when you die."},
	}},
	{Title: "Tools", Icon: item.StonePickaxe, Wares: []game.Ware{
		{Name: "shears", Favourite: 11, Item: one(item.Shears), Price: iron(20), Kept: true, About: "Kept when you die."},
		tool("pickaxe", 4, item.WoodenPickaxe, item.IronPickaxe, item.GoldenPickaxe, item.DiamondPickaxe),
		tool("axe", 18, item.WoodenAxe, item.StoneAxe, item.IronAxe, item.DiamondAxe),
	}},
	{Title: "Bows", Icon: item.Bow, Wares: []game.Ware{
		{Name: "arrows", Favourite: 12, Item: some(8, item.Arrow), Price: gold(2)},
		{Name: "bow", Favourite: 5, Item: one(item.Bow), Price: gold(12)},
		{Name: "power-bow", Item: with(one(item.Bow), enchant.Power, 1), Price: gold(24)},
		{Name: "punch-bow", Item: with(with(one(item.Bow), enchant.Power, 1), enchant.Punch, 1), Price: emeralds(6)},
	}},
	{Title: "Potions", Icon: item.BrewingStand, Wares: []game.Ware{
		{Name: "speed", Favourite: 6, Item: named(item.Potion, "&bSpeed II (45s)"), Price: emeralds(1), Effect: &game.WareEffect{Type: effect.Speed, Level: 2, Lasts: 45 * time.Second}},
		{Name: "jump", Favourite: 20, Item: named(item.Potion, "&aJump V (45s)"), Price: emeralds(1), Effect: &game.WareEffect{Type: effect.JumpBoost, Level: 5, Lasts: 45 * time.Second}},
		{Name: "invisibility", Favourite: 13, Item: named(item.Potion, "&fInvisibility (30s)"), Price: emeralds(2), Effect: &game.WareEffect{Type: effect.Invisibility, Level: 1, Lasts: 30 * time.Second}},
	}},
	{Title: "Utilities", Icon: item.Tnt, Wares: []game.Ware{
		{Name: "golden-apple", Favourite: 19, Item: one(item.GoldenApple), Price: gold(3)},
		{Name: "tnt", Favourite: 7, Item: one(item.Tnt), Price: gold(4), About: "Lights when it is placed."},
		{Name: "fireball", Favourite: 14, Item: named(item.FireCharge, "&6Fireball"), Price: iron(40), About: "Right-click to throw it."},
		{Name: "water", Favourite: 21, Item: one(item.WaterBucket), Price: gold(4)},
		{Name: "sponge", Item: one(item.Sponge), Price: gold(3)},
		{Name: "milk", Item: one(item.MilkBucket), Price: gold(4), Does: "avoid-traps", About: "For a while, you set off no traps."},
		{Name: "golem", Item: named(item.IronGolemSpawnEgg, "&fGolem"), Price: iron(120), Does: "golem", About: "Guards the place where you put it."},
		{Name: "pearl", Item: one(item.EnderPearl), Price: emeralds(4)},
		{Name: "bridge-egg", Item: named(item.Egg, "&fBridge Egg"), Price: emeralds(3), Does: "bridge", About: "Lays a bridge as it flies."},
	}},
}}

// checkUse refuses a ware whose item cannot do what it says.
func checkUse(w game.Ware) error {
	switch t := w.Item.Stack.Type; {
	case !slices.Contains([]string{"", "golem", "bridge", "avoid-traps"}, w.Does):
		return game.At("does", fmt.Errorf("no ware can do %q; use one of golem, bridge, avoid-traps", w.Does))
	case w.Does == "avoid-traps" && !w.Swallowed():
		return game.At("item", fmt.Errorf("only food and drink can keep traps quiet, not %s", t))
	case w.Does == "bridge" && t != item.Egg && t != item.Snowball:
		return game.At("item", fmt.Errorf("only an egg or a snowball can lay a bridge, not %s", t))
	}
	return nil
}
