package builtin

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// claim writes the start of a frame, and none of the rest.
func (p *peer) claim(numbers ...int) {
	var w mc.Writer
	for _, n := range numbers {
		w.Count(n)
	}
	p.WriteFrames(w.Data())
	require.NoError(p.t, p.Flush())
}

func TestAnOversizedLoginIsRefusedBeforeItsBytesArrive(t *testing.T) {
	r := newRig(t, nil)
	client := r.dial()
	client.claim(mc.HandshakeLimits.Frame + 1)
	client.closed()

	client = r.dial()
	client.say(&mc.Handshake{Protocol: version.Protocol, Intent: mc.IntentLogin})
	client.claim(mc.HandshakeLimits.Frame + 1)
	require.Contains(t, client.refusal(), "could not read")

	require.Contains(t, r.dial().hello(strings.Repeat("a", 17)).refusal(), "could not read")
}

func TestAnOversizedPacketIsRefusedBeforeItsBytesArrive(t *testing.T) {
	for name, start := range map[string][]int{
		"on the wire":   {mc.ClientLimits.Frame + 1},
		"once inflated": {3, mc.ClientLimits.Inflated + 1},
	} {
		t.Run(name, func(t *testing.T) {
			client, lobby := newRig(t, nil).join()
			client.claim(start...)
			require.Contains(t, client.next(playing.ToClient.Disconnect), "could not read")
			_, err := lobby.ReadFrame()
			require.Error(t, err, "the server is sent none of it")
		})
	}
}

func TestPacketsCountByTheSizeThatTheyInflateTo(t *testing.T) {
	client, _ := newRig(t, nil).join()
	for range 30 { // a few KiB on the wire
		client.WritePacket(ordinary, make([]byte, 100<<10))
	}
	require.NoError(t, client.Flush())
	require.Contains(t, client.next(playing.ToClient.Disconnect), "too many packets")
}

func TestAPacketOfAnotherStateEndsALoginOrAPing(t *testing.T) {
	r := newRig(t, nil)
	client := r.dial()
	client.say(&mc.Handshake{Protocol: version.Protocol, Intent: mc.IntentLogin}, &mc.LoginAck{})
	require.Contains(t, client.refusal(), "could not read")

	client = r.dial()
	client.say(&mc.Handshake{Intent: mc.IntentStatus}, &mc.StatusRequest{}, &mc.StatusRequest{})
	client.next(0)
	_, err := client.ReadFrame()
	require.Error(t, err, "one connection gets one status")
}

func FuzzWhatOtherServersAnswer(f *testing.F) {
	f.Add(`{"id":"aaaaaaaa111142228333bbbbbbbbbbbb","name":"ana","properties":[{"name":"textures","value":"a"}]}`)
	f.Add(`{"text":"","extra":[{"text":"no","color":"red","bold":true}]}`)
	f.Fuzz(func(t *testing.T, answer string) {
		require.NotEmpty(t, mc.ReasonNBT([]byte(answer)))
		profile, err := readProfile(strings.NewReader(answer), "ana")
		if err != nil {
			return
		}
		// Other players are sent the profile, and a client has the same limits on it.
		forwarded, err := mc.VerifyForwarded("secret", mc.Forwarded{Profile: profile}.Sign("secret"))
		require.NoError(t, err)
		require.Equal(t, profile.ID, forwarded.Profile.ID)
	})
}

func TestAProfileThatWouldDisconnectOtherPlayersIsRefused(t *testing.T) {
	const start = `{"id":"aaaaaaaa111142228333bbbbbbbbbbbb","name":"ana","properties":[`
	for _, properties := range []string{
		strings.Repeat("{},", 16) + "{}",
		`{"name":"` + strings.Repeat("a", 65) + `"}`,
		`{"signature":"` + strings.Repeat("a", 1025) + `"}`,
	} {
		_, err := readProfile(strings.NewReader(start+properties+"]}"), "ana")
		require.ErrorContains(t, err, "a profile that no client accepts")
	}
}
