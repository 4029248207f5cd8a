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

// read turns a letter into inputs. Only a seat's newest connection is heard.
func (t *table) read(l letter) {
	if l.from == nil {
		switch body := l.body.(type) {
		case []cluster.Seat:
			t.compare(body)
		case release:
			t.tell(func() { t.releases = append(t.releases, body) })
		default:
			t.input(uuid.Nil, body)
		}
		return
	}
	if _, ok := l.body.(arrival); ok {
		t.join(l.from)
		return
	}
	s := l.from.seat
	current := s != nil && s.player == l.from && !s.leaving
	switch l.body.(type) {
	case match.Drop:
		if current {
			t.connect(s, nil)
			t.input(s.Player, l.body)
		}
	case leave:
		if current {
			t.forfeit(s)
		}
	default:
		<-l.from.backlog
		if current {
			t.input(s.Player, l.body)
		}
	}
}

// hold returns the table's seat for one in Redis, which it adds if it is new.
// It returns nil for one that has been freed, and busy while the player's
// earlier seat in this match is still being given up.
func (t *table) hold(want cluster.Seat) (s *seat, busy bool) {
	if t.freed[want] {
		return nil, false
	}
	if s = t.seats[want.Player]; s != nil {
		if s.Seat == want {
			return s, false
		}
		t.forfeit(s)
		return nil, true
	}
	s = &seat{Seat: want, known: !want.Spectator}
	t.seats[want.Player] = s
	if s.known {
		t.input(s.Player, match.Reserve{Name: s.Name})
	}
	return s, false
}

// compare brings the seats into line with the record: late joiners are added,
// and those who never came, or gave up from a lobby, forfeit.
func (t *table) compare(listed []cluster.Seat) {
	for _, want := range listed {
		if s, _ := t.hold(want); s != nil {
			s.listed = true
		}
	}
	for _, s := range t.seats {
		// A player can arrive ahead of the first record that has their seat.
		if s.listed && !s.leaving && !slices.Contains(listed, s.Seat) {
			t.forfeit(s)
		}
	}
}

func (t *table) join(p *player) {
	s, busy := t.hold(p.visit.Claim().Seat)
	switch {
	case busy:
		t.post(p, arrival{})
	case s == nil || s.leaving:
		p.turnAway()
	default:
		if s.came {
			t.shard.metrics.rejoins.Inc()
		}
		s.known, s.came, p.seat = true, true, s
		t.connect(s, p)
		t.input(s.Player, match.Join{Profile: p.Profile(), Settings: p.settings, Spectator: s.Spectator, Client: screen{p}})
		if closed(p.Done()) { // Its Drop may have been read while it waited.
			t.post(p, match.Drop{})
		}
	}
}

func (t *table) forfeit(s *seat) {
	switch {
	case !s.known:
		t.free(s, cluster.Release{})
	case !s.leaving:
		s.leaving = true
		t.input(s.Player, match.Forfeit{})
	}
}

// connect changes a seat's connection, which may be nil.
func (t *table) connect(s *seat, p *player) {
	audience := slices.DeleteFunc(slices.Clone(t.audience), func(o *player) bool { return o == s.player })
	if s.player != nil {
		s.player.GiveBack()
	}
	if s.player = p; p != nil {
		audience = append(audience, p)
	}
	t.mu.Lock()
	t.audience = audience
	t.mu.Unlock()
}

// free gives a seat back, and sends its player to a lobby.
func (t *table) free(s *seat, how cluster.Release) {
	how.Seat = s.Seat
	if !s.came && !s.leaving && !how.Requeue {
		how.Notice = cluster.MoveFailed
	}
	r := release{how, make(chan struct{})}
	delete(t.seats, s.Player)
	t.freed[s.Seat] = true
	t.tell(func() { t.releases = append(t.releases, r) })
	if p := s.player; p != nil {
		t.connect(s, nil)
		go t.shard.sendToLobby(p, r.saved)
	}
}

// clear frees every seat that is left, and shuts the inbox.
func (t *table) clear(how cluster.Release) {
	for _, l := range slices.Concat(t.letters, t.collect(nil, true)) {
		if _, ok := l.body.(arrival); ok && l.from.seat == nil {
			l.from.turnAway()
		}
	}
	t.letters = nil
	for _, s := range t.seats {
		t.free(s, how)
	}
}

// announce writes a line to everyone, outside a tick.
func (t *table) announce(line text.Text) {
	for _, p := range t.audience {
		if len(line) > 0 {
			p.Post(&mc.Chat{Text: line})
		}
		p.Flush()
	}
}
