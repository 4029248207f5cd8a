package foreign

import (
	"slices"
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// origin is who probably put a block where it is.
type origin uint8

const (
	nobody origin = iota // air
	generator
	builder
	bedrock
)

var (
	generatedTags = []string{
		"base_stone_overworld", "base_stone_nether", "dirt", "grass_blocks", "sand", "snow", "ice", "leaves", "logs", "flowers", "replaceable",
		"replaceable_by_trees", "badlands_terracotta", "corals", "coral_blocks", "wall_corals", "nylium", "wart_blocks", "moss_blocks", "mud", "cave_vines",
	}
	generatedEndings = []string{"_ore", "_mushroom", "_mushroom_block", "kelp", "kelp_plant", "seagrass", "_dripleaf", "_roots", "moss_carpet"}
	generatedNames   = []string{
		"gravel", "clay", "sandstone", "red_sandstone", "podzol", "mycelium", "cactus", "sugar_cane", "bamboo", "lily_pad", "pumpkin", "melon", "cocoa",
		"mushroom_stem", "sea_pickle", "sweet_berry_bush", "magma_block", "calcite", "dripstone_block", "pointed_dripstone", "soul_sand", "soul_soil", "end_stone",
	}
)

var origins = sync.OnceValue(func() []origin {
	all := make([]origin, block.States)
	for s := range block.State(block.States) {
		switch name := s.Name(); {
		case s > 0 && s.Is(s-1):
			all[s] = all[s-1]
		case s.IsAir():
			all[s] = nobody
		case s.Is(block.Bedrock):
			all[s] = bedrock
		case slices.Contains(generatedNames, name), slices.ContainsFunc(generatedTags, s.Tagged),
			slices.ContainsFunc(generatedEndings, func(end string) bool { return strings.HasSuffix(name, end) }):
			all[s] = generator
		default:
			all[s] = builder
		}
	}
	return all
})

// tally is what a survey keeps of a chunk.
type tally struct {
	blocks int32
	// built counts those that someone placed: over the void, all of them.
	built int32
	// terrain is set for a chunk with a floor of bedrock, as generators lay it.
	terrain bool
}

// counter adds up the sections of one chunk.
type counter struct {
	sections [24][bedrock + 1]int32 // from the bottom of the world
	floor    bool
}

func (c *counter) add(s *section) {
	low, _ := column(0, 0, 1)
	all, counts := origins(), &c.sections[(s.corner.Y-low.Y)>>4]
	for _, n := range &s.cells {
		counts[all[s.palette[n].state]]++
	}
	c.floor = c.floor || counts[bedrock] >= 256 && (s.corner.Y == 0 || s.corner.Y == low.Y)
}

func (c *counter) tally() tally {
	t, buried := tally{terrain: c.floor}, false
	for _, counts := range slices.Backward(c.sections[:]) {
		t.blocks += counts[generator] + counts[builder] + counts[bedrock]
		if !buried { // deeper down are the generator's own mineshafts and dungeons
			t.built += counts[builder]
		}
		buried = buried || counts[generator] > 4096*3/4
	}
	if !t.terrain {
		t.built = t.blocks
	}
	return t
}

// discountFlatLand takes the layers of a superflat world, which may be of any block, for terrain. It knows them by most chunks being alike.
func discountFlatLand(tallies map[chunkPos]tally) {
	const leastFlat = 256 // a server generates more than that around its spawn
	alike := map[tally]int{}
	for _, t := range tallies {
		alike[t]++
	}
	for flat, chunks := range alike {
		if chunks < leastFlat || 2*chunks <= len(tallies) {
			continue
		}
		for at, t := range tallies {
			tallies[at] = tally{blocks: t.blocks, built: max(t.built-flat.built, flat.built-t.built, t.blocks-flat.blocks), terrain: true}
		}
	}
}
