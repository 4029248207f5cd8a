package game_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// fencing is a game with swords, whose two spawns are ten blocks apart.
func fencing(combat string) game.Game {
	return game.New(game.Spec[none, none]{
		Name: "fencing", Limits: game.Limits{Combat: combat},
		Arena: func(none) []*world.Map {
			b := world.NewBuilder("floor", world.Day)
			b.Fill(geom.P(-12, 63, -12), geom.P(12, 63, 12), block.Stone)
			b.Mark("spawn", geom.Location{Vec: geom.P(-5, 64, 0).Bottom()})
			b.Mark("spawn", geom.Location{Vec: geom.P(5, 64, 0).Bottom()})
			return []*world.Map{b.Build()}
		},
		Play: func(m *game.Match, _, _ none) {
			m.Allow(game.Combat)
			m.Bots(func(*game.Bot) {})
			for _, p := range m.Alive() {
				p.Hold(item.IronSword.Stack(1))
			}
		},
	})
}

func TestTheSpecThenTheGamesKeyThenTheModesChooseTheCombat(t *testing.T) {
	const modes = "games: {fencing: {combat: Classic, modes: {old: {}, new: {combat: modern}}}}"
	for _, c := range []struct {
		spec, config, mode string
		classic            bool
	}{
		{"", "", "", false},
		{game.ClassicCombat, "", "", true},
		{game.ClassicCombat, "games: {fencing: {combat: modern}}", "", false},
		{"", modes, "old", true},
		{"", modes, "new", false},
	} {
		m := gametest.StartWith(t, fencing(c.spec), gametest.Options{Players: []string{"ana", "ben"}, Config: c.config, Mode: c.mode})
		m.Advance(time.Second)
		m.Player("ana").Hit(m.Player("ben"))
		require.Equal(t, c.classic, m.Classic(), "%+v", c)
		require.Equal(t, map[bool]float64{true: 13, false: 14}[c.classic], m.Player("ben").Health(), "%+v", c)
	}
}

func TestAnUnknownKindOfCombatIsRefused(t *testing.T) {
	require.ErrorContains(t, gametest.CheckConfig(fencing(""), "games:\n  fencing:\n    combat: clasic"), `unknown value "clasic"`)
	require.ErrorContains(t, gametest.CheckConfig(fencing(""), "games:\n  fencing:\n    combat: 1.8"), "classic")
	require.PanicsWithValue(t, `game "fencing" has the Combat "old": use game.ModernCombat or game.ClassicCombat`, func() { fencing("old") })
}

func TestAGuardsBlowIsItsOwnersKillForAsLongAsTheGameSays(t *testing.T) {
	m := gametest.Start(t, fencing(""), "ana", "ben")
	ana, ben := m.Player("ana"), m.Player("ben")
	m.SetKillCredit(15 * time.Second)
	golem := m.World().SpawnMob(game.Breed{Kind: entity.IronGolem, Owner: ana.Player, Damage: 1, Speed: 0.1, Sight: 16}, ana.Location())
	require.Same(t, ana.Player, golem.Owner())
	m.Advance(5 * time.Second)
	require.Equal(t, 20.0, ana.Health())
	golem.Remove()
	m.Advance(12 * time.Second)
	ben.Kill(damage.OutOfWorld, nil)
	require.Equal(t, 1, ana.Tally().Kills)
}

func TestABotOverlooksTheInvisibleUntilTheyWearArmour(t *testing.T) {
	m := gametest.StartWith(t, fencing(""), gametest.Options{Players: []string{"ana"}, Bots: 1})
	ana, seen := m.Player("ana"), 0
	m.Bots(func(b *game.Bot) { seen = len(b.Rivals()) })
	ana.AddEffect(effect.Invisibility, 1, time.Minute)
	m.Step()
	require.Zero(t, seen)
	ana.Equip(item.IronHelmet.Stack(1))
	ana.Equip(item.IronBoots.Stack(1))
	m.Step()
	require.Equal(t, 1, seen)
}
