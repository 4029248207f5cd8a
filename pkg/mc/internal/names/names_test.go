package names_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

type value interface {
	~uint8 | ~uint16
	fmt.Stringer
}

// check reads back every name, as written and as Bukkit spells it, and one alias.
func check[T value](t *testing.T, parse func(string) (T, error), alias string, want T) {
	t.Helper()
	for v := T(1); !strings.HasPrefix(v.String(), "invalid_"); v++ {
		for _, name := range []string{v.String(), "minecraft:" + v.String(), strings.ToUpper(strings.ReplaceAll(v.String(), ".", "_"))} {
			got, err := parse(name)
			require.NoError(t, err)
			require.Equal(t, v, got, name)
		}
	}
	got, err := parse(alias)
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func TestEveryNameIsReadInEachSpelling(t *testing.T) {
	check(t, item.Parse, " Gold Sword ", item.GoldenSword)
	check(t, sound.Parse, "LEVEL_UP", sound.EntityPlayerLevelup)
	check(t, particle.Parse, "REDSTONE", particle.DustType)
	check(t, effect.Parse, "INCREASE_DAMAGE", effect.Strength)
	check(t, effect.ParsePotion, "INSTANT_HEAL", effect.PotionHealing)
	check(t, enchant.Parse, "DAMAGE_ALL", enchant.Sharpness)
	check(t, entity.Parse, "PRIMED_TNT", entity.Tnt)
	check(t, damage.Parse, "VOID", damage.OutOfWorld)
}

func TestUnknownNameGetsTheNearest(t *testing.T) {
	_, err := item.Parse("DIAMOND_SWROD")
	require.EqualError(t, err, `unknown item "DIAMOND_SWROD"; did you mean "diamond_sword"?`)
	_, err = sound.Parse(strings.Repeat("x", 1<<20))
	require.Less(t, len(err.Error()), 200)
}

func TestValuesKnowTheirVanillaFacts(t *testing.T) {
	width, height := entity.Player.Size()
	require.Equal(t, []float64{0.6, 1.8}, []float64{width, height})
	require.True(t, entity.Player.Living() && entity.ArmorStand.Living() && entity.SulfurCube.Living())
	require.False(t, entity.WindCharge.Living() || entity.TextDisplay.Living())
	require.True(t, damage.Fall.Tagged("bypasses_armor"))
	require.False(t, damage.PlayerAttack.Tagged("bypasses_armor"))
	require.Equal(t, []effect.Effect{{Type: effect.Speed, Level: 2, Duration: 90 * time.Second}}, effect.PotionStrongSwiftness.Effects())
	for e := effect.Type(1); !strings.HasPrefix(e.String(), "invalid_"); e++ {
		require.NotZero(t, e.Color(), e)
	}
	for p := effect.PotionNightVision; !strings.HasPrefix(p.String(), "invalid_"); p++ {
		require.NotEmpty(t, p.Effects(), p)
	}
}
