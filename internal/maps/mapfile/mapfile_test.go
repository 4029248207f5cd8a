package mapfile

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

var (
	needs   = []match.Marker{{Name: "spawn", Least: 1}}
	setting = Setting{Sky: world.Night, Biome: "swamp", Markers: map[string][]geom.Location{"spawn": {{Vec: geom.V(-0.5, 1, 2.5), Yaw: 90}}}}
)

// sample is what testdata/v1 holds.
func sample() *world.Map {
	b := world.NewBuilder("yard", setting.Sky)
	setting.Apply(b)
	b.Fill(geom.P(-20, -17, -3), geom.P(16, 0, 17), block.Stone)
	b.Set(geom.P(1, 1, 1), block.OakStairs.With("facing", "east"))
	b.Set(geom.P(2, 1, 1), block.OakSign)
	b.Decorate(geom.P(2, 1, 1), world.Decor{Front: world.SignSide{Lines: [4]text.Text{text.Parse("&6&lHi 🏆")}, Dye: "red", Glowing: true}})
	b.Set(geom.P(3, 1, 1), block.PlayerHead)
	b.Decorate(geom.P(3, 1, 1), world.Decor{Owner: "ana", Texture: "abc"})
	return b.Build()
}

func requireSample(t *testing.T) {
	pool, err := Pool(nil, "duel", needs)
	require.NoError(t, err)
	require.Equal(t, "yard", pool[0].Name)
	got, err := pool[0].Worlds[0].Build()
	require.NoError(t, err)
	want := sample()
	require.Equal(t, want.Digest(), got.Digest())
	for _, at := range want.Decorated() {
		wanted, _ := want.Decor(at)
		found, _ := got.Decor(at)
		require.Equal(t, wanted, found)
	}
}

func encoded(t testing.TB) []byte {
	file, err := Encode(sample())
	require.NoError(t, err)
	return file
}

func install(t *testing.T, blocks, yaml []byte) {
	t.Chdir(t.TempDir())
	path := Path(nil, "duel", "yard", 0)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, blocks, 0o644))
	require.NoError(t, os.WriteFile(SettingPath(path), yaml, 0o644))
}

func sealed(body []byte) []byte { return binary.BigEndian.AppendUint32(body, crc32.ChecksumIEEE(body)) }

func TestMapComesBackWhole(t *testing.T) {
	install(t, encoded(t), setting.YAML(nil))
	requireSample(t)
}

func TestSampleOfVersionOneOpensWhole(t *testing.T) {
	t.Chdir("testdata/v1")
	requireSample(t)
}

func TestDamagedOrNewerMapIsRefusedWithItsCause(t *testing.T) {
	good := encoded(t)
	for cause, file := range map[string][]byte{
		"cut short or damaged": good[:len(good)-10],
		"not a Roundhouse map": []byte("hello"),
		"upgrade Roundhouse":   sealed(append([]byte(Magic), version+1, 0)),
	} {
		install(t, file, setting.YAML(nil))
		_, err := Pool(nil, "duel", needs)
		require.ErrorContains(t, err, cause)
		require.ErrorContains(t, err, "yard.rhmap")
	}
}

func TestMistakeInTheMarkersIsRefusedWithItsLine(t *testing.T) {
	file := encoded(t)
	for _, c := range [][3]string{
		{"-0.5, 1,", "900, 1,", "yard.yml:7: markers.spawn.0: it is outside the map"},
		{"2.5, 90, 0", "2.5, 90, 0, 0", "yard.yml:7: markers.spawn.0: expected [x, y, z]"},
		{"swamp", "swomp", `yard.yml:3: biome: unknown biome "swomp"; did you mean "swamp"?`},
		{"night #", "end #", "yard.yml:2: sky: end holds y from 0 to 255"},
		{`"spawn"`, "spwan", `duel needs 1 more of the marker "spawn"`},
	} {
		install(t, file, []byte(strings.Replace(string(setting.YAML(nil)), c[0], c[1], 1)))
		_, err := Pool(nil, "duel", needs)
		require.ErrorContains(t, err, c[2])
	}
}

func TestArenaThatLacksItsSecondWorldSaysHowToMakeIt(t *testing.T) {
	t.Chdir("testdata/v1")
	_, err := Pool(nil, "duel", []match.Marker{{Name: "site", World: 1}})
	require.ErrorContains(t, err, "--name yard --world 2")
}

func FuzzDecode(f *testing.F) {
	file := encoded(f)
	f.Add(file[:len(file)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		if blocks, err := Decode(sealed(slices.Clone(body))); err == nil {
			require.NoError(t, Fits(blocks.Low, blocks.High))
			_ = blocks.Unpack(world.NewBuilder("", world.Day))
		}
	})
}
