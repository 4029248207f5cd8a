package backend_test

import (
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var (
	joinGame = &mc.JoinGame{Entity: 1}
	longLine = mc.Shared(&mc.Chat{Text: text.Plain(strings.Repeat("x", 60_000))})
)

func TestNothingIsSentAheadOfJoinGame(t *testing.T) {
	p, s := start(t, backend.Options{}).join(ana)
	welcome := &mc.Chat{Text: text.Plain("welcome")}
	s.Post(welcome)
	s.Connect("shard-1")
	s.Flush()
	send(s, joinGame)
	p.expectPacket(joinGame)
	p.expectPacket(welcome)
	require.Equal(t, mc.Bungee{Verb: mc.BungeeConnect, Target: "shard-1"}, p.expectInstruction())

	s.Connect("shard-2") // needs no flush
	require.Equal(t, "shard-2", p.expectInstruction().Target)
}

func TestCloseLeavesThePlayerToTheProxyAndKickDoesNot(t *testing.T) {
	h := start(t, backend.Options{})
	p, s := h.join(ana)
	send(s, joinGame)
	s.Post(&mc.HeldSlot{Slot: 3})
	s.Close(text.Plain("over"))
	send(s, &mc.HeldSlot{Slot: 4})
	p.expectPacket(joinGame)
	p.expectPacket(&mc.HeldSlot{Slot: 3})
	p.expectDisconnect(mc.Play, "over")
	require.ErrorIs(t, next(t, h.ended), backend.ErrClosed)

	p, s = h.join(ana)
	s.Kick(text.Plain("banned"))
	p.expectKick("banned")
}

func TestAMalformedPacketClosesThatConnectionOnly(t *testing.T) {
	h := start(t, backend.Options{})
	bad, _ := h.join(ana)
	good, _ := h.join(ana)
	bad.act("set_carried_item", 0, 99)
	bad.expectKick("could not be read")
	require.ErrorContains(t, next(t, h.ended), "the hotbar slot is 99")
	good.act("player_loaded")
	require.Equal(t, mc.Loaded{}, next(t, h.actions))
}

func TestAPanicInPlayClosesThatConnectionOnly(t *testing.T) {
	h := start(t, backend.Options{Play: func(*backend.Session) { panic("a bug") }})
	h.logIn(ana).socket.Close()
	require.Eventually(t, func() bool { return h.disconnects("left") == 1 }, patience, time.Millisecond)
	h.logIn(ana)
}

func TestAClientsBungeeMessageAndAStrayKeepAliveAreIgnored(t *testing.T) {
	h := start(t, backend.Options{})
	p, s := h.join(ana)
	p.Write(version, &mc.Plugin{State: mc.Play, ToServer: true, Channel: mc.BungeeChannel, Data: mc.Bungee{Verb: mc.BungeeConnect, Target: "x"}.Data()})
	p.Write(version, &mc.KeepAlive{State: mc.Play, ToServer: true, Number: -1})
	p.act("player_loaded")
	require.Equal(t, mc.Loaded{}, next(t, h.actions))
	send(s, joinGame)
	p.expectPacket(joinGame)
}

func TestAFloodOfPacketsIsKicked(t *testing.T) {
	h := start(t, backend.Options{Limits: backend.Limits{PacketsPerSecond: 2}})
	p, _ := h.join(ana)
	for range 500 {
		p.Write(version, &mc.Plugin{State: mc.Play, ToServer: true, Channel: "a:b"})
	}
	require.NoError(t, p.Flush())
	p.expectKick("too many packets")
	require.EqualValues(t, 1, h.disconnects("too_fast"))
}

func TestALargePacketCountsAsMany(t *testing.T) {
	h := start(t, backend.Options{Limits: backend.Limits{PacketsPerSecond: 2}})
	p, _ := h.join(ana)
	p.act("container_click", make([]byte, 8<<10)...)
	p.expectKick("too many packets")
	require.Empty(t, h.actions)
}

func TestAPacketOfNoStateOrPastTheSizeLimitIsKicked(t *testing.T) {
	h := start(t, backend.Options{})
	p, _ := h.join(ana)
	p.WritePacket(0x7f, nil)
	require.NoError(t, p.Flush())
	p.expectKick("could not be read")
	require.ErrorContains(t, next(t, h.ended), "no play packet 0x7f")

	p, _ = h.join(ana)
	p.act("container_click", make([]byte, mc.ClientLimits.Frame)...)
	p.expectKick("could not be read")
	require.ErrorContains(t, next(t, h.ended), "a frame is longer than")
}

func TestASessionLastsOnlyWhileKeepAlivesAreAnswered(t *testing.T) {
	t.Parallel()
	h := start(t, backend.Options{Limits: backend.Limits{Silence: 2 * time.Second}})
	p, _ := h.join(ana)
	for range 4 { // more than may go unanswered
		beat := mc.KeepAlive{State: mc.Play}
		require.NoError(t, p.Expect(version, &beat))
		beat.ToServer = true
		require.NoError(t, p.Send(version, &beat))
	}
	p.expectKick("Timed out")
	require.EqualValues(t, 1, h.disconnects("timed_out"))
}

func TestAReaderThatFallsBehindGetsEverythingInOrder(t *testing.T) {
	p, s := start(t, backend.Options{Limits: backend.Limits{QueuedBytes: 64 << 20}}).join(ana)
	const flushes = 400 // far more than the sockets hold
	for i := range int32(flushes) {
		send(s, longLine, &mc.BlockAck{Sequence: i})
	}
	for i := range int32(flushes) {
		p.read()
		p.expectPacket(&mc.BlockAck{Sequence: i})
	}
	send(s, joinGame)
	p.expectPacket(joinGame)
}

func TestAPeerThatNeverReadsIsDroppedAndNeverBlocksTheSender(t *testing.T) {
	h := start(t, backend.Options{})
	_, s := h.join(ana)
	for range 1000 {
		send(s, longLine)
	}
	next(t, s.Done())
	require.ErrorContains(t, next(t, h.ended), "does not read")
	require.EqualValues(t, 1, h.disconnects("slow_reader"))
}

// BenchmarkSession reports the memory of an idle session, its peer's end of the
// socket included, and times a tick's output.
func BenchmarkSession(b *testing.B) {
	const sessions = 200
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc + stats.StackInuse)
	}
	h := start(b, backend.Options{})
	p, s := h.join(ana)
	before := inUse()
	for range sessions {
		other, _ := h.join(ana)
		other.Conn = nil
	}
	each := (inUse() - before) / sessions
	go func() { _, _ = io.Copy(io.Discard, p.socket) }()

	var move mc.Outgoing
	move.Reset(&mc.MoveEntity{Entity: 7, Moved: true, Turned: true})
	b.ReportAllocs()
	for b.Loop() {
		for range 22 {
			s.Send(&move)
		}
		s.Flush()
	}
	b.ReportMetric(each, "B/session")
}
