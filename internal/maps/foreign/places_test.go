package foreign

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/bedwars"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

const arenaFile = `group: Solo
maxInTeam: 2
y-kill-height: -1
max-build-y: 180
game-rules:
- doDaylightCycle:false
waiting:
  Loc: 8.5,100.0,8.5,-0.5,0.0
  Pos1: -14.1,98.0,4.0,46.4,26.9
  Pos2: 12.0,105.0,12.0,0.0,0.0
Team:
  Grey ones:
    Color: GRAY
    Spawn: 1.5,65.0,2.25,450.0,4.5
    Bed: 3.0,65.0,2.0,-90.0,0.0
    Shop: 1.5,65.0,4.5,0.0,0.0,isles
    Iron:
    - 0.5,65.0,2.5,0.0,0.0
    - 0.5,65.0,3.5,0.0,0.0
  Aqua:
    Spawn: 14.5,65.0,2.5,90.0,0.0
    Bed: 12.0,65.0,2.0
    Shop: 14.5,65.0,4.5,0.0,0.0
    Upgrade: 14.5,65.0,0.5,0.0,0.0
    Iron: 15.5,65.0,2.5,0.0,0.0
generator:
  Diamond:
  - 8.5,65.0,1.0E-4,0.0,0.0
`

func TestArenaFileGivesItsWorldMarkersThatCanBeStored(t *testing.T) {
	server := t.TempDir()
	// The other build is the larger, and too far away to share a map.
	saveWorld(t, filepath.Join(server, "Isles"), fill(map[chunkPos]obj{{}: floorChunk("full")}, 200, 0, 202, 2, floorChunk("full")))
	saveWorld(t, filepath.Join(server, "lobby"), map[chunkPos]obj{{5, 5}: floorChunk("full")})
	arena, err := ReadArena(save(t, filepath.Join(server, "isles.yml"), []byte("\ufeff"+strings.ReplaceAll(arenaFile, "\n", "\r\n"))))
	require.NoError(t, err)
	require.Equal(t, []int{2, 2}, []int{arena.Teams, arena.TeamSize})

	s, err := Read(server, Options{Arena: arena})
	require.NoError(t, err)
	require.Equal(t, 256, s.Map.Count())
	bedWars := match.AllOf([]game.Game{bedwars.Game})[0].Info().Markers
	made := s.Prepare(bedWars, 0)
	require.Empty(t, made.Unused)
	require.Empty(t, made.Setting.Lacks(bedWars, 0))
	markers := made.Setting.Markers
	require.Empty(t, made.Warnings)
	require.Equal(t, []string{
		"bed-cyan", "bed-light-gray", "build-limit", "diamond", "iron-cyan", "iron-light-gray", "shop-cyan", "shop-light-gray",
		"spawn-cyan", "spawn-light-gray", "upgrades-cyan", "void", "waiting", "waiting-corner",
	}, made.Brought)
	require.Equal(t, []geom.Location{{Vec: geom.V(1.5, 65, 2.25), Yaw: 90, Pitch: 4.5}}, markers["spawn-light-gray"])
	require.Len(t, markers["iron-light-gray"], 2)
	require.Equal(t, []float64{128, 0, 0}, []float64{markers["build-limit"][0].Y, markers["void"][0].Y, markers["waiting-corner"][0].X})

	blocks, err := mapfile.Encode(made.Map)
	require.NoError(t, err)
	save(t, filepath.Join(server, "out.yml"), made.Setting.YAML(nil))
	_, err = mapfile.Open(save(t, filepath.Join(server, "out.rhmap"), blocks))
	require.NoError(t, err)

	_, err = Read(filepath.Join(server, "lobby"), Options{Arena: arena})
	require.ErrorContains(t, err, "the arena isles is not of this world")
}

func TestFaultInAnArenaFileIsGivenItsLine(t *testing.T) {
	for want, change := range map[string][2]string{
		`a.yml:15: Team.Grey ones.Bed: expected a place as x,y,z,yaw,pitch, not "3,0,65,0,2,0,-90.0,0.0"`: {"3.0,65.0,2.0", "3,0,65,0,2,0"},
		"a.yml:19: Team.Grey ones.Iron.1: expected a place":                                               {"0.5,65.0,3.5", "NaN,65.0,3.5"},
		"a.yml:20: Team.Aqua.Bed: it is missing":                                                          {"    Bed: 12.0,65.0,2.0\n", ""},
		`a.yml:13: Team.Grey ones.Color: "TEAL" is not a team's colour`:                                   {"GRAY", "TEAL"},
		"the team Aqua has this colour too":                                                               {"GRAY", "aqua"},
		"a.yml:4: max-build-y: expected a number":                                                         {"180", "high"},
		"it has no teams":        {"Team:\n", "Teams:\n"},
		"a.yml:8: a tab is used": {"  Loc", "\tLoc"},
	} {
		_, err := parseArena("a.yml", []byte(strings.Replace(arenaFile, change[0], change[1], 1)))
		require.ErrorContains(t, err, want)
	}
}

// template has a floor in each of the two forms that Nucleoid has written, and a sign.
func template(regions ...obj) obj {
	palette := []obj{{"Name": "minecraft:air"}, {"Name": "minecraft:grass_path"}, {"Name": "minecraft:oak_sign"}}
	floor := packed(3, false, func(cell int) int { return map[int]int{256: 2}[cell] + 1 - min(cell>>8, 1) })
	return obj{
		"biome": "minecraft:desert", "regions": regions,
		"chunks": []obj{
			{"pos": []int32{-1, 4, 0}, "palette": palette, "block_states": floor},
			{"pos": []int32{0, 4, 0}, "block_states": obj{"palette": palette, "data": floor}},
		},
		"block_entities": []obj{{"x": int32(-16), "y": int32(65), "Text1": `{"text":"Hello"}`}},
	}
}

func templateRegion(marker string, data obj, corners ...int32) obj {
	return obj{"marker": marker, "min": corners[:3], "max": corners[len(corners)-3:], "data": data}
}

func TestTemplateRegionsBecomeTheMarkersOfTheGame(t *testing.T) {
	s, err := readNBT(t, template(
		templateRegion("spawn", obj{"yaw": float32(45)}, -10, 65, 2, -7, 67, 4),
		templateRegion("spawn_chest", obj{}, 3, 65, 3), templateRegion("center_chest", obj{}, 0, 65, 8),
		templateRegion("waiting_spawn", obj{}, 0, 90, 0), templateRegion("light_blue_spawn", obj{}, 9, 65, 9),
		templateRegion("light_blue_item_shop", obj{"direction": "west"}, 9, 65, 12), templateRegion("Goal Line", obj{}, 1, 65, 1),
		templateRegion("spawn", obj{}, 900, 65, 0),
	))
	require.NoError(t, err)
	require.Equal(t, 514, s.Map.Count())
	require.Equal(t, block.DirtPath, s.Map.Block(geom.P(-16, 64, 15)))
	require.Equal(t, "desert", s.Map.Biome())
	written, _ := s.Map.Decor(geom.P(-16, 65, 0))
	require.Equal(t, "Hello", written.Front.Lines[0].String())

	made := s.Prepare(needs, 0)
	require.Equal(t, []geom.Location{{Vec: geom.V(-8, 65, 3.5), Yaw: 45}}, made.Setting.Markers["spawn"])
	require.Equal(t, []string{"center-chest", "chest", "goal-line", "light-blue-item-shop", "spawn", "spawn-light-blue", "spectator"}, made.Brought)
	require.Equal(t, []string{"goal-line", "light-blue-item-shop"}, made.Unused)
	require.Contains(t, made.Warnings[0], "The first is spawn at 900, 65, 0")

	teams := s.Prepare([]match.Marker{{Name: "spawn", PerTeam: true}, {Name: "iron", PerTeam: true}, {Name: "shop", PerTeam: true}}, 0).Setting.Markers
	require.Equal(t, geom.V(9.5, 65, 9.5), teams["iron-light-blue"][0].Vec)
	require.Equal(t, teams["iron-light-blue"], teams["spawn-light-blue"])
	require.Equal(t, 90.0, teams["shop-light-blue"][0].Yaw)
}

func TestSignsMarkEachTeamsPlaces(t *testing.T) {
	s := yard(t, map[geom.Pos]string{{X: 2, Y: 1}: "oak_sign", {X: 4, Y: 1}: "oak_sign", {X: 6, Y: 1}: "oak_sign"},
		sign(2, 1, 0, "[Spawn Light_Blue]"), sign(4, 1, 0, "[bed-red]"), sign(6, 1, 0, "[bed]"))
	made := s.Prepare([]match.Marker{{Name: "spawn", PerTeam: true, Least: 1}, {Name: "bed", PerTeam: true}}, 0)
	require.Equal(t, map[string][]geom.Location{"spawn-light-blue": {{Vec: geom.V(2.5, 1, 0.5), Yaw: 180}}, "bed-red": {{Vec: geom.V(4.5, 1, 0.5), Yaw: 180}}}, made.Setting.Markers)
	require.Equal(t, []string{"bed"}, made.Strange)
}
