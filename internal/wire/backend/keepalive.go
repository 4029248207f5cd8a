package backend

import (
	"math/rand/v2"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// beatsPerSilence is how many keep-alives in a row may go unanswered.
const beatsPerSilence = 3

// keepAlives is the state of a session's keep-alives, which are numbered in sequence.
type keepAlives struct {
	timer          *time.Timer
	sent, answered int64
}

func (p *keepAlives) stop() {
	if p.timer != nil {
		p.timer.Stop()
	}
}

func (s *Session) beatInterval() time.Duration { return s.server.Limits.Silence / beatsPerSilence }

func (s *Session) startPulse() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ending.err == nil {
		// A proxy routes answers by number, so no two servers should share one.
		first := rand.Int64N(1 << 52)
		// The first comes early, or a player who keeps changing servers would get
		// none, and some clients would give up.
		s.keepAlives = keepAlives{time.AfterFunc(s.beatInterval()/10, s.beat), first, first}
	}
}

func (s *Session) beat() {
	s.mu.Lock()
	silent := s.keepAlives.sent-s.keepAlives.answered >= beatsPerSilence
	s.keepAlives.sent++
	number := s.keepAlives.sent
	if s.ending.err == nil {
		s.keepAlives.timer.Reset(s.beatInterval())
	}
	s.mu.Unlock()
	if silent {
		s.fail(errSilent)
		return
	}
	s.out.add(s.frame(&mc.KeepAlive{State: mc.Play, Number: number}))
	s.out.flush()
}

// answered takes a client's keep-alive. One with an unknown number was meant for
// the server that the player came from.
func (s *Session) answered(f mc.Frame) error {
	var m mc.KeepAlive
	if err := f.Decode(s.Version(), &m); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if m.Number > s.keepAlives.answered && m.Number <= s.keepAlives.sent {
		s.keepAlives.answered = m.Number
	}
	return nil
}
