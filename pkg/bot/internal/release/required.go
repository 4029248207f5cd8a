package release

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
)

type need int

const (
	optional need = iota
	present
	nonEmpty
)

var synchronised = map[string]struct {
	since Version
	need  need
}{
	"worldgen/biome": {V1_21_4, nonEmpty}, "dimension_type": {V1_21_4, nonEmpty}, "damage_type": {V1_21_4, nonEmpty},
	"chat_type": {V1_21_4, present}, "trim_pattern": {V1_21_4, present}, "trim_material": {V1_21_4, present},
	"wolf_variant": {V1_21_4, nonEmpty}, "painting_variant": {V1_21_4, nonEmpty}, "banner_pattern": {V1_21_4, present},
	"enchantment": {V1_21_4, present}, "jukebox_song": {V1_21_4, present}, "instrument": {V1_21_4, present},

	"cat_variant": {V1_21_5, nonEmpty}, "chicken_variant": {V1_21_5, nonEmpty}, "cow_variant": {V1_21_5, nonEmpty},
	"frog_variant": {V1_21_5, nonEmpty}, "pig_variant": {V1_21_5, nonEmpty}, "wolf_sound_variant": {V1_21_5, nonEmpty},
	"test_environment": {V1_21_5, optional}, "test_instance": {V1_21_5, optional},

	"dialog": {V1_21_6, present},

	"zombie_nautilus_variant": {V1_21_11, nonEmpty}, "timeline": {V1_21_11, present},

	"cat_sound_variant": {V26_1, nonEmpty}, "chicken_sound_variant": {V26_1, nonEmpty},
	"cow_sound_variant": {V26_1, nonEmpty}, "pig_sound_variant": {V26_1, nonEmpty}, "world_clock": {V26_1, present},

	"sulfur_cube_archetype": {V26_2, optional},

	"decorated_pot_pattern": {V26_3, present}, "block_transformer": {V26_3, present},
	"worldgen/block_state_provider": {V26_3, present},
}

func (rel *Release) synced(registry string) bool {
	s, ok := synchronised[registry]
	return ok && rel.Version >= s.since
}

// A requirement lists names; one with a * stands for each vanilla name that
// matches it.
type requirement struct {
	since    Version
	registry string
	names    string
}

var requiredEntries = []requirement{
	{V1_21_4, "worldgen/biome", "plains"},
	{V1_21_4, "damage_type", `in_fire campfire lightning_bolt on_fire lava hot_floor in_wall cramming drown
		starve cactus fall ender_pearl fly_into_wall out_of_world generic magic wither dragon_breath dry_out
		sweet_berry_bush freeze stalagmite outside_border generic_kill player_attack`},
	{V26_1, "damage_type", "spear"},
	{V26_1, "chicken_variant", "temperate cold warm"},
	{V26_1, "instrument", "ponder_goat_horn"},
	{V26_1, "trim_material", "*"},
	{V26_1, "jukebox_song", "*"},
	{V26_2, "jukebox_song", "bounce"},
}

// referencedTags must be declared, though they may be empty, once the registry
// whose entries name them is sent.
var referencedTags = []struct {
	by string
	requirement
}{
	{"enchantment", requirement{V1_21_4, "item", "enchantable/*"}},
	{"enchantment", requirement{V1_21_4, "enchantment", "exclusive_set/*"}},
	{"enchantment", requirement{V1_21_4, "entity_type", "arrows sensitive_to_*"}},
	{"enchantment", requirement{V1_21_4, "block", "soul_speed_blocks blocks_wind_charge_explosions"}},
	{"enchantment", requirement{V1_21_11, "block", "lightning_rods"}},
	{"wolf_variant", requirement{V1_21_4, "worldgen/biome", "is_badlands is_jungle is_savanna"}},
	{"dialog", requirement{V1_21_6, "dialog", "pause_screen_additions quick_actions"}},
	{"dimension_type", requirement{V1_21_11, "timeline", "in_overworld in_nether in_end"}},
	{"damage_type", requirement{V26_1, "damage_type", "is_fire is_explosion bypasses_shield"}},
	{"damage_type", requirement{V26_1, "banner_pattern", "pattern_item/*"}},
	{"dimension_type", requirement{V26_2, "block", "infiniburn_*"}},
	{"sulfur_cube_archetype", requirement{V26_2, "item", "sulfur_cube_archetype/*"}},
}

// physicsTags must have their members, or the client cannot swim, climb or dig.
var physicsTags = []requirement{
	{V1_21_4, "fluid", "water lava"},
	{V1_21_4, "block", "climbable mineable/* incorrect_for_*_tool sword_efficient fences walls"},
	{V1_21_4, "item", "arrows"},
}

func (q requirement) expand(v Version, vanilla []string) (names []string) {
	if v < q.since {
		return nil
	}
	for _, pattern := range strings.Fields(q.names) {
		prefix, suffix, wild := strings.Cut(pattern, "*")
		if !wild {
			names = append(names, pattern)
			continue
		}
		for _, name := range vanilla {
			if strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) {
				names = append(names, name)
			}
		}
	}
	return names
}

func (g *Registries) checkEntries() {
	for registry, s := range synchronised {
		names, sent := g.entries[registry]
		if g.Version >= s.since && (s.need == present && !sent || s.need == nonEmpty && len(names) == 0) {
			wire.Failf("registry %s is missing or empty", registry)
		}
	}
	for _, q := range requiredEntries {
		for _, name := range q.expand(g.Version, g.Table.Entries(q.registry)) {
			if !slices.Contains(g.entries[q.registry], name) {
				wire.Failf("%s %s is missing", q.registry, name)
			}
		}
	}
}

// checkTags checks every registry's tags, or only the lists that were sent.
func (g *Registries) checkTags(all bool) {
	for registry, tags := range g.tags {
		size := len(g.Entries(registry))
		if size == 0 && !g.synced(registry) {
			wire.Failf("tags name the unknown registry %s", registry)
		}
		for name, m := range tags {
			if m.count > 0 {
				wire.InRange("tag "+name+": "+registry, m.highest, size)
			}
		}
	}
	check := func(q requirement, filled bool) {
		tags, sent := g.tags[q.registry]
		if !sent && !all {
			return
		}
		for _, name := range q.expand(g.Version, g.tagNames[q.registry]) {
			m, ok := tags[name]
			if !ok {
				wire.Failf("%s tag %s is missing", q.registry, name)
			}
			if want := g.tagSizes[q.registry+" "+name]; filled && m.count < want {
				wire.Failf("%s tag %s has %d of its %d members", q.registry, name, m.count, want)
			}
		}
	}
	for _, q := range referencedTags {
		if len(g.entries[q.by]) > 0 {
			check(q.requirement, false)
		}
	}
	for _, q := range physicsTags {
		check(q, true)
	}
}
