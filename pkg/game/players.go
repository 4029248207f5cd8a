package game

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// seat is a player's place in the match.
type seat struct {
	match.Seat
	player *Player // nil until they arrive
	bot    *Bot
	team   *Team // nil for none

	remembered map[string]string
	outfit     outfit
	scoreLine  keptLine
	permit     []permission.Rule
	rights     *permission.Rights // as the permit has them

	role              string
	score, objectives int
	stats             []int // the game's own, in the spec's order; nil until one is counted
	respawn           *Timer
	kept              bool // dead, and in the round until the game brings them back
	outAs             int  // 1 for the first to go out; 0 while they are in
	lasted            int  // ticks of play until they went out
	walkedOut         bool // left while still in the round
	released          bool
	arrivedAt         int
	droppedAt         int
	warned            bool
}

func (s *seat) in() bool { return s.player != nil && s.outAs == 0 }

func (m *Match) seatOf(p *Player) *seat {
	if i := slices.IndexFunc(m.seats, func(s *seat) bool { return s.player == p }); i >= 0 && p != nil {
		return m.seats[i]
	}
	return &seat{outAs: -1} // a spectator's, which nothing reads back
}

// seatFor returns the seat that an account still holds, or nil.
func (m *Match) seatFor(id uuid.UUID) *seat {
	for _, s := range m.seats {
		if s.ID == id && !s.released {
			return s
		}
	}
	return nil
}

func (m *Match) players(keep func(*seat) bool) (found []*Player) {
	for i, s := range m.seats {
		if s.player != nil && keep(s) {
			if found == nil {
				found = make([]*Player, 0, len(m.seats)-i)
			}
			found = append(found, s.player)
		}
	}
	return found
}

func (m *Match) count(keep func(*seat) bool) (n int) {
	for _, s := range m.seats {
		if keep(s) {
			n++
		}
	}
	return n
}

// Players returns everyone who plays in the round and has not left, those who are out included.
func (m *Match) Players() []*Player { return m.players(func(s *seat) bool { return !s.released }) }

// Contenders returns the players who are not out: the living, and those who wait to respawn.
func (m *Match) Contenders() []*Player { return m.players((*seat).in) }

// Alive returns the living players, connected or not.
func (m *Match) Alive() []*Player { return m.players(func(s *seat) bool { return s.player.Alive() }) }

// Team returns the players of a team who have not left, alive or not.
func (m *Match) Team(name string) []*Player {
	return m.players(func(s *seat) bool { return !s.released && s.player.Team() == name })
}

// Out reports whether a player is out of the round, or never was in it.
func (m *Match) Out(p *Player) bool { return !m.seatOf(p).in() }

// Left reports whether a player left the round while they were still in it.
func (m *Match) Left(p *Player) bool { return m.seatOf(p).walkedOut }

// SetRole says what part a player has, such as "slender". It is stored with the round.
func (m *Match) SetRole(p *Player, role string) { m.seatOf(p).role = role }

// IsBot reports whether the match itself plays this player.
func (m *Match) IsBot(p *Player) bool { return m.seatOf(p).Bot }

// RandomSurvivor returns a living player, one who is connected if there is any, or nil.
func (m *Match) RandomSurvivor() *Player {
	connected := m.Connected()
	if len(connected) == 0 {
		return Pick(m, m.Alive())
	}
	return Pick(m, connected)
}

// Connected returns the living players who are connected: those who may hold an objective.
func (m *Match) Connected() []*Player {
	return m.players(func(s *seat) bool { return s.player.Alive() && s.player.Online() })
}

// Occupied reports whether a living player stands on a spot, or above or below it.
func (m *Match) Occupied(at geom.Vec) bool {
	return slices.ContainsFunc(m.Alive(), func(p *Player) bool { return p.Pos().Sub(at).Flat().Len() < 0.9 })
}

// Nearest returns the element of a list that is closest to a point, and whether there is one.
func Nearest[T interface{ Pos() geom.Vec }](to geom.Vec, list []T) (nearest T, ok bool) {
	if len(list) == 0 {
		return nearest, false
	}
	nearest, least := list[0], list[0].Pos().Dist(to)
	for _, next := range list[1:] {
		if d := next.Pos().Dist(to); cmp.Less(d, least) {
			nearest, least = next, d
		}
	}
	return nearest, true
}

// Score returns a player's points, which rank those who are still in at the end.
func (m *Match) Score(p *Player) int { return m.seatOf(p).score }

// AddScore gives a player points.
func (m *Match) AddScore(p *Player, points int) { m.seatOf(p).score += points }

// Achieve counts an objective for a player, which earns experience.
func (m *Match) Achieve(p *Player) { m.seatOf(p).objectives++ }

// Ranking returns the contenders, highest score first.
func (m *Match) Ranking() []*Player {
	ranked := m.Contenders()
	slices.SortStableFunc(ranked, func(a, b *Player) int { return m.Score(b) - m.Score(a) })
	return ranked
}
