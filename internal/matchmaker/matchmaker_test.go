package matchmaker

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

// parties returns tickets a, b, c… of these sizes, which came a second apart from noon on.
func parties(sizes ...int) (q Queue) {
	for i, size := range sizes {
		q.Tickets = append(q.Tickets, Ticket{ID: string(rune('a' + i)), Players: size, Since: noon.Add(time.Duration(i) * time.Second)})
	}
	return q
}

func lineUps(plan Plan) (all []string) {
	for _, p := range plan.Proposals {
		line := p.Match + ":"
		for _, t := range p.Tickets {
			line += t.ID
		}
		all = append(all, line)
	}
	return all
}

func TestTheWaitForMoreStartsWithTheTicketThatMadeTheMinimum(t *testing.T) {
	rule, due := Rule{MinPlayers: 2, MaxPlayers: 8, FillWait: time.Minute}, noon.Add(61*time.Second)
	require.Equal(t, Plan{Enough: true, Due: due}, Choose(rule, parties(1, 1, 1), due.Add(-time.Millisecond)))
	require.Equal(t, []string{":abc"}, lineUps(Choose(rule, parties(1, 1, 1), due)))
}

func TestAPartyThatFitsWithNobodyBlocksNobodyAndGetsItsBots(t *testing.T) {
	rule := Rule{MinPlayers: 4, MaxPlayers: 4, BotFillAfter: time.Minute}
	plan := Choose(rule, parties(3, 2, 2), noon.Add(5*time.Second))
	require.Equal(t, []string{":bc"}, lineUps(plan))
	require.Equal(t, noon.Add(time.Minute), plan.Due)

	plan = Choose(rule, parties(3, 2, 2), plan.Due)
	require.Equal(t, []string{":a", ":bc"}, lineUps(plan))
	require.Equal(t, 1, plan.Proposals[0].Bots)
}

func TestOpenMatchesAreFilledFirstButNotByAPrivateParty(t *testing.T) {
	q := parties(2, 3, 1, 1)
	q.Tickets[0].Private, q.Open = true, []OpenMatch{{ID: "m1", Free: 1}, {ID: "m2", Free: 3}}
	require.Equal(t, []string{"m1:c", "m2:b", ":a"}, lineUps(Choose(Rule{MinPlayers: 2, MaxPlayers: 4}, q, noon)))
}

func TestEachPlayerOfAPartyHasAVote(t *testing.T) {
	p := Proposal{Tickets: []Ticket{{Players: 3, Arena: "cave"}, {Players: 1, Arena: "moon"}, {Players: 1, Arena: "cave"}, {Players: 2}}}
	require.Equal(t, map[string]int{"cave": 4, "moon": 1}, p.Votes())
}

func TestAnyQueueIsSeatedWithinTheRuleHoweverLittleIsReadAtOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule := Rule{MaxPlayers: rapid.IntRange(1, 8).Draw(t, "most"), FillWait: time.Second, BotFillAfter: time.Duration(rapid.IntRange(0, 1).Draw(t, "bots"))}
		rule.MinPlayers = rapid.IntRange(1, rule.MaxPlayers).Draw(t, "least")
		rule.TeamSize = rapid.IntRange(0, 4).Draw(t, "team size")
		var tickets []Ticket
		for i := range rapid.IntRange(0, 90).Draw(t, "tickets") {
			tickets = append(tickets, Ticket{
				ID: fmt.Sprint(i, " "), Players: rapid.IntRange(1, 5).Draw(t, "players"), Since: noon, Private: rapid.IntRange(0, 9).Draw(t, "private") == 0,
			})
		}
		seatAll := func(page int) (matches []string, left []Ticket) {
			left = slices.Clone(tickets)
			take := func(tickets []Ticket) {
				for _, ticket := range tickets {
					i := slices.IndexFunc(left, func(t Ticket) bool { return t.ID == ticket.ID })
					require.NotEqual(t, -1, i, "ticket %s is used twice", ticket.ID)
					left = slices.Delete(left, i, i+1)
				}
			}
			for plan := (Plan{Unfinished: true}); plan.Unfinished; {
				before := len(left)
				plan = Choose(rule, Queue{Tickets: slices.Clone(left[:min(page, len(left))]), Longer: page < len(left)}, noon.Add(time.Hour))
				for _, refused := range plan.Refusals {
					take([]Ticket{refused.Ticket})
				}
				for _, p := range plan.Proposals {
					take(p.Tickets)
					require.LessOrEqual(t, p.Players()+p.Bots, rule.MaxPlayers)
					require.GreaterOrEqual(t, p.Players()+p.Bots, rule.MinPlayers)
					require.True(t, len(p.Tickets) == 1 || !slices.ContainsFunc(p.Tickets, func(t Ticket) bool { return t.Private }))
				}
				require.True(t, !plan.Unfinished || len(left) < before, "it asks to be called again, and has done nothing")
				matches = append(matches, lineUps(plan)...)
			}
			return matches, left
		}
		whole, left := seatAll(len(tickets))
		paged, _ := seatAll(rule.Window())
		require.Equal(t, whole, paged)
		if rule.BotFillAfter > 0 {
			require.Empty(t, left, "with bots, nobody waits for ever")
		}
	})
}

func TestBotsFillAtOnceWhenNobodyElseCouldCome(t *testing.T) {
	rule := Rule{MinPlayers: 2, MaxPlayers: 12, FillWait: 10 * time.Second, BotFillAfter: time.Minute, BotsBelow: 4, FillWhenQuiet: true}
	for people, bots := range map[int]int{1: 11, 2: 10, 3: 9, 4: 0} {
		q := parties(people)
		require.Empty(t, Choose(rule, q, noon).Proposals, "somebody may yet come")
		require.Equal(t, bots, Choose(rule, q, noon.Add(time.Minute)).Proposals[0].Bots)
		q.Quiet = true
		require.Equal(t, bots, Choose(rule, q, noon).Proposals[0].Bots)
	}

	q := parties(2)
	q.Quiet, q.Tickets[0].Private = true, true
	require.Zero(t, Choose(rule, q, noon).Proposals[0].Bots, "a private duel is what they asked for")
	q.Tickets[0].Private, rule.BotFillAfter = false, 0
	require.Empty(t, Choose(rule, q, noon).Proposals)
	require.Zero(t, Choose(rule, q, noon.Add(time.Minute)).Proposals[0].Bots, "bots are turned off")
}

func TestTheWaitForBotsCarriesOverAMatchThatNeverBegan(t *testing.T) {
	rule := Rule{MinPlayers: 2, MaxPlayers: 6, BotFillAfter: time.Minute}
	q := parties(1)
	q.Tickets[0].FirstSince = noon.Add(-40 * time.Second)
	due := noon.Add(20 * time.Second)
	require.Equal(t, due, Choose(rule, q, noon).Due)

	q.Tickets = append(q.Tickets, Ticket{ID: "leaver", Players: 1, Since: noon})
	require.Zero(t, Choose(rule, q, noon).Proposals[0].Bots)
	require.Equal(t, 4, Choose(rule, q, due).Proposals[0].Bots, "so that the match can start without the leaver")
}
