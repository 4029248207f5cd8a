package backend_test

import (
	"context"
	"io"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func TestThePlayerIsWhoTheProxySays(t *testing.T) {
	h := start(t, backend.Options{})
	for _, relay := range []bool{false, true} {
		who := ana
		who.Relay = relay
		p, s := h.join(who)
		require.Equal(t, ana.Profile, s.Profile())
		require.Equal(t, ana.Addr, s.Addr())
		require.Same(t, version, s.Version())
		require.Equal(t, mc.Settings{ViewDistance: 12, SkinParts: 0x41, LeftHanded: true}, s.Settings())
		p.act("set_carried_item", 0, 4)
		require.Equal(t, mc.SelectSlot{Slot: 4}, next(t, h.actions))
	}
}

func TestALoginThatNoProxyVouchesForIsRefused(t *testing.T) {
	h := start(t, backend.Options{})
	h.dial().hello(version.Protocol).answer(nil).expectRefusal("through its proxy")
	h.dial().hello(version.Protocol).answer(ana.Sign("other")).expectRefusal("different secrets")
	require.EqualValues(t, 2, h.disconnects("unvouched"))
	require.Empty(t, h.sessions)
}

func TestAnotherVersionIsToldWhichOnesWorkInTheOwnersWords(t *testing.T) {
	cfg, err := config.Parse("config.yml", []byte(`messages: {connection: {version: "Use {versions}"}}`), backend.Section)
	require.NoError(t, err)
	h := start(t, backend.Options{Messages: func() backend.Messages { return backend.Section.In(cfg) }})
	h.dial().hello(47).expectRefusal(mc.VersionRange())
	h.dial().hello(9999).expectRefusal("Use ")
}

func TestAdmitCanRefuse(t *testing.T) {
	h := start(t, backend.Options{Admit: func(_ context.Context, s *backend.Session) text.Text {
		return text.Plain("no seat for " + s.Profile().Name)
	}})
	h.dial().hello(version.Protocol).answer(ana.Sign(secret)).expectRefusal("no seat for ana")
	require.Empty(t, h.sessions)
}

func TestPlayRunsForAnAdmittedSessionThatHasEndedSince(t *testing.T) {
	h := start(t, backend.Options{})
	h.logIn(ana).socket.Close()
	next(t, next(t, h.sessions).Done())
	require.Error(t, next(t, h.ended))

	h = start(t, backend.Options{Admit: func(_ context.Context, s *backend.Session) text.Text {
		s.Kick(text.Plain("displaced"))
		return nil
	}})
	h.dial().hello(version.Protocol).answer(ana.Sign(secret)).expectRefusal("displaced")
	require.ErrorIs(t, next(t, h.ended), backend.ErrClosed)
}

func TestLoginAndConfigurationHaveDeadlines(t *testing.T) {
	_, err := start(t, backend.Options{Limits: backend.Limits{Login: time.Millisecond}}).dial().ReadFrame()
	require.ErrorIs(t, err, io.EOF)

	h := start(t, backend.Options{Limits: backend.Limits{Silence: 50 * time.Millisecond}})
	h.logIn(ana).expectDisconnect(mc.Configuration, "Timed out")
}

func TestStoppingSaysGoodbyeInEveryState(t *testing.T) {
	h := start(t, backend.Options{})
	playing, _ := h.join(ana)
	configuring, loggingIn := h.logIn(ana), h.dial().hello(version.Protocol)
	loggingIn.read()
	h.stop()
	playing.expectDisconnect(mc.Play, "stopping")
	configuring.expectDisconnect(mc.Configuration, "stopping")
	loggingIn.expectRefusal("stopping")
}

func TestAnEmptySecretIsAnError(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.ErrorContains(t, backend.Serve(t.Context(), listener, backend.Options{}), "ROUNDHOUSE_SECRET")
}

func TestAGameWithoutTheCorePackIsToldWhatToDoAndBehindGateOnceMoreAtLogin(t *testing.T) {
	h, ids := start(t, backend.Options{}), version.Control(mc.Configuration)
	for _, relay := range []bool{true, false} {
		who := ana
		who.Relay = relay
		p := h.logIn(who)
		p.Write(version, &mc.LoginAck{})
		p.WritePacket(ids.ToServer.Cookie, []byte("\x10roundhouse:probe\x00"))
		p.WritePacket(ids.ToServer.KnownPacks, []byte{0})
		require.NoError(t, p.Flush())
		p.skipTo(ids.ToClient.KnownPacks)
		p.expectDisconnect(mc.Configuration, "choose a release")
	}
	h.dial().hello(version.Protocol).answer(ana.Sign(secret)).expectRefusal("choose a release")
	h.logIn(ana)
}
