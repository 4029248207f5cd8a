package foreign

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

func TestOwnersInputsGiveTheirKnownAnswers(t *testing.T) {
	for name, stone := range map[string]int{
		"world-1.8": 256, "world-1.16": 256, "world-1.21-one-old-stub": 256, "template.nbt": 256, "world-optimized": 512, "server/lobby": 512,
	} {
		s, err := Read(testenv.Shared(t, "inputs/"+name), Options{})
		require.NoError(t, err)
		require.Equal(t, stone, s.Map.Count(), name)
		require.Equal(t, block.Stone, s.Map.Block(geom.P(15, 64, 15)), name)
	}
}

func TestEachChunkIsReadByItsOwnVersion(t *testing.T) {
	// 17 kinds take five bits, which do not fill a long.
	names := []string{"stone_slab"}
	for _, dye := range dyes {
		names = append(names, dye+"_wool")
	}
	var palette []obj
	for _, name := range names {
		palette = append(palette, obj{"Name": "minecraft:" + name})
	}
	index := func(cell int) int { return cell * 7 % len(names) }
	numeric := cube{}
	for cell := range 4096 {
		numeric[geom.P(cell&15, cell>>8, cell>>4&15)] = map[bool][2]int{true: {44, 0}, false: {35, index(cell) - 1}}[index(cell) == 0]
	}
	old := func(version int32, status string, runOn bool) obj {
		return obj{"DataVersion": version, "Level": obj{"Status": status, "Sections": []obj{
			{"Y": int8(-1)}, {"Y": int8(4), "Palette": palette, "BlockStates": packed(len(names), runOn, index)},
		}}}
	}
	s := readChunks(t, map[chunkPos]obj{
		{0, 0}: numericChunk(4, numeric), {1, 0}: old(1631, "postprocessed", true), {2, 0}: old(2230, "full", true), {3, 0}: old(2730, "full", false),
		{4, 0}: {"DataVersion": int32(3953), "Status": "minecraft:full", "sections": []obj{
			{"Y": int8(4), "block_states": obj{"palette": palette, "data": packed(len(names), false, index)}},
		}},
		{5, 0}: {"DataVersion": int32(2586), "Level": obj{"Status": "structure_starts"}},
	})
	require.Equal(t, 5*4096, s.Map.Count())
	for p := range geom.Span(geom.P(0, 64, 0), geom.P(79, 79, 15)) {
		want := names[index(p.Y&15<<8|p.Z<<4|p.X&15)]
		if want == "stone_slab" && p.X < 32 { // which had that name until 1.14
			want = "smooth_stone_slab"
		}
		if got := s.Map.Block(p).Name(); got != want {
			require.Equal(t, want, got, "at %v", p)
		}
	}
}

func TestChunksThatOptimizeWorldSetBackAreKept(t *testing.T) {
	with := func(status, key string, value obj) obj {
		c := floorChunk(status)
		c[key] = value
		return c
	}
	s := readChunks(t, map[chunkPos]obj{
		{0, 0}: with("minecraft:empty", "below_zero_retrogen", obj{"target_status": "heightmaps"}),
		{1, 0}: floorChunk("mobs_spawned"), {2, 0}: floorChunk("decorated"), {3, 0}: floorChunk("spawn"),
		{4, 0}: with("carvers", "UpgradeData", obj{"Sides": int8(1)}),
		{5, 0}: floorChunk("features"), {6, 0}: with("carvers", "UpgradeData", obj{"Indices": obj{}}),
	})
	require.Equal(t, geom.P(80, 1, 16), s.Size)
	require.Contains(t, s.Notes[0], "2 chunks were left out")
}

func TestBlocksOfAnOldWorldLookAsTheyDid(t *testing.T) {
	const fence, pane, wall, gate, chest, wire, pot = 85, 102, 139, 107, 54, 55, 140
	blocks := []struct {
		x, y, z, id, data int
		want              string
	}{
		{15, 0, 0, fence, 0, "oak_fence[east=true]"}, // its neighbour is in a chunk of today
		{0, 0, 0, pane, 0, "glass_pane[east=true]"}, {1, 0, 0, 1, 0, "stone"},
		{0, 0, 2, wall, 0, "cobblestone_wall[east=low]"}, {1, 0, 2, wall, 0, "cobblestone_wall[east=low,up=false,west=low]"},
		{2, 0, 2, gate, 0, "oak_fence_gate[facing=south,in_wall=true]"},
		{0, 0, 4, chest, 2, "chest[type=left]"}, {1, 0, 4, chest, 2, "chest[type=right]"}, {2, 0, 4, chest, 2, "chest"},
		{0, 0, 6, 64, 5, "oak_door[facing=south,hinge=right,open=true]"}, {0, 1, 6, 64, 9, "oak_door[facing=south,half=upper,hinge=right,open=true]"},
		{2, 0, 6, 26, 3, "blue_bed[facing=east]"}, {3, 0, 6, 26, 11, "red_bed[facing=east,part=head]"},
		{0, 0, 8, 53, 2, "oak_stairs[facing=south,shape=outer_right]"}, {0, 0, 9, 53, 1, "oak_stairs[facing=west]"},
		{4, 0, 8, 2, 0, "grass_block[snowy=true]"}, {4, 1, 8, 78, 0, "snow"},
		{0, 0, 11, wire, 0, "redstone_wire[east=side,west=side]"}, {1, 0, 11, wire, 0, "redstone_wire[south=side,west=side]"}, {1, 0, 12, 76, 0, "redstone_torch"},
		{6, 0, 0, pot, 0, "potted_red_tulip"}, {7, 0, 0, pot, 1, "flower_pot"}, {8, 0, 0, pot, 0, "potted_cactus"},
		{6, 0, 2, 144, 3, "player_wall_head[facing=south]"}, {6, 0, 4, 68, 3, "oak_wall_sign[facing=south]"},
		{6, 0, 6, 36, 0, "air"}, {6, 0, 8, 300, 0, "stone"},
	}
	c := cube{}
	for _, b := range blocks {
		c[geom.P(b.x, b.y, b.z)] = [2]int{b.id, b.data}
	}
	at := func(x, z int32, e obj) obj {
		maps.Copy(e, obj{"x": x - 16, "y": int32(64), "z": z})
		return e
	}
	old := numericChunk(4, c,
		at(2, 6, obj{"color": int32(11)}), at(6, 0, obj{"Item": "minecraft:red_flower", "Data": int32(4)}), at(7, 0, obj{"Item": ""}), at(8, 0, obj{"Item": int32(81)}),
		at(6, 2, obj{"SkullType": int8(3), "Owner": obj{"Name": "ana", "Properties": obj{"textures": []obj{{"Value": "skin"}}}}}),
		at(6, 4, obj{"Text1": `{"extra":["Red"],"text":""}`, "Text2": `"base"`, "Text3": "null", "Text4": "[1]"}))
	old["Level"].(obj)["Biomes"] = bytes.Repeat([]byte{134}, 256)
	s := readChunks(t, map[chunkPos]obj{{-1, 0}: old, {0, 0}: {"Status": "full", "sections": []obj{
		{"Y": int8(4), "block_states": obj{"palette": []obj{{"Name": "oak_fence"}}}},
	}}})

	for _, b := range blocks {
		require.Equal(t, b.want, s.Map.Block(geom.P(b.x-16, 64+b.y, b.z)).String(), "%+v", b)
	}
	require.Equal(t, block.OakFence, s.Map.Block(geom.P(5, 70, 5)), "a fence of today keeps the shape that it was saved with")
	head, _ := s.Map.Decor(geom.P(-10, 64, 2))
	sign, _ := s.Map.Decor(geom.P(-10, 64, 4))
	require.Equal(t, "ana skin [Red base  [1]]", fmt.Sprint(head.Owner, " ", head.Texture, " ", sign.Front.Lines))
	require.Equal(t, "swamp", s.Map.Biome())
	require.Equal(t, map[string]int{"id 300": 1}, s.Unknown)
}

func TestEveryNumberedBlockAndBiomeHasANameOfToday(t *testing.T) {
	for n, e := range legacyPalette()[:253<<4] {
		require.Empty(t, e.unknown, "%d:%d", n>>4, n&15)
	}
	for name, numbers := range biomeNumbers {
		s := readChunks(t, map[chunkPos]obj{{}: {"Level": obj{
			"Biomes": slices.Repeat([]int32{int32(numbers[0])}, 1024), "Sections": []obj{cube{{}: {1}}.section(0)},
		}}})
		require.Equal(t, name, s.Map.Biome())
	}
}

func zipped(t testing.TB, folder string) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	require.NoError(t, w.AddFS(os.DirFS(folder)))
	require.NoError(t, w.Close())
	return save(t, filepath.Join(t.TempDir(), "server.zip"), file.Bytes())
}

func TestServersFolderListsItsWorldsAndAsksWhich(t *testing.T) {
	dir := t.TempDir()
	saveWorld(t, filepath.Join(dir, "arena"), map[chunkPos]obj{{}: floorChunk("full")})
	saveWorld(t, filepath.Join(dir, "worlds/lobby"), map[chunkPos]obj{{}: floorChunk("full"), {1, 0}: floorChunk("full")})
	saveWorld(t, filepath.Join(dir, "arena_nether/DIM-1"), map[chunkPos]obj{{}: floorChunk("full")})
	save(t, filepath.Join(dir, "arena/entities/r.0.0.mca"), []byte("not read"))
	save(t, filepath.Join(dir, "arena/region/r.0.0 - Copy.mca"), []byte("not read"))

	for _, server := range []string{dir, zipped(t, dir)} {
		_, err := Read(server, Options{})
		require.ErrorContains(t, err, "3 worlds: arena, arena_nether, worlds/lobby. Which one? Name it, as in "+filepath.Join(server, "arena"))
		for name, blocks := range map[string]int{"arena": 256, "arena_nether": 256, "worlds/lobby": 512, "worlds": 512} {
			s, err := Read(filepath.Join(server, name), Options{})
			require.NoError(t, err)
			require.Equal(t, blocks, s.Map.Count())
		}
	}
}

func TestWorldThatCannotBeReadSaysWhy(t *testing.T) {
	good := region(t, map[int]obj{2: floorChunk("full")})
	scrambled := slices.Clone(good)
	scrambled[2*sector+40] ^= 0xff
	for cause, files := range map[string]map[string][]byte{
		"McRegion":            {"level.dat": nil, "region/r.0.0.mcr": nil},
		"Bedrock":             {"level.dat": nil, "db/000005.ldb": nil},
		"but no region files": {"level.dat": nil},
		"saved empty":         {"region/r.0.0.mca": make([]byte, 2*sector), "region/r.0.1.mca": nil},
		"r.0.0.mca: the chunk at x 32, z 0: the file is cut short": {"region/r.0.0.mca": good[:2*sector+20]},
		"r.0.0.mca: the chunk at x 32, z 0: its compression":       {"region/r.0.0.mca": scrambled},
		"fewer blocks":       {"region/r.0.0.mca": region(t, map[int]obj{0: {"Level": obj{"Sections": []obj{{"Blocks": []byte{1}}}}}})},
		"the most is 524288": {"region/r.2000.0.mca": good},
	} {
		dir := t.TempDir()
		for name, data := range files {
			save(t, filepath.Join(dir, name), data)
		}
		_, err := Read(dir, Options{})
		require.ErrorContains(t, err, cause)
	}
}

// fill gives every chunk of a rectangle the same contents.
func fill(chunks map[chunkPos]obj, x1, z1, x2, z2 int, c obj) map[chunkPos]obj {
	for p := range geom.Span(geom.P(x1, 0, z1), geom.P(x2, 0, z2)) {
		chunks[chunkPos{p.X, p.Z}] = c
	}
	return chunks
}

func TestStrayChunksAreLeftOutOfAWorldThatIsTooWide(t *testing.T) {
	island := floorChunk("full")
	chunks := fill(map[chunkPos]obj{{4, 0}: island, {300, 7}: island, {-1_800_000, 0}: island}, -2, -2, -1, -1, island)
	s := readChunks(t, chunks)
	require.Equal(t, 5*256, s.Map.Count(), "an island 64 blocks out is part of the build")
	require.Contains(t, s.Notes[0], "--crop=-32,-32,79,15: that leaves out 2 chunks")
}

func TestTerrainAroundABuildGetsAProposedCrop(t *testing.T) {
	const bedrock, dirt, grass, bricks = 7, 3, 2, 45
	land, built := numericChunk(0, layers(bedrock, dirt, grass)), numericChunk(0, layers(bedrock, dirt, grass, bricks))

	s := readChunks(t, fill(fill(map[chunkPos]obj{}, 0, 0, 29, 0, land), 25, 0, 26, 0, built))
	require.Equal(t, 480, s.Size.X, "what fits is read whole")
	require.Contains(t, s.Notes[0], "--crop=368,0,463,15")
	require.InDelta(t, 416, s.Prepare(needs, 0).Setting.Markers["center"][0].X, 16)

	wide := saveWorld(t, t.TempDir(), fill(fill(map[chunkPos]obj{}, 0, 0, 69, 0, land), 25, 0, 26, 0, built))
	s, err := Read(wide, Options{})
	require.NoError(t, err)
	require.Equal(t, geom.P(96, 4, 16), s.Size)
	_, err = Read(wide, Options{Crop: &[2]geom.Pos{{}, geom.P(5000, 300, 5000)}})
	require.ErrorContains(t, err, "the build seems to be within --crop=368,0,463,15")
}

func TestSuperflatLandOfAnyBlockIsNoBuild(t *testing.T) {
	const wool = 35
	land := fill(map[chunkPos]obj{}, 0, 0, 69, 3, numericChunk(0, layers(wool)))
	require.Contains(t, readChunks(t, land).Notes[0], "No build was found")
	require.Contains(t, readChunks(t, fill(land, 10, 1, 10, 1, numericChunk(0, layers(wool, wool)))).Notes[0], "--crop=128,0,207,63")
}

func TestBuildWiderThanAMapIsCroppedToItsMiddle(t *testing.T) {
	s := readChunks(t, fill(map[chunkPos]obj{}, 0, 0, 99, 0, floorChunk("full")))
	require.Equal(t, 1024, s.Size.X)
	require.Contains(t, s.Notes[0], "--crop=272,0,1295,15: that leaves out 36 chunks")
}

func TestTwoBuildsAreToldApartByTheSpawnOrByTheOwner(t *testing.T) {
	dir := saveWorld(t, t.TempDir(), map[chunkPos]obj{{}: floorChunk("full"), {288, 0}: floorChunk("full")})
	_, err := Read(dir, Options{})
	require.ErrorContains(t, err, "--crop=0,0,15,15 (256 blocks) or --crop=4608,0,4623,15 (256 blocks)")

	s, err := Read(dir, Options{Crop: &[2]geom.Pos{geom.P(9, 300, 4), geom.P(-100, 0, 0)}})
	require.NoError(t, err)
	require.Equal(t, 50, s.Map.Count())

	save(t, filepath.Join(dir, "level.dat"), gzipped(encode(t, obj{"Data": obj{"SpawnX": int32(4610), "SpawnZ": int32(3)}})))
	s, err = Read(dir, Options{})
	require.NoError(t, err)
	require.Equal(t, block.Stone, s.Map.Block(geom.P(4610, 64, 3)))
}

func TestMissingRegionFileIsNamedAndProgressIsTold(t *testing.T) {
	var told []string
	dir := saveWorld(t, t.TempDir(), fill(map[chunkPos]obj{}, 0, -3, 1, 0, floorChunk("full")))
	s, err := Read(dir, Options{Progress: func(doing string) { told = append(told, doing) }})
	require.NoError(t, err)
	require.Contains(t, s.Notes[0], "the edge of r.-1.-1.mca, which it lacks")
	require.Contains(t, strings.Join(told, "; "), "Checking region file 2 of 2; Reading region file 1 of 2")
}

// BenchmarkImportWorld reads and lights worlds of 1.8, 64 blocks deep. The figures for each chunk should agree.
func BenchmarkImportWorld(b *testing.B) {
	ground := layers(1, 3, 1, 13, 1, 1, 3, 1, 1, 16, 1, 1, 1, 3, 3, 2)
	deep := obj{"Level": obj{"Sections": []obj{ground.section(0), ground.section(1), ground.section(2), ground.section(3)}}}
	for _, side := range []int{16, 32, 64} {
		dir := saveWorld(b, b.TempDir(), fill(map[chunkPos]obj{}, 0, 0, side-1, side-1, deep))
		b.Run(fmt.Sprint(side*side, "chunks"), func(b *testing.B) {
			for b.Loop() {
				_, err := Read(dir, Options{})
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*side*side), "µs/chunk")
		})
	}
}
