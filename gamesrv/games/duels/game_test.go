package duels_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/duels"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
)

var styles = []string{"classic", "sumo", "bridge"}

const inPairs = "team-size: 2, max-players: 4"

func configOf(settings string) string {
	return "rounds: {idle-limit: 0}\ngames: {duels: {countdown-duration: 0, " + settings + "}}"
}

// duel returns a match of ana, on red, against ben, once they have landed.
func duel(t *testing.T, mode, settings string) (m *gametest.Match, ana, ben *gametest.Player) {
	m = gametest.StartWith(t, duels.Game, gametest.Options{Teams: [][]string{{"ana"}, {"ben"}}, Mode: mode, Config: configOf(settings)})
	m.Advance(time.Second)
	return m, m.Player("ana"), m.Player("ben")
}

func doubles(t *testing.T, mode string) *gametest.Match {
	return gametest.StartWith(t, duels.Game, gametest.Options{Teams: [][]string{{"ana", "amy"}, {"ben", "bob"}}, Mode: mode, Config: configOf(inPairs)})
}

func score(m *gametest.Match) [2]int { return [2]int{m.Teams()[0].Score(), m.Teams()[1].Score()} }

func TestEachStyleHasAModeAndARatedTwin(t *testing.T) {
	rules, err := match.Of(duels.Game).Load(nil)
	require.NoError(t, err)
	var modes []string
	for _, mode := range match.Modes(rules) {
		l := mode.Rules.Limits()
		modes = append(modes, fmt.Sprint(mode.Name, " ", mode.Rules.Maps(game.BuiltInArena)[0].Name(), " ", l.TimeLimit, " ", l.Rated, " ", l.Combat))
	}
	require.Equal(t, []string{
		"classic colosseum 8m0s false classic", "sumo garden 5m0s false classic", "bridge islands 15m0s false classic",
		"classic-ranked colosseum 8m0s true classic", "sumo-ranked garden 5m0s true classic", "bridge-ranked islands 15m0s true classic",
	}, modes)
}

func TestAnOwnersModeNeedsOnlyItsStyleAndItsTeams(t *testing.T) {
	m := gametest.StartWith(t, duels.Game, gametest.Options{
		Players: []string{"ana", "ben", "cy", "di"}, Mode: "sumo-doubles", Config: configOf("modes: {sumo-doubles: {style: sumo, " + inPairs + "}}"),
	})
	require.Equal(t, "garden", m.World().Map().Name())
	for _, team := range m.Teams() {
		mates := team.Players()
		require.InDelta(t, 2, mates[0].Pos().Dist(mates[1].Pos()), 0.01)
	}
}

func TestAWrongSettingIsRefusedWithItsLine(t *testing.T) {
	for file, want := range map[string]string{
		"classic:\n      kits:\n        - {name: mine, items: [iron_swrod]}": `config.yml:5: games.duels.classic.kits.0.items.0: unknown item "iron_swrod"`,
		"bridge:\n      kits:\n        - {items: [bow]}":                     "config.yml:5: games.duels.bridge.kits.0: a kit needs a name",
		"classic:\n      border-until: 1m":                                   "config.yml:4: games.duels.classic.border-until: 1m0s must be later than border-from",
		"bridge:\n      goal-radius: 5\n      protected-radius: 4":           "config.yml:5: games.duels.bridge.protected-radius: 4 is less than goal-radius",
		"modes:\n      pairs:\n        team-size: 2":                         "config.yml:5: games.duels.modes.pairs.team-size: a duel has two sides, so max-players must be twice team-size: 4, not 2",
		"team-size: 0":  "config.yml:3: games.duels.team-size: Duels is played in teams",
		"style: boxing": "config.yml:3: games.duels.style:",
	} {
		require.ErrorContains(t, gametest.CheckConfig(duels.Game, "games:\n  duels:\n    "+file), want)
	}
}

func TestLeavingLosesInEveryStyle(t *testing.T) {
	for _, style := range styles {
		m, ana, _ := duel(t, style, "")
		ana.Leave()
		require.Equal(t, "a walkover", m.PlayOut().Reason)
		require.Equal(t, []string{"ben"}, m.Winners())
	}
}

func TestEveryStyleReplaysExactly(t *testing.T) {
	for _, style := range styles {
		m := gametest.StartWith(t, duels.Game, gametest.Options{Players: []string{"ana"}, Bots: 3, Mode: style, Config: configOf(inPairs)})
		chance := rand.New(rand.NewPCG(1, 1))
		for tick := 0; tick < 900 && m.Playing(); tick++ {
			m.Player("ana").Fidget(chance)
			m.Step()
		}
		m.Replay()
	}
}
