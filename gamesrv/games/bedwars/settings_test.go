package bedwars

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestBadSettingsAreRefusedWithTheirLine(t *testing.T) {
	const pages = "shop:\n      pages:\n        - title: All\n          wares:\n            - {name: a, item: stone, price: 1 diamond, favourite: 1}\n            - "
	for _, c := range []struct{ keys, line, says string }{
		{"islands: 6", "3", "4 or 8 islands"},
		{"shop:\n      prices:\n        wol: 2 iron_ingot", "5", `did you mean "wool"`},
		{"shop:\n      prices:\n        wool: iron_ingot", "5", "an amount and an item"},
		{"modes:\n      squads:\n        team-size: 2\n        islands: 4", "6", "make 8 teams"},
		{"generators:\n      diamond:\n        - {amount: 1, pile: 4}", "5", "at least 0.05 s"},
		{pages + "{name: b, item: stick, price: 1 diamond, does: fly}", "8", "no ware can do"},
		{pages + "{name: b, item: stick, price: 1 diamond, favourite: 1}", "8", "has the place 1 too"},
		{"generators:\n      iron: {every: 0}", "4", "at least 0.05 s"},
		{"generators:\n      diamond:\n        - {amount: 1, every: 30, pile: 4}\n        - {amount: 1, every: 20, pile: 4}", "6", "later than"},
		{"generators:\n      emerald: []", "4", "from 1 to 10"},
		{"upgrades:\n      haste: [2 diamonds of mine]", "4", "unknown item"},
		{pages + "{name: b, item: stone}", "8", "needs a name, an item and a price"},
		{pages + "{name: a, item: dirt, price: 1 diamond}", "8", `another ware is called "a"`},
		{pages + "{name: b, item: arrow 4-8, price: 1 diamond}", "8", "one amount"},
		{pages + "{name: b, item: stick, price: 1 diamond, does: bridge}", "8", "only an egg"},
		{pages + "{name: b, item: stick, price: 1 diamond, effect: {type: speed, level: 1, lasts: 5}}", "8", "eaten or drunk"},
		{pages + "{name: b, item: stick, price: 1 diamond, tiers: [{item: bone}]}", "8", "each tier needs"},
	} {
		err := gametest.CheckConfig(Game, "games:\n  bed-wars:\n    "+c.keys)
		require.ErrorContains(t, err, c.says, c.keys)
		require.ErrorContains(t, err, "config.yml:"+c.line+":", c.keys)
	}
}

func TestAnOwnersShopReplacesTheBuiltInOne(t *testing.T) {
	m := startWith(t, `shop: {pages: [{title: All, wares: [
		{name: sand, item: sandstone 8, price: 1 iron_ingot}, {name: hat, item: iron_helmet, price: 2 gold_ingot}]}]}`)
	require.Equal(t, iron(1), m.buy(m.ana, "sand"))
	require.Equal(t, gold(2), m.buy(m.ana, "hat"))
	m.dieAndReturn(m.ana)
	require.Equal(t, [2]int{1, 0}, [2]int{m.ana.Count(item.IronHelmet), m.ana.Count(item.LeatherHelmet)})
}
