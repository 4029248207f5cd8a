package bedwars

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

type shopSettings struct {
	Prices     map[string]game.Price `doc:"Other prices for some wares, by name, as in {wool: 2 iron_ingot}. A later tier is named like pickaxe-2."`
	Favourites []string              `doc:"The wares on a player's first page, until they arrange it." max:"28"`
	Pages      []page                `doc:"Each has a title, an icon and wares. Setting this replaces the whole shop." min:"1" max:"8"`
}

type page struct {
	Title string
	Icon  item.Type
	Wares []ware `max:"28"`
}

// ware is something for sale. Armour is worn and kept; the later in the shop, the better it is.
type ware struct {
	Name  string
	Item  game.Loot
	Price game.Price
	About string
	With  []game.Loot // comes with it
	Kept  bool        // after death
	Tiers []wareTier  // follow it one by one; a death takes the last one away
	// Effect is given to whoever eats or drinks it.
	Effect *boost
	Does   string `oneof:"golem,bridge,avoid-traps"`
}

type wareTier struct {
	Item  game.Loot
	Price game.Price
}

type boost struct {
	Type  effect.Type
	Level int `min:"1" max:"10"`
	Lasts time.Duration
}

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

func tool(name string, tiers ...item.Type) ware {
	efficient := func(i, level int) game.Loot { return with(one(tiers[i]), enchant.Efficiency, level) }
	return ware{Name: name, Item: efficient(0, 1), Price: iron(10), About: "Falls one tier when you die.", Tiers: []wareTier{
		{efficient(1, 1), iron(10)}, {efficient(2, 2), gold(3)}, {efficient(3, 3), gold(6)},
	}}
}

var defaultShop = shopSettings{
	Favourites: []string{
		"wool", "stone-sword", "chain-armour", "pickaxe", "bow", "speed", "tnt",
		"planks", "iron-sword", "iron-armour", "shears", "arrows", "invisibility", "fireball",
		"end-stone", "knockback-stick", "diamond-armour", "axe", "golden-apple", "jump", "water",
	},
	Pages: []page{
		{"Blocks", item.Terracotta, []ware{
			{Name: "wool", Item: some(16, item.WhiteWool), Price: iron(4)},
			{Name: "terracotta", Item: some(16, item.Terracotta), Price: iron(12)},
			{Name: "glass", Item: some(4, item.Glass), Price: iron(12), About: "Stops every explosion."},
			{Name: "end-stone", Item: some(12, item.EndStone), Price: iron(24), About: "Stops fireballs."},
			{Name: "ladders", Item: some(8, item.Ladder), Price: iron(4)},
			{Name: "planks", Item: some(16, item.OakPlanks), Price: gold(4)},
			{Name: "obsidian", Item: some(4, item.Obsidian), Price: emeralds(4)},
		}},
		{"Weapons", item.GoldenSword, []ware{
			{Name: "stone-sword", Item: one(item.StoneSword), Price: iron(10)},
			{Name: "iron-sword", Item: one(item.IronSword), Price: gold(7)},
			{Name: "diamond-sword", Item: one(item.DiamondSword), Price: emeralds(4)},
			{Name: "knockback-stick", Item: with(one(item.Stick), enchant.Knockback, 1), Price: gold(10)},
		}},
		{"Armour", item.ChainmailBoots, []ware{
			{Name: "chain-armour", Item: one(item.ChainmailBoots), With: []game.Loot{one(item.ChainmailLeggings)}, Price: iron(40), About: "With leggings. Kept when you die."},
			{Name: "iron-armour", Item: one(item.IronBoots), With: []game.Loot{one(item.IronLeggings)}, Price: gold(12), About: "With leggings. Kept when you die."},
			{Name: "diamond-armour", Item: one(item.DiamondBoots), With: []game.Loot{one(item.DiamondLeggings)}, Price: emeralds(6), About: "With leggings. Kept when you die."},
		}},
		{"Tools", item.StonePickaxe, []ware{
			{Name: "shears", Item: one(item.Shears), Price: iron(20), Kept: true, About: "Kept when you die."},
			tool("pickaxe", item.WoodenPickaxe, item.IronPickaxe, item.GoldenPickaxe, item.DiamondPickaxe),
			tool("axe", item.WoodenAxe, item.StoneAxe, item.IronAxe, item.DiamondAxe),
		}},
		{"Bows", item.Bow, []ware{
			{Name: "arrows", Item: some(8, item.Arrow), Price: gold(2)},
			{Name: "bow", Item: one(item.Bow), Price: gold(12)},
			{Name: "power-bow", Item: with(one(item.Bow), enchant.Power, 1), Price: gold(24)},
			{Name: "punch-bow", Item: with(with(one(item.Bow), enchant.Power, 1), enchant.Punch, 1), Price: emeralds(6)},
		}},
		{"Potions", item.BrewingStand, []ware{
			{Name: "speed", Item: named(item.Potion, "&bSpeed II (45s)"), Price: emeralds(1), Effect: &boost{effect.Speed, 2, 45 * time.Second}},
			{Name: "jump", Item: named(item.Potion, "&aJump V (45s)"), Price: emeralds(1), Effect: &boost{effect.JumpBoost, 5, 45 * time.Second}},
			{Name: "invisibility", Item: named(item.Potion, "&fInvisibility (30s)"), Price: emeralds(2), Effect: &boost{effect.Invisibility, 1, 30 * time.Second}},
		}},
		{"Utilities", item.Tnt, []ware{
			{Name: "golden-apple", Item: one(item.GoldenApple), Price: gold(3)},
			{Name: "tnt", Item: one(item.Tnt), Price: gold(4), About: "Lights when it is placed."},
			{Name: "fireball", Item: named(item.FireCharge, "&6Fireball"), Price: iron(40), About: "Right-click to throw it."},
			{Name: "water", Item: one(item.WaterBucket), Price: gold(4)},
			{Name: "sponge", Item: one(item.Sponge), Price: gold(3)},
			{Name: "milk", Item: one(item.MilkBucket), Price: gold(4), Does: "avoid-traps", About: "For a while, you set off no traps."},
			{Name: "golem", Item: named(item.IronGolemSpawnEgg, "&fGolem"), Price: iron(120), Does: "golem", About: "Guards the place where you put it."},
			{Name: "pearl", Item: one(item.EnderPearl), Price: emeralds(4)},
			{Name: "bridge-egg", Item: named(item.Egg, "&fBridge Egg"), Price: emeralds(3), Does: "bridge", About: "Lays a bridge as it flies."},
		}},
	},
}

// wares returns all that is for sale, in the shop's order.
func (s shopSettings) wares() (all []*ware) {
	for _, p := range s.Pages {
		for i := range p.Wares {
			all = append(all, &p.Wares[i])
		}
	}
	return all
}

// tier returns a ware at one of its tiers, from 0, and the name that goes with its price.
func (w *ware) tier(i int) (name string, t wareTier) {
	if i == 0 {
		return w.Name, wareTier{w.Item, w.Price}
	}
	return fmt.Sprint(w.Name, "-", i+1), w.Tiers[i-1]
}

// Validate implements config.Validator.
func (s shopSettings) Validate() error {
	var errs []error
	var names []string
	for i, p := range s.Pages {
		for j, w := range p.Wares {
			errs = append(errs, game.At(fmt.Sprintf("pages.%d.wares.%d", i, j), w.check(names)))
			for t := range 1 + len(w.Tiers) {
				name, _ := w.tier(t)
				names = append(names, name)
			}
		}
	}
	known := func(key, name string) {
		if name != "" && !slices.Contains(names, name) {
			errs = append(errs, game.At(key, fmt.Errorf("the shop has no ware called %q; %s", name, game.Suggest(name, names))))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Prices)) {
		known("prices."+name, name)
	}
	for i, name := range s.Favourites {
		if !slices.Equal(s.Favourites, defaultShop.Favourites) { // An owner's shop need not have all of those.
			known(fmt.Sprint("favourites.", i), name)
		}
	}
	return errors.Join(errs...)
}

func (w *ware) check(taken []string) error {
	nutrition, _ := w.Item.Stack.Type.Food()
	swallowed := nutrition > 0 || w.Item.Stack.Type == item.Potion || w.Item.Stack.Type == item.MilkBucket
	switch {
	case w.Name == "" || w.Item.Stack.Type == item.Air || w.Price == game.Price{}:
		return errors.New("a ware needs a name, an item and a price, as in {name: wool, item: white_wool 16, price: 4 iron_ingot}")
	case len(w.Name) > 32 || strings.Contains(w.Name, ","):
		return game.At("name", errors.New("a name has at most 32 characters, and no comma"))
	case slices.Contains(taken, w.Name):
		return game.At("name", fmt.Errorf("another ware is called %q too", w.Name))
	case w.Item.Max > max(w.Item.Min, 1) || w.Item.Min > w.Item.Stack.Type.MaxStack():
		return game.At("item", fmt.Errorf("give one amount, of at most %d", w.Item.Stack.Type.MaxStack()))
	case slices.ContainsFunc(w.Tiers, func(t wareTier) bool { return t.Item.Stack.Type == item.Air || t.Price == game.Price{} }):
		return game.At("tiers", errors.New("each tier needs an item and a price"))
	case w.Effect != nil && (w.Effect.Level == 0 || w.Effect.Lasts == 0):
		return game.At("effect", errors.New("an effect needs a type, a level and a time, as in {type: speed, level: 2, lasts: 45}"))
	case (w.Effect != nil || w.Does == "avoid-traps") && !swallowed:
		return game.At("item", fmt.Errorf("this ware acts when it is eaten or drunk, which %s cannot be", w.Item.Stack.Type))
	case w.Does == "bridge" && w.Item.Stack.Type != item.Egg && w.Item.Stack.Type != item.Snowball:
		return game.At("item", errors.New("only an egg or a snowball can lay a bridge"))
	}
	return nil
}
