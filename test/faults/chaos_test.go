//go:build unix

package faults

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var (
	chaosFor  = flag.Duration("chaos", 0, "how long TestChaos goes on killing, once it has killed each kind of process")
	chaosBots = flag.Int("bots", 6, "how many bots play in TestChaos")
	chaosSeed = flag.Uint64("seed", 1, "chooses TestChaos's victims and pauses")
)

// Shards are killed in bursts, at moments that take no account of what the network is doing.
const (
	chaosShards  = 3
	meanKillGap  = 5 * time.Second
	doubleKills  = 5 // one kill in so many takes two shards at once
	burstKills   = 16
	shortBurst   = 3 // kills in a burst, without -chaos
	resumedShare = 0.99
)

// fault is something that chaos does between two bursts. It returns once it has
// been undone, and the network is then given time to be whole again.
type fault struct {
	name string
	do   func(*chaos)
}

var chaosFaults = []fault{
	{"api", func(c *chaos) {
		c.API.Kill()
		c.up("api")
	}},
	{"lobby", func(c *chaos) {
		c.pick(c.Lobbies).Kill()
		c.up("lobby")
	}},
	{"proxy", func(c *chaos) {
		c.Proxy.Kill()
		c.up("proxy --listen " + c.door)[0].Addr = c.door
	}},
	{"redis", func(c *chaos) {
		c.Redis.Kill()
		time.Sleep(time.Duration(c.dice.Int64N(int64(2 * time.Second))))
		c.Redis.Restart()
	}},
	{"cuts", (*chaos).cutLinks},
}

// chaos kills processes, and starts others in their place.
type chaos struct {
	*rig
	dice *rand.Rand
	// door is the address that each proxy listens on in turn.
	door   string
	faults map[string]int
	paths  map[*harness.Process]paths
	// interrupted counts, for each round, the shards that were killed while they ran it.
	interrupted map[int64]int
	// since is when the last fault began, or the last cut ended.
	since time.Time
	// slowest is the longest that the network took to be whole again.
	slowest time.Duration
}

func TestChaosLosesNoRoundDoublesNoneAndStrandsNobody(t *testing.T) {
	t.Parallel()
	r := newRig(t, harness.Door(os.Getenv("ROUNDHOUSE_GATE")), busy)
	c := &chaos{rig: r, dice: rand.New(rand.NewPCG(*chaosSeed, 0)), faults: map[string]int{}, paths: map[*harness.Process]paths{}, interrupted: map[int64]int{}}
	c.up(append(slices.Repeat([]string{"gamesrv"}, chaosShards), "api", "lobby", "lobby", "proxy")...)
	c.door = r.Proxy.Addr
	stop := r.crowd(*chaosBots)
	r.until("a first round", func() bool { return len(r.rounds()) > 0 })

	began, kills := time.Now(), burstKills
	if *chaosFor == 0 {
		kills = shortBurst
	}
	for len(c.faults) == 0 || time.Since(began) < *chaosFor {
		for _, i := range c.dice.Perm(len(chaosFaults)) {
			time.Sleep(time.Duration(c.dice.Int64N(int64(time.Second))))
			c.faults[chaosFaults[i].name]++
			c.since = time.Now()
			chaosFaults[i].do(c)
			c.awaitWhole(c.since)
		}
		// The matches that met those faults end first, and so do those of the burst,
		// so that each abort has one possible cause.
		c.awaitEveryBot()
		c.killShards(kills)
		c.awaitEveryBot()
	}
	took := time.Since(began)

	report := stop()
	r.awaitEmpty()
	c.awaitFinishedRounds()
	rounds := r.rounds()
	c.checkStats(rounds)

	outcomes := map[string]int{}
	for _, round := range rounds {
		outcomes[strings.TrimSpace(round.Outcome+" "+round.Reason)]++
	}
	t.Logf("%d bots, seed %d, %v of faults: %v", *chaosBots, *chaosSeed, took.Round(time.Second), c.faults)
	t.Logf("%d rounds stored: %v; none lost, none doubled, nobody stuck", len(rounds), outcomes)
	t.Logf("longest from a fault until the network was whole: %v", c.slowest.Round(100*time.Millisecond))
	t.Logf("bots were disconnected %d times and failed to join %d times: %v", report.Disconnects, report.FailedJoins, report.Errors)
	c.checkResumed(rounds)
	require.Zero(t, report.Faults, "no client was sent what it cannot take")
	// A server that stalls for over a second can still cause that, and the short form shares its machine.
	for cause := range report.Errors {
		require.False(t, *chaosFor > 0 && strings.Contains(cause, "You logged in"), "no bot has two logins, yet: %s", cause)
	}
}

// killShards kills at least so many times, and until a match has been hit. It
// replaces each shard at once, and waits for nothing between two kills.
func (c *chaos) killShards(kills int) {
	var last time.Time
	for i, before := 0, len(c.interrupted); i < kills || len(c.interrupted) == before; i++ {
		time.Sleep(time.Duration(c.dice.ExpFloat64() * float64(meanKillGap)))
		victims := running(c.Shards...)
		c.dice.Shuffle(len(victims), reflect.Swapper(victims))
		if i%doubleKills == 1 {
			victims = victims[:2]
			c.faults["two shards"]++
		} else {
			victims = victims[:1]
			c.faults["shard"]++
		}
		for _, shard := range victims {
			shard.Signal(os.Kill)
		}
		last = time.Now()
		for _, shard := range victims {
			shard.Wait()
			c.Start("gamesrv")
			for round := range unfinished(shard) {
				c.interrupted[round]++
			}
		}
	}
	c.awaitWhole(last)
}

// unfinished returns the rounds that a shard was running when its log ends.
func unfinished(shard *harness.Process) map[int64]int {
	rounds := map[int64]int{}
	for message, change := range map[string]int{
		"match opened": 1, "match resumed": 1, "match ended": -1, "match handed over": -1, "the match was taken from this shard": -1,
	} {
		for _, line := range logged(shard, message, "round") {
			rounds[line.number] += change
		}
	}
	maps.DeleteFunc(rounds, func(_ int64, open int) bool { return open <= 0 })
	return rounds
}

// checkResumed fails unless nearly every match that lost a shard was played to its end.
func (c *chaos) checkResumed(rounds []harness.Round) {
	aborted, byDeaths, finished := map[string][]int{}, map[int]int{}, 0
	for _, round := range rounds {
		deaths := c.interrupted[int64(round.Round)]
		if deaths == 0 {
			continue
		}
		if byDeaths[deaths]++; round.Outcome == "aborted" {
			aborted[round.Reason] = append(aborted[round.Reason], round.Round)
		} else {
			finished++
		}
	}
	share := float64(finished) / float64(len(c.interrupted))
	c.t.Logf("matches on a killed shard: %d, of which %d (%.1f%%) were finished on another; by shards lost: %v; aborted: %v",
		len(c.interrupted), finished, 100*share, byDeaths, aborted)
	require.GreaterOrEqual(c.t, share, resumedShare)
}

func running(processes ...*harness.Process) []*harness.Process {
	return slices.DeleteFunc(slices.Clone(processes), func(p *harness.Process) bool { return !p.Running() })
}

func (c *chaos) pick(from []*harness.Process) *harness.Process {
	from = running(from...)
	return from[c.dice.IntN(len(from))]
}

// awaitWhole waits until the last fault is over. A result is kept by its shard
// and by Redis, so killing both within moments of each other could lose it.
func (c *chaos) awaitWhole(since time.Time) {
	for _, p := range running(slices.Concat(c.Lobbies, c.Shards)...) {
		c.until("each server to be registered", func() bool { return c.entry(p).ID != "" })
	}
	c.API.AwaitReady()
	c.until("each match to be on a live shard", func() bool {
		live := map[string]bool{}
		for _, shard := range running(c.Shards...) {
			live[c.entry(shard).ID] = true
		}
		return !slices.ContainsFunc(c.matches(), func(m cluster.Match) bool { return !live[m.Shard] })
	})
	c.awaitFinishedRounds()
	c.slowest = max(c.slowest, time.Since(since))
}

// endings returns the lines in which shards have said that each round ended, and
// the rounds whose ending may never have been reported.
func (c *chaos) endings() (finished map[int64][]string, unsure map[int64]bool) {
	finished, unsure = map[int64][]string{}, map[int64]bool{}
	for _, shard := range c.Shards {
		ended := logged(shard, "match ended", "round")
		for _, line := range ended {
			finished[line.number] = append(finished[line.number], line.text)
		}
		// A shard may be killed, or lose its lease, between a match's last tick and its report.
		if len(ended) > 0 && !shard.Running() {
			unsure[ended[len(ended)-1].number] = true
		}
		for _, line := range logged(shard, "the match was taken from this shard", "round") {
			unsure[line.number] = true
		}
	}
	return finished, unsure
}

// awaitFinishedRounds waits until the archive has each round that a shard has
// ever said was finished, with the winners that it named.
func (c *chaos) awaitFinishedRounds() {
	finished, _ := c.endings()
	stored := map[int64]harness.Round{}
	defer func() {
		for _, number := range slices.Sorted(maps.Keys(finished)) {
			if _, ok := stored[number]; !ok {
				c.t.Errorf("the archive lacks %s", finished[number][0])
			}
		}
	}()
	c.until("the archive to have every finished round", func() bool {
		for _, round := range c.rounds() {
			stored[int64(round.Round)] = round
		}
		for number := range finished {
			if _, ok := stored[number]; !ok {
				return false
			}
		}
		return true
	})
	// A round that ended on a shard without Redis may have ended on another during that wait.
	endings, unsure := c.endings()
	for number := range finished {
		round, lines := stored[number], endings[number]
		said := fmt.Sprintf("outcome=%s winners=%v", round.Outcome, round.Winners)
		agrees := slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, said) })
		require.True(c.t, agrees || unsure[number] && round.Outcome == "aborted", "the archive has %s for %s", said, lines)
	}
}

// awaitEveryBot waits until each bot has finished a round that began after the last kill.
func (c *chaos) awaitEveryBot() {
	last := 0
	for _, round := range c.rounds() {
		last = max(last, round.Round)
	}
	for _, m := range c.matches() {
		last = max(last, int(m.Round))
	}
	played := map[string]bool{}
	defer func() {
		if len(played) < *chaosBots {
			c.t.Errorf("only these bots played again: %v", slices.Sorted(maps.Keys(played)))
		}
	}()
	c.until("every bot to finish another round", func() bool {
		for _, round := range c.rounds() {
			for _, line := range round.Players {
				if round.Round > last && round.Outcome != "aborted" {
					played[line.Name] = true
				}
			}
		}
		return len(played) == *chaosBots
	})
}

// checkStats fails if a match is stored twice, or a profile is not the sum of its rounds.
func (c *chaos) checkStats(rounds []harness.Round) {
	matches, played, won := map[string]bool{}, map[string]int{}, map[string]int{}
	for _, round := range rounds {
		require.False(c.t, matches[round.Match], "match %s is stored twice", round.Match)
		matches[round.Match] = true
		for _, line := range round.Players {
			if round.Outcome != "aborted" {
				played[line.Name]++
			}
		}
		for _, name := range round.Winners {
			won[name]++
		}
	}
	for name := range played {
		profile := c.profile(name)
		require.Equal(c.t, played[name], profile.Rounds, name)
		require.Equal(c.t, won[name], profile.Wins, name)
	}
}
