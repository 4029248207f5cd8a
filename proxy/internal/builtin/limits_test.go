package builtin

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

func (p *peer) closed() {
	p.t.Helper()
	_, err := io.Copy(io.Discard, p.raw)
	require.NotErrorIs(p.t, err, os.ErrDeadlineExceeded)
}

func TestAnotherVersionIsToldWhichOnesWork(t *testing.T) {
	client := newRig(t, nil).dial()
	client.say(&mc.Handshake{Protocol: mc.Versions()[0].Protocol - 1, Intent: mc.IntentLogin}, &mc.LoginStart{Name: "ana"})
	require.Contains(t, client.refusal(), mc.VersionRange())
}

func TestANameThatNoAccountCouldHaveIsRefused(t *testing.T) {
	r := newRig(t, nil)
	for _, name := range []string{"", "a b", "§cana", "ana\n"} {
		require.Contains(t, r.dial().hello(name).refusal(), "A name is")
	}
}

func TestEachLegacyPingGetsItsAnswer(t *testing.T) {
	r := newRig(t, nil)
	newer := "§1\x00127\x00" + versionName() + "\x00§6§lRoundhouse §7minigames\x007\x001000"
	for ping, want := range map[string]string{"\xfe": "Roundhouse minigames§7§1000", "\xfe\x01": newer, "\xfe\x01\xfa\x00\x0b": newer} {
		client := r.dial()
		_, err := io.WriteString(client.raw, ping)
		require.NoError(t, err)
		var header struct {
			Kick   byte
			Length uint16
		}
		require.NoError(t, binary.Read(client.raw, binary.BigEndian, &header))
		require.EqualValues(t, legacyKick, header.Kick)
		units := make([]uint16, header.Length)
		require.NoError(t, binary.Read(client.raw, binary.BigEndian, units))
		require.Equal(t, want, string(utf16.Decode(units)))
	}
}

func TestAHandshakeThatStartsLikeALegacyPingIsNotOne(t *testing.T) {
	client := newRig(t, nil).dial()
	hello := &mc.Handshake{Protocol: version.Protocol, Host: strings.Repeat("a", 246), Intent: mc.IntentStatus}
	require.EqualValues(t, legacyPing, mc.AppendMessage(nil, mc.Format{}, hello)[0])
	client.say(hello, &mc.StatusRequest{})
	require.Contains(t, client.next(0), `"online":7`)
}

func TestALoginThatStallsIsClosed(t *testing.T) {
	r := newRig(t, func(s *door.Settings) { s.Limits.LoginTimeout = 100 * time.Millisecond })
	r.dial().closed()
	r.dial().hello("ana").closed()
}

func TestStalledLoginsMakeRoomForAnHonestOne(t *testing.T) {
	const room = 20
	r := newRig(t, func(s *door.Settings) { s.Limits.PendingLogins, s.Limits.LoginTimeout = room, time.Hour })
	pending := func(n float64) {
		require.Eventually(t, func() bool { return testutil.ToFloat64(r.proxy.Metrics.Pending) == n }, patience, time.Millisecond)
	}
	oldest := r.dial()
	pending(1)
	for range room - 1 {
		r.dial()
	}
	pending(room)
	r.join()
	oldest.closed()
	pending(room - 1)
}

func behindABalancer(s *door.Settings) {
	s.ProxyProtocol = []door.Network{door.Network(netip.MustParsePrefix("127.0.0.0/8"))}
}

func (r *rig) dialAs(addr string) *peer {
	client := r.dial()
	_, err := fmt.Fprintf(client.raw, "PROXY TCP6 %s ::1 50000 25565\r\n", addr)
	require.NoError(r.t, err)
	return client
}

func TestConnectionsAreLimitedForEachSubscriber(t *testing.T) {
	r := newRig(t, func(s *door.Settings) {
		behindABalancer(s)
		s.Limits.ConnectionsPerAddress = 1
	})
	r.dialAs("2001:db8::1").login()
	require.Contains(t, r.dialAs("2001:db8::2").refusal(), "Too many connections")
	r.dialAs("2001:db8:0:1::1").login()
}

func TestOnlyABalancerMayAndMustSendAProxyHeader(t *testing.T) {
	unannounced := newRig(t, behindABalancer).dial().hello("ana")
	_, err := unannounced.ReadFrame()
	require.Error(t, err)

	impostor := newRig(t, nil).dialAs("2001:db8::1")
	impostor.say(&mc.Handshake{Protocol: version.Protocol, Host: strings.Repeat("a", 80), Intent: mc.IntentLogin})
	_, err = impostor.ReadFrame()
	require.Error(t, err)
}

func TestTheTableOfLoginsForgetsAndStaysSmall(t *testing.T) {
	var a addresses
	addr, now := netip.MustParseAddr("192.0.2.1"), time.Now()
	require.True(t, a.login(addr, 1, now))
	require.False(t, a.login(addr, 1, now.Add(59*time.Second)))
	require.True(t, a.login(addr, 1, now.Add(time.Minute)))
	for range 2 * maxAddresses {
		addr = addr.Next()
		a.login(addr, 1, now.Add(time.Minute))
	}
	require.LessOrEqual(t, len(a.logins), maxAddresses)
}

func TestAFloodOfPacketsEndsTheConnection(t *testing.T) {
	client, _ := newRig(t, nil).join()
	for range 7*door.DefaultSettings().Limits.PacketsPerSecond*2 + 1 {
		client.WritePacket(ordinary, nil)
	}
	require.NoError(t, client.Flush())
	require.Contains(t, client.next(playing.ToClient.Disconnect), "too many packets")
}

func TestAStopDoesNotWaitForAClientThatNeverReads(t *testing.T) {
	r := newRig(t, nil)
	_, lobby := r.join()
	filler := make([]byte, 200)
	for full := false; !full; {
		for range 1000 {
			lobby.WritePacket(ordinary, filler)
		}
		require.NoError(t, lobby.raw.SetWriteDeadline(time.Now().Add(200*time.Millisecond)))
		full = lobby.Flush() != nil
	}
	require.Zero(t, r.proxy.Drain(t.Context()))
	require.Eventually(t, func() bool { return len(r.proxy.roster.all()) == 0 }, patience, time.Millisecond)
	require.Zero(t, testutil.ToFloat64(r.proxy.Metrics.SlowClients), "the stop closed it, not the write timeout")
}

func TestTheServerHashIsSpeltAsJavaSpellsIt(t *testing.T) {
	require.Equal(t, "4ed1f46bbe04bc756bcb17c0c7ce3e4632f06a48", signedDigest([]byte("Notch")))
	require.Equal(t, "-7c9d5b0044c130109a5d7b5fb5c317c02b4e28c1", signedDigest([]byte("jeb_")))
	require.Equal(t, "88e16a1019277b15d58faf0541e11910eb756f6", signedDigest([]byte("simon")))
}

func FuzzAnyBytesEndInAClosedConnection(f *testing.F) {
	plain, compressed := mc.Format{Version: version}, mc.Format{Version: version, Compressed: true}
	login := mc.AppendMessage(nil, plain, &mc.Handshake{Protocol: version.Protocol, Intent: mc.IntentLogin})
	login = mc.AppendMessage(login, plain, &mc.LoginStart{Name: "ana"})
	login = mc.AppendMessage(login, compressed, &mc.LoginAck{})
	f.Add(mc.AppendMessage(login, compressed, &mc.Plugin{ToServer: true, Channel: mc.BrandChannel}))
	f.Add(append(mc.AppendMessage(nil, plain, &mc.Handshake{Intent: mc.IntentStatus}), 1, 0))
	f.Add([]byte{legacyPing, 1, legacyPlugin})
	r := newRig(f, nil)
	f.Fuzz(func(t *testing.T, data []byte) {
		client := (&rig{t: t, proxy: r.proxy}).dial()
		_, _ = client.raw.Write(data) // The proxy may hang up before the end.
		_ = client.raw.(*net.TCPConn).CloseWrite()
		client.closed()
	})
}
