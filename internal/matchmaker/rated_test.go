package matchmaker

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// ratedRule has the config's defaults, for two teams of a size.
func ratedRule(teamSize int) Rule {
	return Rule{
		MinPlayers: 2, MaxPlayers: 2 * teamSize, TeamSize: teamSize, FillWait: 10 * time.Second, BotFillAfter: 30 * time.Second, BotsBelow: 4,
		Rated: true, FirstGap: 25, GapDoubles: 10 * time.Second,
	}
}

// singles returns tickets a, b, c… with these ratings, which all came at noon.
func singles(ratings ...int) (q Queue) {
	for i, rating := range ratings {
		q.Tickets = append(q.Tickets, Ticket{ID: string(rune('a' + i)), Players: 1, Since: noon, Rating: rating})
	}
	return q
}

func TestATicketMeetsTheNearestRating(t *testing.T) {
	require.Equal(t, []string{":ad", ":be"}, lineUps(Choose(ratedRule(1), singles(1000, 1500, 1020, 990, 1510), noon)))
}

func TestTheGapWidensUntilAnyoneWillDo(t *testing.T) {
	rule := ratedRule(1)
	require.Empty(t, Choose(rule, singles(1000, 1100), noon.Add(19*time.Second)).Proposals)
	require.Len(t, Choose(rule, singles(1000, 1100), noon.Add(20*time.Second)).Proposals, 1)

	q := singles(9000, 1000)
	q.Tickets[1].Since = noon.Add(59 * time.Second)
	require.Empty(t, Choose(rule, q, noon.Add(59*time.Second)).Proposals)
	require.Len(t, Choose(rule, q, noon.Add(time.Minute)).Proposals, 1, "the older ticket's gap counts")
	require.Equal(t, AnyRating, rule.Gap(1000*time.Hour))
}

func TestRatedTeamsAreAsStrongAsEachOther(t *testing.T) {
	p := only(t, Choose(ratedRule(2), singles(1000, 1100, 1200, 1300), later))
	require.Equal(t, p.Teams[0], p.Teams[3])
	require.Equal(t, p.Teams[1], p.Teams[2])

	q := singles(1020, 1000, 1000)
	q.Tickets[0].Players = 2
	require.Empty(t, Choose(ratedRule(2), q, noon).Proposals, "each is within the gap, but not the teams")
	require.Len(t, Choose(ratedRule(2), q, noon.Add(10*time.Second)).Proposals, 1)
}

func TestARatedMatchLeavesSeatsEmptyOnlyWhenWaitingWouldNotFillThem(t *testing.T) {
	rule, due := ratedRule(2), noon.Add(10*time.Second)
	require.Equal(t, Plan{Enough: true, Due: due}, Choose(rule, singles(1000, 1000), noon))
	require.Zero(t, only(t, Choose(rule, singles(1000, 1000), due)).Bots)
	require.Empty(t, Choose(rule, singles(1000, 1000, 1300, 1300), due).Proposals)
	require.Empty(t, Choose(rule, singles(1000, 1000, 1000), due).Proposals, "two against one is the last resort")
	require.Len(t, Choose(rule, singles(1000, 1000, 1000), later).Proposals, 1)
	require.Equal(t, Plan{}, Choose(rule, singles(1000), later), "no bots come")
}
