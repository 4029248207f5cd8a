// Package item names vanilla's items, the same for every release, and holds
// stacks of them. Its values are plain, so any goroutine may use them.
package item

import (
	_ "embed" // for the tags
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"
)

// Type is a kind of item. The zero value is Air.
type Type uint16

type kind struct {
	block      block.State
	durability uint16
	maxStack   uint8
	nutrition  uint8
	saturation uint8 // in tenths
}

//go:embed tags.txt
var tagLines string

var (
	tags     = &names.Tags{Lines: tagLines}
	registry = &names.Registry{Noun: "item", Names: list, Aliases: aliases()}
)

// aliases returns the names that older releases and Bukkit's Material had.
func aliases() map[string]string {
	a := map[string]string{
		"chain": "iron_chain", "grass": "short_grass", "grass_path": "dirt_path", "scute": "turtle_scute", "sign": "oak_sign",
		"web": "cobweb", "workbench": "crafting_table", "wood": "oak_planks", "log": "oak_log", "wool": "white_wool",
		"steak": "cooked_beef", "raw_beef": "beef", "raw_chicken": "chicken", "pork": "porkchop", "grilled_pork": "cooked_porkchop",
		"raw_fish": "cod", "cooked_fish": "cooked_cod", "mushroom_soup": "mushroom_stew", "carrot_item": "carrot", "potato_item": "potato",
		"exp_bottle": "experience_bottle", "firework": "firework_rocket", "fireball": "fire_charge", "sulphur": "gunpowder",
		"eye_of_ender": "ender_eye", "watch": "clock", "totem": "totem_of_undying", "gold_apple": "golden_apple",
		"iron_spade": "iron_shovel", "stone_spade": "stone_shovel", "diamond_spade": "diamond_shovel",
		"wood_spade": "wooden_shovel", "gold_spade": "golden_shovel",
	}
	for _, tool := range []string{"sword", "axe", "pickaxe", "hoe", "shovel"} {
		a["wood_"+tool], a["gold_"+tool] = "wooden_"+tool, "golden_"+tool
	}
	for _, piece := range []string{"helmet", "chestplate", "leggings", "boots"} {
		a["chain_"+piece], a["gold_"+piece] = "chainmail_"+piece, "golden_"+piece
	}
	return a
}

// MaxStack returns how many fit in one slot.
func (t Type) MaxStack() int { return int(kinds[t].maxStack) }

// Durability returns the wear that breaks the item, or 0 if it does not wear.
func (t Type) Durability() int { return int(kinds[t].durability) }

// Block returns the block that the item places, if any.
func (t Type) Block() (block.State, bool) { return kinds[t].block, kinds[t].block != block.Air }

// Food returns the food and saturation points that eating the item restores,
// or zeros if it is not food.
func (t Type) Food() (nutrition int, saturation float64) {
	return int(kinds[t].nutrition), float64(float64(kinds[t].saturation) / 10)
}

// Tagged reports whether a vanilla item tag, such as "swords", holds t.
func (t Type) Tagged(tag string) bool { return tags.Has(tag, uint16(t)) }

// Stack returns a plain stack of n.
func (t Type) Stack(n int) Stack { return Stack{Type: t, Count: n} }

// OfBlock returns the item that places a block, or Air if none does.
func OfBlock(s block.State) Type {
	base := s.Base()
	for t := range kinds {
		if kinds[t].block == base {
			return Type(t)
		}
	}
	// A torch, sign, banner or head on a wall is a block of its own.
	if standing := strings.Replace(s.Name(), "wall_", "", 1); standing != s.Name() {
		id, _ := registry.Find(standing)
		return Type(id)
	}
	return Air
}

// Parse returns the item of a name such as "diamond_sword".
// It forgives case, spaces, "minecraft:" and Bukkit's spellings.
func Parse(name string) (Type, error) { return names.Parse[Type](registry, name) }

// String returns the vanilla name, without its namespace.
func (t Type) String() string { return registry.Name(int(t)) }

// MarshalText returns the name. Store that: numbers change between builds.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a name, as Parse does.
func (t *Type) UnmarshalText(text []byte) error { return names.Unmarshal(t, Parse, text) }
