package main

import (
	"fmt"
	"regexp"
	"slices"
)

// A rewrite turns a name into that of an older relative. A block's relative
// has the same shape wherever one exists, so that every client collides alike.
type rewrite struct {
	from *regexp.Regexp
	to   string
}

func rewrites(pairs ...string) []rewrite {
	var all []rewrite
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, rewrite{regexp.MustCompile("^(?:" + pair[0] + ")$"), pair[1]})
	}
	return all
}

var blockKin = rewrites(
	`sulfur_spike`, "pointed_dripstone",
	`potent_sulfur`, "yellow_terracotta",
	`chiseled_sulfur`, "chiseled_sandstone",
	`chiseled_cinnabar`, "chiseled_red_sandstone",
	`sulfur_brick(.*)`, "end_stone_brick$1",
	`cinnabar_brick(.*)`, "brick$1",
	`(?:polished_)?sulfur(|_slab|_stairs|_wall)`, "sandstone$1",
	`(?:polished_)?cinnabar(|_slab|_stairs|_wall)`, "red_sandstone$1",
	`(.*)_shelf`, "${1}_trapdoor",
	`.*copper_bars`, "iron_bars",
	`.*copper_chain`, "iron_chain",
	`iron_chain`, "chain",
	`.*copper_chest`, "chest",
	`.*copper_golem_statue`, "decorated_pot",
	`.*copper_lantern`, "lantern",
	`copper_(|wall_)torch`, "${1}torch",
	`.+_lightning_rod`, "lightning_rod",
	`(|potted_)golden_dandelion`, "${1}dandelion",
	`bush|firefly_bush`, "fern",
	`(?:short|tall)_dry_grass`, "dead_bush",
	`cactus_flower|wildflowers|leaf_litter`, "pink_petals",
	`dried_ghast`, "skeleton_skull",
	`test_block|test_instance_block`, "structure_block",
)

// kin holds the rewrites of each registry. The first that matches is applied,
// again and again, until the release has the name.
var kin = map[string][]rewrite{
	"block": blockKin,
	"item": append(rewrites(
		`.*_harness`, "saddle",
		`(?:blue|brown)_egg`, "egg",
		`(.*)_spear`, "${1}_sword",
		`copper_(axe|hoe|pickaxe|shovel|sword)`, "stone_$1",
		`copper_(boots|chestplate|helmet|leggings)`, "chainmail_$1",
		`(.*)_nautilus_armor`, "${1}_horse_armor",
		`copper_horse_armor`, "leather_horse_armor",
		`netherite_horse_armor`, "diamond_horse_armor",
		`copper_nugget`, "gold_nugget",
		`music_disc_.*`, "music_disc_cat",
		`sulfur_cube_bucket`, "bucket",
		`camel_husk_spawn_egg`, "camel_spawn_egg",
		`copper_golem_spawn_egg`, "iron_golem_spawn_egg",
		`happy_ghast_spawn_egg`, "ghast_spawn_egg",
		`.*nautilus_spawn_egg`, "squid_spawn_egg",
		`parched_spawn_egg`, "skeleton_spawn_egg",
		`sulfur_cube_spawn_egg`, "slime_spawn_egg",
	), blockKin...),
	"entity_type": rewrites(
		`camel_husk`, "camel",
		`copper_golem`, "frog",
		`happy_ghast`, "ghast",
		`(?:splash|lingering)_potion`, "potion",
		`mannequin`, "armor_stand",
		`.*nautilus`, "squid",
		`parched`, "skeleton",
		`sulfur_cube`, "slime",
	),
	"particle_type": rewrites(
		`copper_fire_flame`, "flame",
		`firefly`, "glow",
		`geyser.*`, "cloud",
		`noxious_gas.*`, "sneeze",
		`(?:pause|reset)_mob_growth`, "happy_villager",
		`sulfur_bubbles`, "bubble",
		`sulfur_cube_goo`, "item_slime",
		`tinted_leaves`, "pale_oak_leaves",
	),
	"sound_event": rewrites(
		`entity\.baby_(.*)`, "entity.$1",
		`entity\.(cat|chicken|cow|pig|wolf)_[a-z]+\.(.*)`, "entity.$1.$2",
		`entity\.camel_husk\.(.*)`, "entity.camel.$1",
		`entity\.copper_golem[a-z_]*\.(.*)`, "entity.iron_golem.$1",
		`entity\.(?:happy_ghast|ghastling)\.(.*)`, "entity.ghast.$1",
		`entity\.(?:zombie_)?nautilus\.(.*)`, "entity.squid.$1",
		`entity\.parched\.(.*)`, "entity.skeleton.$1",
		`entity\.(?:small_)?sulfur_cube\.(.*)`, "entity.slime.$1",
		`block\.copper_chest[a-z_]*\.(.*)`, "block.chest.$1",
		`block\.(?:iron|copper_golem_statue)\.(.*)`, "block.metal.$1",
		`block\.(?:cinnabar|sulfur|potent_sulfur)\.(.*)`, "block.tuff.$1",
		`block\.sulfur_spike\.(.*)`, "block.pointed_dripstone.$1",
		`block\.(?:cactus_flower|leaf_litter)\.(.*)`, "block.pink_petals.$1",
		`block\.shelf\.(.*)`, "block.wood.$1",
		`block\.note_block\.trumpet.*`, "block.note_block.didgeridoo",
		`item\.spear(?:_wood)?\.hit`, "item.trident.hit",
		`item\.spear.*`, "entity.player.attack.sweep",
	),
	"enchantment": rewrites(`lunge`, "riptide"),
	"mob_effect":  rewrites(`breath_of_the_nautilus`, "water_breathing"),
	"damage_type": rewrites(`spear`, "player_attack", `sulfur_cube_hot`, "hot_floor"),
}

// nearest returns name if r has it, and otherwise its nearest relative. Only a
// sound is guessed at: any other name needs a rewrite.
func (r *release) nearest(registry, name string) (string, error) {
	current := name
	for range 4 {
		if _, ok := r.ids[registry][current]; ok {
			return current, nil
		}
		for _, rw := range kin[registry] {
			if rw.from.MatchString(current) {
				current = rw.from.ReplaceAllString(current, rw.to)
				break
			}
		}
	}
	if registry == "sound_event" {
		return mostAlike(current, r.registries[registry]), nil
	}
	return "", fmt.Errorf("%s has no %s %q: add a rewrite for it to nearest.go", r.Releases[0], registry, name)
}

// mostAlike returns the candidate that shares the most words with name, and
// among those the one with the fewest others.
func mostAlike(name string, candidates []string) string {
	own := words(name)
	best, bestScore := "", 0
	for _, c := range candidates {
		score := 0
		for _, w := range words(c) {
			if slices.Contains(own, w) {
				score += 10
			} else {
				score--
			}
		}
		if best == "" || score > bestScore {
			best, bestScore = c, score
		}
	}
	return best
}
