package openskill

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// The expected values are those that openskill.py publishes: see testdata/NOTICE.
func TestRatingsAreThePublishedOnes(t *testing.T) {
	data, err := os.ReadFile("testdata/plackettluce.json")
	require.NoError(t, err)
	var published map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(data, &published))
	var start Skill
	require.NoError(t, json.Unmarshal(published["model"], &start))

	for name, ranks := range map[string][]int{"normal": {1, 2}, "ranks": {2, 1, 4, 3}, "limit_sigma": {2, 1, 3}, "ties": {1, 2, 1}} {
		t.Run(name, func(t *testing.T) {
			var want map[string][]Skill
			require.NoError(t, json.Unmarshal(published[name], &want))
			require.Len(t, want, len(ranks))
			var teams []Team
			for i, rank := range ranks {
				teams = append(teams, Team{Rank: rank, Players: slices.Repeat([]Skill{start}, len(want[fmt.Sprint("team_", i+1)]))})
			}
			for i, team := range Rate(teams) {
				for j, got := range team {
					require.InDelta(t, want[fmt.Sprint("team_", i+1)][j].Mu, got.Mu, 1e-12)
					require.InDelta(t, want[fmt.Sprint("team_", i+1)][j].Sigma, got.Sigma, 1e-12)
				}
			}
		})
	}
}

func TestTheOnlyWinnerGainsAndTheOnlyLastLoses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		skill := rapid.Custom(func(t *rapid.T) Skill {
			return Skill{Mu: rapid.Float64Range(-10, 70).Draw(t, "mu"), Sigma: rapid.Float64Range(0.5, 8.4).Draw(t, "sigma")}
		})
		var teams []Team
		for rank, players := range rapid.SliceOfN(rapid.SliceOfN(skill, 1, 4), 2, 12).Draw(t, "teams") {
			teams = append(teams, Team{Players: players, Rank: rank})
		}
		after, last := Rate(teams), len(teams)-1
		require.GreaterOrEqual(t, after[0][0].Mu, teams[0].Players[0].Mu)
		require.LessOrEqual(t, after[last][0].Mu, teams[last].Players[0].Mu+1e-12)
		for _, s := range slices.Concat(after...) {
			require.Positive(t, s.Sigma)
		}
	})
}
