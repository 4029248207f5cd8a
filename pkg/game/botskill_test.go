package game_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

var sparring = game.New(game.Spec[struct{}, struct{}]{
	Name: "sparring", Limits: game.Limits{Combat: game.ClassicCombat},
	Arena: func(struct{}) []*world.Map {
		b := world.NewBuilder("floor", world.Day)
		b.Fill(geom.P(-40, 63, -40), geom.P(40, 63, 40), block.Stone)
		b.Mark("spawn", geom.Location{Vec: geom.V(-3, 64, 0)})
		b.Mark("spawn", geom.Location{Vec: geom.V(3, 64, 0)})
		return []*world.Map{b.Build()}
	},
	Play: func(m *game.Match, _, _ struct{}) {
		m.Allow(game.Combat)
		m.EndWhen(game.LastStanding)
	},
})

func TestConfigSetsTheSkillOfBots(t *testing.T) {
	for word, want := range map[string][]game.Skill{
		"easy": {game.Easy}, "normal": {game.Normal}, "hard": {game.Hard}, "mixed": {game.Easy, game.Normal, game.Hard},
	} {
		m := gametest.StartWith(t, sparring, gametest.Options{Bots: 12, Config: "games: {sparring: {bot-skill: " + word + "}}"})
		var levels []game.Skill
		m.Bots(func(b *game.Bot) { levels = append(levels, b.Skill()) })
		m.Step()
		slices.Sort(levels)
		require.Equal(t, want, slices.Compact(levels), word)
	}
}

func TestTheBetterBotWinsMostFights(t *testing.T) {
	const fights = 20
	for _, worse := range []game.Skill{game.Easy, game.Normal} {
		won := 0
		for seed := range uint64(fights) {
			m := gametest.StartWith(t, sparring, gametest.Options{Bots: 2, Seed: seed + 1})
			better := m.Alive()[seed%2]
			m.Bots(func(b *game.Bot) {
				if b.SetSkill(worse); b.Player == better {
					b.SetSkill(worse + 1)
				}
				b.Brawl()
			})
			if m.PlayOut(); better.Alive() {
				won++
			}
		}
		t.Logf("level %d won %d of %d", worse+1, won, fights)
		require.GreaterOrEqual(t, won, fights*3/4)
	}
}
