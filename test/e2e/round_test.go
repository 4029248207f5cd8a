package e2e

import (
	"math"
	"net/http"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var winnerLine = regexp.MustCompile(`(\S+) wins the round`)

func winnerHeard(v *bot.View) string {
	for _, line := range v.Chat {
		if m := winnerLine.FindStringSubmatch(line.String()); m != nil {
			return m[1]
		}
	}
	return ""
}

// chase has whoever is It run at the nearest player and hit, until all have
// heard who won.
func chase(t *testing.T, players ...*harness.Player) (winner string) {
	t.Helper()
	harness.Eventually(t, "a winner", func() bool {
		for _, me := range players {
			require.NoError(t, me.Err(), me.Name())
			prey, away := bot.Entity{}, math.Inf(1)
			me.See(func(v *bot.View) {
				for _, e := range v.Entities {
					if d := e.At.Dist(v.Self.At.Vec); e.Type == entity.Player && d < away && v.Held().Type == item.Mace {
						prey, away = *e, d
					}
				}
			})
			switch {
			case prey.Name == "":
				me.Halt()
			case away > 2.5:
				me.Head(prey.At.Vec, true)
			default:
				me.Halt()
				me.Attack(prey.ID)
			}
		}
		winner = harness.Read(players[0], winnerHeard)
		return winner != ""
	})
	for _, p := range players {
		p.Hear(winner + " wins the round")
	}
	return winner
}

// playRound takes two new players from the lobby through a round and back.
func playRound(t *testing.T, n *harness.Network) (round harness.Round) {
	t.Helper()
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	ana.Say("/play mace-roulette")
	harness.Await(n, "queues", "ana to queue", func(l harness.List[harness.Queue]) bool {
		return slices.Contains(l.Items, harness.Queue{Game: "mace-roulette", Players: 1})
	})
	ben.Say("/play mace-roulette")
	ana.Hear("The round has begun")
	ben.Hear("The round has begun")

	match := harness.AwaitItems[harness.Match](n, "matches", 1)[0]
	require.Equal(t, "mace-roulette", match.Game)
	require.ElementsMatch(t, []string{"ana", "ben"}, match.Players)

	winner, loser := ana, ben
	if chase(t, ana, ben) == "ben" {
		winner, loser = ben, ana
	}
	ana.AwaitServer(3)
	ben.AwaitServer(3)
	harness.AwaitItems[harness.Match](n, "matches", 0)

	round = harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
	require.Equal(t, match.Round, round.Round)
	require.Equal(t, "won", round.Outcome)
	require.Equal(t, []string{winner.Name()}, round.Winners)
	require.Len(t, round.Players, 2)
	for _, line := range round.Players {
		want := harness.Line{Name: loser.Name(), Placement: 2, Deaths: 1}
		if line.Name == winner.Name() {
			want = harness.Line{Name: winner.Name(), Placement: 1, Won: true, Kills: line.Kills}
		}
		line.DamageDealt, line.DamageTaken = 0, 0
		require.Equal(t, want, line)
	}
	profile := harness.Await(n, "players/"+winner.Name(), "the winner's profile", func(p harness.Profile) bool { return p.Rounds == 1 })
	require.Equal(t, 1, profile.Wins)
	require.Equal(t, winner.ID().String(), profile.UUID)
	winner.Insist("/stats", "Rounds: 1  Wins: 1")
	loser.Insist("/stats", "Rounds: 1  Wins: 0")

	ana.Close()
	ben.Close()
	return round
}

func TestARoundIsPlayedStoredAndStillThereAfterARestart(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, nil)
		first := playRound(t, n)
		require.Contains(t, n.Proxy.Output(), n.Proxy.Addr, "up says where to connect")

		n.Proxy.Signal(os.Interrupt)
		require.Zero(t, n.Proxy.Wait())
		n.Start("up").AwaitReady()

		require.Equal(t, first, harness.AwaitItems[harness.Round](n, "rounds", 1)[0])
		cy, dee := n.Join("cy", newer), n.Join("dee", older)
		cy.Insist("/stats "+first.Winners[0], "Rounds: 1  Wins: 1")

		startMatch("mace-roulette", cy, dee)
		dee.Say("/leave")
		cy.Hear("cy wins the round")
		require.Greater(t, harness.AwaitItems[harness.Round](n, "rounds", 2)[0].Round, first.Round)
	})
}

func TestSeparateRolesPlayARoundOnARealRedis(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Deploy(t, door, nil, 1, 1)
		shard := harness.AwaitItems[harness.Shard](n, "shards", 1)[0]
		require.Equal(t, n.Shards[0].Addr, shard.Address)
		require.Positive(t, shard.Capacity)

		playRound(t, n)

		for _, p := range []*harness.Process{n.Proxy, n.Lobbies[0], n.Shards[0], n.API} {
			status, _ := p.Get("/healthz")
			require.Equal(t, http.StatusOK, status)
			_, metrics := p.Get("/metrics")
			require.Contains(t, metrics, "\nroundhouse_")
		}
	})
}

func TestBotsTakeTheEmptySeatsOfAPlayerAlone(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, harness.Config{
			"matchmaking.bot-fill-after": "1s", "games.mace-roulette.max-players": 3, "games.mace-roulette.fuse": "3s",
		})
		ana := n.Join("ana", newer)
		startMatch("mace-roulette", ana)
		ana.Await("two bots", func(v *bot.View) bool { return len(v.Players) == 3 })
		chase(t, ana)
		ana.AwaitServer(3)
		require.Len(t, harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Players, 3)
	})
}
