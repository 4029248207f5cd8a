package foreign

import (
	"encoding/binary"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// smallCanvas keeps the maps that fuzzing makes quick to light.
func smallCanvas() *canvas {
	return newCanvas(Options{Crop: &[2]geom.Pos{geom.P(-16, 0, 0), geom.P(40, 80, 40)}})
}

// requireStorable checks that what was read can be given markers, written, and read again.
func requireStorable(t *testing.T, c *canvas) {
	made := c.finish().Prepare(nil, 0)
	file, err := mapfile.Encode(made.Map)
	require.NoError(t, err)
	blocks, err := mapfile.Decode(file)
	require.NoError(t, err)
	for name, list := range made.Setting.Markers {
		for _, at := range list {
			require.True(t, mapfile.MarkerBounds(blocks.Low, blocks.High).Contains(at.Vec), name)
		}
	}
}

func fuzzFile(f *testing.F, seeds ...obj) {
	for _, seed := range seeds {
		f.Add(encode(f, seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if c := smallCanvas(); c.readFile(data) == nil {
			requireStorable(t, c)
		}
	})
}

func FuzzRead(f *testing.F) {
	fuzzFile(f,
		sponge(2, 2, 2, func(int, int, int) string { return "oak_sign" }, sign(0, 0, 0, `{"text":"a"}`)),
		obj{"Width": int16(1), "Height": int16(1), "Length": int16(1), "Blocks": []byte{53}, "Data": []byte{0}},
		obj{"size": []int32{1, 1, 1}, "palette": []obj{{"Name": "dirt"}}, "blocks": []obj{{"pos": []int32{0, 0, 0}}}},
		obj{"Regions": obj{"a": obj{"Size": []int32{1, -1, 1}, "BlockStatePalette": []obj{{"Name": "dirt"}}, "BlockStates": []int64{0}}}},
	)
}

func FuzzTemplate(f *testing.F) {
	fuzzFile(f, template(templateRegion("red_spawn", obj{"yaw": float32(45)}, 1, 65, 2)))
}

func readRegionBytes(t *testing.T, region, level []byte) {
	files := fstest.MapFS{"region/r.0.0.mca": {Data: region}, "level.dat": {Data: level}}
	if c := smallCanvas(); c.readFolder(files, "world") == nil {
		requireStorable(t, c)
	}
}

func FuzzRegion(f *testing.F) {
	f.Add(region(f, map[int]obj{0: floorChunk("full"), 1: floorChunk("full")}), encode(f, obj{"Data": obj{"SpawnX": int32(1)}}))
	f.Fuzz(readRegionBytes)
}

// FuzzChunk stores its chunk unpacked, so that a change reaches past the compression.
func FuzzChunk(f *testing.F) {
	f.Add(encode(f, floorChunk("full")))
	f.Add(encode(f, numericChunk(0, cube{{}: {140}, {X: 1}: {144}, {X: 2}: {63}, {X: 3}: {55}},
		obj{"Item": int32(38), "Data": int32(1)}, obj{"x": int32(1), "SkullType": int8(3)}, obj{"x": int32(2), "Text1": `"a"`})))
	f.Add(encode(f, obj{"Level": obj{"Status": "spawn", "UpgradeData": obj{"Sides": int8(1)}, "Biomes": make([]int32, 256), "Sections": []obj{
		{"Palette": slices.Repeat([]obj{{"Name": "oak_fence"}}, 17), "BlockStates": packed(17, true, func(cell int) int { return cell % 17 })},
	}}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		const unpacked = 3
		file := make([]byte, 2*sector)
		binary.BigEndian.PutUint32(file, 2<<8|1)
		readRegionBytes(t, append(append(binary.BigEndian.AppendUint32(file, uint32(len(data)+1)), unpacked), data...), nil)
	})
}

func FuzzArena(f *testing.F) {
	f.Add([]byte(arenaFile))
	f.Fuzz(func(t *testing.T, data []byte) {
		arena, err := parseArena("arena.yml", data)
		if err != nil {
			return
		}
		bounds := arena.area()
		for _, p := range arena.Places {
			require.True(t, p.Finite() && (p.movable || bounds.holds(areaOf(p.Block()))), p)
		}
	})
}
