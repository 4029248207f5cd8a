package foreign

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"github.com/Tnze/go-mc/nbt"
	"github.com/pierrec/lz4/v4"
	"github.com/stretchr/testify/require"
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

// chunk has a floor of stone at y=64, with one lit furnace at its corner.
func chunk(status string) obj {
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
