package social

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

func TestPlayTakesAGameThenPerhapsAModeAndAMap(t *testing.T) {
	games := catalog.Games{
		{Name: "bed-wars", Title: "Bed Wars", Modes: []catalog.Mode{
			{Name: "solo", Arenas: []string{"quad", "ruins"}}, {Name: "squads", Title: "Four a side"}, {Name: "squads-ranked"}, {Name: "rush", Disabled: true},
		}},
		{Name: "duels", Modes: []catalog.Mode{{Name: "classic", Disabled: true}, {Name: "sumo"}}},
		{Name: "tag", Modes: []catalog.Mode{{}}},
		{Name: "slender", Modes: []catalog.Mode{{Disabled: true}}},
	}
	for typed, want := range map[string]string{
		"bed wars":               "bed-wars/solo ",
		"Bed-Wars SQUADS":        "bed-wars/squads ",
		"bed-wars/squads ruins":  "bed-wars/squads ruins",
		"bed wars four a side":   "bed-wars/squads ",
		"bed-wars squads ranked": "bed-wars/squads-ranked ",
		"bed-wars quad":          "bed-wars/solo quad",
		"bed-wars rui":           "bed-wars/solo rui",
		"bed-wars rush":          "no mode",
		"bed-wars trios":         "no mode",
		"duels":                  "duels/sumo ",
		"tag park":               "tag park",
		"slender":                "no game",
	} {
		got := "no game"
		if game, rest, found := split(games, typed); found {
			got = "no mode"
			if queue, vote, found := splitMode(game, rest); found {
				got = queue.ID + " " + vote
			}
		}
		require.Equal(t, want, got, typed)
	}
}
