package journal

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func TestARerunThatDiffersInAnyStateIsRefused(t *testing.T) {
	// Each does one thing in the match, with 0, and another in the re-run, with 1.
	for name, differ := range map[string]func(m *game.Match, p *game.Player, run int){
		"team": func(_ *game.Match, p *game.Player, run int) { p.SetTeam([]string{"red", "blue"}[run]) },
		"enchantment": func(_ *game.Match, p *game.Player, run int) {
			p.Give(item.Bow.Stack(1).Enchanted([]enchant.Type{enchant.Power, enchant.Flame}[run], 1))
		},
		"kind of effect": func(_ *game.Match, p *game.Player, run int) {
			p.AddEffect([]effect.Type{effect.NightVision, effect.Luck}[run], 1, time.Minute)
		},
		"the game's own": func(m *game.Match, _ *game.Player, run int) {
			m.HashState(func(h *game.StateHash) { h.Ints(run) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			run := 0
			book := bindGame(t, match.Of(game.New(game.Spec[struct{}, struct{}]{
				Name: "fickle",
				Arena: func(struct{}) []*world.Map {
					b := world.NewBuilder("floor", world.Day)
					b.Fill(geom.P(-4, 63, -4), geom.P(4, 63, 4), block.Stone)
					return []*world.Map{b.Build()}
				},
				Play: func(m *game.Match, _, _ struct{}) { differ(m, m.Alive()[0], run) },
			})), time.Minute)
			var journal shelf
			book.Record(bots(2, 1), journal.write).Step([]match.Input{{Action: match.Begin{}}})
			_ = rerun(t, book, journal.Bytes())

			run = 1
			j, err := Parse(journal.Bytes())
			require.NoError(t, err)
			again, err := book.Rerun(j)
			require.NoError(t, err)
			require.ErrorIs(t, again.Finish(), ErrMismatch)
		})
	}
}
