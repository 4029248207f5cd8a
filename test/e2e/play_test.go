package e2e

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// seeWalk has a player sprint a few blocks in another's sight.
func seeWalk(t *testing.T, walker, watcher *harness.Player, way geom.Vec) {
	t.Helper()
	teleports := func(v *bot.View) int { return v.Teleports }
	from, before := walker.Pos(), harness.Read(walker, teleports)
	goal := from.Add(way.Unit().Mul(3))
	require.NoError(t, walker.Walk(harness.Context(t), goal, true))
	watcher.Await(walker.Name()+" to arrive", func(v *bot.View) bool {
		e := v.Nearby(walker.Name())
		return e != nil && e.At.Sub(goal).Flat().Len() < 0.8
	})
	require.Equal(t, before, harness.Read(walker, teleports), "an honest walker was pulled back")
}

func TestPlayersInTheLobbySeeEachOtherAndGetCompletions(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, nil)
		ana, ben := n.Join("ana", older), n.Join("ben", newer)

		for _, p := range []*harness.Player{ana, ben} {
			p.Await("the ground, the commands and the tab list", func(v *bot.View) bool {
				listed := func(other *harness.Player) bool {
					for _, entry := range v.Players {
						if entry.Name == other.Name() {
							return entry.Listed
						}
					}
					return false
				}
				return v.Self.OnGround && slices.Contains(v.Commands, "play") && listed(ana) && listed(ben) && len(v.TabHeader) > 0
			})
			matches, err := p.Complete(harness.Context(t), "/play ma")
			require.NoError(t, err)
			require.Equal(t, []string{"mace-roulette"}, matches)
		}
		seeWalk(t, ana, ben, geom.V(1, 0, 0))
		seeWalk(t, ben, ana, geom.V(-1, 0, 0))

		ana.Say("hello 🎲")
		ben.Hear("hello 🎲")
		ana.Ask("/play chess", "There is no game called chess")

		ana.Close()
		ben.Await("ana to go", func(v *bot.View) bool { return len(v.Players) == 1 && v.Nearby("ana") == nil })
	})
}

// findIt returns the player who holds the mace, then the other.
func findIt(t *testing.T, a, b *harness.Player) (it, other *harness.Player) {
	t.Helper()
	harness.Eventually(t, "someone to be It", func() bool {
		if it, other = a, b; harness.Read(a, (*bot.View).Held).Type != item.Mace {
			it, other = b, a
		}
		return harness.Read(it, (*bot.View).Held).Type == item.Mace
	})
	return it, other
}

func TestAMatchShowsItsPlayersAndChecksThem(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		n := harness.Up(t, door, harness.Config{"games.mace-roulette.fuse": "5m", "games.mace-roulette.wind-charge-every": "1s"})
		ana, ben := n.Join("ana", older), n.Join("ben", newer)
		startMatch("mace-roulette", ana, ben)
		it, runner := findIt(t, ana, ben)

		runner.Await("It to glow red and hold the mace", func(v *bot.View) bool {
			e := v.Nearby(it.Name())
			return e != nil && e.Glowing && e.Held.Type == item.Mace && v.TeamColor(it.Name()) == text.Red
		})
		runner.Await("the fuse, the sidebar, a title and a sound", func(v *bot.View) bool {
			_, lines := v.Sidebar()
			return len(v.BossBars) == 1 && len(lines) > 0 && len(v.Titles) > 0 && len(v.Sounds) > 0
		})
		seeWalk(t, it, runner, runner.Pos().Sub(it.Pos()).Flat())

		// The mace comes back when dropped, and cannot hit across the arena.
		it.Drop(true)
		it.Await("the mace to stay", func(v *bot.View) bool { return v.Held().Type == item.Mace })
		it.Attack(harness.Read(runner, func(v *bot.View) int32 { return v.Self.ID }))
		runner.Await("the swing", func(v *bot.View) bool { return v.Nearby(it.Name()).Swings > 0 })

		runner.Await("a wind charge", func(v *bot.View) bool { return v.Held().Type == item.WindCharge })
		ground := runner.Pos()
		runner.LookAt(ground)
		runner.Use()
		it.Await("the runner to be thrown up", func(v *bot.View) bool { return v.Nearby(runner.Name()).At.Y > ground.Y+2 })
		runner.Await("the landing", func(v *bot.View) bool { return v.Self.OnGround })
		require.Equal(t, item.Mace, harness.Read(it, (*bot.View).Held).Type)

		before := harness.Read(it, func(v *bot.View) int { return v.Teleports })
		leap, err := binary.Append(nil, binary.BigEndian, ground)
		require.NoError(t, err)
		require.True(t, it.Send("move_player_pos", append(leap, 1)))
		it.Await("the leap to be refused", func(v *bot.View) bool { return v.Teleports > before })
		require.Greater(t, it.Pos().Dist(ground), 5.0)
	})
}
