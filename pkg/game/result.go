package game

import (
	"cmp"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
)

// result returns the round's record as things stand, best placement first.
func (m *Match) result(winners []*Player, reason string) stats.Result {
	r := stats.Result{
		Match: m.setup.Match, Round: m.setup.Round, Game: m.rules.info.Name, Map: m.setup.Arena,
		Mode: m.rules.mode, DefaultMode: m.rules.isDefaultMode(),
		Outcome: stats.Draw, Reason: reason, Ticks: engine.Ticks(m.Elapsed()), Private: m.setup.Private, Rated: m.rated(),
	}
	if len(winners) > 0 {
		r.Outcome, r.Uncontested = stats.Won, m.uncontested(winners)
	}

	sides := m.sides(func(*seat) bool { return true })
	standings := each(sides, func(s *seat) []int { return m.standing(s, winners) })
	for _, s := range m.seats {
		own, placement, won := m.standing(s, winners), 1, slices.Contains(winners, s.player)
		for _, theirs := range standings {
			if slices.Compare(theirs, own) > 0 {
				placement++
			}
		}
		if own[0] == hasWon && !won { // They walked out on a team that went on to win.
			placement = len(sides)
		}
		r.Players = append(r.Players, m.line(s, placement, won, !r.Uncontested))
	}
	slices.SortStableFunc(r.Players, func(a, b stats.Line) int { return cmp.Compare(a.Placement, b.Placement) })
	return r
}

// The first number of a standing.
const (
	isOut = iota
	isStillIn
	hasWon
)

// standing says how well a seat's side did, as numbers to compare in turn.
// Winners come first, then those still in by score, then the others, last out first.
func (m *Match) standing(of *seat, winners []*Player) []int {
	best := []int{isOut, 0}
	for _, s := range m.seats {
		switch {
		case !s.sidesWith(of):
		case slices.Contains(winners, s.player):
			return []int{hasWon, 0}
		case s.in():
			best = []int{isStillIn, s.sideScore()}
		case best[0] == isOut:
			best[1] = max(best[1], s.outAs)
		}
	}
	return best
}

func (m *Match) line(s *seat, placement int, won, contested bool) stats.Line {
	var tally Tally
	if s.player != nil {
		tally = s.player.Tally()
	}
	hundredths := func(v float64) float64 { return math.Round(v*100) / 100 }
	l := stats.Line{
		ID: s.ID, Name: s.Name, Bot: s.Bot, Placement: placement, Won: won, Score: s.score, Objectives: s.objectives,
		Role: s.role, Left: s.walkedOut, Stats: m.statsOf(s),
		Kills: tally.Kills, Deaths: tally.Deaths, DamageDealt: hundredths(tally.DamageDealt), DamageTaken: hundredths(tally.DamageTaken),
	}
	if s.team != nil {
		l.Team = s.team.name
	}
	l.Experience = m.experience(s, l, won && contested)
	return l
}

// sumUp tells each player how they did.
func (m *Match) sumUp(r stats.Result) {
	say, sides := m.rules.notices, len(m.sides(func(*seat) bool { return true }))
	for _, l := range r.Players {
		p := m.present(l.ID)
		if p == nil {
			continue
		}
		p.Tell(m.about(say.Summary, "placement", l.Placement, "players", sides, "kills", l.Kills, "damage", l.DamageDealt))
		if r.Uncontested && l.Won && !r.Private {
			p.Tell(say.Uncontested.With())
		}
		if l.Experience > 0 {
			p.Tell(say.Earned.With("experience", l.Experience))
		}
		m.offerAnother(p)
	}
}

// offerAnother shows the line that queues a player for this game and mode again.
func (m *Match) offerAnother(p *Player) {
	p.Tell(m.rules.notices.PlayAgain.With().Clickable(m.rules.playCommand()))
}

// uncontested reports whether a win was had without a rival: all who played on, on both sides, are
// of one party. A bot is a rival. Someone who left or dropped at once, and never came back, is none,
// except in a rated round, where that is their loss.
func (m *Match) uncontested(winners []*Player) bool {
	grace := engine.Ticks(m.rules.pacing.ContestedAfter)
	if grace == 0 || len(m.seats) < 2 {
		return false
	}
	first := m.seatOf(winners[0])
	together := m.count(first.sidesWith) == len(m.seats) // against the game itself
	return !slices.ContainsFunc(m.seats, func(s *seat) bool {
		gone := s.walkedOut || s.in() && !s.player.Online()
		if gaveUp := gone && !m.rated() && s.droppedAt-m.startedAt < grace; gaveUp || s.sidesWith(first) && !together {
			return false
		}
		return slices.ContainsFunc(m.seats, func(w *seat) bool { return w.sidesWith(first) && !w.walkedOut && !w.cameWith(s) })
	})
}

// rated reports whether the round changes ratings: its mode is rated, and it is between people of more than one party.
func (m *Match) rated() bool {
	return m.rules.limits.Rated && !m.setup.Private && m.count(func(s *seat) bool { return s.Bot }) == 0 &&
		slices.ContainsFunc(m.seats, func(s *seat) bool { return !s.cameWith(m.seats[0]) })
}
