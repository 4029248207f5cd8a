package enchant_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
)

func TestSetKeepsOneLevelOfEach(t *testing.T) {
	s := enchant.Set{}.With(enchant.Sharpness, 1).With(enchant.Knockback, 999).With(enchant.Sharpness, 3)
	require.Equal(t, "knockback=255,sharpness=3", s.String())
	require.Equal(t, []int{3, 0, 2}, []int{s.Level(enchant.Sharpness), s.Level(enchant.Power), s.Len()})
	require.Zero(t, s.With(enchant.Knockback, 0).With(enchant.Sharpness, -1))
	require.EqualError(t, s.UnmarshalText([]byte("power")), "power needs a level from 1 to 255, as in power=1")
	require.Equal(t, 2, s.Len())
}

func FuzzSet(f *testing.F) {
	f.Add("sharpness=2, Fire Aspect=1")
	f.Fuzz(func(t *testing.T, text string) {
		var s, again enchant.Set
		if s.UnmarshalText([]byte(text)) == nil {
			require.NoError(t, again.UnmarshalText([]byte(s.String())))
			require.Equal(t, s, again)
		}
	})
}
