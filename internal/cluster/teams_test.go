package cluster

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/matchmaker"
)

var doubles = Rule{MinPlayers: 2, MaxPlayers: 6, TeamSize: 2}

func teamsIn(m Match) map[string]int {
	teams := map[string]int{}
	for _, s := range m.Seats {
		teams[s.Name] = s.Team
	}
	return teams
}

func TestSeatsHaveTeamsThatLateJoinersEvenOutAndThatOutliveRedis(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, _ := r.lobby(), r.shard(1)
		r.queue(lobby, "Ana", "Di")
		require.Equal(t, ForPlayers, r.match(doubles).Wait, "they have no opponent")
		r.queue(lobby, "Ben")
		r.match(doubles)
		r.queue(lobby, "Cy")
		r.queue(lobby, "Ed", "Flo")
		r.match(doubles)
		want, m := map[string]int{"Ana": 1, "Di": 1, "Ben": 2, "Cy": 2, "Ed": 3, "Flo": 3}, r.live()[0]
		require.Equal(t, want, teamsIn(m))

		r.wipe()
		require.Equal(t, want, teamsIn(r.save(m, "ACTIVE")))
	})
}

func TestTwoLobbiesCannotBothFillATeamsLastSeat(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, _ := r.lobby(), r.shard(1)
		r.queue(lobby, "Ana", "Di")
		r.queue(lobby, "Ben")
		r.match(doubles)
		r.queue(lobby, "Cy")
		r.queue(lobby, "Ed")
		read, err := r.readQueue(r.ctx, testGame, doubles)
		require.NoError(t, err)
		for i, want := range []Wait{committed, stale} {
			q := read.Queue
			q.Tickets = q.Tickets[i : i+1]
			_, after, err := r.commit(r.ctx, testGame, doubles, read.steps(matchmaker.Choose(doubles, q, read.now)), 2)
			require.NoError(t, err)
			require.Equal(t, want, after.Wait)
		}
		r.match(doubles)
		require.Equal(t, map[string]int{"Ana": 1, "Di": 1, "Ben": 2, "Cy": 2, "Ed": 3}, teamsIn(r.live()[0]))
	})
}

func TestAMatchFromBeforeAChangeOfTeamSizeTakesNoLateJoiner(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, _ := r.lobby(), r.shard(2)
		r.queue(lobby, "Ana", "Di")
		r.match(twoToSix)
		r.queue(lobby, "Ben")
		require.Equal(t, 1, r.match(doubles).Players)
	})
}

func TestAPrivatePartyPlaysOnTheTeamsThatItPicked(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, _ := r.lobby(), r.shard(1)
		party := r.band(r.arrive(lobby, "Ana"), r.arrive(lobby, "Ben"), r.arrive(lobby, "Cy"), r.arrive(lobby, "Di"))
		ana, ben, cy, di := party[0], party[1], party[2], party[3]
		require.ErrorIs(t, ana.PickTeam(r.ctx, "", 3), ErrNotPrivate)
		require.NoError(t, ana.SetPrivate(r.ctx, true))
		require.ErrorIs(t, ben.PickTeam(r.ctx, "cy", 3), ErrNotLeader)
		require.ErrorIs(t, ana.PickTeam(r.ctx, "Zed", 3), ErrNotMember)
		require.NoError(t, ana.PickTeam(r.ctx, "", 3))
		require.NoError(t, ana.PickTeam(r.ctx, "ben", 3))
		require.NoError(t, cy.PickTeam(r.ctx, "CY", 3))
		require.NoError(t, ana.Enqueue(r.ctx, Ticket{Game: testGame}))
		require.Zero(t, r.match(doubles).Players)
		r.step(lobby)
		require.True(t, di.wasTold(TeamOverfull))
		require.Contains(t, di.notes, Note{TeamPicked, "Ben", "3"})

		require.NoError(t, ben.LeaveParty(r.ctx))
		r.band(ana, ben)
		r.step(lobby)
		r.wipe()
		r.stockRounds(1)
		r.renew(lobby, r.shard(1))
		r.step(lobby)
		require.NoError(t, ana.Enqueue(r.ctx, Ticket{Game: testGame}))
		r.match(doubles)
		require.Equal(t, map[string]int{"Ana": 3, "Cy": 3, "Ben": 1, "Di": 1}, teamsIn(r.live()[0]), "a pick outlives Redis, but not its membership")
	})
}

func TestTheLineupIsDrawnByTheSeedAndKeepsPartiesTogether(t *testing.T) {
	m := Match{Seats: []Seat{{Player: idOf("Eve"), Name: "Eve", Spectator: true}}}
	for name, ticket := range map[string]string{"Ana": "t1", "Ben": "t2", "Cy": "t3", "Di": "t1"} {
		m.Seats = append(m.Seats, Seat{Player: idOf(name), Name: name, Ticket: ticket})
	}
	first := map[string]int{}
	for seed := range 600 {
		m.Seed = fmt.Sprintf("%016x", seed)
		lineup := m.Lineup()
		slices.Reverse(m.Seats)
		require.Equal(t, lineup, m.Lineup())
		first[lineup[0].Name]++
		require.Len(t, slices.CompactFunc(lineup, func(a, b Seat) bool { return a.Ticket == b.Ticket }), 3)
	}
	require.InDeltaMapValues(t, map[string]int{"Ana": 100, "Di": 100, "Ben": 200, "Cy": 200}, first, 40)
}

func ratedProfile(name string, rating stats.Rating) stats.Profile {
	return stats.Profile{ID: idOf(name), Name: name, Ratings: map[string]stats.Rating{testGame: rating}}
}

func TestARatedQueueMatchesByTheRatingsInProfiles(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, _ := r.lobby(), r.shard(3)
		for name, mu := range map[string]float64{"Ana": 40, "Ben": 25.1, "Cy": 10, "Di": 40.2} {
			require.NoError(t, r.rdb.HSet(r.ctx, r.key("archive", "profiles"), idOf(name).String(), asJSON(ratedProfile(name, stats.Rating{Mu: mu}))).Err())
		}
		for _, name := range []string{"Ana", "Ben", "Cy", "Di", "Unread"} {
			r.queue(lobby, name)
		}
		require.Equal(t, 1, r.match(Rule{MinPlayers: 2, MaxPlayers: 2, Rated: true, FirstGap: 25, GapDoubles: time.Hour}).Players)
		require.Equal(t, [][]string{{"Ana", "Di"}, {"Ben", "Unread"}}, r.lineUps())
	})
}

func TestEachChangeOfARatingIsNewOnce(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		now := time.Now()
		isNew := func(age time.Duration) bool {
			queues, err := r.Profiles.NewRatings(r.ctx, ratedProfile("Ana", stats.Rating{At: now.Add(-age)}))
			require.NoError(t, err)
			return slices.Contains(queues, testGame)
		}
		require.False(t, isNew(2*shownLife))
		require.True(t, isNew(time.Minute))
		require.False(t, isNew(time.Minute))
		require.False(t, isNew(time.Hour), "another server's older copy")
		require.True(t, isNew(0))
	})
}
