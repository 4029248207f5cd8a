package game

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Why rounds end, where a game does not say.
const (
	lastStanding     = "last one standing"
	lastTeamStanding = "last team standing"
	walkover         = "a walkover"
	timeLimit        = "the time limit"
	nobodyLeft       = "nobody was left"
	byTheRules       = "the game's rules"
)

// Ending looks at a match, and calls Win or Draw if the round is over.
type Ending func(*Match)

// EndWhen adds an ending, which is checked in every tick and at once after every elimination.
func (m *Match) EndWhen(e Ending) { m.endings = append(m.endings, e) }

// LastStanding gives the round to the last player, or the last team, that is not
// out. Those who started with no rival play until they are.
func LastStanding(m *Match) {
	last := m.soleSide((*seat).in)
	if last == nil {
		return
	}
	reason := walkover
	if slices.ContainsFunc(m.seats, func(s *seat) bool { return !s.walkedOut && !s.sidesWith(last) }) {
		if reason = lastStanding; m.inTeams() {
			reason = lastTeamStanding
		}
	}
	m.WinBecause(reason, last.player)
}

// FirstTo gives the round to the first player, or the first team, to reach a score.
func FirstTo(points int) Ending {
	return func(m *Match) {
		if slices.ContainsFunc(m.seats, func(s *seat) bool { return s.in() && s.sideScore() >= points }) {
			m.WinBecause(fmt.Sprintf("first to %d points", points), m.leadingSides()[0].player)
		}
	}
}

// WinByScore gives the round to the contender, or the team, with the highest score. A tie is a draw.
func (m *Match) WinByScore() {
	ranked, when := m.leadingSides(), ""
	if m.cause == timeLimit {
		when = " at the time limit"
	}
	if len(ranked) == 0 || len(ranked) > 1 && ranked[0].sideScore() == ranked[1].sideScore() {
		m.DrawBecause("a tie" + when)
		return
	}
	m.WinBecause("the highest score"+when, ranked[0].player)
}

func (m *Match) checkEndings() {
	for i := 0; i < len(m.endings); i++ {
		m.endings[i](m)
	}
	if m.count((*seat).in) == 0 {
		m.DrawBecause(nobodyLeft)
	}
}

// Draw ends the round with no winner. Like Win, it does nothing once the round has ended.
func (m *Match) Draw() { m.Win() }

// DrawBecause is Draw with a reason, as for [Match.WinBecause].
func (m *Match) DrawBecause(reason string) { m.WinBecause(reason) }

// Win ends the round. The winners may be dead, but one who walked out wins nothing.
// Each winner's whole [Team] wins, even those of it who left after they had gone out.
// A title shown after this call replaces the usual one.
func (m *Match) Win(winners ...*Player) { m.WinBecause("", winners...) }

// WinBecause is Win with a few words on why the round ended, such as "all pages
// found". They are stored with the round, and shown by /round and on the web page.
func (m *Match) WinBecause(reason string, winners ...*Player) {
	if !m.Playing() {
		return
	}
	winners = slices.DeleteFunc(m.withTeamMates(slices.Clone(winners)), func(p *Player) bool { s := m.seatOf(p); return s.player == nil || s.walkedOut })
	winners = append(winners, m.departedMates(winners)...)
	m.BeginEndgame()
	result := m.result(winners, cmp.Or(reason, m.cause, byTheRules))
	m.finish(result)

	names := make([]string, len(winners))
	for i, p := range winners {
		names[i] = p.Name()
	}
	verdict := m.about([...]text.Template{m.Lines.Draw, m.Lines.Winner, m.Lines.Winners}[min(len(names), 2)],
		"player", strings.Join(names, ", "), "players", strings.Join(names, ", "))
	if won := m.sides(func(s *seat) bool { return slices.Contains(winners, s.player) }); m.inTeams() && len(won) == 1 && won[0].team != nil {
		verdict = m.about(m.Lines.TeamWins, "team", won[0].team.Title(), "players", strings.Join(names, ", "))
	}
	m.Tell(verdict)
	m.Title(m.rules.notices.Defeat.With(), verdict, 4*time.Second)
	for _, p := range winners {
		p.Title(m.rules.notices.Victory.With(), verdict, 4*time.Second)
		p.Sound(sound.EntityPlayerLevelup, 1, 1)
	}
	if len(winners) == 1 && winners[0].Alive() {
		winners[0].World().Firework(winners[0].Pos(), "large_ball", 0xffaa00, 0xffffff)
	}
	m.sumUp(result)
}

// departedMates is for those who share a name by SetTeam, and no Team. It returns those who
// left after going out, where all who stayed have won.
func (m *Match) departedMates(winners []*Player) []*Player {
	return m.players(func(s *seat) bool {
		if !s.released || s.walkedOut || s.player.Team() == "" || slices.Contains(winners, s.player) {
			return false
		}
		stayed := m.Team(s.player.Team())
		return len(stayed) > 0 && !slices.ContainsFunc(stayed, func(p *Player) bool { return !slices.Contains(winners, p) })
	})
}

// abort ends the round so that it counts for nothing, and lets everyone go.
func (m *Match) abort(reason string, line text.Template, requeue bool) {
	if m.state == Finished { // it has its result already
		m.close(false)
		return
	}
	result := m.result(nil, reason)
	result.Outcome = stats.Aborted
	for i := range result.Players {
		result.Players[i].Experience = 0
	}
	m.Announce(line)
	m.finish(result)
	m.close(requeue)
}

// finish reports the one result, and silences the game.
func (m *Match) finish(result stats.Result) {
	m.enter(Finished)
	m.events = append(m.events, match.Ended{Result: result})
	m.drawSidebar()
	m.script, m.pause = script{}, pause{}
	m.sim.Rules, m.sim.On, m.sim.Truce = 0, engine.Hooks{}, true
	m.sim.View.HideBars()
}

func (m *Match) close(requeue bool) {
	for _, s := range m.seats {
		m.release(s, requeue)
	}
	for len(m.guests) > 0 {
		m.dismiss(m.guests[0].ID())
	}
	m.done = true
}
