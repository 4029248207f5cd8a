package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

type agentMatch struct {
	ID    string
	Seats []struct{ UUID, Name string }
}

// callAgent returns the matches in an answer, and whether the call was accepted.
func callAgent(ctx context.Context, agent *harness.Process, method, path, body string) ([]agentMatch, bool) {
	request, _ := http.NewRequestWithContext(ctx, method, "http://"+agent.HTTP+path, strings.NewReader(body))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, false
	}
	defer response.Body.Close()
	var list harness.List[agentMatch]
	err = json.NewDecoder(response.Body).Decode(&list)
	return list.Items, err == nil && response.StatusCode == http.StatusOK
}

// startFakeTag starts an agent, and a server that offers Tag and is ready for every match, unless it is hung.
func startFakeTag(t *testing.T, n *harness.Network, protocol int32, hung *atomic.Bool) (server *harness.Foreign, agent *harness.Process) {
	server = harness.StartForeign(t, harness.ForeignOptions{Name: "tag", Threshold: mc.Uncompressed})
	agent = n.StartAgent(server.Addr, testenv.FreeAddr(t))
	var calling sync.WaitGroup
	t.Cleanup(calling.Wait)
	calling.Go(func() {
		for ctx := t.Context(); ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
			if hung.Load() {
				continue
			}
			callAgent(ctx, agent, "PUT", "/v1/server", fmt.Sprintf(`{"capacity": 4, "protocols": [%d], "games": [{"name": "tag", "title": "Tag", "minPlayers": 2, "maxPlayers": 8}]}`, protocol))
			matches, _ := callAgent(ctx, agent, "GET", "/v1/matches", "")
			for _, m := range matches {
				callAgent(ctx, agent, "POST", "/v1/matches/"+m.ID+"/ready", "")
			}
		}
	})
	agent.AwaitReady()
	return server, agent
}

func TestAPartyPlaysTagOnAServerThatMakesOnlyTheFourCalls(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Deploy(t, door, harness.Config{"agent.silence-limit": "4s"}, 1, 0)
		var hung atomic.Bool
		server, agent := startFakeTag(t, n, 774, &hung)
		ana, ben := n.Join("ana", "1.21.11"), n.Join("ben", "1.21.11")
		awaitPlay := func() {
			harness.Await(n, "matches", "play", func(l harness.List[harness.Match]) bool { return len(l.Items) == 1 && l.Items[0].State == "ACTIVE" })
		}
		formParty(ana, ben)
		ana.Insist("/play", "/play tag")
		n.Join("old", "1.21.4").Ask("/play tag", "No server of that game runs your version of Minecraft, so you have left the queue. It needs 1.21.11.")
		ana.Say("/play tag")
		awaitWorld(ana, "tag", 2)
		awaitPlay()

		hung.Store(true)
		for _, p := range []*harness.Player{ana, ben} {
			p.Hear("Your match's server was lost. You are at the front of the queue.")
		}
		hung.Store(false)
		awaitWorld(ben, "tag", 4)
		awaitPlay()

		ben.Close()
		harness.Eventually(t, "ben to have gone", func() bool { return server.Players() == 1 })
		ben = n.Join("ben", "1.21.11")
		ben.Await("his match", func(v *bot.View) bool { return strings.HasSuffix(v.Dimension, ":tag") && v.Loaded })
		harness.Await(n, "network?game=tag", "all to be counted", func(c struct{ Players, Shards int }) bool { return c.Players == 3 && c.Shards == 1 })

		require.Contains(t, n.Ctl("autoscale", "--game", "tag", "--once", "--exec", "echo want {n}"), "want 1")

		matches, _ := callAgent(t.Context(), agent, "GET", "/v1/matches", "")
		winner := matches[0].Seats[0]
		_, accepted := callAgent(t.Context(), agent, "POST", "/v1/matches/"+matches[0].ID+"/result", fmt.Sprintf(`{"outcome": "won", "players": [{"uuid": %q, "won": true}]}`, winner.UUID))
		require.True(t, accepted)
		awaitWorld(ana, "", 5)
		ana.Insist("/top tag", winner.Name)
		round := harness.AwaitItems[harness.Round](n, "rounds", 2)[0]
		require.Equal(t, []string{winner.Name}, round.Winners)
		_, refusal := n.API.Get(fmt.Sprintf("/api/v1/rounds/%d/replay", round.Round))
		require.Contains(t, refusal, "played on other software")
	})
}
