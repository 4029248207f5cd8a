package hungergames

import (
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestBadSettingsAreRefusedWithTheirLineAndCause(t *testing.T) {
	for keys, cause := range map[string]string{
		"chests: {center: {loot-tables: {rare: [bow,\n  DIAMOND_SWROD]}}}":                       `unknown item "DIAMOND_SWROD"; did you mean "diamond_sword"?`,
		"chests: {center: {loot-tables: {rare: [bow,\n  {material: bread, min: 5, max: 2}]}}}":   "inverted",
		"chests: {center: {loot-tables: {rare: [bow,\n  {item: arrow, amount: 12-4}]}}}":         "did you mean 4-12?",
		"chests: {normal: {items-per-rarity: {common: 1,\n  Legendery: 1}}}":                     `"Legendery" has no loot table; did you mean "legendary"?`,
		"chests: {normal: {loot-tables: {x: []}, items-per-rarity: {\n  x: 1}}}":                 "is empty",
		"chests: {normal: {items-per-rarity: {\n  rare: 1, RARE: 2}}}":                           "keep one of the two",
		"chests: {reopenable: true,\n  opened-marker: block}":                                    "cannot be reopened",
		"chests: {late-game-loot-bonus: {\n  0: 2}}":                                             "at least 1",
		"spectator-room-location: {y: 70, z: 0,\n  x: 5000}":                                     "5000 is outside the map, where x runs from -159 to 159",
		"world-border: {\n  final-four-location: 'world, 0, -20, 0'}":                            "outside the map",
		"maps: {built-in: {\n  center-location: [0, 70, 160]}}":                                  "outside the map",
		"maps: {\n  builtin: {}}":                                                                `did you mean "built-in"?`,
		"world-border: {shrink-schedule: [{size: 50, duration: 9},\n  {size: 80, duration: 9}]}": "cannot shrink to 80",
		"world-border: {shrink-schedule: [\n  {size: 80}]}":                                      "needs a size and a duration",
	} {
		err := gametest.CheckConfig(Game, configOf(keys))
		require.ErrorContains(t, err, cause, keys)
		require.Regexp(t, `^config.yml:2: games.hunger-games.[^\n]*$`, err.Error())
	}
}

func TestThePrintedDefaultsLoadToTheSameConfig(t *testing.T) {
	plain, err := config.Parse("empty", nil, match.Of(Game).Sections()...)
	require.NoError(t, err)
	again, err := config.Parse("printed", []byte(config.Commented(match.Of(Game).Sections()...)), match.Of(Game).Sections()...)
	require.NoError(t, err)
	require.Equal(t, config.Print(plain), config.Print(again))
}

func TestAConfigWithBukkitHabitsMeansWhatItSays(t *testing.T) {
	source, err := os.ReadFile(testenv.Shared(t, "configs/owner-typed.yml"))
	require.NoError(t, err)
	source = regexp.MustCompile(`(?m)^(stats|chat):\n( .*\n)*`).ReplaceAll(source, nil) // not the game's
	m := gametest.StartWith(t, Game, gametest.Options{Config: string(source), Players: names[:5]})
	ana := m.Player("ana")
	require.Equal(t, 300.0, m.World().BorderSize())
	require.True(t, ana.Read("Border shrinking to 200 over 120s"))
	loot := peek(ana, chestAt("center-chest", 3))
	require.Contains(t, loot, item.DiamondSword.Stack(1).Enchanted(enchant.Sharpness, 1))
	require.Contains(t, loot, item.IronChestplate.Stack(1))

	kill(m, "eli")
	m.Advance(time.Second)
	require.Equal(t, geom.V(0.5, 150, 0.5), m.Player("eli").Pos())
	require.Equal(t, 30.0, m.World().BorderSize())
	for _, p := range m.Alive() {
		require.InDelta(t, 0, p.Pos().Dist(geom.V(0.5, plazaY+1, 0.5)), 11)
		require.Equal(t, 20.0, p.Health())
	}
	kill(m, "ben", "cy", "dee")
	require.True(t, ana.Read("ana wins the round! 🏆"))
}
