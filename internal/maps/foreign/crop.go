package foreign

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Distances here are in chunks.
const (
	widestMap = mapfile.MaxSide / 16
	// Chunks belong to one build if they lie in squares of squareSide that are at most
	// widestGap squares apart. That spans the void between the islands of an arena.
	squareSide, widestGap = 2, 3
	// terrainMargin is the land that is kept around a build, and spawnMargin that around a spawn where nothing is built.
	terrainMargin, spawnMargin = 2, 12
	// leastBuilt is how many placed blocks make a chunk of terrain part of a build.
	leastBuilt = 128
)

// area is a rectangle of chunks, with both corners included.
type area struct{ low, high chunkPos }

func areaOf(p geom.Pos) area { return area{chunkPos{p.X >> 4, p.Z >> 4}, chunkPos{p.X >> 4, p.Z >> 4}} }

func (a area) with(b area) area {
	return area{chunkPos{min(a.low.x, b.low.x), min(a.low.z, b.low.z)}, chunkPos{max(a.high.x, b.high.x), max(a.high.z, b.high.z)}}
}

func (a area) within(b area) area {
	return area{chunkPos{max(a.low.x, b.low.x), max(a.low.z, b.low.z)}, chunkPos{min(a.high.x, b.high.x), min(a.high.z, b.high.z)}}
}

func (a area) grown(by int) area {
	return area{chunkPos{a.low.x - by, a.low.z - by}, chunkPos{a.high.x + by, a.high.z + by}}
}

func (a area) holds(b area) bool { return a.with(b) == a }

func (a area) size() (x, z int) { return a.high.x - a.low.x + 1, a.high.z - a.low.z + 1 }

func (a area) corners() (low, high geom.Pos) {
	low, _ = column(a.low.x, a.low.z, 16)
	_, high = column(a.high.x, a.high.z, 16)
	return low, high
}

// String returns the flag that reads the area.
func (a area) String() string {
	low, high := a.corners()
	return fmt.Sprintf("--crop=%d,%d,%d,%d", low.X, low.Z, high.X, high.Z)
}

// build is a group of chunks in which someone placed blocks.
type build struct {
	area
	blocks int
}

// chooseCrop leaves a world whole if it fits in a map, and else crops it to its build. It tells the owner of either.
func (w *anvil) chooseCrop() error {
	chunks := slices.SortedFunc(maps.Keys(w.tallies), func(a, b chunkPos) int { return cmp.Or(cmp.Compare(a.z, b.z), cmp.Compare(a.x, b.x)) })
	if len(chunks) == 0 {
		return nil
	}
	whole := boundsOf(chunks)
	low, high, _ := w.clip(whole.corners())
	tooLarge := mapfile.Fits(low, high) != nil
	if w.Crop != nil && !tooLarge {
		return nil
	}
	discountFlatLand(w.tallies)
	builds := w.builds(chunks, whole)
	chosen, rivals := w.likeliest(builds, chunks)
	chosen = chosen.within(whole)
	outside := len(slices.DeleteFunc(chunks, func(at chunkPos) bool { return chosen.holds(area{at, at}) }))
	spread := fmt.Sprintf("blocks lie across %d × %d, and a map is at most %d × %[3]d", high.X-low.X+1, high.Z-low.Z+1, mapfile.MaxSide)
	switch err := mapfile.Fits(chosen.corners()); {
	case !tooLarge && (outside == 0 || builds == nil):
	case !tooLarge && rivals != nil:
		w.note("It seems to have several builds. To read only one, give %s.", strings.Join(rivals, " or "))
	case !tooLarge:
		w.build = &chosen
		w.note("The build seems to be within %s, which would leave out %d chunks of terrain or stray blocks.", chosen, outside)
	case err != nil:
		return fmt.Errorf("its build cannot be a map: %w. Save the build as a schematic", err)
	case rivals != nil:
		return fmt.Errorf("its %s. It has several builds: choose one with %s", spread, strings.Join(rivals, " or "))
	case w.Crop != nil:
		return fmt.Errorf("within the crop its %s: the build seems to be within %s", spread, chosen)
	default:
		low, high := chosen.corners()
		w.Crop = &[2]geom.Pos{low, high}
		what := "Only the build was read"
		if builds == nil {
			what = "No build was found in it, so only a piece of its terrain was read"
		}
		w.note("The world's %s. %s, as with %s: that leaves out %d chunks. Give --crop for another part.", spread, what, chosen, outside)
	}
	return nil
}

func boundsOf(chunks []chunkPos) area {
	bounds := area{chunks[0], chunks[0]}
	for _, at := range chunks {
		bounds = bounds.with(area{at, at})
	}
	return bounds
}

// builds groups the chunks that have been built in. The largest group is first.
func (w *anvil) builds(chunks []chunkPos, whole area) (found []build) {
	squareOf := func(at chunkPos) chunkPos {
		return chunkPos{(at.x - whole.low.x) / squareSide, (at.z - whole.low.z) / squareSide}
	}
	squares := map[chunkPos][]chunkPos{}
	for _, at := range chunks {
		if t := w.tallies[at]; !t.terrain || t.built >= leastBuilt {
			squares[squareOf(at)] = append(squares[squareOf(at)], at)
		}
	}
	for _, first := range chunks {
		var members []chunkPos
		var queue []chunkPos
		take := func(square chunkPos) {
			if inside, left := squares[square]; left {
				members, queue = append(members, inside...), append(queue, square)
				delete(squares, square)
			}
		}
		for take(squareOf(first)); len(queue) > 0; queue = queue[1:] {
			for near := range geom.Span(geom.P(-widestGap, 0, -widestGap), geom.P(widestGap, 0, widestGap)) {
				take(chunkPos{queue[0].x + near.X, queue[0].z + near.Z})
			}
		}
		if members != nil {
			found = append(found, w.buildOf(members))
		}
	}
	slices.SortStableFunc(found, func(a, b build) int { return cmp.Compare(b.blocks, a.blocks) })
	return found
}

// buildOf bounds some chunks, with a margin if they stand on terrain. Of what is too wide for a map, it takes the middle.
func (w *anvil) buildOf(members []chunkPos) build {
	b, margin := build{area: boundsOf(members)}, 0
	for _, at := range members {
		if b.blocks += int(w.tallies[at].built); w.tallies[at].terrain {
			margin = terrainMargin
		}
	}
	b.area = b.grown(margin)
	// trim narrows one axis around the chunk that has half of the blocks on each side.
	trim := func(low, high *int, along func(chunkPos) int) {
		if *high-*low < widestMap {
			return
		}
		slices.SortStableFunc(members, func(a, b chunkPos) int { return cmp.Compare(along(a), along(b)) })
		passed := 0
		middle := slices.IndexFunc(members, func(at chunkPos) bool {
			passed += int(w.tallies[at].built)
			return 2*passed >= b.blocks
		})
		*low = min(max(along(members[middle])-widestMap/2, *low), *high-widestMap+1)
		*high = *low + widestMap - 1
	}
	trim(&b.low.x, &b.high.x, func(at chunkPos) int { return at.x })
	trim(&b.low.z, &b.high.z, func(at chunkPos) int { return at.z })
	return b
}

// likeliest returns the area that the owner most likely means: that of the arena file, or else the largest
// build, unless one nearly as large has the spawn. Where that does not decide, it also returns each rival's flag.
func (w *anvil) likeliest(builds []build, chunks []chunkPos) (chosen area, rivals []string) {
	if w.Arena != nil {
		marked := w.Arena.area()
		chosen = marked.grown(terrainMargin)
		for _, b := range builds {
			x, z := b.within(marked).size()
			if wider := chosen.with(b.area); x > 0 && z > 0 && mapfile.Fits(wider.corners()) == nil {
				chosen = wider
			}
		}
		if x, z := chosen.within(boundsOf(chunks)).size(); x > 0 && z > 0 {
			return chosen, nil
		}
	}
	if len(builds) == 0 {
		middle := chunks[len(chunks)/2]
		if w.spawn != nil && w.tallies[areaOf(*w.spawn).low].blocks > 0 {
			middle = areaOf(*w.spawn).low
		}
		return area{middle, middle}.grown(spawnMargin), nil
	}
	const nearlyAsLarge, mostRivals = 2, 5
	for _, b := range builds[:min(len(builds), mostRivals)] {
		if nearlyAsLarge*b.blocks < builds[0].blocks {
			break
		}
		if w.spawn != nil && b.grown(terrainMargin).holds(areaOf(*w.spawn)) {
			return b.area, nil
		}
		rivals = append(rivals, fmt.Sprintf("%s (%d blocks)", b.area, b.blocks))
	}
	if len(rivals) == 1 {
		rivals = nil
	}
	return builds[0].area, rivals
}

func (w *anvil) aroundSpawn() area {
	return areaOf(*cmp.Or(w.spawn, &geom.Pos{})).grown(spawnMargin)
}
