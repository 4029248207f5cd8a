package game_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const lockedArcher = "games: {kitted: {kits: [{name: knight, items: [iron_sword]}, {name: archer, locked: true, items: [bow]}]}}"

func TestALockedKitIsForThoseWithItsPermission(t *testing.T) {
	m, ana, ben := countingDown(t, gametest.Options{Config: lockedArcher, Bots: 6, Permissions: map[string][]string{"ana": {"kits.kitted.archer"}}})
	ana.Command("kit archer")
	ben.UseItem()
	ben.Choose(item.Bow)
	require.True(t, ben.Read("The kit archer is for players of certain groups."))
	m.Until(m.Playing)
	for _, p := range m.Contenders() {
		require.Equal(t, p.Name() == "ana", p.Count(item.Bow) == 1, p.Name())
	}
	m.Replay()

	m, ana, _ = countingDown(t, gametest.Options{Config: lockedArcher, After: m})
	m.Until(m.Playing)
	require.Equal(t, item.IronSword, ana.Held().Type, "a choice does not outlast its permission")
	require.ErrorContains(t, gametest.CheckConfig(kitted, "games: {kitted: {kits: [{name: a, locked: true}]}}"), "the first kit")
}

func TestAGameSeesAPermissionComeAndGo(t *testing.T) {
	perky := game.New(game.Spec[none, none]{
		Name: "perky", Arena: stoneFloor[none], Permissions: []string{"bonus"}, Commands: []game.Command{{Name: "claim"}},
		Play: func(m *game.Match, _, _ none) {
			m.OnCommand("claim", func(p *game.Player, _ string) {
				if m.Permitted(p, "bonus") {
					p.Give(item.Bread.Stack(1))
				}
			})
		},
	})
	m := gametest.Start(t, perky, "ana", "ben")
	ana := m.Player("ana")
	for _, permissions := range [][]string{nil, {"games.perky.*"}, {"games.*", "-games.perky.bonus"}} {
		ana.SetPermissions(permissions...)
		ana.Command("claim")
	}
	require.Equal(t, 1, ana.Count(item.Bread))
	m.Replay()
	require.Panics(t, func() { m.Permitted(ana.Player, "bonsu") })
}
