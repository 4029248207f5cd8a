package agent

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/play/experience"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// The limits of a result.
const (
	maxReason = 200 // characters
	maxCount  = 1_000_000
	maxFigure = 1_000_000_000
)

// resultCall is the body of POST /v1/matches/{id}/result.
type resultCall struct {
	Outcome stats.Outcome `json:"outcome"`
	Reason  string        `json:"reason"`
	Players []lineCall    `json:"players"`
}

type lineCall struct {
	UUID      string         `json:"uuid"`
	Won       *bool          `json:"won"`
	Placement int            `json:"placement"`
	Kills     int            `json:"kills"`
	Deaths    int            `json:"deaths"`
	Score     int            `json:"score"`
	Stats     map[string]int `json:"stats"`

	seat *seat
}

// check finds the faults that need no match to see.
func (c resultCall) check() error {
	if !slices.Contains([]stats.Outcome{stats.Won, stats.Draw, stats.Aborted}, c.Outcome) {
		return invalid("outcome", "is %.40q, and must be won, draw or aborted", c.Outcome)
	}
	err := cmp.Or(oneLine("reason", strings.TrimSpace(c.Reason), maxReason), counted("players", len(c.Players), 0, maxPlayers))
	own := map[string]bool{}
	for i, l := range c.Players {
		at := fmt.Sprintf("players[%d].", i)
		err = cmp.Or(err, within(at+"placement", l.Placement, 0, maxPlayers), within(at+"kills", l.Kills, 0, maxCount),
			within(at+"deaths", l.Deaths, 0, maxCount), within(at+"score", l.Score, -maxFigure, maxFigure))
		if valueOf(l.Won) && c.Outcome != stats.Won {
			err = cmp.Or(err, invalid(at+"won", "is true, but the outcome is %s", c.Outcome))
		}
		for _, name := range slices.Sorted(maps.Keys(l.Stats)) {
			err = cmp.Or(err, statName(at+"stats", name), within(at+"stats."+name, l.Stats[name], -maxFigure, maxFigure))
			own[name] = true
		}
		err = cmp.Or(err, counted(at+"stats", len(own), 0, stats.MaxOwnStats))
	}
	return err
}

// resultOf makes the round's record from what the server said, filling in what it left out.
func (m *hostedMatch) resultOf(c resultCall, now time.Time) stats.Result {
	r := m.record.Aborted(cmp.Or(strings.TrimSpace(c.Reason), "the server gave no reason"), now)
	r.Outcome, r.DefaultMode, r.Foreign, r.Players = c.Outcome, m.memo.DefaultMode, true, []stats.Line{}
	var length time.Duration
	if m.begun() {
		length = now.Sub(m.memo.Began)
	}
	r.Ticks = int(length / match.Tick)

	said := map[*seat]lineCall{}
	for _, l := range c.Players {
		said[l.seat] = l
	}
	seats := slices.DeleteFunc(slices.Clone(m.memo.Seats), func(s *seat) bool { return s.Freed && !s.Came && said[s].seat == nil })
	for _, s := range seats {
		l := said[s]
		line := stats.Line{ID: s.Player, Name: s.Name, Kills: l.Kills, Deaths: l.Deaths, Score: l.Score, Stats: l.Stats, Left: s.Left}
		if s.Team > 0 {
			line.Team = "team-" + strconv.Itoa(s.Team)
		}
		r.Players = append(r.Players, line)
	}
	if c.Outcome == stats.Aborted {
		return r
	}

	cfg := m.agent.env.Config()
	rank(c, seats, said, r.Players)
	r.Rated = m.memo.Rated && !r.Private && slices.ContainsFunc(seats, func(s *seat) bool { return s.Ticket != seats[0].Ticket })
	r.Uncontested = m.uncontested(r, seats, match.PacingSection.In(cfg).ContestedAfter)
	for i, s := range seats {
		part, line := experience.Part{Round: length, Lasted: length, WalkedOut: s.Left}, r.Players[i]
		if s.Out {
			part.Lasted = min(max(s.Until.Sub(m.memo.Began), 0), length)
		}
		if line.Won = line.Won && !r.Uncontested; !r.Private {
			r.Players[i].Experience = experience.Section.In(cfg).Earned(line, part)
		}
	}
	slices.SortStableFunc(r.Players, func(a, b stats.Line) int { return cmp.Compare(a.Placement, b.Placement) })
	return r
}

// rank gives each seat's line its placement, and says who won. What is said of one
// player holds for team mates of whom it is not, unless they left.
func rank(c resultCall, seats []*seat, said map[*seat]lineCall, lines []stats.Line) {
	named := slices.ContainsFunc(c.Players, func(l lineCall) bool { return valueOf(l.Won) })
	won, placed, last := map[any]bool{}, map[any]int{}, 0
	for _, l := range c.Players {
		side := l.seat.side()
		if valueOf(l.Won) || c.Outcome == stats.Won && !named && l.Won == nil && l.Placement == 1 {
			won[side], l.Placement = true, cmp.Or(l.Placement, 1)
		}
		if l.Placement > 0 {
			placed[side], last = min(cmp.Or(placed[side], l.Placement), l.Placement), max(last, l.Placement)
		}
	}
	for i, s := range seats {
		l := said[s]
		lines[i].Won = valueOf(l.Won) || l.Won == nil && won[s.side()] && (!s.Left || l.Placement == 1)
		if lines[i].Placement = cmp.Or(l.Placement, placed[s.side()], last+1); s.Left && !lines[i].Won && l.Placement == 0 {
			lines[i].Placement = min(max(last+1, 2), len(seats))
		}
	}
}

// uncontested reports whether a win was had without a rival: all who played on, on both sides, are
// of one party. Someone who left within grace is no rival, except in a rated round.
func (m *hostedMatch) uncontested(r stats.Result, seats []*seat, grace time.Duration) bool {
	var winners []*seat
	for i, s := range seats {
		if r.Players[i].Won {
			winners = append(winners, s)
		}
	}
	if grace == 0 || len(seats) < 2 || len(winners) == 0 {
		return false
	}
	return !slices.ContainsFunc(seats, func(s *seat) bool {
		if slices.Contains(winners, s) && len(winners) < len(seats) || s.Left && !r.Rated && s.Until.Sub(m.memo.Began) < grace {
			return false
		}
		return slices.ContainsFunc(winners, func(w *seat) bool { return w.Ticket != s.Ticket })
	})
}

// sumUp tells each player how they did.
func (m *hostedMatch) sumUp(r stats.Result) {
	say, sides := messagesKey.In(m.agent.env.Config()), map[any]bool{}
	for _, l := range r.Players {
		sides[m.seatOf(l.ID).side()] = true
	}
	for _, l := range r.Players {
		s := m.seatOf(l.ID)
		if s.player == nil || s.Freed {
			continue
		}
		command.Tell(s.player, say.Summary.With("round", r.Round, "placement", l.Placement, "players", max(len(sides), l.Placement), "kills", l.Kills, "score", l.Score))
		if r.Uncontested && l.Won && !r.Private {
			command.Tell(s.player, say.Uncontested.With())
		}
		if l.Experience > 0 {
			command.Tell(s.player, say.Earned.With("experience", l.Experience))
		}
		command.Tell(s.player, say.PlayAgain.With().Clickable(strings.TrimSpace("/play "+r.Game+" "+r.Mode)))
	}
}
