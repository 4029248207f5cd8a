package lobby

import (
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestALobbyHasNoGamesCode(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps").Output()
	require.NoError(t, err)
	require.Contains(t, string(imports), "roundhouse/internal/community/catalog\n")
	require.NotContains(t, string(imports), "roundhouse/pkg/game")
}

func TestAGameIsOfferedFromItsDescriptionUntilItIsRetired(t *testing.T) {
	n, _ := newNetwork(t, noBots)
	ana := n.join("ana")
	figures := func(want, withFeather int) func(*bot.View) bool {
		return func(v *bot.View) bool {
			all, feathers := 0, 0
			for _, e := range v.Entities {
				if e.Type == entity.Villager {
					if all++; e.Held.Type == item.Feather {
						feathers++
					}
				}
			}
			return all == want && feathers == withFeather
		}
	}
	n.sees(ana, figures(3, 0))

	const tag = `{"format": 1, "name": "tag", "title": "Tag", "aliases": ["it"], "icon": "feather", "minPlayers": 3, "maxPlayers": 8, "commands": [{"name": "tag swap"}]}`
	require.NoError(t, n.store.Games.Publish(n.ctx, "shard-1", map[string]string{"tag": tag}, nil))
	n.sees(ana, figures(4, 1))
	n.ask(ana, "/tag swap", "That works only in a match of Tag.")
	n.sees(ana, func(v *bot.View) bool { return slices.Contains(v.Commands, "tag") })
	n.ask(ana, "/play it", "You are in the queue for Tag.")
	n.sees(ana, status("Tag - waiting for players (1/3)"))

	require.NoError(t, n.store.Games.Publish(n.ctx, "shard-1", map[string]string{"tag": ""}, nil))
	n.sees(ana, figures(3, 0))
}
