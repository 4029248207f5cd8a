package foreign

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"testing"

	"github.com/Tnze/go-mc/nbt"
	"github.com/pierrec/lz4/v4"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// These write files with another library's NBT encoder.

type obj = map[string]any

func encode(t testing.TB, root obj) []byte {
	data, err := nbt.Marshal(root)
	require.NoError(t, err)
	return data
}

func gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func save(t testing.TB, path string, data []byte) string {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, data, 0o644))
	return path
}

func readNBT(t testing.TB, root obj) (*Source, error) {
	return Read(save(t, filepath.Join(t.TempDir(), "map"), gzipped(encode(t, root))), Options{})
}

// sponge is a schematic of version 3, as WorldEdit nests it.
func sponge(x, y, z int, at func(x, y, z int) string, entities ...obj) obj {
	palette, data := obj{}, []byte{}
	for n := range x * y * z {
		name := at(n%x, n/x/z, n/x%z)
		if palette[name] == nil {
			palette[name] = int32(len(palette))
		}
		data = binary.AppendUvarint(data, uint64(palette[name].(int32)))
	}
	blocks := obj{"Palette": palette, "Data": data}
	if entities != nil {
		blocks["BlockEntities"] = entities
	}
	return obj{"Schematic": obj{
		"Version": int32(3), "DataVersion": int32(3955), "Width": int16(x), "Height": int16(y), "Length": int16(z), "Blocks": blocks,
	}}
}

func row(names ...string) obj {
	return sponge(len(names), 1, 1, func(x, _, _ int) string { return names[x] })
}

func sign(x, y, z int32, line string) obj {
	return obj{"Pos": []int32{x, y, z}, "Data": obj{"front_text": obj{"messages": []string{line, `""`, `""`, `""`}}}}
}

// floorChunk has a floor of stone at y=64, with one lit furnace at its corner.
func floorChunk(status string) obj {
	longs := make([]int64, 256)
	for i := range 16 {
		longs[i] = 0x1111111111111111
	}
	longs[0]++
	return obj{"Status": status, "DataVersion": int32(4786), "sections": []obj{
		{"Y": int8(3), "block_states": obj{"palette": []obj{{"Name": "minecraft:air"}}}, "biomes": obj{"palette": []string{"minecraft:desert"}}},
		{"Y": int8(4), "block_states": obj{"data": longs, "palette": []obj{
			{"Name": "minecraft:air"}, {"Name": "minecraft:stone"}, {"Name": "minecraft:furnace", "Properties": obj{"lit": "true"}},
		}}},
	}}
}

// region packs chunks, by their index, with zlib and LZ4 in turn.
func region(t testing.TB, chunks map[int]obj) []byte {
	file := make([]byte, 2*sector)
	for n, c := range chunks {
		raw, packed := encode(t, c), bytes.NewBuffer([]byte{2})
		if n%2 == 0 {
			w := zlib.NewWriter(packed)
			_, _ = w.Write(raw)
			_ = w.Close()
		} else {
			body := make([]byte, lz4.CompressBlockBound(len(raw)))
			size, err := lz4.CompressBlock(raw, body, nil)
			require.NoError(t, err)
			head, _ := binary.Append([]byte("\x04LZ4Block\x26"), binary.LittleEndian, []int32{int32(size), int32(len(raw)), 0})
			packed = bytes.NewBuffer(append(append(head, body[:size]...), append([]byte("LZ4Block\x16"), make([]byte, 12)...)...))
		}
		binary.BigEndian.PutUint32(file[4*n:], uint32(len(file)/sector<<8|1))
		file = append(binary.BigEndian.AppendUint32(file, uint32(packed.Len())), packed.Bytes()...)
		file = append(file, make([]byte, -len(file)&(sector-1))...)
	}
	return file
}

// cube is the blocks of a section by their place in it, as ids and data values.
type cube map[geom.Pos][2]int

func (c cube) section(y int8) obj {
	ids, data, more := make([]byte, 4096), make([]byte, 2048), make([]byte, 2048)
	for p, b := range c {
		n := p.Y<<8 | p.Z<<4 | p.X
		ids[n] = byte(b[0])
		data[n/2] |= byte(b[1] << (n % 2 * 4))
		more[n/2] |= byte(b[0] >> 8 << (n % 2 * 4))
	}
	return obj{"Y": y, "Blocks": ids, "Data": data, "Add": more}
}

// layers is a cube with a layer of each id, from the bottom.
func layers(ids ...int) cube {
	c := cube{}
	for p := range geom.Span(geom.Pos{}, geom.P(15, len(ids)-1, 15)) {
		c[p] = [2]int{ids[p.Y]}
	}
	return c
}

// numericChunk is a chunk of 1.8 with one section.
func numericChunk(y int8, c cube, entities ...obj) obj {
	level := obj{"TerrainPopulated": int8(0), "Sections": []obj{c.section(y)}}
	if entities != nil {
		level["TileEntities"] = entities
	}
	return obj{"Level": level}
}

// packed is a section's indices bit by bit, either running on from long to long or padded.
func packed(palette int, runOn bool, index func(cell int) int) (longs []int64) {
	width, at := max(4, bits.Len(uint(palette-1))), 0
	for cell := range 4096 {
		if !runOn && at%64+width > 64 {
			at += 64 - at%64
		}
		for bit := range width {
			if at/64 == len(longs) {
				longs = append(longs, 0)
			}
			longs[at/64] |= int64(index(cell)>>bit&1) << (at % 64)
			at++
		}
	}
	return longs
}

// saveWorld writes chunks, by their coordinates, as the region files of a folder.
func saveWorld(t testing.TB, folder string, chunks map[chunkPos]obj) string {
	files := map[string]map[int]obj{}
	for at, c := range chunks {
		name := fmt.Sprintf("r.%d.%d.mca", at.x>>5, at.z>>5)
		if files[name] == nil {
			files[name] = map[int]obj{}
		}
		files[name][at.z&31*32+at.x&31] = c
	}
	for name, inside := range files {
		save(t, filepath.Join(folder, "region", name), region(t, inside))
	}
	return folder
}

func readChunks(t testing.TB, chunks map[chunkPos]obj) *Source {
	s, err := Read(saveWorld(t, t.TempDir(), chunks), Options{})
	require.NoError(t, err)
	return s
}
