package backend_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// lending returns a host whose sessions are lent to the test.
func lending(t *testing.T, limits backend.Limits) (h *host) {
	started := make(chan *host, 1)
	h = start(t, backend.Options{Limits: limits, Play: func(s *backend.Session) {
		s.Lend()
		(<-started).play(s)
	}})
	started <- h
	return h
}

// poll ticks until something holds, and returns the actions.
func poll(t *testing.T, s *backend.Session, done func([]mc.Action) bool) (got []mc.Action) {
	for deadline := time.Now().Add(patience); !done(got); time.Sleep(time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "polled only %v", got)
		before := len(got)
		s.Poll(3, func(a mc.Action) { got = append(got, a) })
		require.LessOrEqual(t, len(got)-before, 3)
	}
	return got
}

func TestALentConnectionGivesItsOwnerTheMovesAndReadWhatIsTyped(t *testing.T) {
	h := lending(t, backend.Limits{})
	p, s := h.join(ana)
	var want []mc.Action
	for i := range 200 { // more than one read takes
		p.act("set_carried_item", 0, byte(i%9))
		want = append(want, mc.SelectSlot{Slot: i % 9})
	}
	p.act("chat_command", 2, 'h', 'i')
	require.Equal(t, want, poll(t, s, func([]mc.Action) bool { return len(h.actions) > 0 }))
	require.Equal(t, mc.Command{Line: "hi"}, next(t, h.actions))

	p.act("player_loaded") // It waits in the hushed socket.
	s.GiveBack()
	require.Equal(t, mc.Loaded{}, next(t, h.actions))
	s.Poll(1, func(mc.Action) { t.Error("it was polled after being given back") })
}

func TestALentConnectionEndsAsAnyOtherDoes(t *testing.T) {
	for cause, do := range map[string]func(*peer){
		"left":      func(p *peer) { p.socket.Close() },
		"malformed": func(p *peer) { p.act("set_carried_item", 0, 99) },
		"too_fast":  func(p *peer) { p.act("container_click", make([]byte, 8<<10)...) },
	} {
		h := lending(t, backend.Limits{PacketsPerSecond: 2})
		p, s := h.join(ana)
		do(p)
		require.Empty(t, poll(t, s, func([]mc.Action) bool { return len(h.ended) > 0 }))
		require.EqualValues(t, 1, h.disconnects(cause))
	}
}
