package matchmaker

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var later = noon.Add(time.Hour)

func only(t require.TestingT, plan Plan) Proposal {
	require.Len(t, plan.Proposals, 1)
	return plan.Proposals[0]
}

func TestTeamsOfSomeLineUps(t *testing.T) {
	doubles, squads := Rule{MinPlayers: 2, MaxPlayers: 16, TeamSize: 2}, Rule{MinPlayers: 2, MaxPlayers: 16, TeamSize: 4}
	for _, c := range []struct {
		what    string
		rule    Rule
		parties []int
		want    [][]int
	}{
		{"singles get team mates", doubles, []int{1, 1, 1, 1}, [][]int{{1}, {2}, {1}, {2}}},
		{"two singles are two sides", squads, []int{1, 1}, [][]int{{1}, {2}}},
		{"a party is one team", doubles, []int{1, 2, 1}, [][]int{{2}, {1, 1}, {2}}},
		{"three pairs are not four against two", squads, []int{2, 2, 2}, [][]int{{1, 1}, {2, 2}, {3, 3}}},
		{"a large party is split evenly", squads, []int{6}, [][]int{{1, 1, 1, 2, 2, 2}}},
		{"or so that another stays whole", squads, []int{5, 3}, [][]int{{1, 1, 1, 1, 2}, {2, 2, 2}}},
		{"no teams", Rule{MinPlayers: 2, MaxPlayers: 4}, []int{2, 1}, nil},
		{"a game of one team", Rule{MinPlayers: 2, MaxPlayers: 4, TeamSize: 4}, []int{3}, [][]int{{1, 1, 1}}},
	} {
		require.Equal(t, c.want, only(t, Choose(c.rule, parties(c.parties...), later)).Teams, c.what)
	}
}

func TestAPartyWaitsRatherThanBeSplitToFillAMatch(t *testing.T) {
	rule := Rule{MinPlayers: 8, MaxPlayers: 8, TeamSize: 4}
	require.Empty(t, Choose(rule, parties(3, 3, 2), later).Proposals)
	require.Equal(t, []string{":abde"}, lineUps(Choose(rule, parties(3, 3, 2, 1, 1), later)))
}

func TestAPartyOnOneTeamWaitsForOpponentsOrBots(t *testing.T) {
	rule := Rule{MinPlayers: 2, MaxPlayers: 4, TeamSize: 2, FillWait: time.Second}
	require.Equal(t, Plan{}, Choose(rule, parties(2), later))
	require.Equal(t, noon.Add(2*time.Second), Choose(rule, parties(2, 1), noon).Due, "the wait for more starts with the opponent")

	rule.BotFillAfter = time.Minute
	require.Equal(t, Plan{Due: noon.Add(time.Minute)}, Choose(rule, parties(2), noon))
	p := only(t, Choose(rule, parties(2), later))
	require.Equal(t, 2, p.Bots)
	require.Equal(t, [][]int{{1, 1}}, p.Teams)
}

func TestLateJoinersEvenTheTeamsOut(t *testing.T) {
	rule := Rule{MinPlayers: 9, MaxPlayers: 12, TeamSize: 4}
	join := func(m OpenMatch, sizes ...int) Plan {
		q := parties(sizes...)
		q.Open = []OpenMatch{m}
		return Choose(rule, q, noon)
	}
	require.Equal(t, [][]int{{3, 3, 3}}, only(t, join(OpenMatch{ID: "m", Free: 7, People: []int{4, 0, 1}}, 3)).Teams)
	require.Equal(t, [][]int{{3, 3}}, only(t, join(OpenMatch{ID: "m", Free: 6, People: []int{3, 3, 0}}, 2)).Teams)
	require.Equal(t, [][]int{{3}}, only(t, join(OpenMatch{ID: "m", Free: 9, Bots: 9, People: []int{2, 1, 0}}, 1)).Teams)
	require.Empty(t, join(OpenMatch{ID: "m", Free: 3, People: []int{3, 3, 3}}, 2).Proposals, "no team has room for both")
}

func TestAPrivatePartyPicksItsTeams(t *testing.T) {
	rule := Rule{MinPlayers: 2, MaxPlayers: 12, TeamSize: 3}
	choose := func(picks ...int) Plan {
		return Choose(rule, Queue{Tickets: []Ticket{{Players: len(picks), Private: true, Picks: picks}}}, noon)
	}
	require.Equal(t, [][]int{{4, 4, 4, 2}}, only(t, choose(4, 4, 4, 2)).Teams)
	require.Equal(t, [][]int{{3, 1, 3, 1}}, only(t, choose(3, 0, 3, 0)).Teams)
	require.Equal(t, [][]int{{1, 2}}, only(t, choose(0, 0)).Teams)
	require.Equal(t, NoSuchTeam, choose(5, 1).Refusals[0].Fault)
	require.Equal(t, TeamOverfull, choose(1, 1, 1, 1, 2).Refusals[0].Fault)
	require.Equal(t, OneSided, choose(2, 2).Refusals[0].Fault)

	rule.BotFillAfter = time.Minute
	p := only(t, choose(2, 2))
	require.Equal(t, [][]int{{2, 2}}, p.Teams)
	require.Equal(t, 10, p.Bots)

	rule.TeamSize = 0
	require.Nil(t, only(t, choose(7, 7)).Teams, "a game without teams ignores the picks")
}

// leastSpread tries every way to seat some parties on so many teams, each on as few as it
// needs. It returns how little the teams can differ in size, or math.MaxInt if there is no way.
func leastSpread(r Rule, teams int, parties []int) int {
	reached := map[[12]int]bool{{}: true}
	for _, size := range parties {
		next := map[[12]int]bool{}
		var seat func(loads [12]int, from, left, pieces int)
		seat = func(loads [12]int, from, left, pieces int) {
			if left == 0 {
				slices.Sort(loads[:teams])
				next[loads] = true
			}
			for team := from; team < teams && pieces > 0; team++ {
				for n := 1; n <= min(left, r.TeamSize-loads[team]); n++ {
					more := loads
					more[team] += n
					seat(more, team+1, left-n, pieces-1)
				}
			}
		}
		for loads := range reached {
			seat(loads, 0, size, r.teamsFor(size))
		}
		reached = next
	}
	least := math.MaxInt
	for loads := range reached {
		least = min(least, loads[teams-1]-loads[0])
	}
	return least
}

// checkTeams holds a proposal to the rules for teams. people are those in the match before it.
func checkTeams(t *rapid.T, r Rule, p Proposal, people []int) {
	loads := make([]int, r.Teams())
	copy(loads, people)
	require.Len(t, p.Teams, len(p.Tickets))
	for i, ticket := range p.Tickets {
		require.Len(t, p.Teams[i], ticket.Players)
		for j, team := range p.Teams[i] {
			loads[team-1]++
			if ticket.Private && r.Teams() > 1 && ticket.Picks[j] > 0 {
				require.Equal(t, ticket.Picks[j], team, "a pick is kept")
			}
		}
		if !ticket.Private {
			require.Len(t, slices.Compact(slices.Sorted(slices.Values(p.Teams[i]))), r.teamsFor(ticket.Players), "a party is split without need")
		}
	}
	for range p.Bots {
		loads[slices.Index(loads, slices.Min(loads))]++
	}
	loads = slices.DeleteFunc(loads, func(n int) bool { return n == 0 })
	require.LessOrEqual(t, slices.Max(loads), r.TeamSize)
	if p.Match != "" {
		return
	}
	require.GreaterOrEqual(t, len(loads), min(2, r.Teams()), "everyone is on one side")
	if spread := slices.Max(loads) - slices.Min(loads); spread > 1 && !p.Tickets[0].Private {
		for teams := 2; teams <= r.Teams(); teams++ {
			all := append(sizes(p.Tickets), slices.Repeat([]int{1}, p.Bots)...)
			require.LessOrEqual(t, spread, leastSpread(r, teams, all), "%d teams would be more even than %v", teams, loads)
		}
	}
}

func TestAnyQueueGetsWholeEvenTeamsAndNoTicketIsLostOrUsedTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule := Rule{
			MaxPlayers: rapid.IntRange(2, 12).Draw(t, "most"), TeamSize: rapid.IntRange(1, 6).Draw(t, "team size"),
			BotFillAfter: time.Duration(rapid.IntRange(0, 1).Draw(t, "bots")),
			Rated:        rapid.Bool().Draw(t, "rated"), FirstGap: 25, GapDoubles: 10 * time.Second,
		}
		rule.MinPlayers = rapid.IntRange(1, rule.MaxPlayers).Draw(t, "least")
		var q Queue
		for i := range rapid.IntRange(0, 60).Draw(t, "tickets") {
			ticket := Ticket{
				ID: fmt.Sprint(i), Players: rapid.IntRange(1, 7).Draw(t, "players"), Since: noon,
				Rating: rapid.IntRange(0, 2000).Draw(t, "rating"), Private: rapid.IntRange(0, 9).Draw(t, "private") == 9,
			}
			if ticket.Private {
				ticket.Picks = rapid.SliceOfN(rapid.IntRange(0, 3), ticket.Players, ticket.Players).Draw(t, "picks")
			}
			q.Tickets = append(q.Tickets, ticket)
		}
		open := OpenMatch{ID: "open", Free: rule.MaxPlayers, People: make([]int, rule.Teams())}
		for i := range open.People {
			open.People[i] = rapid.IntRange(0, min(rule.TeamSize, open.Free)).Draw(t, "people")
			open.Free -= open.People[i]
		}
		open.Bots = rapid.IntRange(0, 1).Draw(t, "open has bots") * open.Free
		q.Open = []OpenMatch{open}

		take := func(ticket Ticket) {
			i := slices.IndexFunc(q.Tickets, func(t Ticket) bool { return t.ID == ticket.ID })
			require.NotEqual(t, -1, i, "ticket %s is used twice", ticket.ID)
			q.Tickets = slices.Delete(q.Tickets, i, i+1)
		}
		for plan := (Plan{Unfinished: true}); plan.Unfinished; q.Open = nil {
			plan = Choose(rule, q, later)
			for _, refused := range plan.Refusals {
				require.True(t, refused.Ticket.Private || refused.Ticket.Players > rule.MaxPlayers, "a ticket is dropped for no reason")
				take(refused.Ticket)
			}
			for _, p := range plan.Proposals {
				for _, ticket := range p.Tickets {
					take(ticket)
				}
				require.False(t, rule.Rated && (p.Bots > 0 || p.Match != ""), "a rated match takes a bot or a late joiner")
				if p.Match != "" {
					require.LessOrEqual(t, p.Players(), open.Free)
					checkTeams(t, rule, p, open.People)
					continue
				}
				require.LessOrEqual(t, p.Players()+p.Bots, rule.MaxPlayers)
				require.GreaterOrEqual(t, p.Players()+p.Bots, rule.MinPlayers)
				checkTeams(t, rule, p, nil)
			}
		}
		if rule.hasBots() {
			require.Empty(t, q.Tickets, "with bots, nobody waits for ever")
		}
	})
}
