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
	sentAt         time.Time // of the last
	ping           time.Duration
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
		s.keepAlives = keepAlives{timer: time.AfterFunc(s.beatInterval()/10, s.beat), sent: first, answered: first}
	}
}

func (s *Session) beat() {
	s.mu.Lock()
	silent := s.keepAlives.sent-s.keepAlives.answered >= beatsPerSilence
	s.keepAlives.sent++
	s.keepAlives.sentAt = time.Now()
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
		since := time.Duration(s.keepAlives.sent-m.Number) * s.beatInterval()
		s.keepAlives.ping = max(time.Since(s.keepAlives.sentAt)+since, time.Millisecond)
	}
	return nil
}

// Ping returns how long the last keep-alive took to be answered, or 0 before the
// first. While the socket is lent, that includes the wait for the next Poll.
func (s *Session) Ping() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.keepAlives.ping
}
