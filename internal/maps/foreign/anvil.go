package foreign

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// maxRegions bounds the time and the memory of a survey.
const maxRegions = 1024

// anvil is a world being read. It is read twice: a survey checks every chunk and
// finds the build, and only then are the blocks of the wanted part kept.
type anvil struct {
	*canvas
	files   fs.FS
	regions []regionFile
	spawn   *geom.Pos

	stored, unfinished int
	// tallies has each finished chunk that holds a block.
	tallies map[chunkPos]tally
	biomes  map[string]int
	// unshaped are the sections whose fences, stairs and the like were saved without their shapes.
	unshaped []geom.Pos
}

// column returns the corners of a square of some side, through the world's whole height.
func column(x, z, side int) (low, high geom.Pos) {
	minY, height := world.Day.Range()
	return geom.P(x*side, minY, z*side), geom.P(x*side+side-1, minY+height-1, z*side+side-1)
}

func (c *canvas) readWorld(w *anvil) error {
	c.Format = "Anvil world"
	w.canvas, w.tallies, w.biomes = c, map[chunkPos]tally{}, map[string]int{}
	if err := w.eachChunk("Checking", w.survey); err != nil {
		return err
	}
	switch {
	case w.stored == 0 && c.Crop == nil:
		return fmt.Errorf("the files in %s hold no chunks: the world was saved empty", path.Dir(w.regions[0].name))
	case w.stored == w.unfinished:
		return errors.New("it has no fully generated chunk in the part that was asked for")
	case w.unfinished > 0:
		c.note("%d chunks were left out, because the game had not finished generating them.", w.unfinished)
	}
	if err := w.chooseCrop(); err != nil {
		return err
	}
	w.noteMissingRegions()
	if err := w.eachChunk("Reading", w.keep); err != nil {
		return err
	}
	for _, corner := range w.unshaped {
		c.reshape(corner, corner.Add(geom.P(15, 15, 15)))
	}
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(w.biomes)), func(name string) bool { return !slices.Contains(mapfile.Biomes(), name) })
	if len(known) > 0 {
		c.builder.Biome(slices.MaxFunc(known, func(a, b string) int { return cmp.Compare(w.biomes[a], w.biomes[b]) }))
	}
	return nil
}

// noteMissingRegions names the absent files that blocks run right up to, since a copy of a world may lack its largest ones.
func (w *anvil) noteMissingRegions() {
	const leastAtTheEdge = 3 // chunks
	present, edges := map[chunkPos]bool{}, map[string]int{}
	for _, r := range w.regions {
		present[chunkPos{r.x, r.z}] = true
	}
	for at := range w.tallies {
		for _, next := range [...]chunkPos{{at.x - 1, at.z}, {at.x + 1, at.z}, {at.x, at.z - 1}, {at.x, at.z + 1}} {
			if _, _, wanted := w.clip(column(next.x, next.z, 16)); wanted && !present[chunkPos{next.x >> 5, next.z >> 5}] {
				edges[fmt.Sprintf("r.%d.%d.mca", next.x>>5, next.z>>5)]++
			}
		}
	}
	maps.DeleteFunc(edges, func(_ string, chunks int) bool { return chunks < leastAtTheEdge })
	if missing := slices.Sorted(maps.Keys(edges)); missing != nil && len(w.regions) > 1 {
		w.note("Its blocks run up to the edge of %s, which it lacks: this copy of the world may be incomplete.", strings.Join(missing[:min(len(missing), mostListed)], ", "))
	}
}

func (w *anvil) survey(ch chunk) error {
	if w.stored++; !ch.finished() {
		w.unfinished++
		return nil
	}
	var count counter
	err := w.eachSection(ch, func(s *section) error {
		count.add(s)
		return nil
	})
	if t := count.tally(); t.blocks > 0 {
		w.tallies[ch.at] = t
	}
	return err
}

func (w *anvil) keep(ch chunk) error {
	if _, occupied := w.tallies[ch.at]; !occupied {
		return nil
	}
	if name := ch.biome(); name != "" && len(name) < 100 {
		w.biomes[name]++
	}
	numeric, pending := false, ch.awaitsShapes()
	err := w.eachSection(ch, func(s *section) error {
		if numeric = numeric || s.numeric; s.numeric || pending {
			w.unshaped = append(w.unshaped, s.corner)
		}
		return w.paintSection(s)
	})
	for e := range ch.level.get("block_entities", "TileEntities").items() {
		// A tool that moves chunks may leave their block entities' coordinates behind.
		p := xyz(e)
		p = geom.P(16*ch.at.x+p.X&15, p.Y, 16*ch.at.z+p.Z&15)
		if numeric {
			w.upgradeByEntity(p, e)
		}
		w.decorate(p, e)
	}
	return err
}

// eachSection visits the sections of a chunk that hold a block and that the crop leaves.
func (w *anvil) eachSection(ch chunk, visit func(*section) error) error {
	const mostSections = 258 // 4,064 blocks is the tallest that a world can be
	w.dataVersion = ch.dataVersion
	var s section
	seen := 0
	for t := range ch.level.get("sections", "Sections").items() {
		if seen++; seen > mostSections {
			return fmt.Errorf("its data is damaged: it has more than %d sections", mostSections)
		}
		wanted, err := w.readSection(&s, t, geom.P(16*ch.at.x, 16*t.get("Y").int(), 16*ch.at.z))
		if wanted {
			err = visit(&s)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
