package gamesrv

import (
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// seat joins a seat in Redis, the game's idea of it, and its connection.
type seat struct {
	cluster.Seat
	player  *player // nil while nobody is connected
	listed  bool    // it has been seen in the match's record
	known   bool    // the game has heard of it, and will release it
	came    bool    // its player has connected at least once
	leaving bool    // the game has been told of its forfeit
}

// read turns a message into inputs. Only a seat's newest connection is heard.
func (l *matchLoop) read(msg message) {
	if msg.from == nil {
		switch body := msg.body.(type) {
		case []cluster.Seat:
			l.compare(body)
		case release:
			l.handle.addRelease(body)
		default:
			l.input(uuid.Nil, body)
		}
		return
	}
	if _, ok := msg.body.(arrival); ok {
		l.join(msg.from)
		return
	}
	s := msg.from.seat
	current := s != nil && s.player == msg.from && !s.leaving
	switch body := msg.body.(type) {
	case match.Drop:
		if current {
			l.connect(s, nil)
			l.input(s.Player, msg.body)
		}
	case permitChanged:
		if current {
			l.input(s.Player, *msg.from.permit.Load())
		}
	case leave:
		if current {
			l.forfeit(s)
		}
	case spokenCommand:
		<-msg.from.backlog
		if current {
			l.spoken = append(l.spoken, body)
			l.input(s.Player, mc.Command{Line: body.line})
		}
	default:
		<-msg.from.backlog
		if current {
			l.input(s.Player, msg.body)
		}
	}
}

// hold returns the loop's seat for one in Redis, which it adds if it is new.
// It returns nil for one that has been freed, and busy while the player's
// earlier seat in this match is still being given up.
func (l *matchLoop) hold(want cluster.Seat) (s *seat, busy bool) {
	if l.freed[want] {
		return nil, false
	}
	if s = l.seats[want.Player]; s != nil {
		if s.Seat == want {
			return s, false
		}
		l.forfeit(s)
		return nil, true
	}
	s = &seat{Seat: want, known: !want.Spectator}
	l.seats[want.Player] = s
	if s.known {
		l.input(s.Player, match.Reserve{Name: s.Name, Party: s.Ticket, Team: s.Team})
	}
	return s, false
}

// compare brings the seats into line with the record: late joiners are added,
// and those who never came, or gave up from a lobby, forfeit.
func (l *matchLoop) compare(listed []cluster.Seat) {
	for _, want := range listed {
		if s, _ := l.hold(want); s != nil {
			s.listed = true
		}
	}
	for _, s := range l.seats {
		// A player can arrive ahead of the first record that has their seat.
		if s.listed && !s.leaving && !slices.Contains(listed, s.Seat) {
			l.forfeit(s)
		}
	}
}

func (l *matchLoop) join(p *player) {
	s, busy := l.hold(p.Visit().Claim().Seat)
	switch {
	case busy:
		l.handle.post(p, arrival{})
	case s == nil || s.leaving:
		l.shard.turnAway(p)
	default:
		if s.came {
			l.shard.metrics.Rejoins.Inc()
		}
		s.known, s.came, p.seat = true, true, s
		l.connect(s, p)
		if len(p.remembered.Values) > 0 {
			l.input(s.Player, p.remembered)
		}
		l.input(s.Player, *p.permit.Load())
		l.input(s.Player, match.Join{Profile: p.Profile(), Settings: p.settings, Spectator: s.Spectator, Unseen: s.Unseen, Client: matchClient{p, l.watch, &l.spoken}})
		if closed(p.Done()) { // Its Drop may have been read while it waited.
			l.handle.post(p, match.Drop{})
		}
	}
}

func (l *matchLoop) forfeit(s *seat) {
	switch {
	case !s.known:
		l.free(s, cluster.Release{})
	case !s.leaving:
		s.leaving = true
		l.input(s.Player, match.Forfeit{})
	}
}

// connect changes a seat's connection, which may be nil.
func (l *matchLoop) connect(s *seat, p *player) {
	connected := slices.DeleteFunc(slices.Clone(l.connected), func(o *player) bool { return o == s.player })
	if s.player != nil {
		s.player.GiveBack()
	}
	if s.player = p; p != nil {
		connected = append(connected, p)
	}
	l.connected = connected
	l.handle.setPlayers(connected)
}

// free gives a seat back, and sends its player to a lobby.
func (l *matchLoop) free(s *seat, how cluster.Release) {
	how.Seat = s.Seat
	if !s.came && !s.leaving && !how.Requeue {
		how.Notice = cluster.MoveFailed
	}
	r := release{how, make(chan struct{})}
	delete(l.seats, s.Player)
	l.freed[s.Seat] = true
	l.handle.addRelease(r)
	if p := s.player; p != nil {
		l.connect(s, nil)
		go l.shard.sendToLobby(p, r.saved)
	}
}

// freeAll frees every seat that is left, and shuts the inbox.
func (l *matchLoop) freeAll(how cluster.Release) {
	for _, msg := range slices.Concat(l.messages, l.handle.takeMessages(nil, true)) {
		if _, ok := msg.body.(arrival); ok && msg.from.seat == nil {
			l.shard.turnAway(msg.from)
		}
	}
	l.messages = nil
	for _, s := range l.seats {
		l.free(s, how)
	}
}

// announce writes a line to everyone, outside a tick.
func (l *matchLoop) announce(line text.Text) {
	for _, p := range l.connected {
		if len(line) > 0 {
			p.Post(&mc.Chat{Text: line})
		}
		p.Flush()
	}
}
