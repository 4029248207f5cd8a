package agent

import (
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// checkGameNames refuses a name, an alias or a title that /play could not tell from another
// game's, since it would then find neither. Other servers' games may be these same ones, and do not count.
func checkGameNames(games, known catalog.Games) error {
	// Each gives the game that a word stands for. Titles may be alike, and may be the name of a game that is off.
	words, playedBy := map[string]string{}, map[string]string{}
	take := func(g catalog.Game, played bool) {
		words[match.AsTyped(g.Title)] = g.Name
		for _, name := range append([]string{g.Name}, g.Aliases...) {
			words[match.AsTyped(name)] = g.Name
			if played {
				playedBy[match.AsTyped(name)] = g.Name
			}
		}
	}
	for _, g := range known {
		if !g.Foreign {
			take(g, len(g.Offered()) > 0)
		}
	}
	for i, g := range games {
		at := fmt.Sprintf("games[%d].", i)
		if g.Name == cluster.AnyLobby {
			return invalid(at+"name", "is %q, which this network already uses: choose another", g.Name)
		}
		if other := words[match.AsTyped(g.Name)]; other != "" {
			return mistakable(at+"name", g.Name, other)
		}
		for n, alias := range g.Aliases {
			if other := words[match.AsTyped(alias)]; other != "" {
				return mistakable(fmt.Sprintf("%saliases[%d]", at, n), alias, other)
			}
		}
		if other := playedBy[match.AsTyped(g.Title)]; other != "" {
			return mistakable(at+"title", g.Title, other)
		}
		take(g, true)
	}
	return nil
}

func mistakable(field, name, game string) error {
	return invalid(field, "is %q, which /play takes for the game %s: choose another", name, game)
}

// checkMapNames refuses two maps that a vote could not tell apart.
func checkMapNames(field string, names []string) error {
	for i, name := range names {
		if same := slices.IndexFunc(names[:i], func(other string) bool { return match.AsTyped(other) == match.AsTyped(name) }); same >= 0 {
			return invalid(fmt.Sprintf("%s[%d]", field, i), "is %q, which a vote cannot tell from %q", name, names[same])
		}
	}
	return nil
}
