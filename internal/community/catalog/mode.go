package catalog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Mode describes one way to play a game.
type Mode struct {
	// Name and Title are empty for the only mode of a game that has no modes.
	Name  string `json:"name,omitempty"`
	Title string `json:"title,omitempty"`
	Icon  string `json:"icon,omitempty"`
	// Disabled keeps it from being listed or queued for. Its records can still be read.
	Disabled   bool     `json:"disabled,omitempty"`
	MinPlayers int      `json:"minPlayers"`
	MaxPlayers int      `json:"maxPlayers"`
	TeamSize   int      `json:"teamSize,omitempty"`
	Rated      bool     `json:"rated,omitempty"`
	Arenas     []string `json:"arenas,omitempty"`
}

func describeModes(rules match.Rules) (all []Mode) {
	for _, m := range match.Modes(rules) {
		l := m.Rules.Limits()
		mode := Mode{
			Name: m.Name, Title: m.Title, Disabled: !m.Enabled, Arenas: m.Rules.Arenas(),
			MinPlayers: l.MinPlayers, MaxPlayers: l.MaxPlayers, TeamSize: l.TeamSize, Rated: l.Rated,
		}
		if m.Icon != 0 {
			mode.Icon = m.Icon.String()
		}
		all = append(all, mode)
	}
	return all
}

// completeModes checks the modes of a description that was read, and fills in what it may leave out.
func (g *Game) completeModes() error {
	if len(g.Modes) == 0 {
		g.Modes = []Mode{{MinPlayers: g.MinPlayers, MaxPlayers: g.MaxPlayers, Arenas: g.Arenas}}
	}
	if len(g.Modes) > config.MaxModes {
		return fmt.Errorf("it has %d modes, and may have %d", len(g.Modes), config.MaxModes)
	}
	for i, m := range g.Modes {
		switch {
		case !config.ModeName.MatchString(m.Name) && (m.Name != "" || len(g.Modes) > 1):
			return fmt.Errorf("%q is no name for a mode", m.Name)
		case m.MinPlayers < 1 || m.MaxPlayers < m.MinPlayers || m.TeamSize < 0:
			return fmt.Errorf("no match has from %d to %d players in teams of %d", m.MinPlayers, m.MaxPlayers, m.TeamSize)
		}
		g.Modes[i].Title = cmp.Or(m.Title, m.Name)
	}
	return nil
}

// Queue is a game in one of its modes, which is what players wait for and leaderboards rank.
type Queue struct {
	Mode
	// ID is the [stats.QueueID], by which Redis knows it.
	ID   string
	Game string
	// Title names both the game and the mode.
	Title string
	// First says that the game's rounds from before it had modes belong to this one.
	First bool
	// Foreign is the game's.
	Foreign bool
}

// Typed returns the words that /play takes for the queue.
func (q Queue) Typed() string {
	if q.Name == "" {
		return q.Game
	}
	return q.Game + " " + q.Name
}

// Queues returns the game in each of its modes.
func (g Game) Queues() []Queue {
	queues := make([]Queue, len(g.Modes))
	for i, m := range g.Modes {
		m.Icon = cmp.Or(m.Icon, g.Icon)
		queues[i] = Queue{Mode: m, ID: stats.QueueID(g.Name, m.Name), Game: g.Name, Title: match.Title(g.Title, m.Title), First: i == 0, Foreign: g.Foreign}
	}
	return queues
}

// Offered returns the queues that are not disabled. The first is the one that /play takes by default.
func (g Game) Offered() []Queue {
	return slices.DeleteFunc(g.Queues(), func(q Queue) bool { return q.Disabled })
}

// Mode returns the queue of the mode with exactly this name, or the first for an empty one.
func (g Game) Mode(name string) (Queue, bool) {
	i := slices.IndexFunc(g.Modes, func(m Mode) bool { return m.Name == name || name == "" })
	if i < 0 {
		return Queue{}, false
	}
	return g.Queues()[i], true
}

// FindMode returns the queue whose mode a player means by its name or title.
func FindMode(queues []Queue, typed string) (Queue, bool) {
	i := slices.IndexFunc(queues, func(q Queue) bool { return q.Name == typed && typed != "" })
	if i < 0 {
		i = match.Choose(len(queues), func(i int) []string { return []string{queues[i].Name, queues[i].Mode.Title} }, typed)
	}
	if i < 0 {
		return Queue{}, false
	}
	return queues[i], true
}

// ModeNames lists the modes of some queues. It is empty for a game without modes.
func ModeNames(queues []Queue) (names []string) {
	for _, q := range queues {
		if q.Name != "" {
			names = append(names, q.Name)
		}
	}
	return names
}

// Queue returns the queue with exactly this id, which may be disabled.
func (all Games) Queue(id string) (Queue, bool) {
	name, mode := stats.SplitQueue(id)
	g, _ := all.Named(name)
	if q, ok := g.Mode(mode); ok && q.ID == id {
		return q, true
	}
	return Queue{}, false
}

// Offered returns the games that have a mode which is not disabled.
func (all Games) Offered() Games {
	return slices.DeleteFunc(slices.Clone(all), func(g Game) bool { return len(g.Offered()) == 0 })
}

// OfferedQueues returns every queue that can be joined.
func (all Games) OfferedQueues() (queues []Queue) {
	for _, g := range all {
		queues = append(queues, g.Offered()...)
	}
	return queues
}
