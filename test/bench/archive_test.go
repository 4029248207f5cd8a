//go:build linux

package bench

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const archivedPlayers, archivedRounds = 100_000, 10_000

// stock makes a data folder. It stores one round, and copies its rows in SQL,
// since storing each would take minutes. Everyone is on six leaderboards.
func stock(b *testing.B) (data string) {
	data = b.TempDir()
	dir := filepath.Join(data, "archive")
	a, err := archive.Open(b.Context(), dir, archive.SQLite)
	require.NoError(b, err)
	_, err = a.Add(b.Context(), stats.Result{
		Match: "first", Round: 1, Game: cube, Outcome: stats.Won, Ended: time.Now(),
		Players: []stats.Line{{ID: uuid.New(), Name: "first", Won: true, Kills: 3, Placement: 1, Experience: 60}},
	})
	require.NoError(b, err)
	require.NoError(b, a.Close())

	db, err := sql.Open("sqlite", filepath.Join(dir, "archive.db"))
	require.NoError(b, err)
	defer db.Close()
	_, err = db.ExecContext(b.Context(), fmt.Sprintf(`BEGIN;
		CREATE TEMP TABLE copies AS WITH RECURSIVE numbers (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < %[1]d)
			SELECT n, printf('%%08x-0000-4000-8000-000000000000', n) AS uuid, 'p' || n AS nick FROM numbers;
		INSERT INTO players SELECT uuid, nick, last_played, json_set(profile, '$.uuid', uuid, '$.name', nick) FROM copies, players;
		INSERT INTO standings SELECT uuid, game, stat, period, value + n %% 50, n FROM copies CROSS JOIN standings;
		INSERT INTO rounds SELECT n, nick, game, n, json_set(result, '$.round', n, '$.match', nick, '$.players[0].uuid', uuid, '$.players[0].name', nick)
			FROM copies, rounds WHERE n <= %[2]d;
		INSERT INTO appearances SELECT uuid, n, game, json_set(played, '$.round', n) FROM copies, appearances WHERE n <= %[2]d;
		UPDATE counted SET last = %[2]d;
		UPDATE state SET reserved = %[2]d, stored = %[2]d, kept = %[2]d;
		COMMIT`, archivedPlayers, archivedRounds))
	require.NoError(b, err)
	return data
}

func BenchmarkTableLargeArchive(b *testing.B) {
	large := stock(b)
	for _, storage := range []archive.Storage{archive.SQLite, archive.YAML} {
		stage(b, string(storage), func(b *testing.B) {
			a, err := archive.Open(b.Context(), filepath.Join(large, "archive"), storage)
			require.NoError(b, err)
			require.NoError(b, a.Close())
			what := fmt.Sprintf("with 100,000 players (%s)", storage)
			compareStarts(b, storage, large, what)
			timeErasure(b, storage, large, what)
		})
	}
}

func compareStarts(b *testing.B, storage archive.Storage, large, what string) {
	const starts = 5
	var wall, cpu, memory [2][]float64
	folders := []string{b.TempDir(), large}
	n := harness.New(b, harness.BuiltIn, harness.Config{"stats.storage-type": string(storage)})
	for i := range 2 * starts {
		began := time.Now()
		up := n.Start("up", "--data", folders[i%2])
		up.AwaitReady()
		wall[i%2] = append(wall[i%2], float64(time.Since(began).Milliseconds()))
		cpu[i%2] = append(cpu[i%2], cpuTime(b, up.PID()))
		memory[i%2] = append(memory[i%2], resident(b, up.PID())/1000)
		up.Signal(syscall.SIGTERM)
		up.Wait()
	}
	report := func(measure, unit string, runs [2][]float64) {
		slices.Sort(runs[0])
		slices.Sort(runs[1])
		testenv.Row{What: measure + " " + what, Figure: runs[1][starts/2], Unit: unit, Baseline: runs[0][starts/2], Against: "an empty archive", Most: 2}.Report(b)
	}
	report("Time until `up` is ready", "ms", wall)
	report("CPU time until `up` is ready", "ms", cpu)
	report("Memory once `up` is ready", "MB", memory)
}

// timeErasure stores a result every 100 ms while a player is erased.
func timeErasure(b *testing.B, storage archive.Storage, large, what string) {
	ctx := b.Context()
	a, err := archive.Open(ctx, filepath.Join(large, "archive"), storage)
	require.NoError(b, err)
	defer a.Close()
	player, err := a.Named(ctx, map[archive.Storage]string{archive.SQLite: "p7", archive.YAML: "p8"}[storage])
	require.NoError(b, err)
	erase := func() error {
		e, err := a.StartErasure(ctx, player)
		if err != nil {
			return err
		}
		defer e.Close()
		if err := e.Commit(ctx); err != nil {
			return err
		}
		return e.Shred(ctx)
	}
	began, erased := time.Now(), make(chan error)
	go func() { erased <- erase() }()
	var longest time.Duration
	for {
		select {
		case err := <-erased:
			require.NoError(b, err)
			testenv.Row{What: "The longest wait of a result during an erasure " + what, Figure: float64(longest.Milliseconds()), Unit: "ms",
				Baseline: float64(time.Since(began).Milliseconds()), Against: "the whole erasure", Most: -1}.Report(b)
			return
		case <-time.After(100 * time.Millisecond):
		}
		_, last, err := a.Reserved(ctx)
		require.NoError(b, err)
		sent := time.Now()
		_, err = a.Add(ctx, stats.Result{Match: uuid.NewString(), Round: last + 1, Game: cube, Outcome: stats.Draw})
		require.NoError(b, err)
		longest = max(longest, time.Since(sent))
	}
}
