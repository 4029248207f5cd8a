package journal

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/duels"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/sulphurcube"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// oneMap is a store that has the same map for every game.
type oneMap struct{ file *mapfile.File }

func (s oneMap) Arenas(string) []mapfile.Arena {
	return []mapfile.Arena{{Name: "yard", Worlds: []*mapfile.File{s.file}, Stored: true}}
}

func TestAMatchOnTheBuiltInArenaRunsAgainOnceAStoredMapHasReplacedThat(t *testing.T) {
	t.Parallel()
	b := world.NewBuilder("", world.Day)
	b.Fill(geom.P(-8, 0, -8), geom.P(8, 0, 8), block.Stone)
	blocks, err := mapfile.Encode(b.Build())
	require.NoError(t, err)
	file, err := mapfile.Parse("yard.rhmap", blocks, []byte("markers: {center: [[0.5, 1, 0.5]], spawn: [[4.5, 1, 0.5], [-3.5, 1, 0.5]]}"))
	require.NoError(t, err)

	for _, g := range []match.Game{match.Of(sulphurcube.Game), match.Of(duels.Game)} {
		books := map[bool]*Rulebook{}
		for _, stored := range []bool{false, true} {
			cfg, err := config.Parse("config.yml", []byte("games: {"+g.Info().Name+": {time-limit: 5}}"), g.Sections()...)
			require.NoError(t, err)
			if stored {
				cfg.Attach(oneMap{file})
			}
			books[stored], err = Bind(g, cfg)
			require.NoError(t, err)
		}
		require.Equal(t, []string{"yard"}, books[true].Rules.Arenas())
		for _, mode := range match.Modes(books[false].Rules) {
			var s shelf
			setup := bots(2, 1)
			setup.Mode = mode.Name
			want := playOut(books[false].Record(setup, s.write), nil, func() {})
			again := rerun(t, books[true], s.Bytes())
			require.Equal(t, want, *again.Result())
			require.Equal(t, mode.Rules.Maps(match.BuiltInArena)[0].Digest(), again.Rules.Maps(match.BuiltInArena)[0].Digest())
		}
	}
}
