package duels

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// series is a duel that is played for points, each from a fresh start.
type series struct {
	*game.Match
	style    style
	say      messages
	toWin    int
	interval time.Duration
	// hold keeps the players from playing, or lets them go.
	hold    func(held bool)
	waiting *game.Timer // runs between points
}

func (s *series) begin() {
	s.EndWhen(game.FirstTo(s.toWin))
	s.OnTimeUp(s.WinByScore)
	s.Sidebar(s.sidebar)
	s.Every(game.Tick, s.countDown)
}

func (s *series) betweenPoints() bool { return s.waiting.Left() > 0 }

// restart follows a point, and ends the round if that was the last.
func (s *series) restart() {
	if game.FirstTo(s.toWin)(s.Match); !s.Playing() {
		return
	}
	s.Sound(sound.EntityExperienceOrbPickup, 1, 1)
	for _, p := range s.Contenders() {
		p.Respawn(s.World(), s.style.start(s.Match, s.TeamOf(p)))
		s.GiveKit(p)
	}
	s.hold(true)
	s.waiting = s.After(s.interval, func() {
		s.hold(false)
		s.Title(s.say.Fight.With(), nil, time.Second/2)
		s.Sound(sound.BlockNoteBlockPling, 1, 2)
	})
}

func (s *series) countDown() {
	if left := s.waiting.Left(); left > 0 && (left+game.Tick)%time.Second == 0 {
		s.Title(s.score(), s.say.NextIn.With("seconds", game.Seconds(left)), time.Second)
		s.Sound(sound.BlockNoteBlockHat, 1, 1)
	}
}

// score returns the two sides' points, each in its colour.
func (s *series) score() text.Text {
	teams := s.Teams()
	return s.say.ScoreTitle.With("first", teams[0].Tint(teams[0].Score()), "second", teams[1].Tint(teams[1].Score()))
}

// side returns the name of a team, or of its player if it has only one.
func (s *series) side(t *game.Team) text.Text {
	if players := t.Players(); len(players) == 1 {
		return s.Label(players[0])
	}
	return t.Title()
}

func (s *series) sidebar() (lines []text.Text) {
	for _, t := range s.Teams() {
		lines = append(lines, s.say.SidebarScore.With("side", s.side(t), "score", t.Score(), "points", s.toWin))
	}
	return lines
}

func rivalOf(m *game.Match, t *game.Team) *game.Team {
	teams := m.Teams()
	if teams[0] == t {
		return teams[1]
	}
	return teams[0]
}
