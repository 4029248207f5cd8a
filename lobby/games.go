package lobby

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// games are those on offer, in the order that players see them.
type games []match.Game

func (all games) named(name string) match.Game {
	if i := slices.IndexFunc(all, func(g match.Game) bool { return g.Info().Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// title returns what players call a game. Another lobby may have queued them for one that this lacks.
func (all games) title(name string) string {
	if g := all.named(name); g != nil {
		return g.Info().Title
	}
	return name
}

func (all games) names() []string {
	names := make([]string, len(all))
	for i, g := range all {
		names[i] = g.Info().Name
	}
	return names
}

// find returns the game that a player means.
func (all games) find(typed string) (match.Info, bool) {
	if g := match.Find(all, typed); g != nil {
		return g.Info(), true
	}
	return match.Info{}, false
}
