package main

import "fmt"

// standIn describes a release whose own reports could not be had, and for
// which those of its last snapshot stand in.
type standIn struct {
	protocol int32
	releases []string
	synced   map[string][]string // synchronised registries that the snapshot lacks
	// tags are those that the snapshot lacks, by registry and then by name.
	tags map[string]map[string][]string
}

// standIns is keyed by the snapshot's folder.
var standIns = map[string]standIn{
	"26.3-snapshot-9": {
		protocol: 777,
		releases: []string{"26.3"},
		synced: map[string][]string{
			// A name that the release's own pack lacks disconnects its client.
			"block_transformer": {"axe", "hoe", "shovel"},
			"worldgen/block_state_provider": {
				"cave_vines_body", "cave_vines_head", "flower_flower_forest", "flower_meadow", "flower_plain",
				"mangrove_propagule", "podzol_beneath_tree", "soil_beneath_tree",
			},
		},
		tags: map[string]map[string][]string{
			"block": {
				"conduit_effect_block": {"prismarine", "prismarine_bricks", "sea_lantern", "dark_prismarine"},
				"nether_portal_frame":  {"obsidian"},
			},
			"fluid": {
				"axolotl_tries_to_find":        {"water"},
				"dolphin_tries_to_find":        {"water"},
				"entity_floatable":             {"water", "flowing_water"},
				"frog_tries_to_find_land_near": {"water"},
			},
			"item": {"furnace_fuel_bottom_takeable": {"bucket", "water_bucket"}},
		},
	},
}

// addTags adds the tags of a standIn.
func (r *release) addTags(tags map[string]map[string][]string) error {
	for registry, named := range tags {
		for tag, members := range named {
			for _, member := range members {
				id, ok := r.ids[registry][member]
				if !ok {
					return fmt.Errorf("%s tag %s holds the unknown %s", registry, tag, member)
				}
				r.tags[registry][tag] = append(r.tags[registry][tag], id)
			}
		}
	}
	return nil
}
