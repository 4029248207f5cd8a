//go:build unix

package faults

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const chaosAPIs = 3

// apiChaos is chaos among several apis and their database.
type apiChaos struct {
	*chaos
	postgres *testenv.PostgresServer
	url      string
	apis     []*harness.Process
}

var apiFaults = []struct {
	name string
	do   func(*apiChaos)
}{
	{"the api with the lease", func(c *apiChaos) { c.replace(c.holder()) }},
	{"every api", func(c *apiChaos) { c.replace(running(c.apis...)...) }},
	{"a frozen api", (*apiChaos).freezeHolder},
	{"postgres", func(c *apiChaos) {
		ended := c.ended()
		c.postgres.Crash()
		c.until("a round to end without the database", func() bool { return c.ended() > ended })
		c.postgres.Start(c.t)
	}},
	{"redis", func(c *apiChaos) { c.Redis.Restart() }},
}

func newAPIChaos(t *testing.T) *apiChaos {
	r := newRig(t, harness.BuiltIn, busy)
	c := &apiChaos{postgres: testenv.StartPostgres(t)}
	c.chaos = &chaos{rig: r, dice: rand.New(rand.NewPCG(*chaosSeed, 0)), faults: map[string]int{}}
	password := url.QueryEscape(testenv.PostgresPassword)
	c.url = c.postgres.NewDatabase(t) + "?password=" + strings.ReplaceAll(password, "+", "%20")
	c.start(chaosAPIs)
	return c
}

func TestChaosAmongAPIsOnPostgreSQLLosesNoRoundAndDoublesNone(t *testing.T) {
	t.Parallel()
	c := newAPIChaos(t)
	r := c.rig
	r.up("gamesrv", "lobby", "proxy")
	stop := r.crowd(*chaosBots)
	r.until("a first round", func() bool { return len(r.rounds()) > 0 })

	var bans []string
	for began := time.Now(); len(c.faults) == 0 || time.Since(began) < *chaosFor; {
		for _, i := range c.dice.Perm(len(apiFaults)) {
			c.holder()
			c.API, bans = c.pick(c.apis), append(bans, fmt.Sprintf("banned%04d", len(bans)))
			c.until("a ban to be taken", func() bool { return c.StartCtl("ban", bans[len(bans)-1]).Wait() == 0 })
			time.Sleep(time.Duration(c.dice.Int64N(int64(time.Second))))
			c.faults[apiFaults[i].name]++
			apiFaults[i].do(c)
			c.awaitWhole(time.Now())
		}
	}
	c.awaitEveryBot()
	stop()
	r.awaitEmpty()
	c.awaitFinishedRounds()
	r.until("no result to wait", func() bool { return r.backlog() == 0 })

	rounds := r.rounds()
	for _, c.API = range running(c.apis...) {
		require.Equal(t, rounds, r.rounds())
		c.checkStats(rounds)
	}
	for _, line := range rounds[0].Players {
		cached, _, err := r.store.Profiles.ProfileByName(t.Context(), line.Name)
		require.NoError(t, err)
		require.Equal(t, r.profile(line.Name).Rounds, cached.Total.Rounds, "what Redis has of %s", line.Name)
	}
	inForce := c.Ctl("bans")
	for _, name := range bans {
		require.Contains(t, inForce, name)
	}
	var stored []int
	for _, api := range c.apis {
		stored = append(stored, len(logged(api, "stored a round", "round")))
		require.NotContains(t, api.Output(), "battery", "a part of the password")
	}
	t.Logf("%d bots, seed %d, faults: %v; %d rounds stored, none lost or doubled; by each api: %v", *chaosBots, *chaosSeed, c.faults, len(rounds), stored)
}

// Rounds of bots leave the apis idle most of the time. Here each fault finds them in the middle of storing.
func TestChaosDuringABurstOfResultsCountsEachOnce(t *testing.T) {
	t.Parallel()
	const burst = 100
	c, ctx := newAPIChaos(t), t.Context()
	ana := stats.Line{ID: uuid.New(), Name: "ana", Placement: 1, Won: true}
	reported, cutShort := 0, 0
	for began := time.Now(); reported < 4*burst || time.Since(began) < *chaosFor && reported < 9000; {
		for range burst {
			reported++
			result := stats.Result{Match: fmt.Sprint("match-", reported), Round: int64(1e6 + reported), Game: mace, Outcome: stats.Won, Rated: true, Ended: time.Now(),
				Players: []stats.Line{ana, {ID: uuid.New(), Name: fmt.Sprint("p", reported), Placement: 2}}}
			require.NoError(t, c.store.Results.Report(ctx, cluster.Match{ID: result.Match}, result))
		}
		time.Sleep(time.Duration(c.dice.Int64N(int64(50 * time.Millisecond))))
		if c.backlog() > 0 {
			cutShort++
		}
		switch reported / burst % 4 {
		case 0:
			c.replace(running(c.apis...)...)
		case 2:
			c.postgres.Crash()
			c.postgres.Start(t)
		default:
			c.replace(c.pick(c.apis))
		}
		c.until("no result to wait", func() bool { return c.backlog() == 0 })
		cached := persist(c.rig, func() (stats.Profile, error) { return c.store.Profiles.Profile(ctx, ana.ID) })
		require.Equal(t, reported, cached.Total.Wins)
		require.Equal(t, reported, cached.Ratings[mace].Rounds)
		top := persist(c.rig, func() ([]stats.Entry, error) {
			return c.store.Profiles.Leaderboard(ctx, mace, stats.Wins, stats.AllTime)
		})
		require.Equal(t, reported, top[0].Value)
	}
	require.Len(t, c.rounds(), reported)
	t.Logf("%d results, each counted once; %d of %d faults came while results waited", reported, cutShort, reported/burst)
}

func (c *apiChaos) start(apis int) {
	c.apis = append(c.apis, c.rig.up(slices.Repeat([]string{"api --archive " + c.url}, apis)...)...)
}

func (c *apiChaos) replace(victims ...*harness.Process) {
	for _, api := range victims {
		api.Signal(os.Kill)
	}
	for _, api := range victims {
		api.Wait()
	}
	c.start(len(victims))
}

// holder waits until an api holds the lease, and returns it.
func (c *apiChaos) holder() (holder *harness.Process) {
	c.until("an api to hold the lease", func() bool {
		return slices.ContainsFunc(running(c.apis...), func(api *harness.Process) bool {
			holder = api
			return api.Metric("roundhouse_archive_lease_held") == 1
		})
	})
	return holder
}

func (c *apiChaos) ended() int { return len(logged(c.Shards[0], "match ended", "round")) }

// freezeHolder stops an api until the others have taken its lease, and stored a round without it.
func (c *apiChaos) freezeHolder() {
	frozen := c.holder()
	frozen.Signal(syscall.SIGSTOP)
	defer frozen.Signal(syscall.SIGCONT)
	all := c.apis
	defer func() { c.apis = all }()
	c.apis = slices.DeleteFunc(running(all...), func(api *harness.Process) bool { return api == frozen })
	c.API = c.apis[0]
	stored := len(c.rounds())
	status, _ := c.holder().Get("/readyz")
	require.Equal(c.t, http.StatusOK, status)
	c.until("another round", func() bool { return len(c.rounds()) > stored })
}
