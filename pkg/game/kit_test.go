package game_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

type kitConfig struct{ Kits game.Kits }

func loot(types ...item.Type) (list []game.Loot) {
	for _, t := range types {
		list = append(list, game.Loot{Stack: t.Stack(1)})
	}
	return list
}

var kitted = game.New(game.Spec[kitConfig, none]{
	Name: "kitted", Arena: stoneFloor[kitConfig],
	Commands: []game.Command{{Name: "ready", BeforePlay: true}, {Name: "surrender"}},
	Config: kitConfig{game.Kits{
		{Name: "knight", Items: loot(item.IronChestplate, item.IronSword, item.Bread)},
		{Name: "archer", Title: "&aLong Bowman", Items: loot(item.Bow, item.Arrow)},
	}},
	Kits: func(c kitConfig) game.Kits { return c.Kits },
	Prepare: func(m *game.Match, _ kitConfig, _ none) {
		m.OnCommand("ready", func(p *game.Player, _ string) { m.AddScore(p, 1) })
		m.OnCommand("surrender", func(p *game.Player, _ string) { m.AddScore(p, 10) })
	},
	Play: func(*game.Match, kitConfig, none) {},
})

func countingDown(t *testing.T, o gametest.Options) (m *gametest.Match, ana, ben *gametest.Player) {
	o.Players = []string{"ana", "ben"}
	m = gametest.Open(t, kitted, o)
	ana, ben = m.Player("ana"), m.Player("ben")
	ana.Join()
	ben.Join()
	m.Until(func() bool { return m.State() == game.Countdown })
	return m, ana, ben
}

func TestAKitIsChosenDuringTheCountdownAndRemembered(t *testing.T) {
	m, ana, ben := countingDown(t, gametest.Options{})
	ana.UseItem()
	ana.Choose(item.Bow)
	ben.Command("kit wizard")
	require.True(t, ben.Read("Choose one of: knight, archer"))
	m.Until(m.Playing)
	require.Equal(t, []item.Stack{item.Bow.Stack(1), item.Arrow.Stack(1)}, ana.Items())
	require.Equal(t, []item.Stack{item.IronChestplate.Stack(1), item.IronSword.Stack(1), item.Bread.Stack(1)}, ben.Items())
	require.Equal(t, item.IronSword, ben.Held().Type)
	ben.Command("kit archer")
	require.True(t, ben.Read("A kit is chosen before the round starts."))
	m.Replay()

	m, ana, ben = countingDown(t, gametest.Options{After: m})
	require.True(t, ana.Read("Your kit is Long Bowman."))
	ben.Command("kit long bow")
	m.Until(m.Playing)
	require.Equal(t, []item.Type{item.Bow, item.Bow}, []item.Type{ana.Held().Type, ben.Held().Type})
	m.Replay()
}

func TestAnArrangementIsRememberedAndOutlivesAChangedKit(t *testing.T) {
	const hotbar, oneKit = 36, "games: {kitted: {kits: [{name: knight, items: [iron_sword, bread 3, iron_boots]}]}}"
	m, ana, _ := countingDown(t, gametest.Options{Config: oneKit})
	for _, slot := range []int{hotbar, hotbar + 1, hotbar, hotbar + 1, gametest.Outside, hotbar + 1} {
		ana.Click(slot) // She swaps the two, and cannot throw the sword away.
	}
	m.Until(m.Playing)
	require.Equal(t, []item.Stack{item.IronBoots.Stack(1), item.Bread.Stack(3), item.IronSword.Stack(1)}, ana.Items())

	next, ana, ben := countingDown(t, gametest.Options{Config: oneKit, After: m})
	require.Equal(t, []item.Type{item.Bread, item.IronSword}, []item.Type{ana.Held().Type, ben.Held().Type})
	next.Until(next.Playing)
	ana.Take(item.Bread, 3)
	ana.Escape()
	next.GiveKit(ana.Player)
	require.Equal(t, item.Bread.Stack(3), ana.Held(), "what is used up keeps its place")

	_, ana, _ = countingDown(t, gametest.Options{Config: "games: {kitted: {kits: [{name: knight, items: [stick]}]}}", After: m})
	require.Equal(t, item.Stick, ana.Held().Type)
}

func TestOnlyACommandThatSaysSoWorksDuringTheCountdown(t *testing.T) {
	m, ana, _ := countingDown(t, gametest.Options{})
	ana.Command("ready")
	ana.Command("surrender")
	require.Equal(t, 1, m.Score(ana.Player))
	require.True(t, ana.Read("only while the round is being played"))
}

func TestKitsThatCannotWorkAreRefusedWithTheirLine(t *testing.T) {
	for second, cause := range map[string]string{
		"{name: a}": `an earlier kit is named "a" too`, "{items: [bow]}": "needs a name", "{name: b, items: [bow 41]}": "41 stacks",
	} {
		err := gametest.CheckConfig(kitted, "games:\n  kitted:\n    kits:\n      - {name: a}\n      - "+second)
		require.ErrorContains(t, err, cause)
		require.ErrorContains(t, err, "config.yml:5")
	}
}
