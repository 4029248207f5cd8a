//go:build unix

package faults

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestArchive(t *testing.T) {
	t.Parallel()
	r := newRig(t, harness.BuiltIn)
	wire := r.newTap()
	r.up("api"+wire.flag, "lobby", "gamesrv", "proxy")

	r.run("results wait while the disk is full, and an alert fires", fullDisk)

	r.run("an api that dies before confirming, and a second delivery, leave one round", func(t *testing.T, r *rig) {
		players := r.join("cy", "dee")
		m := r.duel(players[0], players[1])
		stored, doomed := len(r.rounds()), r.API

		// The result has to wait for its entry to be known, which the confirmation names.
		r.hang(doomed)
		players[0].Say("/leave")
		var waiting []cluster.Delivery
		r.until("the result", func() bool {
			waiting, _ = r.store.Results.Waiting(t.Context(), 1, 0)
			return len(waiting) == 1
		})
		wire.lose(`(?s)evalsha.*` + regexp.QuoteMeta(waiting[0].Entry))
		doomed.Signal(syscall.SIGCONT)
		r.until("the confirmation to be lost", wire.sprung.Load)
		r.round(m)
		doomed.Kill()
		require.Equal(t, 1, r.backlog())

		api := r.up("api")[0]
		duplicates := func() float64 { return api.Metric("roundhouse_results_duplicate_total") }
		r.until("the next api to confirm it", func() bool { return r.backlog() == 0 && duplicates() > 0 })
		before := duplicates()
		require.NoError(t, r.store.Results.Report(t.Context(), m, waiting[0].Result))
		r.until("the second delivery to be read", func() bool { return r.backlog() == 0 && duplicates() > before })

		require.Len(t, r.rounds(), stored+1)
		require.Equal(t, 1, r.profile("dee").Wins)
		r.awaitLobby(players[1])
		players[1].Insist("/stats", "Rounds: 1  Wins: 1")
	})
}

// fullDisk has the kernel refuse the api's writes to any file, as a full disk does.
func fullDisk(t *testing.T, r *rig) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can limit a running process's files")
	}
	prlimit, promtool := testenv.Need(t, "prlimit"), testenv.Need(t, "promtool")
	limitFiles := func(bytes string) {
		out, err := exec.Command(prlimit, "--pid", strconv.Itoa(r.API.PID()), "--fsize="+bytes+":").CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
	players := r.join("ana", "ben")
	m := r.duel(players[0], players[1])

	limitFiles("0")
	players[0].Say("/leave")
	const failures = "roundhouse_archive_failures_total"
	var first, second float64
	r.until("a failure", func() bool { first = r.API.Metric(failures); return first > 0 })
	r.until("another", func() bool { second = r.API.Metric(failures); return second > first })
	require.Equal(t, 1, r.backlog())
	require.Empty(t, r.rounds())

	// The deployment's rules are given three minutes in which each scrape finds what these two did.
	file := filepath.Join(t.TempDir(), "test.yml")
	require.NoError(t, os.WriteFile(file, fmt.Appendf(nil, `
rule_files: [%q]
tests:
  - interval: 15s
    input_series: [{series: %s, values: "%v+%vx12"}]
    promql_expr_test:
      - expr: count(ALERTS{alertname="RoundhouseArchiveStuck", alertstate="firing"})
        eval_time: 3m
        exp_samples: [{labels: "{}", value: 1}]
`, filepath.Join(testenv.Root(t), "deploy", "prometheus", "alerts.yml"), failures, first, second-first), 0o600))
	out, err := exec.Command(promtool, "test", "rules", file).CombinedOutput()
	require.NoError(t, err, "%s", out)

	r.awaitLobby(players...)
	later := r.duel(players[0], players[1])
	players[1].Say("/leave")
	r.until("both results to wait", func() bool { return r.backlog() == 2 })

	limitFiles("unlimited")
	require.Equal(t, []string{"ben"}, r.round(m).Winners)
	require.Equal(t, []string{"ana"}, r.round(later).Winners)
	require.Equal(t, 2, r.profile("ana").Rounds)
	r.until("the stream to empty", func() bool { return r.backlog() == 0 })
}
