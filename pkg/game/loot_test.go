package game_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// readValue reads a value as a config would, and checks that it prints as something that reads the same.
func readValue[T any](t *testing.T, spelling string) (*T, error) {
	key := config.Define[*T]("value", nil)
	cfg, err := config.Parse("file", []byte("value: "+spelling), key)
	if err != nil {
		return nil, err
	}
	again, err := config.Parse("printed", []byte(config.Print(cfg)), key)
	require.NoError(t, err)
	require.Equal(t, config.Print(cfg), config.Print(again))
	return key.In(cfg), nil
}

func TestLootIsReadInEverySpelling(t *testing.T) {
	arrows := game.Loot{Stack: item.Stack{Type: item.Arrow}, Min: 4, Max: 12}
	for spelling, want := range map[string]game.Loot{
		"Iron Chestplate": {Stack: item.Stack{Type: item.IronChestplate}},
		"music disc 13":   {Stack: item.Stack{Type: item.MusicDisc13}},
		"BREAD:11":        {Stack: item.Stack{Type: item.Bread}, Min: 11, Max: 11},
		"arrow 4-12":      arrows,
		"IRON_AXE 1 x:4":  {Stack: item.Stack{Type: item.IronAxe}, Min: 1, Max: 1, Weight: 4},
		"{id: 'minecraft:bow', count: 1, weight: 3}":             {Stack: item.Stack{Type: item.Bow}, Min: 1, Max: 1, Weight: 3},
		"POTION potion:SPEED:3600:1 2 name:&rFast_Feet":          {Stack: item.Stack{Type: item.Potion, Potion: effect.PotionSwiftness, Name: "&rFast Feet"}, Min: 2, Max: 2},
		"SPLASH_POTION potion:POISON:320:2 color:green":          {Stack: item.Stack{Type: item.SplashPotion, Potion: effect.PotionStrongPoison}},
		"potion potion:HEAL:1:1":                                 {Stack: item.Stack{Type: item.Potion, Potion: effect.PotionHealing}},
		"Iron Sword enchant:sharpness:2 lore:a_b:c":              {Stack: item.Stack{Type: item.IronSword, Lore: "a b\nc"}.Enchanted(enchant.Sharpness, 2)},
		"{item: 'minecraft:arrow', amount: 4-12}":                {Stack: arrows.Stack, Min: 4, Max: 12},
		"{material: ARROW, quantity: 4..12}":                     arrows,
		"{material: arrow, min: 4, max: 12, stack-limit: 2}":     {Stack: arrows.Stack, Min: 4, Max: 12, StackLimit: 2},
		"{item: potion, potion: healing, name: Tonic}":           {Stack: item.Stack{Type: item.Potion, Potion: effect.PotionHealing, Name: "Tonic"}},
		"{item: bow, enchantments: {ARROW_DAMAGE: 2, flame: 1}}": {Stack: item.Stack{Type: item.Bow}.Enchanted(enchant.Power, 2).Enchanted(enchant.Flame, 1)},
	} {
		got, err := readValue[game.Loot](t, spelling)
		require.NoError(t, err, spelling)
		require.Equal(t, want, *got, spelling)
	}
}

func TestBadLootIsRefusedWithItsCause(t *testing.T) {
	for spelling, cause := range map[string]string{
		"bred 2":                                 `did you mean "bread"`,
		"bow x:0":                                "x:0: expected a weight from 1",
		"bow enchnt:power":                       `did you mean "enchant"`,
		"potion potion:wither:20:1":              "no potion gives wither",
		"{item: bow, id: bow}":                   "exactly one item",
		"air":                                    "not an item",
		"arrow 9-3":                              "inverted",
		"arrow 0":                                "from 1 to",
		"{amount: 3}":                            "exactly one item",
		"{item: arrow, amount: 3, max: 4}":       "given twice",
		"{item: arrow, amuont: 3}":               `did you mean "amount"`,
		"{item: bow, enchantments: {powder: 1}}": `did you mean "power"`,
	} {
		_, err := readValue[game.Loot](t, spelling)
		require.ErrorContains(t, err, cause, spelling)
	}
}

func TestALocationIsReadInEverySpelling(t *testing.T) {
	for _, spelling := range []string{
		"{world: world, x: 0.5, y: 70, z: -3, yaw: 90, pitch: 10}",
		"{==: org.bukkit.Location, x: 0.5, y: 70, z: -3, yaw: 450, pitch: 10}",
		"world, 0.5, 70, -3, 90, 10", "0.5 70 -3 90 10", "[0.5, 70, -3, 90, 10]",
	} {
		got, err := readValue[game.Location](t, spelling)
		require.NoError(t, err, spelling)
		require.Equal(t, game.Location{Vec: geom.V(0.5, 70, -3), Yaw: 90, Pitch: 10}, *got, spelling)
	}
}

func TestABadLocationIsRefusedWithItsCause(t *testing.T) {
	for spelling, cause := range map[string]string{
		"{x: 1, z: 2}": "all of x, y and z", "world, 1, 2": "expected a location",
		"1, NaN, 3": "not a number", "1, 2, 3, 0, 120": "from -90 to 90",
	} {
		_, err := readValue[game.Location](t, spelling)
		require.ErrorContains(t, err, cause, spelling)
	}
}

func FuzzLootAndLocations(f *testing.F) {
	f.Add("arrow 4-12")
	f.Add("world, 0.5, 70, 0.5, 90, 0")
	f.Fuzz(func(t *testing.T, spelling string) {
		if loot, err := readValue[game.Loot](t, strconv.Quote(spelling)); err == nil {
			require.LessOrEqual(t, loot.Min, loot.Max)
		}
		if at, err := readValue[game.Location](t, strconv.Quote(spelling)); err == nil {
			require.True(t, at.Finite())
		}
	})
}

func TestLootIsDrawnByItsWeight(t *testing.T) {
	m := &game.Match{Rand: rand.New(rand.NewPCG(1, 2))}
	table, drawn := []game.Loot{{Weight: 6}, {Weight: 3}, {}}, map[int]float64{}
	for range 10_000 {
		drawn[game.PickLoot(m, table).Weight]++
	}
	require.InDeltaMapValues(t, map[int]float64{6: 6000, 3: 3000, 0: 1000}, drawn, 150)
	require.Zero(t, game.PickLoot(m, nil))
}

func FuzzLootLine(f *testing.F) {
	f.Add("POTION potion:SPEED:3600:1 1 x:2 name:&rSwift lore:a:b enchant:power:2")
	f.Fuzz(func(t *testing.T, line string) {
		if l, err := readValue[game.Loot](t, strconv.Quote(line)); err == nil && l != nil {
			require.NotEqual(t, item.Air, l.Stack.Type)
		}
	})
}
