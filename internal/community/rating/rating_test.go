package rating_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/rating"
)

func news(points, change, rounds int) (lines []string) {
	for _, line := range rating.News(nil, "Duels", stats.Rating{Mu: float64(points) / 40, Change: change, Rounds: rounds}) {
		lines = append(lines, line.String())
	}
	return lines
}

func TestAPlayerReadsEachChangeAndEachNewDivision(t *testing.T) {
	require.Equal(t, []string{"Duels rating: 1105 (+105), provisional, 4 of 5 rounds played"}, news(1105, 105, 4))
	require.Equal(t, []string{"Duels rating: 900 (-40), Silver", "You have a division: Silver!"}, news(900, -40, 5))
	require.Equal(t, []string{"Duels rating: 1099 (+0), Silver"}, news(1099, 0, 6))
	require.Equal(t, []string{"Duels rating: 1100 (+1), Gold", "You rose to Gold!"}, news(1100, 1, 6))
	require.Equal(t, []string{"Duels rating: 849 (-1), Bronze", "You fell to Bronze."}, news(849, -1, 6))
}

func TestDivisionsMayBeInAnyOrderButMustGiveEachRatingOne(t *testing.T) {
	load := func(entries string) (*config.Config, error) {
		return config.Parse("config.yml", []byte("divisions: ["+entries+"]"), rating.Sections...)
	}
	cfg, err := load("{name: High, min-rating: 1000}, {name: Low, min-rating: 0}")
	require.NoError(t, err)
	require.Equal(t, "Low", rating.Division(cfg, 999).String())
	require.Equal(t, "High", rating.Division(cfg, 1000).String())

	for entries, want := range map[string]string{
		"":                            "give one a min-rating of 0",
		"{name: High, min-rating: 9}": "give one a min-rating of 0",
		"{min-rating: 0}":             "a division needs a name",
		"{name: A, min-rating: 0}, {name: B, min-rating: 0}": `"A" starts at 0 too`,
	} {
		_, err := load(entries)
		require.ErrorContains(t, err, want)
	}
}
