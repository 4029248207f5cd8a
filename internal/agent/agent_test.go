package agent

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

func TestAServerThatUsesOnlyTheFourCallsIsAShard(t *testing.T) {
	onEachStore(t, "", func(t *testing.T, r *rig) {
		path, m := r.play(fourCalls, "tag", "ana", "ben")
		require.NotEqual(t, m.Seats[0].Party, m.Seats[1].Party)

		r.enterLobby("ben") // He has dropped, and logged in again.
		r.travel("ben", "")

		r.do(path+"/result", winOf("ana"))
		r.do(path+"/result", winOf("ben"))
		require.Empty(t, r.matches())
		r.awaitProxies(cluster.PlayerSentBack, "ana")
		require.Empty(t, r.presence("ana").Match)
		round := r.stored(m)
		require.True(t, round.Foreign && round.Ranked())
		require.Equal(t, stats.Line{
			ID: idOf("ana"), Name: "ana", Won: true, Placement: 1, Kills: 2, Deaths: 1, Score: 7, Stats: map[string]int{"tags": 3},
			Experience: round.Players[0].Experience,
		}, round.Players[0])
		require.Positive(t, round.Players[0].Experience)
		require.Equal(t, 2, round.Players[1].Placement)
		r.soon("a repeat says that it is stored", func() bool { return call[resultAnswer](r, path+"/result", winOf("ana")).Stored })
	})
}

func TestAHeldCallIsAnsweredByAChange(t *testing.T) {
	r := onEmbedded(t, "")
	r.do("PUT /v1/server", fourCalls)
	require.Empty(t, call[page[matchItem]](r, "GET /v1/matches?wait=0.05", "").Items)
	answered := make(chan page[matchItem])
	go func() {
		for p := (page[matchItem]{}); ; {
			if p = call[page[matchItem]](r, "GET /v1/matches?wait=20s&after="+p.Cursor, ""); len(p.Items) > 0 {
				answered <- p
				return
			}
		}
	}()
	m := r.place("tag", "ana ben")
	last := <-answered
	require.Equal(t, []matchItem{m}, last.Items)
	began := time.Now()
	r.do("GET /v1/matches?wait=100ms&after="+last.Cursor, "")
	require.GreaterOrEqual(t, time.Since(began), 100*time.Millisecond)
}

func TestARatedRoundOfTeams(t *testing.T) {
	r := onEmbedded(t, "")
	path, m := r.play(allCalls, "tag/pairs", "ana ben", "cy di")
	require.Equal(t, []string{"pairs", "park"}, []string{m.Mode, m.Map})
	r.hear("ana", "This round is rated")
	r.types("ana", "/team left flank")
	r.hear("ben", "ana to the team: left flank")
	r.do(path+"/state", fmt.Sprintf(`{"out": [%q]}`, idOf("cy")))
	r.types("cy", "behind you")
	r.hear("cy", "[Spectator]")
	require.NotContains(t, r.heard("di"), "behind you")
	require.NotContains(t, r.heard("di"), "left flank")
	r.types("di", "/lobby")
	r.hear("di", "Connect\x00\x05lobby")
	require.Len(t, r.matches()[0].Seats, 3)

	r.do(path+"/result", winOf("ana"))
	r.hear("ben", "you placed #1 of 2")
	round := r.stored(m)
	require.ElementsMatch(t, []string{"ana", "ben"}, round.Winners())
	for _, l := range round.Players {
		require.Equal(t, l.Won, l.Rating.Change > 0, l.Name)
		require.Equal(t, l.Name == "di", l.Left, l.Name)
		require.Equal(t, l.Won, l.Team == round.Players[0].Team, l.Name)
	}
}

func TestLoginsAreConfirmedAgainstSeats(t *testing.T) {
	r := onEmbedded(t, "")
	_, m := r.play(allCalls, "tag/solo", "ana ben")
	stranger := call[loginAnswer](r, "PUT "+playerPath("cy"), "")
	require.False(t, stranger.Admitted)
	require.Equal(t, "Your seat in that match is gone.", stranger.Refusal.Plain)

	again := call[loginAnswer](r, "PUT "+playerPath("ana"), `{"connection": "2", "locale": "en_us"}`)
	require.Equal(t, m.ID, again.Match)
	require.Subset(t, again.Commands, []string{"party", "msg", "lobby", "play"})
	r.do("DELETE "+playerPath("ana")+"?connection=1", "")
	r.types("ana", "still here")
	r.do("DELETE "+playerPath("ana")+"?connection=2", "")
	require.Equal(t, "no_player", r.refusal("POST "+playerPath("ana")+"/chat", `{"line": "gone"}`).Code)
	r.enterLobby("ana")
	r.travel("ana", "3")
}

func TestChatCommandsAndModerationWorkOnTheServer(t *testing.T) {
	r := onRedis(t, "")
	_, m := r.play(allCalls, "tag/solo", "root ana ben cy")
	r.types("ana", "hi §c&c{player}")
	r.hear("ben", "hi c&c{player}")
	r.types("ana", "/msg ben psst")
	r.hear("ben", "psst")
	r.types("ana", "/nonsense")
	r.hear("ana", "nonsense")
	r.types("ana", "/kick ben")
	r.hear("ana", "Only")

	r.types("root", "/mute ana 1h spam")
	r.hear("ana", "spam")
	r.types("ana", "muffled")
	r.types("ana", "/pc muffled")
	r.types("root", "/kick ben rude")
	r.hear("ben", "KickPlayer")
	r.hear("ben", "disconnect: ")
	r.awaitProxies(cluster.PlayerKicked, "ben")
	r.types("root", "/ban cy cheating")
	r.hear("cy", "KickPlayer")
	r.soon("their seats are gone", func() bool { return len(r.matches()[0].Seats) == 2 })
	require.NotContains(t, r.heard("root"), "muffled")

	r.types("root", "/round stop")
	require.Equal(t, "stopped by root", r.stored(m).Reason)
}

func TestAServerThatFailsCostsItsPlayersOneLine(t *testing.T) {
	t.Parallel()
	for reason, fail := range map[string]func(*rig){
		"its server died":        func(r *rig) { _ = r.port.Close() },
		"its server was stopped": func(r *rig) { r.do("DELETE /v1/server", "") },
		"its server was restarted": func(r *rig) {
			r.do("PUT /v1/server", strings.NewReplacer("first", "second", `"capacity": 4`, `"capacity": 0`).Replace(allCalls))
		},
	} {
		t.Run(reason, func(t *testing.T) {
			r := onEmbedded(t, "")
			path, m := r.play(allCalls, "tag/solo", "ana ben")
			fail(r)
			r.enterLobby("ana")
			r.enterLobby("ben")
			r.awaitRequeued(cluster.MatchLost, "ana", "ben")
			require.Equal(t, r.presence("ana").Ticket.ID, r.presence("ben").Ticket.ID)
			r.locked(func() { require.Zero(t, r.sent["ana"]+r.sent["ben"], "they were sent back to it") })
			require.Equal(t, reason, r.stored(m).Reason)
			require.Equal(t, "match_over", r.refusal(path+"/result", winOf("ana")).Code)
		})
	}
}

func TestTheProxiesTakePlayersOffAServerThatHangs(t *testing.T) {
	r := onEmbedded(t, "")
	r.play(allCalls, "tag/solo", "ana ben")
	r.kill()
	r.cfg = r.parse("silence-limit: 1s")
	r.startAgent()
	for _, name := range []string{"ana", "ben"} {
		r.awaitProxies(cluster.PlayerSentBack, name)
		r.enterLobby(name)
	}
	r.awaitRequeued(cluster.MatchLost, "ana", "ben")
	r.soon("it is given matches again", func() bool { r.do("PUT /v1/server", allCalls); return len(r.matches()) == 1 })
}

// The stay in the lobby is over before the first match has looked for its players again.
func TestPlayersWhoAreSentStraightBackBelongToTheirNewMatch(t *testing.T) {
	r := onRedis(t, "")
	instance := func(name string) string { return `{"instance": "` + name + `", ` + fourCalls[1:] }
	r.play(instance("first"), "tag", "ana ben")
	r.do("PUT /v1/server", instance("second"))
	for _, name := range []string{"ana", "ben"} {
		r.awaitProxies(cluster.PlayerSentBack, name)
		r.enterLobby(name)
	}
	r.locked(func() { r.messages = nil })
	m := r.awaitMatch()
	r.do("POST /v1/matches/"+m.ID+"/ready", "")
	direct := redis.NewClient(&redis.Options{Addr: r.redis.Addr})
	defer direct.Close()
	for _, name := range []string{"ana", "ben"} {
		r.soon(name+" may go", func() bool { return r.presence(name).Shard != "" })
		r.visits[name].Leave()
		r.soon(name+" has left the lobby", func() bool { return r.presence(name).Server != r.lobby.ID() })
		// The agent reads their record, as it does now and then, and takes their old connection to be the one left.
		require.NoError(t, direct.Publish(t.Context(), "rh:1:to:"+r.presence(name).Shard, "player "+idOf(name).String()).Err())
	}
	r.soon("play has begun", func() bool {
		r.locked(func() {
			require.False(t, slices.ContainsFunc(r.messages, func(m cluster.Message) bool { return m.Kind == cluster.PlayerSentBack }), "they were sent away again")
		})
		live, _, _ := r.store.Matches.Get(t.Context(), m.ID)
		return live.State == "ACTIVE"
	})
}

func TestAServerThatNeverSaysReadyIsSentNobody(t *testing.T) {
	r := onEmbedded(t, "silence-limit: 5m, ready-limit: 1s")
	r.do("PUT /v1/server", fourCalls)
	m := r.place("tag", "ana", "ben")
	r.awaitRequeued(cluster.MatchNotStarted, "ana", "ben")
	r.locked(func() { require.Empty(t, r.sent) })
	require.Contains(t, r.stored(m).Reason, "did not say within 1s that it was ready")
}

func TestARestartedAgentPicksItsMatchesUp(t *testing.T) {
	onEachStore(t, "", func(t *testing.T, r *rig) {
		path, m := r.play(allCalls, "tag/solo", "ana ben cy")
		r.types("cy", "/leave")
		r.soon("cy has no seat", func() bool { return r.presence("cy").Match == "" })
		before, listed := call[serverAnswer](r, "PUT /v1/server", allCalls), r.matches()
		r.kill()
		r.startAgent()
		require.Equal(t, listed, r.matches())
		after := call[serverAnswer](r, "PUT /v1/server", allCalls)
		require.Equal(t, before.Shard, after.Shard)
		require.NotEqual(t, before.Agent, after.Agent)
		r.do("PUT "+playerPath("ana"), `{"connection": "1"}`)
		r.soon("ben is known, unconfirmed", func() bool {
			status, _ := r.try("POST "+playerPath("ben")+"/chat", `{"line": "back"}`)
			return status == 200
		})
		r.hear("ana", "back")

		r.do(path+"/result", winOf("ben"))
		r.kill()
		r.startAgent()
		r.do(path+"/result", winOf("ben"))
		round := r.stored(m)
		require.Equal(t, []string{"ben"}, round.Winners())
		cy, _ := round.Line(idOf("cy"))
		require.True(t, cy.Left)
	})
}

func TestAResultIsStoredOnceAcrossTheLossOfRedis(t *testing.T) {
	r := onRedis(t, "")
	path, m := r.play(fourCalls, "tag", "ana", "ben")
	r.redis.Kill()
	require.False(t, call[resultAnswer](r, path+"/result", winOf("ana")).Stored)
	r.redis.Restart()
	require.Equal(t, []string{"ana"}, r.stored(m).Winners())
	r.redis.Restart()
	r.soon("it is confirmed", func() bool { return call[resultAnswer](r, path+"/result", winOf("ana")).Stored })
	r.soon("ana has one win", func() bool {
		p, _ := r.store.Profiles.Profile(t.Context(), idOf("ana"))
		return p.Total.Wins == 1 && p.Total.Rounds == 1
	})
}

func TestADrainedAgentFinishesItsMatchesAndTellsTheServer(t *testing.T) {
	r := onEmbedded(t, "")
	path, m := r.play(allCalls, "tag/solo", "ana ben")
	state := func() string { return call[serverAnswer](r, "PUT /v1/server", allCalls).State }
	r.soon("it drains", func() bool {
		require.NoError(t, r.store.Bus.OrderDrain(t.Context(), r.presence("ana").Shard))
		return state() == "draining"
	})
	r.do(path+"/result", `{"outcome": "draw"}`)
	for _, name := range []string{"ana", "ben"} {
		r.hear(name, "Connect")
		r.do("DELETE "+playerPath(name), "")
	}
	r.soon("it is drained", func() bool { return state() == "drained" })
	require.NoError(t, <-r.stopped)
	require.Equal(t, stats.Draw, r.stored(m).Outcome)
}

func TestASecondAgentForOneServerIsRefused(t *testing.T) {
	r := onEmbedded(t, "")
	r.soon("the first listens", func() bool {
		running, _ := r.store.Registry.Running(t.Context(), cluster.AgentID(r.port.Addr().String()))
		return running
	})
	require.ErrorContains(t, Run(t.Context(), r.newServer().Env(), r.store, Options{Server: r.port.Addr().String()}), "another agent is running")
}

func TestAMemoOfFormatOneIsStillRead(t *testing.T) {
	sample, err := os.ReadFile("testdata/memo-1.json")
	require.NoError(t, err)
	var m memo
	require.NoError(t, json.Unmarshal(sample, &m))
	again, err := json.Marshal(m)
	require.NoError(t, err)
	require.JSONEq(t, string(sample), string(again))
}
