package main

// standIn describes a release whose own reports could not be had, and for
// which those of its last snapshot stand in.
type standIn struct {
	protocol int32
	releases []string
	synced   map[string][]string // synchronised registries that the snapshot lacks
}

// standIns is keyed by the snapshot's folder.
var standIns = map[string]standIn{
	"26.3-snapshot-9": {
		protocol: 777,
		releases: []string{"26.3"},
		synced: map[string][]string{
			"block_transformer": {"axe", "hoe", "shovel"},
			"worldgen/block_state_provider": {
				"cave_vines_body", "cave_vines_head", "flower_flower_forest", "flower_meadow", "flower_plain",
				"mangrove_propagule", "podzol_beneath_tree", "soil_beneath_tree",
			},
		},
	},
}
