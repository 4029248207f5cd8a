package bot

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAServerMaySayThatItHasNoRecipes(t *testing.T) {
	g := standingRig(t, "26.1")
	g.raw("update_recipes", fields{}.VarInt(1).Str("furnace_input").VarInt(1).VarInt(5).VarInt(0))
	g.raw("recipe_book_add", fields{}.VarInt(0).Bool(true))
	require.NoError(t, g.err)
	g.raw("recipe_book_add", fields{}.VarInt(1).Bool(true))
	require.ErrorContains(t, g.err, "no decoder for a recipe")
}

func TestTheSaddleHasASlotFrom1215(t *testing.T) {
	for version, known := range map[string]bool{"1.21.4": false, "1.21.5": true} {
		const saddle, nothing = 7, 0
		g := standingRig(t, version)
		g.raw("set_equipment", fields{benID, saddle, nothing})
		require.Equal(t, known, g.err == nil, "%s: %v", version, g.err)
	}
}
