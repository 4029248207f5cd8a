package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/Tnze/go-mc/nbt"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/maps/foreign"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// patio writes a structure file: a floor of gold with a stair, a sign and a head on it.
func patio(t *testing.T) string {
	type obj = map[string]any
	blocks := []obj{
		{"pos": []int32{0, 1, 0}, "state": int32(1)},
		{"pos": []int32{1, 1, 0}, "state": int32(2), "nbt": obj{"front_text": obj{"messages": []string{"Welcome"}}}},
		{"pos": []int32{2, 1, 0}, "state": int32(3), "nbt": obj{"profile": obj{"name": "ana"}}},
	}
	for n := range int32(12 * 12) {
		blocks = append(blocks, obj{"pos": []int32{n % 12, 0, n / 12}, "state": int32(0)})
	}
	data, err := nbt.Marshal(obj{"DataVersion": int32(4671), "size": []int32{12, 2, 12}, "blocks": blocks, "palette": []obj{
		{"Name": "gold_block"}, {"Name": "oak_stairs", "Properties": obj{"facing": "west"}}, {"Name": "oak_sign"}, {"Name": "player_head"},
	}})
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "Gold Patio.nbt")
	require.NoError(t, os.WriteFile(file, data, 0o644))
	return file
}

func importMap(t *testing.T, config harness.Config, file, game string) {
	p := harness.Start(t, nil, "map", "import", file, "--game", game, "--config", config.File(t))
	require.Zero(t, p.Wait(), p.Output())
	require.Contains(t, p.Output(), "It is ready")
}

type surveyed struct{ Name, Facing, Data string }

// survey has mineflayer look at an imported lobby and arena, and holds what it sees against the files.
func survey(t *testing.T, lobby, arena string) (inLobby [][]surveyed) {
	testenv.Node(t)
	config := harness.Config{"maps.folder": t.TempDir()}
	importMap(t, config, lobby, "lobby")
	importMap(t, config, arena, "mace")
	places := slices.Collect(geom.Span(geom.Pos{}, geom.P(11, 5, 11)))
	asked, _ := json.Marshal(places)

	var report struct{ Lobby, Match [][]surveyed }
	harness.Up(t, harness.BuiltIn, config).Mineflayer(&report, "survey.js", string(asked), "1.21.4", newer)
	for file, views := range map[string][][]surveyed{lobby: report.Lobby, arena: report.Match} {
		source, err := foreign.Read(file, foreign.Options{})
		require.NoError(t, err)
		for i, at := range places {
			for _, view := range views {
				want := source.Map.Block(at)
				require.Equal(t, want.Name()+want.Get("facing"), view[i].Name+view[i].Facing, "%s at %v", file, at)
			}
		}
	}
	return report.Lobby
}

func TestMineflayerSeesAnOwnersLobbyAndArenaWithTheirSignsAndHeads(t *testing.T) {
	t.Parallel()
	for _, view := range survey(t, patio(t), patio(t)) {
		const secondLayer = 12 * 12
		require.Contains(t, view[secondLayer+1].Data, "Welcome")
		require.Contains(t, view[secondLayer+2].Data, "ana")
	}
}

func TestMineflayerSeesTheBlocksOfMapsSavedByOtherTools(t *testing.T) {
	t.Parallel()
	survey(t, testenv.Shared(t, "maps/green-cottage.schem"), testenv.Shared(t, "maps/viking-house1.schematic"))
}

func TestReloadPicksUpANewMap(t *testing.T) {
	t.Parallel()
	config := harness.Config{"maps.folder": t.TempDir(), "admins": []string{"ana"}}
	n := harness.Up(t, harness.BuiltIn, config)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	importMap(t, config, patio(t), "sulphur-cube")
	ana.Ask("/reload", "Reloaded")

	ana.Say("/play cube")
	ben.Say("/play cube")
	ben.Await("the patio", func(v *bot.View) bool { return v.Block(geom.Pos{}) == block.GoldBlock })
}

func TestReloadMovesEveryoneToANewLobbyThatStillWorks(t *testing.T) {
	t.Parallel()
	config := harness.Config{"maps.folder": t.TempDir(), "admins": []string{"ana"}}
	n := harness.Up(t, harness.BuiltIn, config)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	importMap(t, config, patio(t), "lobby")
	ana.Ask("/reload", "Reloaded")

	for other, p := range map[string]*harness.Player{"ben": ana, "ana": ben} {
		p.Await("the patio, and "+other+" on it", func(v *bot.View) bool {
			return v.Loaded && v.Joins == 1 && v.Block(geom.Pos{}) == block.GoldBlock && v.Nearby(other) != nil && v.Held().Type == item.Compass
		})
	}
	n.Join("cy", newer).Await("the patio", func(v *bot.View) bool { return v.Block(geom.Pos{}) == block.GoldBlock })
	ana.Say("/play mace")
	ben.Say("/play mace")
	ben.AwaitServer(2)
}

func TestCheckListsFaultsOfTheFileAndOfItsMapsAtOnce(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "slender"), 0o755))
	for _, name := range []string{"one", "two"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "slender", name+".rhmap"), []byte("no map"), 0o644))
	}
	p := harness.Start(t, nil, "check", harness.Config{
		"maps.folder": folder, "chat.enabeld": true,
		"games.hunger-games.spectator-room-location": "9000, 80, 0",
		"games.hunger-games.spawn-radius":            "wide",
	}.File(t))
	require.Equal(t, 1, p.Wait())
	require.Regexp(t, `^.*:\d+: chat.*enabled.*\n.*spawn-radius.*\n.*:\d+: .*9000 is outside the map.*\n.*one.rhmap: .*\n.*two.rhmap: .*\n$`, p.Output())
}
