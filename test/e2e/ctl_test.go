package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// walkover has two new players store a round that the loser leaves, and returns with both in the lobby.
func walkover(n *harness.Network, winner, loser *harness.Player) {
	startMatch("mace-roulette", winner, loser)
	loser.Say("/leave")
	harness.AwaitItems[harness.Round](n, "rounds", 1)
	winner.AwaitServer(3)
	loser.AwaitServer(3)
	harness.AwaitItems[harness.Match](n, "matches", 0)
}

func TestCtlShowsTheNetworkDrainsAShardAndStopsAMatch(t *testing.T) {
	t.Parallel()
	n := harness.Deploy(t, harness.BuiltIn, endless, 1, 1)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	startMatch("mace-roulette", ana, ben)
	match := harness.CtlJSON[harness.List[harness.Match]](n, "matches").Items[0]
	require.Regexp(t, `(?s)2 online.*1 ready, 0 draining, 1 desired.*`+match.Shard+` +shard +ready +`+n.Shards[0].Addr, n.Ctl("status"))
	require.Regexp(t, fmt.Sprintf(`ben +%s +%s +- +%s`, ben.ID(), match.Shard, match.ID), n.Ctl("players"))
	require.Contains(t, n.Ctl("matches"), "ana, ben")

	require.Contains(t, n.Ctl("drain", match.Shard), "No shard is ready now")
	waiting := n.StartCtl("drain", "--wait", match.Shard)
	cy, dee := n.Join("cy", newer), n.Join("dee", newer)
	cy.Say("/play mace-roulette")
	dee.Say("/play mace-roulette")
	harness.Await(n, "network", "both to wait", func(s struct{ Queued, Matches int }) bool { return s.Queued == 2 && s.Matches == 1 })
	harness.Eventually(t, "drain --wait to begin", func() bool { return strings.Contains(waiting.Output(), "No shard is ready") })
	ben.Say("/leave")
	require.Zero(t, n.Shards[0].Wait())
	require.Zero(t, waiting.Wait())
	require.Contains(t, waiting.Output(), match.Shard+" has gone")
	require.Equal(t, []string{"ana"}, harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Winners)

	n.Start("gamesrv")
	cy.Hear("The round has begun")
	round := fmt.Sprint(harness.AwaitItems[harness.Match](n, "matches", 1)[0].Round)
	require.Contains(t, n.Ctl("stop", round), "Stopped round "+round)
	require.Equal(t, "aborted", harness.AwaitItems[harness.Round](n, "rounds", 2)[0].Outcome)
	cy.AwaitServer(3)
	require.Contains(t, n.CtlFails("stop", "999"), `no live match has the id or round number "999"`)
	require.Contains(t, n.CtlFails("drain", match.Shard), "no shard")
}

func TestUpGoesOnWhenOneOfItsShardsIsDrained(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, endless, "--shards", "2")
	n.Ctl("drain", "--wait", harness.AwaitItems[harness.Shard](n, "shards", 2)[0].ID)
	harness.AwaitItems[harness.Shard](n, "shards", 1)
	n.API.AwaitReady()
	startMatch("mace-roulette", n.Join("ana", newer), n.Join("ben", newer))
}

func TestCtlModeratesAndReloads(t *testing.T) {
	t.Parallel()
	file := harness.Config{}.File(t)
	n := harness.Up(t, harness.BuiltIn, nil, "--config", file)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)

	n.Ctl("announce", "Restart", "at", "noon")
	ana.Hear("Restart at noon")
	require.Regexp(t, `^Muted ana until \d{4}`, n.Ctl("mute", "ANA", "--for", "1h", "shouting"))
	ana.Ask("hello", "shouting")
	require.Regexp(t, `ana .* an operator +shouting`, n.Ctl("mutes"))
	n.Ctl("unmute", "ana")
	require.Equal(t, "Banned ben.\n", n.Ctl("ban", "ben", "--by", "Sam", "using", "cheats"))
	require.ErrorContains(t, ben.AwaitEnd(), "using cheats")
	require.Regexp(t, `ben .* Sam +using cheats`, n.Ctl("bans"))
	n.Ctl("unban", "ben")
	require.Contains(t, n.CtlFails("unban", "ben"), "ben: the player is not banned")
	require.Contains(t, n.CtlFails("ban", "ben", "--for", "soon"), `"soon" is not a time`)
	n.Ctl("kick", "ana", "take a break")
	require.ErrorContains(t, ana.AwaitEnd(), "take a break")

	n.Ctl("whitelist", "add", "cy")
	n.Ctl("whitelist", "on")
	require.Contains(t, n.Ctl("whitelist"), "cy")
	cy := n.Join("cy", newer)
	n.Ctl("maintenance", "on", "new", "maps")
	require.ErrorContains(t, cy.AwaitEnd(), "new maps")
	require.Regexp(t, `maintenance on, whitelist on`, n.Ctl("status"))
	type entry struct{ Kind string }
	require.Equal(t, []entry{{"unban"}, {"ban"}}, harness.CtlJSON[harness.List[entry]](n, "log", "ben").Items)

	type network struct{ DesiredShards int }
	require.NoError(t, os.WriteFile(file, []byte("scaling: {min-shards: 3, max-shard: 4}"), 0o600))
	require.Regexp(t, `nothing was reloaded: .*config.yml:1.*max-shard`, n.CtlFails("reload"))
	require.NoError(t, os.WriteFile(file, []byte("scaling: {min-shards: 3}"), 0o600))
	require.Contains(t, n.Ctl("reload"), "Reloaded")
	harness.Await(n, "network", "the new config", func(s network) bool { return s.DesiredShards == 3 })
}

func TestABackupBringsBackWhatWasErasedAfterIt(t *testing.T) {
	t.Parallel()
	for _, storage := range []string{"sqlite", "yaml"} {
		t.Run(storage, func(t *testing.T) {
			t.Parallel()
			data, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup.tar.gz")
			n := harness.New(t, harness.BuiltIn, harness.Config{"games.mace-roulette.fuse": "5m", "stats.storage-type": storage})
			n.Redis = testenv.StartRedis(t) // It outlives the restore, with a copy that is then wrong.
			n.Start("up", "--data", data).AwaitReady()
			ana, ben := n.Join("ana", newer), n.Join("ben", newer)
			walkover(n, ana, ben)
			round := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
			n.Ctl("ban", "mallory")
			n.Ctl("backup", backup)
			require.Contains(t, n.CtlFails("backup", backup), "exists, and was left alone")

			require.Contains(t, n.CtlFails("erase", "ana"), "add --yes")
			require.Contains(t, n.Ctl("erase", "ana", "--yes"), "Rounds made anonymous: 1")
			status, _ := n.API.Get("/api/v1/players/ana")
			require.Equal(t, http.StatusNotFound, status)
			require.Equal(t, []string{"(erased)"}, harness.AwaitItems[harness.Round](n, "players/ben/rounds", 1)[0].Winners)
			ben.Insist("/stats", "Rounds: 1  Wins: 0")

			n.API.Signal(os.Interrupt)
			require.Zero(t, n.API.Wait())
			require.NoError(t, os.Rename(filepath.Join(data, "archive"), filepath.Join(data, "archive.old")))
			require.NoError(t, exec.Command("tar", "-xzf", backup, "-C", data).Run())
			n.Start("up", "--data", data).AwaitReady()
			require.Equal(t, round, harness.AwaitItems[harness.Round](n, "rounds", 1)[0])
			n.Join("cy", newer).Insist("/stats ana", "Rounds: 1  Wins: 1")
			require.Contains(t, n.Ctl("bans"), "mallory")
		})
	}
}

func TestAutoscaleAsksForAShardWhenPlayersHaveNoSlot(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{"games.mace-roulette.fuse": "5m", "scaling.free-slots": 1}, "--max-matches", "1")
	scaler := n.StartCtl("autoscale", "--exec", "echo run {n} shards", "--cool-down", "0s", "--interval", "200ms")
	asked := func(shards string) {
		harness.Eventually(t, shards, func() bool { return strings.Contains(scaler.Output(), "run "+shards) })
	}
	asked("1 shards")
	startMatch("mace-roulette", n.Join("ana", newer), n.Join("ben", newer))
	asked("2 shards")
	n.Join("cy", newer).Say("/play slender")
	asked("3 shards")
	_, metrics := n.API.Get("/metrics")
	require.Regexp(t, `\nroundhouse_desired_shards\S* 3\n`, metrics)
	scaler.Signal(os.Interrupt)
	require.Zero(t, scaler.Wait())
	require.Contains(t, n.CtlFails("autoscale", "--once", "--exec", "exit {n}"), "the command failed: exit status 3")
}

func TestCtlExplainsAWrongTokenOrAddress(t *testing.T) {
	t.Parallel()
	n, data := harness.New(t, harness.BuiltIn, nil), t.TempDir()
	n.Redis = testenv.StartRedis(t)
	private, public := testenv.FreeAddr(t), testenv.FreeAddr(t)
	api := harness.Start(t, nil, "api", "--redis", n.Redis.URL, "--data", data, "--http", private, "--public-http", public)
	api.HTTP = private
	lobby := n.Start("lobby")
	api.AwaitReady()
	lobby.AwaitReady()
	for _, c := range []struct {
		token, data, address string
		status               int
		says                 string
	}{
		{"", data, private, 0, "0 online"},
		{"guess", data, private, 1, "refused the admin token from ROUNDHOUSE_ADMIN_TOKEN"},
		{"", t.TempDir(), private, 1, "no admin token: set ROUNDHOUSE_ADMIN_TOKEN"},
		{"", data, public, 1, "this is the public address"},
		{"", data, lobby.HTTP, 1, "not as a Roundhouse api does"},
		{"", data, testenv.FreeAddr(t), 1, "cannot reach the api at"},
	} {
		p := harness.Start(t, []string{"ROUNDHOUSE_ADMIN_TOKEN=" + c.token}, "ctl", "status", "--api", c.address, "--data", c.data)
		require.Equal(t, c.status, p.Wait(), p.Output())
		require.Contains(t, p.Output(), c.says)
	}
}
