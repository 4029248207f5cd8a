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

// chaos kills one process at a time, and starts another in its place.
type chaos struct {
	*rig
	dice *rand.Rand
	// door is the address that each proxy listens on in turn.
	door  string
	kills map[string]int
	// interrupted are the rounds that were being played on a shard as it was killed.
	interrupted map[int64]bool
	// slowest is the longest that the network took to be whole again.
	slowest time.Duration
}

func TestChaosLosesNoRoundDoublesNoneAndStrandsNobody(t *testing.T) {
	t.Parallel()
	r := newRig(t, harness.Door(os.Getenv("ROUNDHOUSE_GATE")), busy)
	r.up("api", "lobby", "lobby", "gamesrv", "gamesrv", "proxy")
	c := &chaos{rig: r, dice: rand.New(rand.NewPCG(*chaosSeed, 0)), door: r.Proxy.Addr, kills: map[string]int{}, interrupted: map[int64]bool{}}
	stop := r.crowd(*chaosBots)
	r.until("a first round", func() bool { return len(r.rounds()) > 0 })

	began := time.Now()
	for victims := []string{"api", "gamesrv", "lobby", "proxy", "redis"}; len(c.kills) == 0 || time.Since(began) < *chaosFor; {
		c.dice.Shuffle(len(victims), reflect.Swapper(victims))
		for _, victim := range victims {
			time.Sleep(time.Duration(c.dice.Int64N(int64(time.Second))))
			c.kill(victim)
		}
		if len(victims) == 5 { // Shards have the most to lose.
			victims = append(victims, "gamesrv", "gamesrv")
		}
	}
	took := time.Since(began)

	c.awaitEveryBot()
	report := stop()
	r.awaitEmpty()
	c.awaitFinishedRounds()
	rounds := r.rounds()
	c.checkStats(rounds)

	outcomes, unsaved, saved := map[string]int{}, map[string]int{}, 0
	for _, round := range rounds {
		outcomes[strings.TrimSpace(round.Outcome+" "+round.Reason)]++
		switch {
		case !c.interrupted[int64(round.Round)]:
		case round.Outcome == "aborted":
			unsaved[round.Reason]++
		default:
			saved++
		}
	}
	t.Logf("%d bots, seed %d, %v of kills: %v", *chaosBots, *chaosSeed, took.Round(time.Second), c.kills)
	t.Logf("%d rounds stored: %v; none lost, none doubled, nobody stuck", len(rounds), outcomes)
	t.Logf("matches in play on a killed shard: %d, of which %d (%.1f%%) were finished on another; aborted: %v",
		len(c.interrupted), saved, 100*float64(saved)/float64(len(c.interrupted)), unsaved)
	t.Logf("longest from a kill until the network was whole: %v", c.slowest.Round(100*time.Millisecond))
	t.Logf("bots were disconnected %d times and failed to join %d times: %v", report.Disconnects, report.FailedJoins, report.Errors)
	require.Zero(t, report.Faults, "no client was sent what it cannot take")
}

func (c *chaos) kill(victim string) {
	c.kills[victim]++
	var shard *harness.Process
	if victim == "gamesrv" {
		c.until("a shard with a match in play, and none that it is still resuming", func() bool {
			shard = c.pick(c.Shards)
			return len(c.inPlay(shard)) > 0 && !c.resuming(shard)
		})
	}
	began := time.Now()
	switch victim {
	case "redis":
		c.Redis.Kill()
		time.Sleep(time.Duration(c.dice.Int64N(int64(2 * time.Second))))
		c.Redis.Restart()
	case "api":
		c.API.Kill()
		c.up(victim)
	case "proxy":
		c.Proxy.Kill()
		c.up("proxy --listen " + c.door)[0].Addr = c.door
	case "lobby":
		c.pick(c.Lobbies).Kill()
		c.up(victim)
	case "gamesrv":
		playing := c.inPlay(shard)
		shard.Kill()
		ended := logged(shard, "match ended", "round")
		for _, round := range playing {
			if !slices.ContainsFunc(ended, func(l logLine) bool { return l.number == round }) {
				c.interrupted[round] = true
			}
		}
		c.up(victim)
	}
	c.awaitWhole()
	c.slowest = max(c.slowest, time.Since(began))
}

func running(processes ...*harness.Process) []*harness.Process {
	return slices.DeleteFunc(slices.Clone(processes), func(p *harness.Process) bool { return !p.Running() })
}

func (c *chaos) pick(from []*harness.Process) *harness.Process {
	from = running(from...)
	return from[c.dice.IntN(len(from))]
}

func (c *chaos) inPlay(shard *harness.Process) (rounds []int64) {
	id := c.entry(shard).ID
	for _, m := range c.matches() {
		if m.Shard == id && (m.State == "ACTIVE" || m.State == "ENDGAME") {
			rounds = append(rounds, m.Round)
		}
	}
	return rounds
}

// resuming reports whether a shard has a match that it would be blamed on, were it to die now.
func (c *chaos) resuming(shard *harness.Process) bool {
	id := c.entry(shard).ID
	return slices.ContainsFunc(c.matches(), func(m cluster.Match) bool { return m.Shard == id && m.Crashes > 0 })
}

// awaitWhole waits until the last fault is over. A result is kept by its shard
// and by Redis, so killing both within moments of each other could lose it.
func (c *chaos) awaitWhole() {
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
}

// awaitFinishedRounds waits until the archive has each round that a shard has
// ever said was finished, with the winners that it named.
func (c *chaos) awaitFinishedRounds() {
	finished := map[int64][]string{}
	unsure := map[int64]bool{}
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
	for number, lines := range finished {
		round := stored[number]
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
