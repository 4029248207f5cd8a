package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/bedwars"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/hungergames"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
)

func TestCheckWarnsOnceOfEachThingThatDoesNothingAndStillPasses(t *testing.T) {
	sandbox(t)
	require.NoError(t, os.WriteFile("config.yml", []byte(`games:
  hunger-games:
    chests:
      center: {items-per-rarity: {common: 1}}
      normal: {items-per-rarity: {common: 1}}
      loot-tables:
        COMMON:
          - crossbow
          - tnt 4
          - water_bucket
          - trident
          - {item: iron_sword, enchantments: {smite: 2, sharpness: 1}}
          - item: lingering_potion
            potion: luck
    modes:
      solo: {}
      flying:
        chests: {loot-tables: {common: [bread, elytra]}}
`), 0o600))
	var stdout, stderr output
	p := &program{games: match.AllOf([]game.Game{hungergames.Game}), stdout: &stdout, stderr: &stderr}
	require.Zero(t, p.run(t.Context(), []string{"check"}), stderr.String())
	require.Equal(t, "config.yml is good\n", stdout.String())
	require.Equal(t, `config.yml:11: chests.loot-tables.COMMON.3: trident cannot be thrown here; it only strikes
config.yml:12: chests.loot-tables.COMMON.4: the enchantment smite does nothing here
config.yml:13: chests.loot-tables.COMMON.5: lingering_potion does nothing here
config.yml:13: chests.loot-tables.COMMON.5: a potion of luck does nothing here
config.yml:18: modes.flying.chests.loot-tables.common.1: elytra does not glide here
`, strings.ReplaceAll(stderr.String(), "games.hunger-games.", ""))
}

func TestCheckDoesNotWarnOfAWareThatItsGameGivesAUse(t *testing.T) {
	sandbox(t)
	check := func(config string, args ...string) (printed, warned string) {
		require.NoError(t, os.WriteFile("config.yml", []byte(config), 0o600))
		var stdout, stderr output
		p := &program{games: match.AllOf([]game.Game{bedwars.Game}), stdout: &stdout, stderr: &stderr}
		require.Zero(t, p.run(t.Context(), append([]string{"check"}, args...)), stderr.String())
		return stdout.String(), stderr.String()
	}
	defaults, _ := check("", "--print")
	_, warned := check(defaults)
	require.Empty(t, warned)
	_, warned = check(strings.Replace(defaults, "does: golem", `does: ""`, 1))
	require.Contains(t, warned, "iron_golem_spawn_egg does nothing here")
}
