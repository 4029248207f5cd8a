package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestAFinishedRoundIsVerifiedDrawnAndWatchedAgain(t *testing.T) {
	harness.EachDoor(t, watchAFinishedRound)
}

func watchAFinishedRound(t *testing.T, door harness.Door) {
	n := harness.Up(t, door, harness.Config{"games.mace-roulette.fuse": "10s"})
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	ana.Ask("/replay one", "Give a round's number")
	ana.Ask("/replay 1", "Round 1 has not finished")
	startMatch("mace-roulette", ana, ben)
	ana.AwaitServer(3)
	round := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]

	verify := harness.Start(t, []string{"ROUNDHOUSE_ADMIN_TOKEN=" + harness.AdminToken}, "replay", "verify", "1", "--api", n.API.HTTP)
	require.Zero(t, verify.Wait(), verify.Output())
	require.Contains(t, verify.Output(), "Round 1 is confirmed")

	type replay struct {
		State string
		Track struct {
			Maps   []struct{ Digest string }
			Deaths []struct{ Victim string }
		}
	}
	track := harness.Await(n, "rounds/1/replay", "the track", func(r replay) bool { return r.State == "ready" }).Track
	require.Len(t, track.Deaths, 1)
	require.Equal(t, round.Players[1].Name, track.Deaths[0].Victim)
	status, picture := n.API.Get("/api/v1/pictures/" + track.Maps[0].Digest)
	require.Equal(t, http.StatusOK, status)
	require.True(t, strings.HasPrefix(picture, "\x89PNG"))

	// The fuse leaves her ten seconds in which to pause.
	ana.Ask("/replay 1", "Replay of round 1")
	ana.Say("/replay pause")
	ana.Await("the pause", func(v *bot.View) bool { return strings.Contains(v.ActionBar.String(), "Paused") })
	ana.Ask("/replay speed 99", "Give a speed from 0.25 to 8")
	ana.Say("/replay follow ana")
	ana.Await("herself, as she played", func(v *bot.View) bool {
		for _, e := range v.Entities {
			if e.Name == "ana" {
				return v.Mode == bot.Spectator
			}
		}
		return false
	})
	ana.Ask("/replay back soon", "Give a time in seconds")
	place := ana.Pos()
	for _, jump := range [][2]string{{"jump 0:07", "0:07"}, {"back 4", "0:03"}, {"forward 2s", "0:05"}, {"back", "0:00"}} {
		teleports := harness.Read(ana, func(v *bot.View) int { return v.Teleports })
		ana.Say("/replay " + jump[0])
		ana.Await("the round at "+jump[1], func(v *bot.View) bool {
			return v.Teleports > teleports && v.Loaded && strings.Contains(v.ActionBar.String(), "Paused "+jump[1]) && v.Nearby("ben") != nil && len(v.Players) == 3
		})
		require.Less(t, ana.Pos().Dist(place), 1.0)
	}
	harness.AwaitItems[harness.Match](n, "matches", 0)
	ana.Say("/replay speed 8")
	ana.Hear(round.Winners[0] + " wins the round")
	ana.Hear("The replay is over")
	ana.AwaitServer(5)
	harness.Await(n, "shards", "the slot to be free", func(l harness.List[harness.Shard]) bool { return l.Items[0].Matches == 0 })
	harness.AwaitItems[harness.Round](n, "rounds", 1)
}

func TestARoundOfEachOtherGameIsVerifiedDrawnAndWatchedToItsEnd(t *testing.T) {
	t.Parallel()
	games := []string{"sulphur-cube", "hunger-games", "slender", "chrono-dawn"}
	config := harness.Config{"matchmaking.bot-fill-after": "100ms"}
	for _, game := range games {
		for key, value := range map[string]any{"time-limit": "8s", "countdown-duration": "0s", "max-players": 3} {
			config["games."+game+"."+key] = value
		}
	}
	n := harness.Up(t, harness.BuiltIn, config)
	var players []*harness.Player
	for i, game := range games {
		players = append(players, n.Join(fmt.Sprint("viewer", i), []string{older, newer}[i%2]))
		players[i].Say("/play " + game)
	}
	for _, round := range harness.AwaitItems[harness.Round](n, "rounds", len(games)) {
		number, p := fmt.Sprint(round.Round), players[slices.Index(games, round.Game)]
		verify := harness.Start(t, []string{"ROUNDHOUSE_ADMIN_TOKEN=" + harness.AdminToken}, "replay", "verify", number, "--api", n.API.HTTP)
		require.Zero(t, verify.Wait(), verify.Output())
		require.Contains(t, verify.Output(), "is confirmed")
		harness.Await(n, "rounds/"+number+"/replay", "the track", func(r struct{ State string }) bool { return r.State == "ready" })

		p.AwaitServer(3)
		p.Ask("/replay "+number, "Replay of round "+number)
		p.Say("/replay pause")
		p.Say("/replay follow " + p.Name())
		p.Await("themselves, as they played", func(v *bot.View) bool { return v.Nearby(p.Name()) != nil })
		p.Say("/replay jump 6")
		p.Await("a later time", func(v *bot.View) bool { return v.Loaded && strings.Contains(v.ActionBar.String(), "0:06 /") })
		p.Say("/replay back 1:00")
		p.Await("the start", func(v *bot.View) bool { return v.Loaded && strings.Contains(v.ActionBar.String(), "0:00 /") })
		p.Say("/replay speed 8")
	}
	for _, p := range players {
		p.Hear("The replay is over")
	}
}
