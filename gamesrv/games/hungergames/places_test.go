package hungergames

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func TestAnOwnersSpawnsAreUsedUnlessTheConfigRulesThemOutAndThenItWarns(t *testing.T) {
	b := world.NewBuilder("field", world.Day)
	b.Fill(geom.P(-50, 0, -50), geom.P(50, 0, 50), block.Stone)
	blocks, err := mapfile.Encode(b.Build())
	require.NoError(t, err)
	folder := t.TempDir()
	file := filepath.Join(folder, "hunger-games", "field.rhmap")
	require.NoError(t, os.Mkdir(filepath.Dir(file), 0o755))
	require.NoError(t, os.WriteFile(file, blocks, 0o644))
	require.NoError(t, os.WriteFile(mapfile.SettingPath(file), []byte("markers: {center: [[0.5, 1, 0.5]], spawn: [[40.5, 1, 0.5], [0.5, 1, 4.5]]}"), 0o644))

	for keys, want := range map[string]struct {
		distances []float64
		warning   string
	}{
		"":                                  {[]float64{40, 4}, ""},
		"spawn-radius: 45":                  {[]float64{40, 44}, "games.hunger-games.spawn-radius: 1 of the 2 spawn markers of the map field are not used"},
		"maps: {field: {spawn-radius: 20}}": {[]float64{19, 19}, "games.hunger-games.maps.field.spawn-radius: 2 of the 2"},
		"world-border: {initial-size: 60}":  {[]float64{4, 19}, "initial-size: 1 of the 2 spawn markers of the map field are not used: they are outside the border"},
	} {
		source := fmt.Sprintf("maps: {folder: %q}\n%s", folder, configOf(keys))
		var distances []float64
		for _, p := range gametest.Open(t, Game, gametest.Options{Config: source, Bots: 2}).Alive() {
			distances = append(distances, p.Pos().Dist(geom.V(0.5, 1, 0.5)))
		}
		require.InDeltaSlice(t, want.distances, distances, 0.5, keys)

		hosted := match.AllOf([]game.Game{Game})[0]
		cfg, err := config.Parse("config.yml", []byte(source), hosted.Sections()...)
		require.NoError(t, err)
		_, err = hosted.Load(cfg)
		require.NoError(t, err)
		require.Len(t, cfg.Warnings(), min(len(want.warning), 1), keys)
		require.Contains(t, cfg.Warnings().Error(), want.warning)
	}
}
