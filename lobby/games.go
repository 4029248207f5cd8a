package lobby

import (
	"slices"
	"strings"
	"unicode"

	"github.com/roundhouse-mc/roundhouse/internal/match"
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

func (all games) titles() map[string]string {
	titles := map[string]string{}
	for _, g := range all {
		titles[g.Info().Name] = g.Info().Title
	}
	return titles
}

func (all games) names() []string {
	names := make([]string, len(all))
	for i, g := range all {
		names[i] = g.Info().Name
	}
	return names
}

// find returns the game that a player means: by its name, title or an alias, or
// else by a part of one that fits no other game. Case and punctuation do not count.
func (all games) find(typed string) (match.Info, bool) {
	typed = letters(typed)
	for _, fits := range []func(name, typed string) bool{strings.EqualFold, strings.HasPrefix, strings.Contains} {
		var found []match.Info
		for _, g := range all {
			info := g.Info()
			names := append([]string{info.Name, info.Title}, info.Aliases...)
			if typed != "" && slices.ContainsFunc(names, func(name string) bool { return fits(letters(name), typed) }) {
				found = append(found, info)
			}
		}
		if len(found) == 1 {
			return found[0], true
		}
	}
	return match.Info{}, false
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
