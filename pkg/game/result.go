package game

import (
	"cmp"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
)

// result returns the round's record as things stand, best placement first.
func (m *Match) result(winners []*Player) stats.Result {
	r := stats.Result{
		Match: m.setup.Match, Round: m.setup.Round, Game: m.rules.info.Name, Map: m.setup.Arena,
		Outcome: stats.Draw, Ticks: engine.Ticks(m.Elapsed()), Private: m.setup.Private,
	}
	if len(winners) > 0 {
		r.Outcome = stats.Won
	}

	// Winners come first, then those still in by score, then the others, last out first.
	standing := func(s *seat) [2]int {
		switch {
		case slices.Contains(winners, s.player):
			return [2]int{2, 0}
		case s.in():
			return [2]int{1, s.score}
		}
		return [2]int{0, s.outAs}
	}
	for _, s := range m.seats {
		own := standing(s)
		ahead := m.count(func(other *seat) bool { theirs := standing(other); return slices.Compare(theirs[:], own[:]) > 0 })
		r.Players = append(r.Players, m.line(s, ahead+1, own[0] == 2))
	}
	slices.SortStableFunc(r.Players, func(a, b stats.Line) int { return cmp.Compare(a.Placement, b.Placement) })
	return r
}

func (m *Match) line(s *seat, placement int, won bool) stats.Line {
	var tally Tally
	if s.player != nil {
		tally = s.player.Tally()
	}
	hundredths := func(v float64) float64 { return math.Round(v*100) / 100 }
	l := stats.Line{
		ID: s.ID, Name: s.Name, Bot: s.Bot, Placement: placement, Won: won, Score: s.score, Objectives: s.objectives,
		Kills: tally.Kills, Deaths: tally.Deaths, DamageDealt: hundredths(tally.DamageDealt), DamageTaken: hundredths(tally.DamageTaken),
	}
	if m.setup.Private || s.Bot {
		return l
	}
	pay := m.rules.rewards
	l.Experience = pay.Kill*l.Kills + pay.Objective*l.Objectives
	if !s.walkedOut {
		l.Experience += pay.Playing
	}
	if won {
		l.Experience += pay.Win
	}
	return l
}

// sumUp tells each player how they did.
func (m *Match) sumUp(r stats.Result) {
	say := m.rules.notices
	for _, l := range r.Players {
		p := m.present(l.ID)
		if p == nil {
			continue
		}
		p.Tell(m.about(say.Summary, "placement", l.Placement, "players", len(r.Players), "kills", l.Kills, "damage", l.DamageDealt))
		if l.Experience > 0 {
			p.Tell(say.Earned.With("experience", l.Experience))
		}
		p.Tell(say.PlayAgain.With().Clickable("/play " + r.Game))
	}
}
