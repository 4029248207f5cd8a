package bot

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"io"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// serve accepts one client, reads its greeting and runs the script.
func serve(t *testing.T, script func(*mc.Conn, mc.Format)) (addr string) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	done := make(chan struct{})
	t.Cleanup(func() { l.Close(); <-done })
	go func() {
		defer close(done)
		socket, err := l.Accept()
		if err != nil {
			return
		}
		defer socket.Close()
		conn := mc.NewConn(socket, mc.ClientLimits)
		var hello mc.Handshake
		assert.NoError(t, conn.Expect(nil, &hello))
		format := mc.Format{Version: mc.VersionFor(hello.Protocol)}
		assert.NoError(t, conn.Expect(format.Version, new(mc.LoginStart)))
		script(conn, format)
		assert.NoError(t, conn.Flush())
		_, _ = io.Copy(io.Discard, socket)
	}()
	return l.Addr().String()
}

func admit(conn *mc.Conn, format mc.Format) {
	conn.Write(format.Version, &mc.SetCompression{Threshold: mc.CompressionThreshold})
	conn.Compress()
	format.Compressed = true
	conn.Write(format.Version, &mc.LoginSuccess{Profile: ana})
	conn.WriteFrames(mc.AppendGreeting(nil, format))
	conn.WriteFrames(mc.Registries(format, mc.KnownPacks{Core: true}))
	for _, p := range joining() {
		conn.WriteFrames(mc.AppendPacket(nil, format, p))
	}
}

func TestABotJoinsInOnlineModeAndWalks(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	require.NoError(t, err)
	der, err := x509.MarshalPKIXPublicKey(&key.PublicKey)
	require.NoError(t, err)
	hashes := make(chan string, 2)
	addr := serve(t, func(conn *mc.Conn, format mc.Format) {
		var answer mc.EncryptionResponse
		assert.NoError(t, conn.Send(format.Version, &mc.EncryptionRequest{PublicKey: der, Token: []byte("abcd"), Authenticate: true}))
		assert.NoError(t, conn.Expect(format.Version, &answer))
		secret, err := key.Decrypt(nil, answer.Secret, nil)
		assert.NoError(t, err)
		assert.NoError(t, conn.Encrypt(secret))
		hashes <- serverHash("", secret, der)
		admit(conn, format)
	})
	b, err := Dial(t.Context(), addr, Options{Name: "ana", Authenticate: func(_ context.Context, hash string) error {
		hashes <- hash
		return nil
	}})
	require.NoError(t, err)
	defer b.Close()
	require.Equal(t, <-hashes, <-hashes)
	require.Equal(t, ana.ID, b.ID())

	goal := start.Vec
	goal.X++
	require.NoError(t, b.Walk(t.Context(), goal, false))
	b.See(func(v *View) { assert.Less(t, v.Self.At.Dist(goal), 0.5) })

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, b.Wait(cancelled, func(*View) bool { return false }), context.Canceled)
	b.Close()
	require.ErrorIs(t, b.Err(), net.ErrClosed)
}

func TestTheServerHashIsASignedNumber(t *testing.T) {
	require.Equal(t, "4ed1f46bbe04bc756bcb17c0c7ce3e4632f06a48", serverHash("Notch", nil, nil))
	require.Equal(t, "-7c9d5b0044c130109a5d7b5fb5c317c02b4e28c1", serverHash("jeb_", nil, nil))
}

func TestSilenceIsAFault(t *testing.T) {
	addr := serve(t, func(*mc.Conn, mc.Format) {})
	_, err := Dial(t.Context(), addr, Options{Name: "ana", Patience: time.Second})
	var fault *Fault
	require.ErrorAs(t, err, &fault)
	require.Contains(t, fault.Reason, "nothing arrived for 1s")
}

func TestARefusalCarriesItsReason(t *testing.T) {
	addr := serve(t, func(conn *mc.Conn, format mc.Format) {
		conn.Write(format.Version, &mc.LoginDisconnect{JSON: mc.TextJSON(text.Parse("&cNot &ltoday"))})
	})
	_, err := Dial(t.Context(), addr, Options{Name: "ana"})
	var kicked *Kicked
	require.ErrorAs(t, err, &kicked)
	require.Equal(t, "Not today", kicked.Reason.String())
}

func TestAnUnknownVersionIsToldTheKnownOnes(t *testing.T) {
	_, err := Dial(t.Context(), "127.0.0.1:0", Options{Name: "ana", Version: "1.8"})
	require.ErrorContains(t, err, "1.21.11")
}
