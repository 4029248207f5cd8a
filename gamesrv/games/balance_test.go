package games_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// The figures of every game.
const (
	length      = "median length in seconds"
	decided     = "rounds of 100 with a winner"
	chatLines   = "lines of chat in the first round"
	payRate     = "experience a minute"
	winningPays = "rounds of 100 in which each winner earned more than each loser"
)

// A target holds the median or the mean of some samples within bounds.
type target struct {
	name        string
	sum         func([]float64) float64
	least, most float64
	// needs is how many rounds it takes for a miss to be more than chance.
	needs int
}

var unbounded = math.Inf(1)

// A probe measures one round: in each tick of play, and at its end.
type probe func(into samples) (tick, end func(*soaked))

// An aim is what a game, or one of its modes, is held to.
type aim struct {
	shortForm int // rounds
	probe     probe
	targets   []target
}

// balance has a row for each game, or for each mode that is to be played, as in "bed-wars/solo".
var balance = map[string]aim{
	"bed-wars/solo":    bedWars,
	"bed-wars/doubles": bedWars,
	"bed-wars/squads":  bedWars,
	"duels/classic":    duel,
	"duels/sumo":       duel,
	"duels/bridge":     bridge,

	"mace-roulette": {10, probeMace, []target{{outEarly, median, 0, 3, 10}}},
	"sulphur-cube": {1, probeCube, []target{
		{carry, median, 8, unbounded, 1}, {reachedGoal, mean, 80, 100, 100}, {chatLines, median, 0, 25, 1},
	}},
	"hunger-games": {1, probeHunger, []target{{shrinksSeen, median, 2, unbounded, 10}, {firstMinute, median, 0, 6, 10}}},
	"slender": {3, probeSlender, []target{
		{length, median, 150, unbounded, 10}, {slenderWon, mean, 35, 65, 100}, {firstDeath, slices.Min[[]float64], 15, unbounded, 1},
	}},
	"chrono-dawn": {1, probeChrono, []target{
		{stabilizerWon, mean, 33, 80, 100}, {afterStabilizing, slices.Max[[]float64], 0, 180, 1}, {playerKills, median, 1, unbounded, 10},
	}},
}

const outEarly = "median of players out in the first 10 s"

func probeMace(into samples) (tick, end func(*soaked)) {
	return func(*soaked) {}, func(s *soaked) { into.add(outEarly, outWithin(s, 10*time.Second)) }
}

func outWithin(s *soaked, d time.Duration) (n float64) {
	for _, l := range s.result.Players {
		if l.Deaths > 0 && s.lasted[l.Name] <= d {
			n++
		}
	}
	return n
}

const (
	carry       = "median carry in seconds"
	reachedGoal = "rounds of 100 that reached 1000"
)

func probeCube(into samples) (tick, end func(*soaked)) {
	var carrier *game.Player
	var since time.Duration
	tick = func(s *soaked) {
		if carrier != nil && carrier.Count(item.YellowStainedGlass) > 0 {
			return
		}
		if carrier != nil {
			into.add(carry, (s.Elapsed() - since).Seconds())
		}
		carrier, since = nil, s.Elapsed()
		for _, p := range s.Alive() {
			if p.Count(item.YellowStainedGlass) > 0 {
				carrier = p
			}
		}
	}
	return tick, func(s *soaked) { into.count(reachedGoal, s.result.Players[0].Score >= 1000) }
}

const (
	shrinksSeen = "median of shrinks seen to their end"
	firstMinute = "median of players out in the first minute"
)

// probeHunger counts a shrink when the border comes to rest. One that the final fight cuts short does not count.
func probeHunger(into samples) (tick, end func(*soaked)) {
	var size, shrinks float64
	var moving bool
	tick = func(s *soaked) {
		now := s.World().BorderSize()
		if moving && now == size && s.State() == game.Active {
			shrinks++
		}
		size, moving = now, now < size
	}
	return tick, func(s *soaked) {
		into.add(shrinksSeen, shrinks)
		into.add(firstMinute, outWithin(s, time.Minute))
	}
}

const (
	slenderWon = "rounds of 100 that Slender won"
	firstDeath = "earliest death of a survivor in seconds"
)

func probeSlender(into samples) (tick, end func(*soaked)) {
	return func(*soaked) {}, func(s *soaked) {
		into.count(slenderWon, slices.Contains(s.result.Winners(), s.Team("slender")[0].Name()))
		for _, p := range s.Team("survivors") {
			into.add(firstDeath, s.lasted[p.Name()].Seconds())
		}
	}
}

const (
	stabilizerWon    = "rounds of 100 won by whoever stabilized"
	afterStabilizing = "longest play after stabilizing in seconds"
	playerKills      = "median of kills by players"
)

// probeChrono knows who stabilized by their being the first to score: no shard gets home before that.
func probeChrono(into samples) (tick, end func(*soaked)) {
	var stabilizer string
	var at time.Duration
	tick = func(s *soaked) {
		if leader := s.Ranking()[0]; stabilizer == "" && s.Score(leader) > 0 {
			stabilizer, at = leader.Name(), s.Elapsed()
		}
	}
	return tick, func(s *soaked) {
		into.count(stabilizerWon, slices.Contains(s.result.Winners(), stabilizer))
		into.add(afterStabilizing, (s.Elapsed() - cmp.Or(at, s.Elapsed())).Seconds())
		kills := 0
		for _, l := range s.result.Players {
			kills += l.Kills
		}
		into.add(playerKills, float64(kills))
	}
}

// `make soak` plays a hundred rounds of each game. The seeds are fixed, so a build always gives the same figures.
func TestBalanceOfFullMatchesOfBots(t *testing.T) {
	var payRates []float64
	for _, queue := range soakQueues(t) {
		t.Run(queue.name, func(t *testing.T) {
			want, rules, got := balance[queue.name], queue.rules, samples{}
			played := cmp.Or(*rounds, want.shortForm)
			var earned, minutes float64
			for round := range played {
				tick, end := want.probe(got)
				s := soak(t, rules, round+1, tick)
				end(s)
				got.add(length, s.Elapsed().Seconds())
				got.count(decided, s.result.Outcome == stats.Won)
				pay, paidFor, fair := s.pay()
				earned, minutes = earned+pay, minutes+paidFor
				got.count(winningPays, fair)
				if round == 0 {
					got.add(chatLines, float64(len(s.chat)))
				}
				if round == 0 && *showChat {
					t.Log("\n" + strings.Join(s.chat, "\n"))
				}
			}
			got.add(payRate, earned/minutes)
			payRates = append(payRates, earned/minutes)
			report(t, got, played, want.targets)
		})
	}
	require.NotEmpty(t, payRates)
	require.Less(t, slices.Max(payRates), 2*slices.Min(payRates), payRate)
}

// report prints a game's figures, and fails the test for each that misses its target.
func report(t *testing.T, got samples, played int, targets []target) {
	for _, common := range []target{
		{length, median, 0, unbounded, 1}, {decided, mean, 90, 100, 100}, {chatLines, median, 0, 80, 1},
		{payRate, mean, 0, unbounded, 1}, {winningPays, mean, 100, 100, 1},
	} {
		if !slices.ContainsFunc(targets, func(own target) bool { return own.name == common.name }) {
			targets = append(targets, common)
		}
	}
	table := fmt.Sprintf("%d rounds", played)
	for _, want := range targets {
		figure := want.sum(got[want.name])
		table += fmt.Sprintf("\n%7.1f  %s", figure, want.name)
		switch {
		case want.most != unbounded:
			table += fmt.Sprintf(" (target: %v to %v)", want.least, want.most)
		case want.least > 0:
			table += fmt.Sprintf(" (target: %v or more)", want.least)
		}
		assert.True(t, played < want.needs || figure >= want.least && figure <= want.most, "missed the target: %s is %.1f", want.name, figure)
	}
	t.Log(table)
}
