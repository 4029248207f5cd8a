package game_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// panicking is a test whose failure is a panic.
type panicking struct{ testing.TB }

func (panicking) Fatalf(format string, args ...any) { panic(fmt.Errorf(format, args...)) }

func TestATestActionThatCannotWorkFailsTheTest(t *testing.T) {
	type player = *gametest.Player
	for cause, act := range map[string]func(m *gametest.Match, ana player){
		"too far or has a wall":    func(_ *gametest.Match, ana player) { ana.Break(geom.P(12, 63, 12)) },
		"clicks the air":           func(_ *gametest.Match, ana player) { ana.UseBlock(ana.Pos().Block()) },
		"too far or behind a wall": func(m *gametest.Match, ana player) { ana.Attack(m.Player("ben")) },
		"clicks slot 60":           func(_ *gametest.Match, ana player) { ana.Click(60) },
		"has no menu open":         func(_ *gametest.Match, ana player) { ana.Choose(item.Stone) },
		`types "fly"`:              func(_ *gametest.Match, ana player) { ana.Command("fly") },
		`the labels are ["Trader"`: func(_ *gametest.Match, ana player) { ana.Figure("Smith") },
		`no offer named "sword"`:   func(m *gametest.Match, _ player) { goShopping(m, "ana").Buy("sword") },
		"anna acts, but has never": func(m *gametest.Match, _ player) { m.Player("anna").DropHeld() },
		"not connected":            func(_ *gametest.Match, ana player) { ana.Disconnect(); ana.SwapHands() },
	} {
		m := gametest.Start(panicking{t}, market, "ana", "ben")
		func() {
			defer func() { require.Contains(t, fmt.Sprint(recover()), cause) }()
			act(m, m.Player("ana"))
		}()
	}

	m := gametest.Start(t, market, "ana", "ben")
	ana := m.Player("ana")
	ana.Try(func() { ana.Break(geom.P(12, 63, 12)) })
	require.True(t, m.World().Block(geom.P(12, 63, 12)).Is(block.Stone))
}

func TestATestClicksAnyFaceOfABlock(t *testing.T) {
	m := gametest.Start(t, market, "ana", "ben")
	ana := m.Player("ana")
	post := ana.Pos().Block().Add(geom.P(0, 1, 3))
	m.World().SetBlock(post, block.Stone)
	ana.Give(item.WhiteWool.Stack(6))
	for _, face := range []geom.Face{geom.Down, geom.Up, geom.East, geom.West, geom.South, geom.North} {
		ana.UseFace(post, face)
		require.True(t, m.World().Block(post.Side(face)).Is(block.WhiteWool), face)
	}
}
