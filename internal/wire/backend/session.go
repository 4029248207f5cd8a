package backend

import (
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/roundhouse-mc/roundhouse/internal/base/prefetch"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// phase is the state in which the client will read what is queued next.
type phase uint8

const (
	phaseHandshake phase = iota
	phaseLogin
	phaseConfiguration
	phasePlay
)

// Session is one player's connection. Read and Lend belong to the goroutine that
// Play runs on; Poll, GiveBack, Send and Flush to the one that owns the player.
// Any goroutine may call the rest. Only Read blocks.
type Session struct {
	// What every tick touches comes first, so that it takes few cache lines.
	server   *server
	input    input
	in       *mc.Conn // reads input
	pace     pace
	ended    atomic.Bool                   // done is closed
	language atomic.Pointer[text.Language] // what choice comes to
	format   mc.Format                     // set like profile
	out      outbox

	conn   *socket.Conn
	done   chan struct{}
	choice languageChoice

	// These are set during login, under mu, and never change after it.
	profile mc.Profile
	addr    netip.Addr

	keepsCookies bool // so it is the game, and no bot: see mc.AppendGreeting

	// mu is taken before the outbox's lock, never after it.
	mu         sync.Mutex
	phase      phase
	settings   mc.Settings
	joined     bool   // JoinGame has been queued
	held       []byte // frames that wait for that
	keepAlives keepAlives
	ending     ending // its err is nil while the session lasts
}

func newSession(srv *server, conn *socket.Conn) *Session {
	s := &Session{
		server:   srv,
		conn:     conn,
		input:    input{Conn: conn},
		pace:     newPace(srv.Limits.PacketsPerSecond),
		done:     make(chan struct{}),
		settings: mc.Settings{ViewDistance: 8, SkinParts: 0x7f},
	}
	s.in = mc.NewConn(&s.input, mc.HandshakeLimits)
	s.out = outbox{conn: conn, limits: &srv.Limits, metrics: srv.metrics, failed: s.fail}
	_ = conn.SetReadDeadline(time.Now().Add(srv.Limits.Login)) // if closed, the first read says so
	return s
}

// Prefetch has the processor load what every tick reads of the session.
func (s *Session) Prefetch() { prefetch.Head(s, unsafe.Offsetof(s.conn)) }

// PrefetchSocket does so for what that points to.
func (s *Session) PrefetchSocket() {
	prefetch.Value(s.in)
	prefetch.Value(s.input.Conn)
}

// Profile returns who the proxy says that the player is.
func (s *Session) Profile() mc.Profile { return s.profile }

// Addr returns the address from which the player reached the proxy.
func (s *Session) Addr() netip.Addr { return s.addr }

// Version returns the client's version.
func (s *Session) Version() *mc.Version { return s.format.Version }

// Settings returns the options that the client last reported.
func (s *Session) Settings() mc.Settings {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settings
}

// setSettings takes the settings that a frame has been decoded to.
func (s *Session) setSettings(f mc.Frame, settings mc.Settings) {
	var locale mc.Locale
	if f.Decode(s.Version(), &locale) == nil {
		s.ChangeLocales(func(l *Locales) { l.Client = string(locale) })
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settings = settings
}

// playFormat is the format of packets, which are in the client's language.
func (s *Session) playFormat() mc.Format {
	f := s.format
	f.Language = s.language.Load()
	return f
}

// Send queues a packet until Flush. The first must be JoinGame.
func (s *Session) Send(o *mc.Outgoing) {
	s.out.add(o.Frames(s.playFormat()))
	if _, ok := o.Packet().(*mc.JoinGame); ok {
		s.release()
	}
}

// release queues what waited for JoinGame, in order with later posts.
func (s *Session) release() {
	for {
		s.mu.Lock()
		held := s.held
		s.held, s.joined = nil, len(held) == 0
		s.mu.Unlock()
		if len(held) == 0 {
			return
		}
		s.out.add(held)
	}
}

// Flush sends what is queued, in one write. A player who falls too far behind
// is dropped.
func (s *Session) Flush() { s.out.flush() }

// Post queues a packet for the next flush, but never ahead of JoinGame. The
// packet is encoded before Post returns.
func (s *Session) Post(p mc.Packet) { s.post(mc.AppendPacket(nil, s.playFormat(), p)) }

// Connect asks the proxy to move the player to another server, at once or else
// straight after JoinGame. A proxy that does not know the name says nothing, so
// the caller needs a deadline. The session ends when the player has moved.
func (s *Session) Connect(server string) {
	if s.post(s.instruction(mc.Bungee{Verb: mc.BungeeConnect, Target: server})) {
		s.out.flush()
	}
}

// post reports whether the frames were queued rather than held back.
func (s *Session) post(frames []byte) bool {
	s.mu.Lock()
	joined := s.joined
	if !joined && s.ending.err == nil {
		s.held = append(s.held, frames...)
	}
	overrun := len(s.held) > s.server.Limits.QueuedBytes
	s.mu.Unlock()
	if joined {
		s.out.add(frames)
	} else if overrun {
		s.fail(errSlowReader)
	}
	return joined
}

func (s *Session) instruction(b mc.Bungee) []byte {
	return s.frame(&mc.Plugin{State: mc.Play, Channel: mc.BungeeChannel, Data: b.Data()})
}

func (s *Session) frame(m mc.Message) []byte { return mc.AppendMessage(nil, s.format, m) }
