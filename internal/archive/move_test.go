package archive

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// stock gives an archive some of everything.
func stock(t *testing.T, a *Archive) {
	for round := range int64(60) {
		add(t, a, rated(round+1, "ana", "ben"))
	}
	addReplay(t, a, 61, "cy", "ana")
	prune(t, a, 55)
	ignore(t, a, "ana", "ben")
	put(t, a, friendship("ana", "cy"))
	require.NoError(t, a.ChangePreferences(t.Context(), []Preference{{idOf("ana"), "kit", "tank"}}))
	require.NoError(t, a.AddPicture(0xab, []byte("\x00\xffpng")))
	require.NoError(t, a.AddAction("ban", "unban"))
	require.NoError(t, a.store.write(t.Context(), mapsDir, mapIndexFile, []byte("{}")))
	_, _, err := a.Reserve(t.Context(), 39, 0)
	require.NoError(t, err)
}

// observed is all that a stocked archive says of itself.
func observed(t *testing.T, a *Archive) []any {
	ctx := t.Context()
	var actions []string
	require.NoError(t, a.ReadActions(func(entry []byte) error { actions = append(actions, string(bytes.TrimSpace(entry))); return nil }))
	reserved, stored, err := a.Reserved(ctx)
	require.NoError(t, err)
	return []any{
		must(a.Position(ctx))(t), reserved, stored, actions, add(t, a, rated(1, "ana", "ben")),
		must(a.Rounds(ctx, Filter{Limit: 100}))(t), must(a.Recent(ctx, idOf("ana"), 5))(t), must(a.Profile(ctx, idOf("ana")))(t),
		top(t, a, stats.ByRating, "all"), must(a.Ignored(ctx, idOf("ana")))(t), must(a.Preferences(ctx, idOf("ana")))(t),
		must(a.Records(ctx, RecordQuery{}))(t), must(a.Journal(61))(t), must(a.Track(61))(t), must(a.Picture(0xab))(t), must(a.MapIndex(ctx))(t),
	}
}

func TestAnArchiveMovesIntoPostgreSQLAndOutWholeAndAgainChangesNothing(t *testing.T) {
	for _, storage := range []Storage{SQLite, YAML} {
		a := open(t, t.TempDir(), storage)
		stock(t, a)
		want := observed(t, a)
		require.NoError(t, a.Close())
		first, database, last := Place{Dir: a.dir}, Place{Database: newDatabase(t)}, Place{Dir: filepath.Join(t.TempDir(), "new", "archive")}

		for _, step := range [][2]Place{{first, database}, {database, last}} {
			moved := must(Move(t.Context(), step[0], step[1], false))(t)
			require.Equal(t, "rounds: 55, players: 3, moderation entries: 2, other records: 1, files of replays and maps: 4", moved.String())
			require.False(t, moved.Already)
			require.True(t, must(Move(t.Context(), step[0], step[1], false))(t).Already)
		}
		require.True(t, must(Move(t.Context(), database, first, false))(t).Already)
		require.Equal(t, want, observed(t, connect(t, database.Database)))
		require.Equal(t, want, observed(t, open(t, last.Dir, storage)))
		require.Equal(t, want, observed(t, open(t, first.Dir, storage)))
	}
}

func TestAMoveReplacesNothingUnlessToldTo(t *testing.T) {
	ctx, a := t.Context(), open(t, t.TempDir(), SQLite)
	folder, database := Place{Dir: a.dir}, Place{Database: newDatabase(t)}
	add(t, a, won(1, "ana"))
	_, err := Move(ctx, folder, database, false)
	require.ErrorIs(t, err, ErrLocked)
	require.NoError(t, a.Close())
	_, err = Move(ctx, database, folder, true)
	require.ErrorContains(t, err, "holds no archive")
	must(Move(ctx, folder, database, false))(t)

	a = connect(t, database.Database)
	add(t, a, won(2, "ana"))
	_, err = Move(ctx, folder, database, true)
	require.ErrorIs(t, err, ErrLocked)
	require.NoError(t, a.Close())
	_, err = Move(ctx, folder, database, false)
	require.ErrorIs(t, err, ErrNotEmpty)
	_, err = Move(ctx, database, folder, false)
	require.ErrorIs(t, err, ErrNotEmpty)

	old := Place{Dir: must(Move(ctx, database, folder, true))(t).SetAside}
	require.Equal(t, []int64{2, 1}, numbers(t, open(t, folder.Dir, SQLite), Filter{}))
	must(Move(ctx, old, database, true))(t)
	require.Equal(t, []int64{1}, numbers(t, connect(t, database.Database), Filter{}))
}

func TestAMoveThatFailsLeavesNothingAndCanBeRepeated(t *testing.T) {
	a, d := open(t, t.TempDir(), SQLite), newDatabase(t)
	stock(t, a)
	require.NoError(t, a.Close())
	require.NoError(t, connect(t, d).Close())
	server.SQL(t, d.config.Database, "ALTER TABLE roundhouse.actions ADD CONSTRAINT full_disk CHECK (line < 2)") // the last thing to be copied
	_, err := Move(t.Context(), Place{Dir: a.dir}, Place{Database: d}, false)
	require.ErrorContains(t, err, "full_disk")
	require.Equal(t, "0", server.SQL(t, d.config.Database, "SELECT (SELECT count(*) FROM roundhouse.rounds) + (SELECT count(*) FROM roundhouse.files)"))

	server.SQL(t, d.config.Database, "ALTER TABLE roundhouse.actions DROP CONSTRAINT full_disk")
	require.Equal(t, 55, must(Move(t.Context(), Place{Dir: a.dir}, Place{Database: d}, false))(t).Rounds)

	dir := filepath.Join(t.TempDir(), "archive")
	require.NoError(t, os.MkdirAll(dir+".partial", 0o750))
	require.NoError(t, os.WriteFile(filepath.Join(dir+".partial", databaseFile), []byte("cut short"), 0o600))
	require.Equal(t, 55, must(Move(t.Context(), Place{Database: d}, Place{Dir: dir}, false))(t).Rounds)
	require.NoDirExists(t, dir+".partial")
}

func TestABackupHasEverything(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		stock(t, a)
		var backup bytes.Buffer
		require.NoError(t, a.Backup(t.Context(), &backup))
		unpack := exec.Command(testenv.Need(t, "tar"), "-xzf", "-")
		unpack.Dir, unpack.Stdin = t.TempDir(), &backup
		require.NoError(t, unpack.Run())
		require.Equal(t, observed(t, a), observed(t, open(t, filepath.Join(unpack.Dir, filepath.Base(a.dir)), SQLite)))
	})
}
