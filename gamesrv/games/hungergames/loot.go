package hungergames

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

type chestSettings struct {
	Center            tier            `doc:"The chests at the cornucopia, and supply drops."`
	Normal            tier            `doc:"Every other chest."`
	LootTables        tables          `doc:"The items of each rarity, for both tiers. An item is a name, a name and an amount such as 'arrow 4-12', or has the keys item, amount (or min and max), weight, stack-limit, enchantments, potion, name and lore."`
	LateGameLootBonus map[int]float64 `doc:"With this many players left or fewer, a chest draws this many times the items." min:"0" max:"27"`
	Reopenable        bool            `doc:"A chest keeps what is left in it and opens again, without new loot."`
	OpenedMarker      string          `doc:"How an opened chest is marked." oneof:"particles,block,none"`
	OpenedBlock       block.State     `doc:"What an opened chest turns into, if the marker is block."`
}

type tier struct {
	ItemsPerRarity map[string]int `doc:"How many items a chest draws from each rarity." min:"0" max:"27"`
	LootTables     tables         `doc:"This tier's own tables. A rarity that it lacks comes from the shared ones."`
}

// tables hold the items of each rarity. Names are kept as typed, so that an error finds its line.
type tables map[string][]game.Loot

var defaultTables = tables{
	"common": {
		one(item.WoodenSword), one(item.WoodenAxe), one(item.StoneSword),
		one(item.LeatherHelmet), one(item.LeatherChestplate), one(item.LeatherLeggings), one(item.LeatherBoots),
		some(item.Bread, 1, 3), some(item.Apple, 1, 3), some(item.BakedPotato, 1, 3), some(item.Arrow, 2, 5), some(item.Snowball, 2, 6),
	},
	"uncommon": {
		one(item.StoneSword), one(item.StoneAxe), one(item.Bow), some(item.Arrow, 4, 10), some(item.CookedBeef, 1, 3),
		one(item.ChainmailHelmet), one(item.ChainmailChestplate), one(item.ChainmailLeggings), one(item.IronBoots),
		one(item.GoldenChestplate), one(item.FlintAndSteel), brew(item.SplashPotion, effect.PotionHealing),
	},
	"rare": {
		one(item.IronSword), one(item.IronHelmet), one(item.IronChestplate), one(item.IronLeggings), one(item.Shield),
		one(item.GoldenApple), one(item.EnderPearl), brew(item.SplashPotion, effect.PotionHarming), brew(item.SplashPotion, effect.PotionPoison),
	},
	"legendary": {
		one(item.DiamondSword), one(item.DiamondHelmet), one(item.DiamondBoots), some(item.GoldenApple, 2, 2), some(item.EnderPearl, 2, 3),
		enchanted(item.IronSword, enchant.FireAspect), enchanted(item.Bow, enchant.Power), enchanted(item.IronChestplate, enchant.Protection),
		brew(item.Potion, effect.PotionRegeneration),
	},
}

func one(t item.Type) game.Loot { return some(t, 1, 1) }

func some(t item.Type, least, most int) game.Loot {
	return game.Loot{Stack: t.Stack(1), Min: least, Max: most}
}

func brew(t item.Type, p effect.Potion) game.Loot {
	return game.Loot{Stack: item.Stack{Type: t, Potion: p}}
}

func enchanted(t item.Type, e enchant.Type) game.Loot {
	return game.Loot{Stack: t.Stack(1).Enchanted(e, 1)}
}

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

// table returns a tier's items of a rarity, in whatever letter case it was typed.
func (c chestSettings) table(t tier, rarity string) ([]game.Loot, bool) {
	for _, source := range [...]tables{t.LootTables, c.LootTables} {
		for _, name := range sortedKeys(source) {
			if strings.EqualFold(name, rarity) {
				return source[name], true
			}
		}
	}
	return nil, false
}

// draw returns the loot of one chest. The scarcest rarity is first, so that it is not what a full chest leaves out.
func (c chestSettings) draw(m *game.Match, t tier, bonus float64) (stacks []item.Stack) {
	rarities := sortedKeys(t.ItemsPerRarity)
	slices.SortStableFunc(rarities, func(a, b string) int { return t.ItemsPerRarity[a] - t.ItemsPerRarity[b] })
	for _, rarity := range rarities {
		table, _ := c.table(t, rarity)
		// A fraction of an item is the chance of one more.
		for range int(float64(float64(t.ItemsPerRarity[rarity])*bonus) + float64(m.Rand.Float64())) {
			stacks = append(stacks, game.PickLoot(m, table).Roll(m)...)
		}
	}
	return stacks
}

// bonusFor returns the multiplier for a number of living players.
func (c chestSettings) bonusFor(living int) float64 {
	for _, left := range sortedKeys(c.LateGameLootBonus) {
		if living <= left {
			return c.LateGameLootBonus[left]
		}
	}
	return 1
}

// Validate implements config.Validator.
func (c chestSettings) Validate() error {
	errs := []error{game.At("center", c.check(c.Center)), game.At("normal", c.check(c.Normal)), game.At("loot-tables", distinct(c.LootTables))}
	for _, left := range sortedKeys(c.LateGameLootBonus) {
		if left < 1 {
			errs = append(errs, game.At(fmt.Sprint("late-game-loot-bonus.", left), errors.New("the number of players left must be at least 1")))
		}
	}
	if c.Reopenable && c.OpenedMarker == "block" {
		errs = append(errs, game.At("opened-marker", errors.New("a chest that turns into a block cannot be reopened; use particles, or turn reopenable off")))
	}
	return errors.Join(errs...)
}

func (c chestSettings) check(t tier) error {
	errs := []error{game.At("items-per-rarity", distinct(t.ItemsPerRarity)), game.At("loot-tables", distinct(t.LootTables))}
	for _, rarity := range sortedKeys(t.ItemsPerRarity) {
		var err error
		switch table, ok := c.table(t, rarity); {
		case !ok:
			err = fmt.Errorf("the rarity %q has no loot table; %s", rarity, game.Suggest(rarity, append(sortedKeys(t.LootTables), sortedKeys(c.LootTables)...)))
		case len(table) == 0 && t.ItemsPerRarity[rarity] > 0:
			err = fmt.Errorf("the loot table of the rarity %q is empty; list some items in it", rarity)
		}
		errs = append(errs, game.At("items-per-rarity."+rarity, err))
	}
	return errors.Join(errs...)
}

// distinct refuses two rarities that differ only in letter case.
func distinct[V any](byRarity map[string]V) error {
	names := sortedKeys(byRarity)
	for i, name := range names {
		if j := slices.IndexFunc(names[:i], func(other string) bool { return strings.EqualFold(other, name) }); j >= 0 {
			return game.At(name, fmt.Errorf("the same rarity as %q; keep one of the two", names[j]))
		}
	}
	return nil
}
