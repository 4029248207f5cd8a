package foreign

import (
	"encoding/binary"
	"slices"
	"strings"
)

type chunkPos struct{ x, z int }

// chunk is a column of a world, as any release from 1.2 on saves it. One world may hold those of many.
type chunk struct {
	at          chunkPos
	level       tag // which before 1.18 is a compound inside the root
	dataVersion int // 0 before 1.9
}

func chunkOf(root tag, at chunkPos) chunk {
	ch := chunk{at, root, root.get("DataVersion").int()}
	if level := root.get("Level"); level.kind == tagCompound {
		ch.level = level
	}
	return ch
}

// lateStatuses are the steps of generation, in any release, after which no block changes.
var lateStatuses = []string{"full", "fullchunk", "postprocessed", "finalized", "heightmaps", "spawn", "mobs_spawned", "lighted", "decorated"}

// finished reports whether players could have seen the chunk. Optimize World sets such a
// chunk's status back, so that the game goes over it again when it is next loaded.
func (ch chunk) finished() bool {
	status := ch.level.get("Status")
	return !status.present() || // before 1.13, every chunk that was saved
		slices.Contains(lateStatuses, withoutNamespace(status.string())) ||
		ch.level.get("below_zero_retrogen").present() || ch.awaitsShapes()
}

// awaitsShapes reports whether the chunk came from 1.12, and the game has yet to join all of its fences and stairs.
func (ch chunk) awaitsShapes() bool {
	pending := ch.level.get("UpgradeData")
	return pending.get("Sides").int() != 0 || len(pending.get("Indices").data) > 1
}

func withoutNamespace(name string) string { return strings.TrimPrefix(name, "minecraft:") }

// biome returns today's name of the chunk's biome at sea level, or "".
func (ch chunk) biome() string {
	const (
		seaLevelSection = 3
		middleColumn    = 8*16 + 8 // of the 256 that have a biome each before 1.15
		middleCell      = 15*16 + 10
	)
	old := ch.level.get("Biomes")
	switch bytes, ints := old.raw(tagBytes), old.raw(tagInts); {
	case len(bytes) == 256:
		return numberedBiome(int(bytes[middleColumn]))
	case len(ints) == 4*256:
		return numberedBiome(int(binary.BigEndian.Uint32(ints[4*middleColumn:])))
	case len(ints) >= 4*1024:
		return numberedBiome(int(binary.BigEndian.Uint32(ints[4*middleCell:])))
	}
	for section := range ch.level.get("sections", "Sections").items() {
		if section.get("Y").int() != seaLevelSection {
			continue
		}
		for name := range section.get("biomes").get("palette").items() {
			return withoutNamespace(name.string())
		}
	}
	return ""
}

// biomeNumbers has the numbers that each of today's biomes had before 1.18, when hills and variants were biomes of their own.
var biomeNumbers = map[string][]int{
	"ocean": {0}, "plains": {1}, "desert": {2, 17, 130}, "windswept_hills": {3, 20}, "forest": {4, 18}, "taiga": {5, 19, 133},
	"swamp": {6, 134}, "river": {7}, "nether_wastes": {8}, "the_end": {9, 40, 41, 42, 43}, "frozen_ocean": {10}, "frozen_river": {11},
	"snowy_plains": {12, 13}, "mushroom_fields": {14, 15}, "beach": {16}, "jungle": {21, 22, 149}, "sparse_jungle": {23, 151},
	"deep_ocean": {24}, "stony_shore": {25}, "snowy_beach": {26}, "birch_forest": {27, 28}, "dark_forest": {29, 157},
	"snowy_taiga": {30, 31, 158}, "old_growth_pine_taiga": {32, 33}, "windswept_forest": {34}, "savanna": {35}, "savanna_plateau": {36},
	"badlands": {37, 39, 167}, "wooded_badlands": {38, 166}, "warm_ocean": {44, 47}, "lukewarm_ocean": {45}, "cold_ocean": {46},
	"deep_lukewarm_ocean": {48}, "deep_cold_ocean": {49}, "deep_frozen_ocean": {50}, "the_void": {127}, "sunflower_plains": {129},
	"windswept_gravelly_hills": {131, 162}, "flower_forest": {132}, "ice_spikes": {140}, "old_growth_birch_forest": {155, 156},
	"old_growth_spruce_taiga": {160, 161}, "windswept_savanna": {163, 164}, "eroded_badlands": {165}, "bamboo_jungle": {168, 169},
	"soul_sand_valley": {170}, "crimson_forest": {171}, "warped_forest": {172}, "basalt_deltas": {173},
}

func numberedBiome(number int) string {
	for name, numbers := range biomeNumbers {
		if slices.Contains(numbers, number) {
			return name
		}
	}
	return ""
}
