package e2e

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestAPatchReleaseIsAdmittedAndAClientWithoutTheCorePackIsToldWhatToDo(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, crowd(2))
		_, err := harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "cy", Version: "26.1.99"})
		if door != harness.BuiltIn { // Gate drops the reason, and says to try again.
			require.Error(t, err)
			harness.Eventually(t, "Gate has forgotten the first connection", func() bool {
				_, err = harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "cy", Version: "26.1.99"})
				return err == nil || !strings.Contains(err.Error(), "already connected")
			})
		}
		kicked, ok := errors.AsType[*bot.Kicked](err)
		require.True(t, ok, "%v", err)
		require.Contains(t, kicked.Reason.String(), "choose a release from "+mc.VersionRange())

		startMatch("mace-roulette", n.Join("ana", "26.1.3"), n.Join("cy", "26.1"))
	})
}

// The strict client fails on a clickable line that its command tree cannot parse.
func TestAMatchShowsPingsAndIsOfferedToSpectatorsWithAClick(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, harness.Config{"games.mace-roulette.min-players": 2, "games.mace-roulette.fuse": "60s"})
		ana, ben, cy := n.Join("ana", "26.1"), n.Join("ben", "26.1"), n.Join("cy", "26.1")
		startMatch("mace-roulette", ana, ben)
		id := ben.ID()
		ana.Await("ben's ping", func(v *bot.View) bool { return v.Players[id] != nil && v.Players[id].Ping > 0 })

		cy.Say("/spectate")
		var click string
		cy.Await("a match to click", func(v *bot.View) bool {
			for _, line := range v.Chat {
				if len(line) > 0 && strings.HasPrefix(line[0].Command, "/spectate #") {
					click = line[0].Command
				}
			}
			return click != ""
		})
		cy.Say(click)
		cy.AwaitServer(2)
	})
}
