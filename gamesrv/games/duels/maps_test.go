package duels_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/duels"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// ownersMaps returns a config with a map for each of some markers. All are a low hall, along z.
func ownersMaps(t *testing.T, markers map[string]string) string {
	b := world.NewBuilder("hall", world.Day)
	b.Fill(geom.P(-3, 63, -20), geom.P(3, 63, 20), block.Stone)
	b.Fill(geom.P(-3, 67, -20), geom.P(3, 67, 20), block.Stone)
	blocks, err := mapfile.Encode(b.Build())
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "duels"), 0o750))
	for name, marked := range markers {
		path := filepath.Join(folder, "duels", name+mapfile.Extension)
		require.NoError(t, os.WriteFile(path, blocks, 0o600))
		require.NoError(t, os.WriteFile(mapfile.SettingPath(path), []byte("markers: {"+marked+"}"), 0o600))
	}
	return fmt.Sprintf("maps: {folder: %q}\n", folder)
}

const (
	fourSpawns = "spawn: [[-1, 64, 9], [1, 64, -9], [1, 64, 9], [-1, 64, -9]]"
	twoShores  = "spawn-yellow: [[0.5, 64, 10.5]], spawn-cyan: [[0.5, 64, -9.5]], goal-yellow: [[0, 64, 18]]"
)

func TestAnOwnersMapIsPlayedInTheStyleOfItsMarkers(t *testing.T) {
	maps := ownersMaps(t, map[string]string{
		"classic": fourSpawns, "sumo": fourSpawns + ", ring: [[0, 64, 0]]", "bridge": twoShores + ", goal-cyan: [[0, 64, -18]]",
	})
	for _, style := range styles {
		m := gametest.StartWith(t, duels.Game, gametest.Options{Bots: 4, Mode: style, Config: maps + configOf(inPairs)})
		require.Equal(t, style, m.Arena())
		for _, team := range m.Teams() {
			require.Equal(t, team.Players()[0].Pos().Z, team.Players()[1].Pos().Z)
		}
	}
}

func TestUnderALowRoofTheCageStandsOnTheFloor(t *testing.T) {
	maps := ownersMaps(t, map[string]string{"hall": twoShores + ", goal-cyan: [[0, 64, -18]]"})
	m := gametest.StartWith(t, duels.Game, gametest.Options{Teams: [][]string{{"ana"}, {"ben"}}, Mode: "bridge", Config: maps})
	ana := m.Player("ana")
	ana.MoveTo(geom.V(0, 64, -18))
	require.Equal(t, geom.V(0.5, 64, 10.5), ana.Pos())
	require.Equal(t, block.YellowStainedGlass, m.World().Block(geom.P(2, 64, 10)))
	m.Advance(3 * time.Second)
	require.Equal(t, []block.State{block.Stone, block.Air}, []block.State{m.World().Block(geom.P(2, 63, 10)), m.World().Block(geom.P(2, 64, 10))})
}

func TestABridgeMapThatLacksAGoalIsToldWhich(t *testing.T) {
	require.ErrorContains(t, gametest.CheckConfig(duels.Game, ownersMaps(t, map[string]string{"hall": twoShores})), `"goal-cyan"`)
}
