package mapstore

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const withSpawn = "markers: {spawn: [[0, 1, 0]]}"

func oneBlock(t *testing.T, state block.State) []byte {
	b := world.NewBuilder("", world.Day)
	b.Set(geom.Pos{}, state)
	data, err := mapfile.Encode(b.Build())
	require.NoError(t, err)
	return data
}

func TestAnIndexOfVersionOneIsRead(t *testing.T) {
	x, found, err := Dir("testdata").Index()
	require.NoError(t, err)
	require.True(t, found)
	require.Equal(t, Index{{"chrono-dawn", "rift", []World{{}, Files{}.Add([]byte("a"), []byte("b"))}, "ana", time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)}}, x)

	_, err = ParseIndex([]byte(`{"version": 2, "maps": {}}`))
	require.ErrorContains(t, err, "upgrade Roundhouse")
	_, err = ParseIndex([]byte(`{"version": 1, "maps": [{"game": "g", "name": "n", "worlds": [{"blocks": "../a", "markers": "b"}]}]}`))
	require.ErrorContains(t, err, "SHA-256")
}

func FuzzParseIndex(f *testing.F) {
	sample, err := os.ReadFile("testdata/index.json")
	require.NoError(f, err)
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		x, _ := ParseIndex(data)
		for _, e := range x {
			for _, digest := range e.Digests() {
				require.Equal(t, "d", filepath.Dir(Dir("d").Path(digest)))
			}
		}
		l, _ := Library{}.Update(x, Files{}.Get)
		require.Empty(t, l.Index())
	})
}

func TestAFolderKeepsOnlyWhatItsIndexNamesAndMendsWhatIsDamaged(t *testing.T) {
	dir, files := Dir(t.TempDir()), Files{}
	kept, dropped := files.Add([]byte("a"), []byte("b")), files.Add([]byte("c"), []byte("b"))
	x := Index{{Game: "g", Name: "n", Worlds: []World{kept}}}
	require.NoError(t, dir.Write(x, files))
	require.NoFileExists(t, dir.Path(dropped.Blocks))

	require.NoError(t, os.WriteFile(dir.Path(kept.Blocks), []byte("x"), 0o600))
	_, err := dir.Get(kept.Blocks)
	require.ErrorContains(t, err, "damaged")
	require.NoError(t, dir.Write(x, files))
	data, err := dir.Get(kept.Blocks)
	require.NoError(t, err)
	require.Equal(t, "a", string(data))
}

func TestAMapThatCannotBeFetchedStaysAsItWasAndHoldsUpNoOther(t *testing.T) {
	files := Files{}
	first := Index{}.With(Entry{Game: "g", Name: "a", Worlds: []World{files.Add(oneBlock(t, block.Stone), nil)}})
	l, err := Library{}.Update(first, files.Get)
	require.NoError(t, err)

	second := first.With(Entry{Game: "g", Name: "a", Worlds: []World{Files{}.Add([]byte("lost"), nil)}}).
		With(Entry{Game: "g", Name: "b", Worlds: []World{files.Add(oneBlock(t, block.Dirt), nil)}})
	next, err := l.Update(second, files.Get)
	require.ErrorContains(t, err, "g/a")
	require.Equal(t, []string{"a", "b"}, next.Index().Names("g"))
	require.Same(t, l.Arenas("g")[0].Worlds[0], next.Arenas("g")[0].Worlds[0])
}

func TestStoredMapsJoinTheFoldersButUnfinishedOnesWait(t *testing.T) {
	folder, files := t.TempDir(), Files{}
	require.NoError(t, os.Mkdir(filepath.Join(folder, "g"), 0o750))
	for name, data := range map[string][]byte{"both.rhmap": oneBlock(t, block.Dirt), "own.rhmap": oneBlock(t, block.Dirt), "own.yml": []byte(withSpawn)} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "g", name), data, 0o600))
	}
	var x Index
	for name, markers := range map[string]string{"both": withSpawn, "a-stored": withSpawn, "unfinished": ""} {
		x = x.With(Entry{Game: "g", Name: name, Worlds: []World{files.Add(oneBlock(t, block.Stone), []byte(markers))}})
	}
	l, err := Library{}.Update(x, files.Get)
	require.NoError(t, err)
	cfg, err := config.Parse("c.yml", []byte("maps: {folder: '"+folder+"'}"), mapfile.Section)
	require.NoError(t, err)
	cfg.Attach(l)

	pool, err := mapfile.Pool(cfg, "g", []match.Marker{{Name: "spawn", Least: 1}})
	require.NoError(t, err)
	var got []any
	for _, a := range pool {
		got = append(got, a.Name, a.Stored)
	}
	require.Equal(t, []any{"a-stored", true, "both", true, "own", false}, got)
	require.Equal(t, []string{"a-stored", "both", "own", "unfinished"}, mapfile.Names(cfg, "g"))
	require.Equal(t, []string{filepath.Join(folder, "g", "both.rhmap")}, mapfile.Hidden(cfg, "g"))
}
