package lobby

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// listed is a game as far as a lobby uses one: it is never started.
type listed struct {
	match.Rules
	info match.Info
}

func (g listed) Info() match.Info                         { return g.info }
func (g listed) Sections() []config.Section               { return nil }
func (g listed) Load(*config.Config) (match.Rules, error) { return g, nil }
func (g listed) Arenas() []string                         { return []string{"built-in", "old-mine"} }
func (g listed) Limits() match.Limits                     { return match.Limits{MinPlayers: 2, MaxPlayers: 4} }

var offered = []match.Game{
	listed{info: match.Info{Name: "mace-roulette", Title: "Mace Roulette"}},
	listed{info: match.Info{Name: "hunger-games", Title: "Hunger Games", Aliases: []string{"hg"}}},
	listed{info: match.Info{Name: "hunger", Title: "Feast"}},
}

func TestAGameIsFoundByAnythingThatFitsOnlyIt(t *testing.T) {
	described, err := catalog.Describe(offered, nil)
	require.NoError(t, err)
	for typed, want := range map[string]string{
		"mace-roulette": "mace-roulette", "Mace Roulette": "mace-roulette", "MACE": "mace-roulette", "roulette": "mace-roulette",
		"HG": "hunger-games", "hunger_games": "hunger-games", "hunger": "hunger", "feast": "hunger",
		"hun": "", "spleef": "", "": "", "-": "",
	} {
		info, ok := described.Find(typed)
		require.Equal(t, want, info.Name, typed)
		require.Equal(t, want != "", ok, typed)
	}
}
