package foreign

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/bits"
	"path"
	"slices"
	"strings"

	"github.com/pierrec/lz4/v4"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	sector       = 4096
	maxChunkSize = 32 << 20
	// The ways that a chunk may be packed, besides gzip, zlib and not at all.
	packedLZ4      = 4
	packedExternal = 128 // added to the others
)

// regionFolders are where a world keeps its overworld: from 26.1, before that, and when the folder itself is named.
var regionFolders = []string{"dimensions/minecraft/overworld/region", "region", "."}

// anvil is a world being read.
type anvil struct {
	*canvas
	files      fs.FS
	unfinished int
	finished   int
	biomes     map[string]int
}

// readWorld reads one region file, or with no name those of the overworld.
func (c *canvas) readWorld(files fs.FS, only string) error {
	names := []string{only}
	if only == "" {
		if names = findRegions(files); names == nil {
			return errors.New("it has no region files, so it is not a Java world of 1.18 or later")
		}
	}
	c.Format = "Anvil world"
	w := &anvil{canvas: c, files: files, biomes: map[string]int{}}
	for i, name := range names {
		if err := w.readRegionFile(name); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if c.Progress != nil {
			c.Progress(i+1, len(names))
		}
	}
	if w.finished == 0 {
		return errors.New("it has no fully generated chunk in the part that was asked for")
	}
	if w.unfinished > 0 {
		c.Notes = append(c.Notes, fmt.Sprintf("%d chunks were left out, because the game had not finished generating them.", w.unfinished))
	}
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(w.biomes)), func(name string) bool { return !slices.Contains(mapfile.Biomes(), name) })
	if len(known) > 0 {
		c.builder.Biome(slices.MaxFunc(known, func(a, b string) int { return cmp.Compare(w.biomes[a], w.biomes[b]) }))
	}
	return nil
}

// findRegions also looks a folder or two down, as people zip a world's folder rather than its contents.
func findRegions(files fs.FS) []string {
	for _, folder := range regionFolders {
		for _, above := range []string{".", "*", "*/*"} {
			found, _ := fs.Glob(files, path.Join(above, folder, "r.*.mca"))
			found = slices.DeleteFunc(found, func(name string) bool {
				return strings.Contains(name, "DIM-1/") || strings.Contains(name, "DIM1/") || folder == "." && above != "."
			})
			if len(found) > 0 {
				return slices.DeleteFunc(found, func(name string) bool { return path.Dir(name) != path.Dir(found[0]) })
			}
		}
	}
	return nil
}

func (w *anvil) read(name string) ([]byte, error) {
	f, err := w.files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return mapfile.ReadAll(f, "it")
}

// column returns the corners of a square of some side, through the world's whole height.
func column(x, z, side int) (low, high geom.Pos) {
	minY, height := world.Day.Range()
	return geom.P(x*side, minY, z*side), geom.P(x*side+side-1, minY+height-1, z*side+side-1)
}

func (w *anvil) readRegionFile(name string) error {
	var x, z int
	if _, err := fmt.Sscanf(path.Base(name), "r.%d.%d.mca", &x, &z); err != nil {
		return errors.New("a region file must be named for its place, as in r.0.-1.mca")
	}
	if _, _, some := w.clip(column(x, z, 512)); !some {
		return nil
	}
	file, err := w.read(name)
	if err != nil {
		return err
	}
	return w.readChunks(file, path.Dir(name), 32*x, 32*z)
}

func (w *anvil) readChunks(file []byte, folder string, firstX, firstZ int) error {
	if len(file) == 0 { // as the game leaves one that it never wrote to
		return nil
	}
	if len(file) < 2*sector {
		return errTruncated
	}
	for n := range 1024 {
		x, z, start := firstX+n%32, firstZ+n/32, sector*int(binary.BigEndian.Uint32(file[4*n:])>>8)
		if _, _, some := w.clip(column(x, z, 16)); start == 0 || !some {
			continue
		}
		if start+5 > len(file) {
			return errTruncated
		}
		length, packing := int(binary.BigEndian.Uint32(file[start:])), file[start+4]
		if length < 1 || start+4+length > len(file) {
			return errTruncated
		}
		data, err := file[start+5:start+4+length], error(nil)
		if packing >= packedExternal {
			data, err = w.read(path.Join(folder, fmt.Sprintf("c.%d.%d.mcc", x, z)))
		}
		if err == nil && packing%packedExternal == packedLZ4 {
			data, err = unpackLZ4(data)
		}
		if err == nil {
			err = w.readChunk(data, x, z)
		}
		if err != nil {
			return fmt.Errorf("the chunk at x %d, z %d: %w", 16*x, 16*z, err)
		}
	}
	return nil
}

// unpackLZ4 reads the block stream of lz4-java, which is not the standard LZ4 frame.
func unpackLZ4(data []byte) (out []byte, err error) {
	const head, stored = 21, 0x10
	for len(data) >= head && bytes.HasPrefix(data, []byte("LZ4Block")) {
		packed, size := int(binary.LittleEndian.Uint32(data[9:])), int(binary.LittleEndian.Uint32(data[13:]))
		if size == 0 {
			return out, nil
		}
		if packed > len(data)-head || len(out)+size > maxChunkSize {
			break
		}
		body, room := data[head:][:packed], make([]byte, size)
		if data[8]&0xf0 == stored {
			copy(room, body)
		} else if _, err := lz4.UncompressBlock(body, room); err != nil {
			break
		}
		out, data = append(out, room...), data[head+packed:]
	}
	return nil, errors.New("its LZ4 compression is damaged")
}

func (w *anvil) readChunk(data []byte, x, z int) error {
	chunk, err := parseNBT(data, maxChunkSize)
	if errors.Is(err, errNotAMap) {
		return errors.New("its data is damaged, or packed in an unknown way")
	} else if err != nil {
		return err
	}
	if chunk.get("Level").present() {
		return errors.New("it was saved before 1.18: open the world in a newer release and choose Optimize World, or save the build as a schematic")
	}
	if strings.TrimPrefix(chunk.get("Status").string(), "minecraft:") != "full" {
		w.unfinished++
		return nil
	}
	w.finished++
	w.dataVersion = chunk.get("DataVersion").int()
	for section := range chunk.get("sections").items() {
		if err := w.readSection(section, geom.P(16*x, 16*section.get("Y").int(), 16*z)); err != nil {
			return err
		}
	}
	for e := range chunk.get("block_entities").items() {
		w.decorate(xyz(e), e)
	}
	return nil
}

func (w *anvil) readSection(section tag, corner geom.Pos) error {
	const seaLevelSection = 48
	for biome := range section.get("biomes").get("palette").items() {
		if corner.Y == seaLevelSection && len(w.biomes) < maxPalette {
			w.biomes[strings.TrimPrefix(biome.string(), "minecraft:")]++
		}
	}
	states := section.get("block_states")
	palette, err := w.palette(states.get("palette"))
	if err != nil || !slices.ContainsFunc(palette, func(e entry) bool { return !e.state.IsAir() }) {
		return err
	}
	if low, high := column(0, 0, 1); corner.Y < low.Y || corner.Y > high.Y {
		if _, _, some := w.clip(corner, corner.Add(geom.P(15, 15, 15))); some {
			return fmt.Errorf("it has blocks at y %d, and a map runs from %d to %d: choose a part with --crop", corner.Y, low.Y, high.Y)
		}
		return nil
	}
	if err := w.extend(corner, corner.Add(geom.P(15, 15, 15))); err != nil {
		return err
	}

	longs, width := states.get("data").raw(tagLongs), max(4, bits.Len(uint(len(palette)-1)))
	perLong := 64 / width
	if len(palette) > 1 && len(longs)/8*perLong < 4096 {
		return errFewBlocks
	}
	for n := 0; n < 4096 && err == nil; n++ {
		index := 0
		if len(palette) > 1 {
			index = int(binary.BigEndian.Uint64(longs[n/perLong*8:]) >> (n % perLong * width) & (1<<width - 1))
		}
		err = w.paint(corner.Add(geom.P(n&15, n>>8, n>>4&15)), palette, index)
	}
	return err
}
