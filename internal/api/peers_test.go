package api

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

func inPostgres(t *testing.T, server *testenv.PostgresServer) Options {
	return atDatabase(t, server.NewDatabase(t))
}

func atDatabase(t *testing.T, url string) Options {
	d, err := archive.ParseDatabase(url, func() (string, error) { return testenv.PostgresPassword, nil })
	require.NoError(t, err)
	return Options{Database: d, Data: t.TempDir()}
}

// startPeers starts apis on one archive. The first holds the lease.
func startPeers(t *testing.T, store *cluster.Stores, o Options, n int) (peers []*rig) {
	for range n {
		peers = append(peers, start(t, store, o, ""))
	}
	return peers
}

func sum(peers []*rig, metric string) (total int) {
	for _, r := range peers {
		total += int(r.metric(metric))
	}
	return total
}

func (r *rig) must(method, path, body string) string {
	r.t.Helper()
	w := r.admin(method, path, body)
	require.Equal(r.t, http.StatusOK, w.Code, w.Body.String())
	return w.Body.String()
}

func TestPeersAllServeAndStoreEachRoundOnce(t *testing.T) {
	postgres := testenv.StartPostgres(t)
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		peers := startPeers(t, store, inPostgres(t, postgres), 3)
		rounds := 0
		for slices.ContainsFunc(peers, func(r *rig) bool { return r.metric("results_stored_total") == 0 }) {
			rounds++
			require.Less(t, rounds, roundBlock/2, "an api stores nothing")
			result := won(int64(rounds), "ana", "ben")
			peers[0].file(result, result)
			require.Equal(t, rounds, peers[0].wins("ana"), "the cache is right by the time of the confirmation")
		}
		require.Equal(t, rounds, sum(peers, "results_stored_total"))
		require.Equal(t, 1, sum(peers, "archive_rebuilds_total"))
		require.Equal(t, 1, sum(peers, "archive_lease_held"))
		top, err := store.Profiles.Leaderboard(t.Context(), "mace", stats.Wins, stats.AllTime)
		require.NoError(t, err)
		require.Equal(t, rounds, top[0].Value)
		for _, r := range peers {
			require.Len(t, r.walk("rounds?", "round"), rounds)
		}

		stranger := launch(t, store, inPostgres(t, postgres), "")
		stranger.until("an api of another archive stands by", func() bool { return StandingBy(stranger.server.Check()) })
		peers[0].file(won(int64(rounds+1), "ana"))
		require.Zero(t, stranger.metric("results_stored_total"))
		stranger.stop()

		taken := peers[0].nextRound(0)
		peers[0].stop()
		peers[1].until("a peer holds the lease", func() bool { return sum(peers[1:], "archive_lease_held") == 1 })
		require.Greater(t, peers[1].nextRound(taken), int64(roundBlock))
	})
}

func TestAnyPeerTakesAnOperatorsRequests(t *testing.T) {
	t.Parallel()
	peers := startPeers(t, embedded(t), inPostgres(t, testenv.StartPostgres(t)), 2)
	holder, peer := peers[0], peers[1]
	holder.file(won(1, "ana", "ben"))

	const each = 8
	var both sync.WaitGroup
	for route, body := range map[string]string{
		"admin/actions": `{"kind": "ban", "player": "banned%d"}`,
		"admin/import":  `{"actions": [{"kind": "ban", "player": {"name": "imported%d"}}]}`,
	} {
		both.Go(func() {
			for i := range each {
				w := peer.admin(http.MethodPost, route, fmt.Sprintf(body, i))
				assert.Equal(t, http.StatusOK, w.Code, w.Body.String())
			}
		})
	}
	both.Wait()
	numbers := func(r *rig, route string) (found []int) {
		var page list[struct{ Number int }]
		require.NoError(t, json.Unmarshal([]byte(r.must(http.MethodGet, route, "")), &page))
		for _, item := range page.Items {
			found = append(found, item.Number)
		}
		return found
	}
	want := []int{16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1}
	require.Equal(t, want, numbers(peer, "admin/bans"))

	require.Equal(t, 1, peer.wins("ana"))
	require.Contains(t, peer.must(http.MethodDelete, "admin/players/ana", ""), `"rounds":1`)
	require.Equal(t, -1, peer.wins("ana"))
	require.Equal(t, http.StatusNotFound, peer.admin(http.MethodDelete, "admin/players/ana", "").Code)

	unpack := exec.Command(testenv.Need(t, "tar"), "-xzf", "-")
	unpack.Dir, unpack.Stdin = t.TempDir(), bytes.NewBufferString(peer.must(http.MethodGet, "admin/backup", ""))
	require.NoError(t, unpack.Run())
	require.FileExists(t, filepath.Join(unpack.Dir, "archive", "archive.db"))
	restored := start(t, embedded(t), Options{Data: unpack.Dir}, "")
	require.Equal(t, want, numbers(restored, "admin/bans"))
	require.Equal(t, holder.get("rounds/1"), restored.get("rounds/1"))

	holder.stop()
	peer.until("it holds the lease", func() bool { return peer.metric("archive_lease_held") == 1 })
	require.Equal(t, want, numbers(peer, "admin/actions?kind=ban"))
}

func TestResultsWaitWhileTheDatabaseIsDown(t *testing.T) {
	t.Parallel()
	postgres, store := testenv.StartPostgres(t), embedded(t)
	o := inPostgres(t, postgres)
	r := start(t, store, o, "")
	r.file(won(1, "ana"))
	postgres.Crash()
	late, result := launch(t, store, o, ""), won(2, "ana")
	r.report(result)
	r.until("the metrics show it, and the lease is free", func() bool {
		holder, err := store.Results.Holder(t.Context())
		return r.metric("archive_failures_total") > 0 && r.metric("results_waiting") == 1 && holder == "" && err == nil
	})
	require.NoError(t, r.server.Check())
	require.Error(t, late.server.Check())
	require.Equal(t, http.StatusServiceUnavailable, request(r.server.Mux, http.MethodGet, "rounds").Code)
	require.Equal(t, 1, r.wins("ana"), "from the cache")

	postgres.Start(t)
	r.until("it is confirmed, and both are ready", func() bool { return r.confirmed(result) && late.server.Check() == nil })
	require.Equal(t, 2, r.wins("ana"))
	require.Equal(t, []string{"2", "1"}, late.walk("rounds?", "round"))
}

func TestPeersAgreeAfterAFailoverToAStandbyThatWasBehind(t *testing.T) {
	t.Parallel()
	primary, store := testenv.StartPostgres(t), embedded(t)
	url := primary.NewDatabase(t)
	ban := func(r *rig, name string) {
		r.until(name+" is banned", func() bool {
			return r.admin(http.MethodPost, "admin/actions", `{"kind": "ban", "player": "`+name+`"}`).Code == http.StatusOK
		})
	}
	first := start(t, store, atDatabase(t, url), "")
	first.file(won(1, "ana"))
	ban(first, "early")
	first.stop()
	standby := primary.StartStandby(t)
	both := atDatabase(t, strings.Replace(url, "@", "@"+standby.Addr()+",", 1))

	old := start(t, store, both, "")
	old.file(won(2, "ana"))
	ban(old, "lost")
	primary.Crash()
	standby.SQL(t, "postgres", "SELECT pg_promote()")
	late := start(t, store, both, "")
	late.file(won(3, "ana"))
	ban(late, "after")

	require.Equal(t, 2, old.wins("ana"))
	for _, r := range []*rig{old, late} { // Each answers once it holds the lease.
		r.until("it has a database again", func() bool { return r.admin(http.MethodGet, "admin/bans", "").Code == http.StatusOK })
		require.Equal(t, []string{"an operator: ban after", "an operator: ban early"}, r.log(""))
		require.Equal(t, []string{"3", "1"}, r.walk("rounds?", "round"))
		r.stop()
	}
}
