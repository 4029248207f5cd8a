package backend

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// linger is how long an ended session waits for its last words to be sent, and
// then for the peer to hang up.
const linger = time.Second

// ErrClosed is what Read returns after Close or Kick.
var ErrClosed = errors.New("the session was closed")

var (
	errTooFast  = errors.New("too many packets a second")
	errSilent   = errors.New("keep-alives went unanswered")
	errDirect   = errors.New("the login did not come through a proxy with modern forwarding")
	errVersion  = errors.New("the protocol is not supported")
	errCorePack = errors.New("the client knows none of the core packs on offer")
	errRefused  = errors.New("the player was not admitted")
)

// ending is how a session ends.
type ending struct {
	err   error
	cause cause
	say   text.Text // nil if nobody is listening
	kick  bool      // the proxy must not try another server
}

// Done is closed when the session has ended.
func (s *Session) Done() <-chan struct{} { return s.done }

// Close ends the session, after what is queued. The proxy moves the player to a
// lobby, if it has one.
func (s *Session) Close(reason text.Text) {
	s.end(ending{err: ErrClosed, cause: causeClosed, say: append(text.Text{}, reason...)})
}

// Kick ends the session, and has the proxy take the player off the network. A
// player who has not yet entered play is closed instead.
func (s *Session) Kick(reason text.Text) {
	s.end(ending{err: ErrClosed, cause: causeClosed, say: append(text.Text{}, reason...), kick: true})
}

// fail ends the session for an error, with the line that suits it. A client that
// misbehaves is kicked, or the proxy would hand it to the next server.
func (s *Session) fail(err error) {
	e, lines := ending{err: err, cause: causeLeft}, s.server.Messages()
	switch {
	case errors.Is(err, errSlowReader):
		e.cause = causeSlow
	case errors.Is(err, errDirect):
		e.cause, e.say = causeUnvouched, lines.Direct.With()
	case errors.Is(err, mc.ErrForged):
		e.cause, e.say = causeUnvouched, lines.WrongSecret.With()
	case errors.Is(err, errVersion):
		e.cause, e.say = causeRefused, lines.Version.With("versions", mc.VersionRange())
	case errors.Is(err, errCorePack):
		e.cause, e.say = causeRefused, lines.CorePack.With("versions", mc.VersionRange())
	case errors.Is(err, mc.ErrMalformed):
		e.cause, e.say, e.kick = causeMalformed, lines.Malformed.With(), true
	case errors.Is(err, errTooFast):
		e.cause, e.say, e.kick = causeTooFast, lines.TooFast.With(), true
	case errors.Is(err, errSilent), timedOut(err):
		e.cause, e.say, e.kick = causeTimedOut, lines.TimedOut.With(), true
	}
	s.end(e)
}

func timedOut(err error) bool { return errors.Is(err, os.ErrDeadlineExceeded) }

// end does nothing if the session has ended already. It neither blocks nor logs,
// since a match may be calling.
func (s *Session) end(e ending) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ending.err != nil {
		return
	}
	s.ending, s.held = e, nil
	s.keepAlives.stop()
	if !errors.Is(e.err, errProbed) {
		s.server.metrics.ended.WithLabelValues(string(e.cause)).Inc()
	}
	s.out.push(s.lastWords(e), true)
	s.ended.Store(true)
	close(s.done)
	_ = s.conn.SetReadDeadline(time.Unix(1, 0)) // wakes the reader
}

func (s *Session) lastWords(e ending) (frames []byte) {
	if e.say.Translatable() {
		e.say = append(text.Text{}, s.Translate(e.say).In(nil)...)
	}
	switch {
	case e.say == nil || s.phase == phaseHandshake:
		return nil
	case s.phase == phaseLogin:
		return s.frame(&mc.LoginDisconnect{JSON: mc.TextJSON(e.say)})
	case s.phase == phaseConfiguration:
		return s.frame(&mc.Disconnect{State: mc.Configuration, Reason: e.say})
	case e.kick:
		frames = s.instruction(mc.Bungee{Verb: mc.BungeeKick, Target: s.profile.Name, Reason: mc.LegacyText(e.say)})
	}
	return append(frames, s.frame(&mc.Disconnect{State: mc.Play, Reason: e.say})...)
}

// reason returns why the session ended, or nil if it has not.
func (s *Session) reason() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ending.err
}

// hangUp closes the connection. It reads to the end first: closing with input
// unread would reset the connection, and the peer could lose our last words.
func (s *Session) hangUp() {
	defer s.conn.Close()
	s.Close(nil)
	if errors.Is(s.ending.err, errProbed) {
		return
	}
	s.logEnding()
	if s.out.wait(linger) && s.conn.CloseWrite() == nil && s.conn.SetReadDeadline(time.Now().Add(linger)) == nil {
		_, _ = io.Copy(io.Discard, s.conn)
	}
}

func (s *Session) logEnding() {
	level := slog.LevelInfo
	switch s.ending.cause {
	case causeLeft, causeClosed, causeRefused:
		level = slog.LevelDebug
	case causeUnvouched:
		level = slog.LevelWarn
	}
	s.server.Log.Log(context.Background(), level, "connection ended",
		"cause", s.ending.cause, "player", s.profile.Name, "peer", s.conn.RemoteAddr(), "error", s.ending.err)
}
