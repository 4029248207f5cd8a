package game

import (
	"fmt"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// sidebarEvery is the number of ticks from one drawing of the sidebar to the next.
const sidebarEvery = 10

type sidebarLines func() []text.Text

// Announce fills a template with pairs of a placeholder's name and its value,
// and shows it in everyone's chat.
func (m *Match) Announce(line text.Template, pairs ...any) { m.Tell(line.With(pairs...)) }

// Tell shows a line in everyone's chat.
func (m *Match) Tell(line text.Text) { m.sim.View.Tell(line) }

// Title shows large text in the middle of everyone's screen.
func (m *Match) Title(title, subtitle text.Text, stay time.Duration) {
	m.sim.View.Title(title, subtitle, engine.Ticks(stay))
}

// Sound plays a sound that everyone hears, wherever they are.
func (m *Match) Sound(s sound.Sound, volume, pitch float64) {
	for _, p := range m.sim.Players() {
		p.View.Sound(s, volume, pitch)
	}
}

// Bar is a boss bar at the top of everyone's screen.
type Bar struct{ bar *view.Bar }

// NewBar returns a boss bar for everyone, hidden until its Show. It goes when the
// round ends. A colour that bars lack gives a white one.
func (m *Match) NewBar(color text.Color) *Bar { return &Bar{m.sim.View.NewBar(color)} }

// Show shows the bar, filled from 0 to 1. Only what has changed is sent, so it may be called every tick.
func (b *Bar) Show(title text.Text, progress float64) { b.bar.Show(title, progress) }

// Hide takes the bar off the screen.
func (b *Bar) Hide() { b.bar.Hide() }

// Sidebar adds the game's own lines to the sidebar. They are asked for twice a second.
func (m *Match) Sidebar(lines func() []text.Text) { m.sidebar = lines }

// ScoreLines returns the leading contenders or teams with their scores, for [Match.Sidebar].
func (m *Match) ScoreLines() (lines []text.Text) {
	ranked := m.leadingSides()
	for _, s := range ranked[:min(len(ranked), 8)] {
		lines = append(lines, slices.Clone(s.scoreLine.of(s.team, s.sideScore(), func() text.Text {
			name := s.label(s.Name)
			if s.team != nil && m.rules.limits.TeamSize != 1 {
				name = s.team.Title()
			}
			return m.rules.notices.SidebarScore.With("player", name, "score", s.sideScore())
		})))
	}
	return lines
}

// Seconds returns a duration in whole seconds, rounded up, as a countdown shows it.
func Seconds(d time.Duration) int { return int((d + time.Second - 1) / time.Second) }

// Clock returns a duration as minutes and seconds, such as "4:05".
func Clock(d time.Duration) string { return fmt.Sprintf("%d:%02d", Seconds(d)/60, Seconds(d)%60) }

// Roman returns a level from 1 to 10 as Minecraft writes it, and any other in digits.
func Roman(level int) string {
	if level < 1 || level > 10 {
		return fmt.Sprint(level)
	}
	return [...]string{"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"}[level-1]
}

// about fills a template that may name the game and the round.
func (m *Match) about(line text.Template, pairs ...any) text.Text {
	return line.With(append(pairs, "game", m.rules.title, "round", m.setup.Round)...)
}

func (m *Match) refreshSidebar() {
	if m.state != Finished && (m.tick-m.stateAt)%sidebarEvery == 0 {
		m.drawSidebar()
	}
}

// keptLine is a line of the sidebar, kept for as long as the team and the number that it shows stay the same.
type keptLine struct {
	line   text.Text
	team   *Team
	number int
}

func (k *keptLine) of(team *Team, number int, draw func() text.Text) text.Text {
	if k.line == nil || k.team != team || k.number != number {
		*k = keptLine{draw(), team, number}
	}
	return k.line
}

// keptSidebar is the lines that every game's sidebar has.
type keptSidebar struct{ title, round, time, alive keptLine }

func (m *Match) drawSidebar() {
	say, kept, in := &m.rules.notices, &m.keptSidebar, m.count((*seat).in)
	lines := append(make([]text.Text, 0, 16), kept.round.of(nil, 0, func() text.Text { return m.about(say.SidebarRound) }), nil)
	if m.startedAt == 0 {
		lines = append(lines, say.SidebarWaiting.With("players", in))
	} else {
		lines = append(lines,
			kept.time.of(nil, Seconds(m.TimeLeft()), func() text.Text { return say.SidebarTime.With("time", Clock(m.TimeLeft())) }),
			kept.alive.of(nil, in, func() text.Text { return say.SidebarAlive.With("players", in) }))
	}
	if m.startedAt != 0 && m.inTeams() && len(m.teams) > 2 {
		lines = append(lines, say.Teams.SidebarTeams.With("teams", len(m.StandingTeams())))
	}
	if m.sidebar != nil {
		lines = append(append(lines, nil), m.sidebar()...)
	}
	m.sim.View.SetSidebar(kept.title.of(nil, 0, func() text.Text { return m.about(say.SidebarTitle) }), lines...)
}
