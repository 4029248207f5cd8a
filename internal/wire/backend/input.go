package backend

import (
	"errors"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
)

// maxTyped is how many typed lines may wait for Read. Beyond it nothing is polled.
const maxTyped = 4

// errDrained ends a Poll.
var errDrained = errors.New("nothing more has arrived")

// input is a session's socket, read either by the connection's goroutine, which
// waits, or by the player's owner, which never does.
type input struct {
	*socket.Conn

	// lent is set by the connection's goroutine and cleared by the owner. Each
	// then passes the reading on, through the owner's inbox or by closing typed.
	lent    bool
	typing  bool           // typed may hold something
	drained bool           // in this Poll
	typed   chan mc.Action // nil if the connection was never lent

	packets, bytes int // read, and not yet in the metrics
}

func (in *input) Read(b []byte) (int, error) {
	if !in.lent {
		return in.Conn.Read(b)
	}
	if in.drained {
		return 0, errDrained
	}
	n, err := in.ReadNow(b)
	if in.drained = n < len(b); n == 0 && err == nil {
		err = errDrained
	}
	return n, err
}

// Read waits for the player's next action. An error says why the session has
// ended. Keep-alives are answered in here, so it must be called without long
// pauses. Plugin messages, and so a client's bungeecord:main, are skipped.
func (s *Session) Read() (mc.Action, error) {
	if typed := s.input.typed; typed != nil {
		ended := s.done
		if len(typed) > 0 { // A player's last words count.
			ended = nil
		}
		select {
		case action, lent := <-typed:
			if lent {
				return action, nil
			}
		case <-ended:
			return nil, s.reason()
		}
	}
	for {
		action, err := s.readAction()
		if err != nil {
			s.fail(err)
			return nil, s.reason()
		}
		if action != nil {
			return action, nil
		}
	}
}

// Lend leaves the reading to the player's owner, who must then Poll in every
// tick until GiveBack. A move matters only at the next tick, and this way costs
// no wake-up. Meanwhile Read returns only what the player types.
//
// Call it at most once, before the owner hears of the player. Where the system
// cannot do this, Read goes on returning everything, and Poll nothing.
func (s *Session) Lend() {
	if s.conn.Hush(true) {
		s.input.lent, s.input.typed = true, make(chan mc.Action, maxTyped)
	}
}

// GiveBack has Read take over again. It may be called more than once.
func (s *Session) GiveBack() {
	if s.input.lent {
		s.conn.Hush(false)
		s.input.lent = false
		close(s.input.typed)
	}
}

// Poll handles at most so many of the packets that have arrived, and calls act
// for each action among them that is not Read's.
func (s *Session) Poll(most int, act func(mc.Action)) {
	in := &s.input
	if !in.lent {
		return
	}
	defer s.countInput()
	in.typing = in.typing && len(in.typed) > 0
	for in.drained = false; most > 0 && (!in.typing || len(in.typed) < maxTyped); most-- {
		action, err := s.readAction()
		if err != nil {
			if !errors.Is(err, errDrained) {
				s.fail(err)
			}
			return
		}
		switch action.(type) {
		case nil:
		case mc.Say, mc.Command, mc.Complete:
			in.typing = true
			in.typed <- action
		default:
			act(action)
		}
	}
}

// readAction returns nil for a packet that is no action.
func (s *Session) readAction() (mc.Action, error) {
	f, err := s.readFrame()
	if err != nil {
		return nil, err
	}
	if f.ID == s.Version().Control(mc.Play).ToServer.KeepAlive {
		return nil, s.answered(f)
	}
	action, err := mc.DecodeAction(s.Version(), f)
	if settings, ok := action.(mc.Settings); ok {
		s.setSettings(f, settings)
	}
	return action, err
}

func (s *Session) readFrame() (mc.Frame, error) {
	if s.ended.Load() {
		return mc.Frame{}, s.reason()
	}
	f, err := s.in.ReadFrame()
	if err != nil {
		return f, err
	}
	in := &s.input
	if in.packets, in.bytes = in.packets+1, in.bytes+len(f.Raw); !in.lent {
		s.countInput()
	}
	if !s.pace.allow(f.Weight()) {
		return f, errTooFast
	}
	return f, nil
}

// countInput adds what has been read to the metrics, which all cores share.
func (s *Session) countInput() {
	if in := &s.input; in.packets > 0 {
		s.server.metrics.packetsIn.Add(float64(in.packets))
		s.server.metrics.bytesIn.Add(float64(in.bytes))
		in.packets, in.bytes = 0, 0
	}
}
