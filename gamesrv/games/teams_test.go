package games_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/chronodawn"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/hungergames"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/maceroulette"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/slender"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/sulphurcube"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
)

func TestBotsPlayTheGamesForOneInTeamsOfAnySize(t *testing.T) {
	for g, quick := range map[game.Game]string{
		hungergames.Game:  "grace-period: 0, time-limit: 40, sudden-death: 20",
		sulphurcube.Game:  "points-to-win: 150",
		maceroulette.Game: "",
		chronodawn.Game:   "",
	} {
		for _, size := range []int{1, 2, 4} {
			t.Run(fmt.Sprint(g.Info().Name, "/", size), func(t *testing.T) {
				t.Parallel()
				config := fmt.Sprintf("games: {%s: {team-size: %d, max-players: 7, countdown-duration: 0, %s}}", g.Info().Name, size, quick)
				m := gametest.StartWith(t, g, gametest.Options{Bots: 7, Config: config})
				m.OnHarmed(func(h game.Harm) {
					require.False(t, h.Type == damage.PlayerAttack && m.Allied(h.By, h.Victim), "%s hurt their team mate", h.By)
				})
				result := m.PlayOut()

				winner, placed := result.Players[0].Team, map[string]int{}
				for _, l := range result.Players {
					require.Equal(t, l.Team == winner, l.Won, l)
					if _, seen := placed[l.Team]; !seen {
						placed[l.Team] = l.Placement
					}
					require.Equal(t, placed[l.Team], l.Placement, l)
				}
				require.Len(t, placed, (7+size-1)/size)
			})
		}
	}
}

func TestInHungerGamesTeamMatesStartSideBySide(t *testing.T) {
	m := gametest.StartWith(t, hungergames.Game, gametest.Options{Bots: 6, Config: "games: {hunger-games: {team-size: 2, countdown-duration: 0}}"})
	for _, p := range m.Players() {
		nearest, _ := game.Nearest(p.Pos(), slices.DeleteFunc(m.Players(), func(other *game.Player) bool { return other == p }))
		require.True(t, m.Allied(p, nearest), "%s starts next to %s", p, nearest)
	}
}

func TestSlendersSidesAreTeams(t *testing.T) {
	require.ErrorContains(t, gametest.CheckConfig(slender.Game, "games: {slender: {team-size: 2}}"), "games.slender.team-size: one player is drawn")
	m := gametest.Start(t, slender.Game, "ana", "ben", "cy", "di")
	for _, p := range m.TeamNamed("survivors").Players() {
		p.Kill(damage.Generic, nil)
	}
	for _, l := range m.PlayOut().Players {
		require.Equal(t, map[string]int{"slender": 1, "survivors": 2}[l.Team], l.Placement, l)
	}
}
