package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// withModes offers Mace Roulette twice. Only in the second does a round last, and start with two players.
func withModes() harness.Config {
	return harness.Config{
		"admins": []string{"ana"}, "games.slender.enabled": false,
		"games.mace-roulette.min-players": 3, "games.mace-roulette.fuse": "1s",
		"games.mace-roulette.modes.classic": map[string]any{},
		"games.mace-roulette.modes.long":    map[string]any{"title": "Slow fuse", "min-players": 2, "fuse": "5m", "wind-charge-every": "5m"},
	}
}

func reloadWith(t *testing.T, n *harness.Network, config harness.Config) {
	require.NoError(t, os.Rename(config.File(t), n.ConfigFile()))
	n.Ctl("reload")
}

// clickEntry waits for a menu with an entry of this name, and clicks it.
func clickEntry(p *harness.Player, name string) {
	slot := -1
	p.Await("a menu with "+name, func(v *bot.View) bool {
		for i := 0; v.Window != nil && i < len(v.Window.Slots) && slot < 0; i++ {
			if strings.Contains(v.Window.Slots[i].Name, name) {
				slot = i
			}
		}
		return slot >= 0
	})
	p.Click(slot, 0, 0)
}

type inMode struct{ Game, Mode, State string }

func TestAModeHasItsOwnQueueRulesAndBoardUntilAReloadTurnsItOff(t *testing.T) {
	t.Parallel()
	config := withModes()
	n := harness.Up(t, harness.BuiltIn, config)
	ana, ben, cy := n.Join("ana", older), n.Join("ben", newer), n.Join("cy", newer)
	ana.Hear("/play mace-roulette [Classic] [Slow fuse]")
	require.False(t, heard(ana, "slender"))
	ana.Ask("/play slender", "There is no game called slender")
	ana.Ask("/play mace trios", "Mace Roulette has no mode or map called trios. Try: classic, long")
	completions, err := ana.Complete(harness.Context(t), "/play mace-roulette ")
	require.NoError(t, err)
	require.Equal(t, []string{"classic", "long"}, completions)

	cy.Ask("/play mace-roulette", "You are in the queue for Mace Roulette: Classic")
	ben.Await("the compass", func(v *bot.View) bool { return !v.Held().Empty() })
	ben.Use()
	clickEntry(ben, "Mace Roulette")
	clickEntry(ben, "Slow fuse")
	ben.Hear("You are in the queue for Mace Roulette: Slow fuse")
	ana.Ask("/play mace roulette slow fuse", "The round has begun")
	require.Equal(t, "long", harness.AwaitItems[inMode](n, "matches", 1)[0].Mode)
	require.EqualValues(t, 1, n.API.Metric(`roundhouse_matches{game="mace-roulette",mode="long"`))

	ben.Say("/leave")
	ana.Hear("Play again")
	require.True(t, harness.Read(ana, func(v *bot.View) bool {
		return slices.ContainsFunc(v.Chat, func(line text.Text) bool {
			return len(line) > 0 && line[len(line)-1].Command == "/play mace-roulette long"
		})
	}))
	require.Equal(t, inMode{Game: "mace-roulette", Mode: "long"}, harness.AwaitItems[inMode](n, "rounds", 1)[0])
	harness.AwaitItems[struct{}](n, "leaderboards/mace-roulette?mode=long", 1)
	harness.AwaitItems[struct{}](n, "leaderboards/mace-roulette", 0)
	cy.Insist("/top mace long", "1. ana - 1")
	cy.Ask("/round 1", "Mace Roulette: Slow fuse")

	config["games.mace-roulette.modes.classic"], config["games.slender.enabled"] = map[string]any{"enabled": false}, true
	reloadWith(t, n, config)
	cy.Hear("The queue for Mace Roulette: Classic has closed")
	cy.Ask("/play mace-roulette", "You are in the queue for Mace Roulette: Slow fuse")
	cy.Ask("/play slender", "You are in the queue for Slender")
	cy.Await("the mode's board", func(v *bot.View) bool {
		for _, e := range v.Entities {
			if strings.Contains(e.Name, "Mace Roulette: Slow fuse") && strings.Contains(e.Name, "ana") {
				return true
			}
		}
		return false
	})
}

func TestAMatchOutlivesItsModeAndItsShardAndIsReplayed(t *testing.T) {
	t.Parallel()
	config := withModes()
	n := harness.Deploy(t, harness.BuiltIn, config, 1, 2)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	startMatch("mace-roulette long", ana, ben)
	harness.Await(n, "matches", "play", func(l harness.List[inMode]) bool { return len(l.Items) == 1 && l.Items[0].State == "ACTIVE" })
	m, shard := hostOf(n)

	delete(config, "games.mace-roulette.modes.long")
	reloadWith(t, n, config)
	shard.Kill()
	awaitResumption(ana, ben)
	ben.Say("/leave")
	ana.Hear("ana wins the round")
	requireStoredOnce(t, n, m.Round, "ana")
	require.Equal(t, "long", harness.AwaitItems[inMode](n, "rounds?game=mace-roulette&mode=long", 1)[0].Mode)
	harness.Await(n, "rounds/1/replay", "the track", func(r inMode) bool { return r.State == "ready" })
	ana.Insist("/replay 1", "Replay of round 1")
}
