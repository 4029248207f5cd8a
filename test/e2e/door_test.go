package e2e

import (
	"encoding/json"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestTheServerListShowsTheMOTDIconAndPlayers(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, nil)
		n.Join("ana", older)
		n.Join("ben", newer)
		var status struct {
			Version     struct{ Protocol int32 }
			Players     struct{ Online int }
			Description json.RawMessage
			Favicon     string
		}
		v := mc.Versions()[0]
		harness.Eventually(t, "two players in the list", func() bool {
			conn := greet(t, n.Proxy.Addr, v.Protocol, mc.IntentStatus)
			var response mc.StatusResponse
			require.NoError(t, conn.Send(v, &mc.StatusRequest{}))
			require.NoError(t, conn.Expect(v, &response))
			require.NoError(t, json.Unmarshal(response.JSON, &status))
			return status.Players.Online == 2
		})
		require.Equal(t, v.Protocol, status.Version.Protocol)
		require.Contains(t, string(status.Description), "Roundhouse")
		require.Contains(t, status.Favicon, "data:image/png;base64,")
	})
}

func TestOnlineModeAdmitsOnlyVouchedPlayersAndShowsTheirSkins(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		sessions := harness.StartSessions(t)
		n := harness.New(t, door, harness.Config{"proxy.session-server": sessions.URL})
		n.Online = true
		n.Start("up").AwaitReady()

		join := func(name, account string) (*harness.Player, error) {
			return harness.Dial(t, n.Proxy.Addr, bot.Options{Name: name, Authenticate: sessions.As(account)})
		}
		ana, err := join("ana", "ana")
		require.NoError(t, err)
		ben, err := join("ben", "ben")
		require.NoError(t, err)
		_, err = join("cy", "ben")
		require.ErrorAs(t, err, new(*bot.Kicked))

		id := uuid.NewSHA1(uuid.Nil, []byte("ana"))
		require.Equal(t, id, ana.ID())
		skinned := func(v *bot.View) bool { return v.Nearby("ana") != nil && v.Players[id].Skin == "skin of ana" }
		ben.Await("ana's skin in the lobby", skinned)
		startMatch("mace-roulette", ana, ben)
		ben.Await("ana's skin in the match", skinned)
	})
}
