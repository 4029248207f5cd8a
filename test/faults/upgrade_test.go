//go:build unix

package faults

import (
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestInARollingUpgradeAMatchMovesOnlyToShardsThatReadItsJournal(t *testing.T) {
	released := os.Getenv("ROUNDHOUSE_RELEASED")
	if released == "" {
		t.Skip("set ROUNDHOUSE_RELEASED to a binary of the last release")
	}
	t.Parallel()
	r := newRig(t, harness.BuiltIn, harness.Config{"rounds.contested-after": nil}) // The release has no such key.
	r.up("api", "lobby", "proxy")
	startOld := func() *harness.Process {
		r.Program = released
		defer func() { r.Program = harness.Binary(t) }()
		return r.up("gamesrv")[0] // It has most room, and so would be the first choice.
	}
	startNew := func() *harness.Process { return r.up("gamesrv --max-matches 1")[0] }
	awaitResumed := func(shard *harness.Process) {
		r.until("both players to be on the next shard", func() bool {
			require.Len(t, r.matches(), 1)
			return shard.Metric("roundhouse_rejoins_total") == 2
		})
	}

	old := startOld()
	players := r.join("ana", "ben")
	ana, ben := players[0], players[1]
	m := r.duel(ana, ben)
	first := startNew()
	r.Ctl("drain", m.Shard, "--migrate")
	// The release plays by other rules, so its match ends where it is.
	r.resign(m, ben, ana)
	require.Zero(t, old.Wait())
	require.Zero(t, first.Metric("roundhouse_rejoins_total"))

	m = r.duel(ana, ben)
	old = startOld()
	second := startNew()
	first.Signal(syscall.SIGTERM)
	awaitResumed(second)

	third := startNew()
	r.until("the old shard to be a lease old, and sweep", func() bool { return age(old) > 7*time.Second })
	second.Kill()
	awaitResumed(third)
	r.resign(m, ben, ana)
	require.NotContains(t, old.Output(), "cannot be resumed")
}
