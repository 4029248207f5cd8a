package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// This file is the one list of what has a use in vanilla and none here. Tests hold it against the rest of the package.

// inertItems are named as in vanilla. A name that starts with _ stands for all that end so.
var inertItems = []struct{ fault, names string }{
	{"cannot be thrown here; it only strikes", "trident"},
	{"neither jabs nor charges here; it strikes as a fist does", "_spear"},
	{"does not glide here", "elytra"},
	{"does not teleport here; it is only food", "chorus_fruit"},
	{"gives no effect here; it is only food", "suspicious_stew rotten_flesh spider_eye pufferfish poisonous_potato honey_bottle"},
	{"cannot be shot here", "tipped_arrow spectral_arrow"},
	{"does nothing here", `lingering_potion experience_bottle ominous_bottle glass_bottle ender_eye firework_rocket end_crystal
		enchanted_book writable_book written_book map filled_map recovery_compass goat_horn brush bone_meal lead name_tag bundle _bundle
		armor_stand item_frame glow_item_frame painting _spawn_egg _boat _raft minecart _minecart saddle _harness _on_a_stick
		_horse_armor _nautilus_armor wolf_armor powder_snow_bucket cod_bucket salmon_bucket pufferfish_bucket tropical_fish_bucket
		axolotl_bucket tadpole_bucket sulfur_cube_bucket`},
	{"is only a block here: it cannot be used", `crafting_table crafter furnace blast_furnace smoker anvil _anvil enchanting_table brewing_stand
		grindstone smithing_table stonecutter loom cartography_table beacon conduit jukebox cake shulker_box _shulker_box copper_chest _copper_chest`},
	{"is only a block here: there is no redstone", `redstone redstone_torch repeater comparator lever _button _pressure_plate tripwire_hook
		piston sticky_piston dispenser dropper hopper observer daylight_detector`},
}

var inertEnchantments = []enchant.Type{
	enchant.AquaAffinity, enchant.BaneOfArthropods, enchant.Channeling, enchant.DepthStrider, enchant.Fortune, enchant.FrostWalker,
	enchant.Impaling, enchant.Looting, enchant.Loyalty, enchant.LuckOfTheSea, enchant.Lunge, enchant.Lure, enchant.Mending,
	enchant.Piercing, enchant.Respiration, enchant.Riptide, enchant.SilkTouch, enchant.Smite,
	enchant.SoulSpeed, enchant.SwiftSneak, enchant.VanishingCurse, enchant.WindBurst,
}

var inertPotions = []effect.Potion{effect.PotionLuck, effect.PotionWindCharged, effect.PotionWeaving, effect.PotionOozing, effect.PotionInfested}

func namedIn(names string, t item.Type) bool {
	return slices.ContainsFunc(strings.Fields(names), func(name string) bool {
		return name == t.String() || name[0] == '_' && strings.HasSuffix(t.String(), name)
	})
}

// Inert returns an error for each thing about a stack that would disappoint a player who knows it from vanilla, or nil.
func Inert(s item.Stack) error {
	var faults []error
	for _, row := range inertItems {
		if namedIn(row.names, s.Type) {
			faults = append(faults, fmt.Errorf("%s %s", s.Type, row.fault))
		}
	}
	for kind := range s.Enchants.All() {
		if slices.Contains(inertEnchantments, kind) {
			faults = append(faults, fmt.Errorf("the enchantment %s does nothing here", kind))
		}
	}
	if slices.Contains(inertPotions, s.Potion) {
		faults = append(faults, fmt.Errorf("a potion of %s does nothing here", s.Potion))
	}
	return errors.Join(faults...)
}
