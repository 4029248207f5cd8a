package foreign

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func requireRow(t *testing.T, s *Source, want ...string) {
	t.Helper()
	for x, name := range want {
		require.Equal(t, name, s.Map.Block(geom.P(x, 0, 0)).String(), "at x=%d", x)
	}
}

func TestMapsSavedByOtherToolsGiveTheirKnownAnswers(t *testing.T) {
	read := func(name string) *Source {
		s, err := Read(testenv.Shared(t, "maps/"+name), Options{})
		require.NoError(t, err)
		require.Empty(t, s.Unknown)
		return s
	}
	v2, v3 := read("green-cottage.schem"), read("sponge-v3.schem")
	require.Equal(t, geom.P(17, 12, 12), v2.Size)
	require.Equal(t, 627, v2.Map.Count())
	require.Equal(t, v2.Map.Digest(), v3.Map.Digest())

	demo := read("demo.litematic")
	require.Equal(t, geom.P(4, 3, 4), demo.Size)
	require.Equal(t, 8, demo.Map.Count())
	require.Equal(t, block.WhiteWool, demo.Map.Block(geom.Pos{}))
	require.Equal(t, block.Chest.With("facing", "south"), demo.Map.Block(geom.P(1, 0, 1)))

	house := read("viking-house1.schematic")
	require.Equal(t, geom.P(23, 35, 23), house.Size)
	require.Equal(t, block.GrassBlock, house.Map.Block(geom.Pos{}))

	require.Equal(t, []string{"209 chunks were left out, because the game had not finished generating them."}, read("world-1.21.1").Notes)
}

func TestRenamedBlocksAreUpgradedAndUnknownOnesCounted(t *testing.T) {
	s, err := readNBT(t, row("minecraft:grass", "minecraft:chain[axis=x]", "minecraft:cauldron[level=2]",
		"minecraft:cobblestone_wall[east=true,up=true]", "create:cog", "create:cog", "minecraft:oak_stairs[facing=west,gone=yes]"))
	require.NoError(t, err)
	requireRow(t, s, "short_grass", "iron_chain[axis=x]", "water_cauldron[level=2]", "cobblestone_wall[east=low]", "stone", "stone", "oak_stairs[facing=west]")
	require.Equal(t, map[string]int{"create:cog": 2}, s.Unknown)
}

func TestStructureFileKeepsStatesSignsAndHeads(t *testing.T) {
	at := func(x, state int32, data obj) obj { return obj{"pos": []int32{x, 0, 0}, "state": state, "nbt": data} }
	s, err := readNBT(t, obj{
		"DataVersion": int32(4671), "size": []int32{3, 1, 1},
		"palette": []obj{{"Name": "minecraft:oak_sign", "Properties": obj{"rotation": "4"}}, {"Name": "minecraft:player_head"}},
		"blocks": []obj{
			at(0, 0, obj{"back_text": obj{"color": "red", "has_glowing_text": int8(1), "messages": []string{`["as typed"]`}}, "front_text": obj{
				"messages": []obj{{"": "one"}, {"text": "two", "color": "gold", "bold": int8(1), "extra": []string{"!"}}},
			}}),
			at(1, 1, obj{"profile": obj{"name": "ana", "properties": []obj{{"name": "textures", "value": "abc"}}}}),
			at(2, 1, obj{"SkullOwner": obj{"Properties": obj{"textures": []obj{{"Value": "old"}}}}}),
		},
	})
	require.NoError(t, err)
	requireRow(t, s, "oak_sign[rotation=4]", "player_head")
	written, _ := s.Map.Decor(geom.Pos{})
	require.Equal(t, "one", written.Front.Lines[0].String())
	require.Equal(t, text.Text{{Text: "two", Color: text.Gold, Bold: true}, {Text: "!", Color: text.Gold, Bold: true}}, written.Front.Lines[1])
	require.Equal(t, `["as typed"] red true`, fmt.Sprint(written.Back.Lines[0], " ", written.Back.Dye, " ", written.Back.Glowing))
	head, _ := s.Map.Decor(geom.P(1, 0, 0))
	old, _ := s.Map.Decor(geom.P(2, 0, 0))
	require.Equal(t, []string{"ana", "abc", "old"}, []string{head.Owner, head.Texture, old.Texture})
}

func TestMCEditBlocksGetWhatTheOldGameWorkedOut(t *testing.T) {
	// Two layers of 7 by 2: a door, a tall fern, a head, a sign, an id of a mod, and two stairs that make a corner.
	ids, data := make([]byte, 28), make([]byte, 28)
	for n, b := range map[int][2]byte{0: {64, 1}, 14: {64, 9}, 1: {175, 3}, 15: {175, 8}, 2: {144, 1}, 3: {63, 0}, 4: {253, 0}, 6: {53, 2}, 13: {53, 1}} {
		ids[n], data[n] = b[0], b[1]
	}
	s, err := readNBT(t, obj{
		"Materials": "Alpha", "Width": int16(7), "Height": int16(2), "Length": int16(2), "Blocks": ids, "Data": data,
		"TileEntities": []obj{{"x": int32(2), "SkullType": int8(4), "Rot": int8(6)}, {"x": int32(3), "Text1": "bare", "Text2": `{"text":"json"}`}},
	})
	require.NoError(t, err)
	requireRow(t, s, "oak_door[facing=south,hinge=right]", "large_fern", "creeper_head[rotation=6]", "oak_sign[rotation=0]", "stone", "air", "oak_stairs[facing=south,shape=outer_right]")
	require.Equal(t, "oak_door[facing=south,half=upper,hinge=right]", s.Map.Block(geom.P(0, 1, 0)).String())
	require.Equal(t, "large_fern[half=upper]", s.Map.Block(geom.P(1, 1, 0)).String())
	written, _ := s.Map.Decor(geom.P(3, 0, 0))
	require.Equal(t, "bare json", fmt.Sprint(written.Front.Lines[0], " ", written.Front.Lines[1]))
	require.Equal(t, map[string]int{"id 253": 1}, s.Unknown)
}

func TestLitematicRegionsMayRunBackwardsAndSpanLongs(t *testing.T) {
	palette := []obj{{"Name": "air"}, {"Name": "dirt"}, {"Name": "sand"}, {"Name": "glass"}, {"Name": "clay"}, {"Name": "ice"}}
	part := func(from, size int32, longs ...int64) obj {
		return obj{"Position": obj{"x": from}, "Size": obj{"x": size, "y": int32(1), "z": int32(-1)}, "BlockStatePalette": palette, "BlockStates": longs}
	}
	s, err := readNBT(t, obj{"Regions": obj{"a": part(-9, -22, -1<<63|1, 2), "b": part(0, 1, 2)}})
	require.NoError(t, err)
	require.Equal(t, geom.P(31, 1, 1), s.Size)
	require.Equal(t, []block.State{block.Dirt, block.Ice, block.Sand},
		[]block.State{s.Map.Block(geom.Pos{}), s.Map.Block(geom.P(21, 0, 0)), s.Map.Block(geom.P(30, 0, 0))})
}

func TestWorldIsReadFromAFolderOrAZipInEitherLayout(t *testing.T) {
	file := region(t, map[int]obj{0: floorChunk("minecraft:full"), 1: floorChunk("full"), 2: floorChunk("minecraft:carvers")})
	for _, folder := range []string{"region", "My World/region", "dimensions/minecraft/overworld/region", "saves/a/dimensions/minecraft/overworld/region"} {
		dir := t.TempDir()
		save(t, filepath.Join(dir, folder, "r.-1.0.mca"), file)
		save(t, filepath.Join(dir, "DIM-1/region/r.0.0.mca"), []byte("not read"))
		var packed bytes.Buffer
		w := zip.NewWriter(&packed)
		require.NoError(t, w.AddFS(os.DirFS(dir)))
		require.NoError(t, w.Close())

		for _, path := range []string{dir, save(t, filepath.Join(t.TempDir(), "w.zip"), packed.Bytes())} {
			s, err := Read(path, Options{})
			require.NoError(t, err, folder)
			require.Equal(t, geom.P(32, 1, 16), s.Size)
			require.Equal(t, "furnace[lit=true]", s.Map.Block(geom.P(-496, 64, 0)).String())
			require.Equal(t, "desert", s.Map.Biome())
			_, glow := s.Map.Light(geom.P(-496, 65, 0))
			require.Positive(t, glow)
		}
	}
}

func TestBadFileIsRefusedWithItsCauseInLittleMemory(t *testing.T) {
	good := encode(t, row("stone", "dirt"))
	with := func(key string, value any) []byte {
		root := row("stone")
		root["Schematic"].(obj)[key] = value
		return encode(t, root)
	}
	for cause, files := range map[string][][]byte{
		"cut short":    {gzipped(good)[:40], good[:len(good)-9], []byte("\x0a\x00\x00\x07\x00\x01a\x7f\xff\xff\xff"), []byte("PK\x03\x04")},
		"not a map":    {nil, []byte("\x89PNG\r\n"), encode(t, obj{"a": "b"})},
		"the most is":  {with("Width", int16(30000))},
		"fewer blocks": {with("Width", int16(1000))},
		"a list of":    {[]byte("\x0a\x00\x00\x09\x00\x01a\x0a\x10\x00\x00\x00")},
		"nested more":  {append([]byte{10, 0, 0}, bytes.Repeat([]byte{10, 0, 0}, 1000)...)},
		"unpack it":    {[]byte("Rar!\x1a\x07")},
		"level.dat":    {encode(t, obj{"Data": obj{"LevelName": "x"}})},
	} {
		for _, file := range files {
			path := save(t, filepath.Join(t.TempDir(), "bad.schem"), file)
			var err error
			require.Less(t, allocated(func() { _, err = Read(path, Options{}) }), uint64(8<<20))
			require.ErrorContains(t, err, cause)
			require.ErrorContains(t, err, "bad.schem")
		}
	}
}

// allocated returns how many bytes some work takes from the heap.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestOversizedFileIsRefusedWithoutBeingHeld(t *testing.T) {
	bomb := gzipped(make([]byte, 33<<20))
	huge := save(t, filepath.Join(t.TempDir(), "huge.schem"), nil)
	require.NoError(t, os.Truncate(huge, mapfile.MaxFileSize+1))
	require.Less(t, allocated(func() {
		_, err := parseNBT(bomb, 32<<20)
		require.ErrorContains(t, err, "more than 32 MiB")
		_, err = Read(huge, Options{})
		require.ErrorContains(t, err, "larger than 256 MiB")
	}), uint64(8<<20))
}

func TestFileThatIsDamagedAtItsEndIsRefusedBeforeItsBlocksTakeMemory(t *testing.T) {
	// Two bits a block, which a map would hold in 16: 32 MiB.
	longs := slices.Repeat([]int64{0x5555555555555555}, 512*64*512/32)
	longs[len(longs)-1] = -1
	file := encode(t, obj{"Regions": obj{"a": obj{"Size": []int32{512, 64, 512}, "BlockStatePalette": []obj{{"Name": "air"}, {"Name": "dirt"}}, "BlockStates": longs}}})
	require.Less(t, allocated(func() {
		require.ErrorContains(t, newCanvas(Options{}).readFile(file), "number 3 of a palette of 2")
	}), uint64(8<<20))
}

// yard is a floor of 41 by 41 with a closed hut in the middle, and whatever else is given.
func yard(t testing.TB, extra map[geom.Pos]string, signs ...obj) *Source {
	s, err := readNBT(t, sponge(41, 6, 41, func(x, y, z int) string {
		if name := extra[geom.P(x, y, z)]; name != "" {
			return name
		} else if y == 0 || y < 5 && max(x-20, 20-x, z-20, 20-z) < 3 {
			return "stone"
		}
		return "air"
	}, signs...))
	require.NoError(t, err)
	return s
}

var needs = []match.Marker{
	{Name: "center", Guess: match.InTheMiddle}, {Name: "spawn", Guess: match.InARing, Most: 8}, {Name: "page", Guess: match.Scattered, Most: 5},
	{Name: "center-chest", Guess: match.MiddleChests}, {Name: "chest", Guess: match.OuterChests}, {Name: "portal", Least: 1}, {Name: "site", World: 1, Least: 3},
}

func TestSignsBecomeMarkersAndLeaveTheMap(t *testing.T) {
	s := yard(t, map[geom.Pos]string{{X: 2, Y: 1, Z: 3}: "oak_sign[rotation=12]", {X: 5, Y: 1}: "chest", {X: 5, Y: 2}: "oak_sign", {X: 7, Y: 1}: "oak_sign"},
		sign(2, 1, 3, `{"text":"[Spawn]"}`), sign(5, 2, 0, `"[centre chest]"`), sign(7, 1, 0, `"[spwan]"`))
	p := Prepare(s.Map, needs, 0)

	require.Equal(t, []geom.Location{{Vec: geom.V(2.5, 1, 3.5), Yaw: 270}}, p.Setting.Markers["spawn"])
	require.Equal(t, geom.P(5, 1, 0), p.Setting.Markers["center-chest"][0].Block())
	require.Empty(t, p.Setting.Markers["chest"])
	require.Equal(t, []string{"spwan"}, p.Strange)
	require.Equal(t, []geom.Pos{geom.P(7, 1, 0)}, p.Map.Decorated())
	require.True(t, p.Map.Block(geom.P(2, 1, 3)).IsAir())
	require.Equal(t, []string{`1 more of the marker "portal"`}, p.Setting.Lacks(needs, 0))
}

func TestGuessedMarkersAreOnTheGroundAndApart(t *testing.T) {
	p := Prepare(yard(t, map[geom.Pos]string{{X: 24, Y: 1, Z: 20}: "chest", {X: 1, Y: 1, Z: 1}: "barrel"}).Map, needs, 0)
	places := map[geom.Vec]bool{}
	for name, count := range map[string]int{"center": 1, "spawn": 8, "page": 5, "center-chest": 1, "chest": 1} {
		require.Len(t, p.Setting.Markers[name], count, name)
		for _, at := range p.Setting.Markers[name] {
			require.Equal(t, 1.0, at.Y, "%s is on the roof", name)
			places[at.Vec] = true
		}
	}
	require.Len(t, places, 16)
}

func TestMarkersAreGuessedOnTheLargestGround(t *testing.T) {
	for name, extra := range map[string]func(x, y, z int) string{
		"a loose block": func(x, y, z int) string { return map[bool]string{true: "stone"}[x == 20 && y == 9 && z == 20] },
		"a glass roof":  func(_, y, _ int) string { return map[bool]string{true: "glass"}[y == 9] },
		"a pedestal":    func(x, y, z int) string { return map[bool]string{true: "stone"}[x == 20 && y == 0 && z == 20] },
	} {
		s, err := readNBT(t, sponge(41, 10, 41, func(x, y, z int) string {
			if y == 0 && max(x-20, 20-x, z-20, 20-z) > 8 {
				return "stone"
			}
			return cmp.Or(extra(x, y, z), "air")
		}))
		require.NoError(t, err)
		markers := Prepare(s.Map, needs, 0).Setting.Markers
		require.Len(t, markers["spawn"], 8, name)
		for _, at := range slices.Concat(markers["center"], markers["spawn"]) {
			require.Equal(t, 1.0, at.Y, name)
			require.Greater(t, at.Dist(geom.V(20.5, 1, 20.5)), 8.0, name)
		}
	}
}

func TestTooFewSpawnsAndNoChestsAreWarnedOf(t *testing.T) {
	ledge, err := readNBT(t, row("stone", "stone", "stone"))
	require.NoError(t, err)
	warnings := Prepare(ledge.Map, needs, 0).Warnings
	require.Contains(t, warnings[0], "only 1 of the 8 spawn")
	require.Contains(t, warnings[len(warnings)-1], "no chests")

	chest := geom.P(1, 1, 1)
	signed := yard(t, map[geom.Pos]string{chest: "chest", {X: 2, Y: 1, Z: 3}: "oak_sign"}, sign(2, 1, 3, "§1[Spawn]"))
	require.Equal(t, []string{"It has only 1 of the 8 spawn markers that a full match takes."}, Prepare(signed.Map, needs, 0).Warnings)
	require.Empty(t, Prepare(yard(t, map[geom.Pos]string{chest: "chest"}).Map, needs, 0).Warnings)
}

// BenchmarkImport reads, lights and stores hills of a few sizes. The figures for each column should agree.
func BenchmarkImport(b *testing.B) {
	for _, side := range []int{128, 256, 512} {
		path := save(b, filepath.Join(b.TempDir(), "hills"), gzipped(encode(b, sponge(side, 64, side, func(x, y, z int) string {
			if float64(y) < 40+10*geom.Sin(float64(3*x))+10*geom.Cos(float64(4*z)) {
				return [...]string{"stone", "dirt", "andesite"}[(x*7+y*z)%3]
			}
			return "air"
		}))))
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			for b.Loop() {
				s, err := Read(path, Options{})
				require.NoError(b, err)
				_, err = mapfile.Encode(Prepare(s.Map, needs, 0).Map)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*side*side), "ns/column")
		})
	}
}
