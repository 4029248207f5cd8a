package console

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

func TestTopTakesItsWordsInAnyOrder(t *testing.T) {
	games := catalog.Games{
		{Name: "bed-wars", Modes: []catalog.Mode{{Name: "solo"}, {Name: "doubles"}}, Stats: []catalog.Stat{{Name: "beds"}}},
		{Name: "solo-tag", Modes: []catalog.Mode{{}}},
		{Name: "slender", Modes: []catalog.Mode{{Disabled: true}}},
	}
	for _, c := range []struct{ here, typed, want string }{
		{"", "", "[bed-wars solo-tag]  all wins"},
		{"", "doubles week bed beds", "[bed-wars] doubles week beds"},
		{"", "beds", "[bed-wars]  all beds"},
		{"", "solo", "[bed-wars] solo all wins"},
		{"bed-wars/doubles", "kills", "[bed-wars] doubles all kills"},
		{"bed-wars/doubles", "tag", "[solo-tag]  all wins"},
		{"", "tag doubles", "unknown doubles"},
		{"", "slender", "unknown slender"},
	} {
		r, unknown := readTop(games, c.here, strings.Fields(c.typed))
		got := fmt.Sprintf("%v %s %s %s", r.games.Names(), r.mode, r.period, r.stat)
		if unknown != "" {
			got = "unknown " + unknown
		}
		require.Equal(t, c.want, got, c.typed)
	}
}
