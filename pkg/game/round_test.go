package game_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type none = struct{}

// brawl is a last-one-standing game on a flat floor whose top is at y=64.
var brawl = game.New(game.Spec[none, none]{
	Name: "brawl", Help: "Hit things.", Limits: game.Limits{MaxPlayers: 4},
	Commands: []game.Command{{Name: "brawl cheer"}},
	Arena: func(none) []*world.Map {
		b := world.NewBuilder("floor", world.Day)
		b.Fill(geom.P(-20, 63, -20), geom.P(20, 63, 20), block.Dirt)
		for i := range 4 {
			b.Mark("spawn", geom.Location{Vec: geom.P(2*i, 64, 0).Bottom()})
		}
		return []*world.Map{b.Build()}
	},
	Play: func(m *game.Match, _, _ none) {
		m.Allow(game.Combat, game.BreakBlocks, game.UseItems, game.PickUpItems)
		m.OnCommand("brawl cheer", func(p *game.Player, args string) { m.Announce("{p} cheers {args}", "p", p, "args", args) })
		m.EndWhen(game.LastStanding)
	},
})

func open(t *testing.T, names ...string) *gametest.Match {
	return gametest.Open(t, brawl, gametest.Options{Players: names})
}

func counting(t *testing.T, names ...string) *gametest.Match {
	m := open(t, names...)
	for _, name := range names {
		m.Player(name).Join()
	}
	m.Until(func() bool { return m.State() == game.Countdown })
	return m
}

func trio(t *testing.T) (m *gametest.Match, ana, ben, cy *gametest.Player) {
	m = gametest.Start(t, brawl, "ana", "ben", "cy")
	return m, m.Player("ana"), m.Player("ben"), m.Player("cy")
}

func TestRoundPassesThroughEveryStateAndReturnsItsPlayers(t *testing.T) {
	m, ana, ben, cy := trio(t)
	cy.Kill(damage.Generic, nil)
	ben.Kill(damage.Generic, ana.Player)
	m.Until(m.Done)

	require.Equal(t, []game.State{game.Countdown, game.Active, game.Endgame, game.Finished}, m.States())
	require.True(t, cy.Read("ana killed ben"))
	require.True(t, cy.Read("ana wins the round!"))
	require.True(t, cy.Read("you placed #3 of 3"))
	released, requeued := cy.Released()
	require.True(t, released)
	require.False(t, requeued)
}

func TestCountdownLastsTenSecondsAndIsAnnouncedEverySecond(t *testing.T) {
	m := counting(t, "ana", "ben")
	m.Advance(10*time.Second - game.Tick)
	require.Equal(t, game.Countdown, m.State())
	m.Step()
	require.Equal(t, game.Active, m.State())

	want := []string{"Hit things."}
	for s := 10; s > 0; s-- {
		want = append(want, fmt.Sprintf("The round starts in %d...", s))
	}
	require.Equal(t, append(want, "The round has begun!"), m.Player("ana").Chat[1:])
}

func TestPlayersAreFrozenThroughTheCountdown(t *testing.T) {
	m := counting(t, "ana", "ben")
	m.Allow(game.Combat, game.BreakBlocks, game.UseItems)
	ana, ben := m.Player("ana"), m.Player("ben")
	spawn, floor := ana.Pos(), geom.P(0, 63, 1)
	ana.Give(item.Snowball.Stack(1))

	ana.Press(gametest.Keys{Forward: true, Jump: true})
	ana.Attack(ben)
	ana.UseItem()
	ana.Break(floor)
	require.Equal(t, spawn, ana.Pos())
	require.Equal(t, 20.0, ben.Health())
	require.Equal(t, 1, ana.Count(item.Snowball))
	require.Equal(t, block.Dirt, m.World().Block(floor))

	m.Advance(11 * time.Second)
	require.Greater(t, ana.Pos().Dist(spawn), 2.0)
}

func TestCountdownWaitsForLateArrivalsButNotForEver(t *testing.T) {
	m := open(t, "ana", "ben", "cy")
	m.Player("ana").Join()
	m.Player("ben").Join()
	m.Advance(14 * time.Second)
	require.Equal(t, game.Lobby, m.State())

	m.Advance(time.Second)
	require.Equal(t, game.Countdown, m.State())
	released, requeued := m.Player("cy").Released()
	require.True(t, released)
	require.False(t, requeued, "a shard that refuses them would be tried for ever")
}

func TestLateJoinersFillAMatchThatHasNotBegun(t *testing.T) {
	m := counting(t, "ana", "ben")
	m.Player("cy").Reserve()
	m.Player("cy").Join()
	m.Advance(8 * time.Second)
	m.Player("dee").Reserve()

	_, requeued := m.Player("dee").Released()
	require.True(t, requeued)
	require.Len(t, m.Contenders(), 3)
}

func TestABotGivesUpItsSeatToALateJoiner(t *testing.T) {
	m := gametest.Open(t, brawl, gametest.Options{Players: []string{"ana"}, Bots: 3})
	m.Player("ana").Join()
	m.Player("ben").Reserve()
	m.Player("ben").Join()
	m.Until(m.Playing)

	released, _ := m.Player("ben").Released()
	require.False(t, released)
	require.Len(t, m.Contenders(), 4)
}

func TestNobodyWinsWhenTheOnlyOpponentLeavesBeforeTheStart(t *testing.T) {
	m := counting(t, "ana", "ben")
	m.Player("ben").Disconnect()

	require.EqualValues(t, "aborted", m.Result().Outcome)
	require.Empty(t, m.Winners())
	_, requeued := m.Player("ana").Released()
	require.True(t, requeued)
	require.True(t, m.Done())
}

func TestLastTwoKillingEachOtherInOneTickGivesOneResult(t *testing.T) {
	m := gametest.Start(t, brawl, "ana", "ben")
	ana, ben := m.Player("ana"), m.Player("ben")
	m.After(game.Tick, func() {
		m.World().Explode(game.Explosion{At: ana.Pos().Add(geom.V(1, 1, 0)), Radius: 10, Damage: 100})
	})
	m.Step()
	require.Equal(t, []string{"ben"}, m.Winners())
	require.True(t, ben.Alive())
}

func TestTimerThatIsPendingAtTheEndNeverFires(t *testing.T) {
	m, ana, _, _ := trio(t)
	fired := 0
	m.After(time.Second, func() { m.Win(ana.Player) })
	m.After(time.Second, func() { fired++ })
	m.Every(2*time.Second, func() { fired++ })
	m.Until(m.Done)
	require.Zero(t, fired)
}

func TestRoundIsADrawAtItsTimeLimit(t *testing.T) {
	m := gametest.StartWith(t, brawl, gametest.Options{Players: []string{"ana", "ben"}, Config: "games: {brawl: {time-limit: 5}}"})
	result := m.PlayOut()
	require.EqualValues(t, "draw", result.Outcome)
	require.Equal(t, 100, result.Ticks)
}

func TestHighestScoreWinsAndATieIsADraw(t *testing.T) {
	m, ana, ben, _ := trio(t)
	m.AddScore(ana.Player, 5)
	m.AddScore(ben.Player, 7)
	m.After(game.Tick, m.WinByScore)
	require.Equal(t, "ana", m.PlayOut().Players[1].Name)
	require.Equal(t, []string{"ben"}, m.Winners())

	m, _, _, _ = trio(t)
	m.After(game.Tick, m.WinByScore)
	require.EqualValues(t, "draw", m.PlayOut().Outcome)
}

func TestKillIsCreditedToTheLastHarmWithinTenSeconds(t *testing.T) {
	for wait, kills := range map[time.Duration]int{8 * time.Second: 1, 2 * time.Minute: 0} {
		m, ana, ben, _ := trio(t)
		ana.Hit(ben)
		m.Advance(wait)
		ben.MoveTo(geom.V(40, 50, 0))
		m.Advance(time.Second)
		require.False(t, ben.Alive())
		require.Equal(t, kills, ana.Tally().Kills)
		require.Equal(t, kills == 1, ana.Read("ben fell into the void, thanks to ana"))
	}
}

func TestTheDeadAndSpectatorsChangeNothing(t *testing.T) {
	m, ana, ben, _ := trio(t)
	ben.Kill(damage.Generic, nil)
	m.Player("eve").Spectate()
	drop := m.World().PinItem(geom.V(0.5, 64, 4.5), item.Apple.Stack(1))

	for _, ghost := range []*gametest.Player{ben, m.Player("eve")} {
		ghost.MoveTo(drop.Pos())
		ghost.Attack(ana)
		ghost.Break(geom.P(0, 63, 4))
		require.True(t, ghost.Spectating)
		_, seen := ana.Sees(ghost)
		require.False(t, seen)
	}
	require.Equal(t, 20.0, ana.Health())
	require.False(t, drop.Gone())
	require.Equal(t, block.Dirt, m.World().Block(geom.P(0, 63, 4)))
}

func TestSpectatorLeavesTheStateAsItWouldHaveBeen(t *testing.T) {
	plain, _, _, _ := trio(t)
	watched, _, _, _ := trio(t)
	watched.Player("eve").Spectate()
	watched.Advance(time.Second - game.Tick)
	plain.Advance(time.Second)
	require.Equal(t, plain.StateHash(), watched.StateHash())
}

func TestDroppedPlayersBodyStaysCanBeHitAndIsTheirsAgainOnRejoining(t *testing.T) {
	m, ana, ben, _ := trio(t)
	ben.Give(item.Apple.Stack(3))
	before := ben.Pos()
	ben.Disconnect()
	ana.Hit(ben)
	m.Advance(58 * time.Second)
	require.Greater(t, ben.Pos().Dist(before), 1.0)

	ben.Join()
	m.Advance(5 * time.Second)
	require.Equal(t, 19.0, ben.Health())
	require.Equal(t, 3, ben.Count(item.Apple))
	require.NotEmpty(t, ben.Sidebar)
	require.True(t, ana.Read("ben is back"))
}

func TestDroppedPlayerIsOutAfterSixtySeconds(t *testing.T) {
	m, _, ben, _ := trio(t)
	ben.Disconnect()
	m.Advance(time.Minute - game.Tick)
	require.False(t, m.Out(ben.Player))
	m.Step()
	require.True(t, m.Out(ben.Player))
	require.Equal(t, 1, ben.Tally().Deaths)
}

func TestOnlyPlayerConnectedForTenSecondsWinsUnlessTheOtherIsBack(t *testing.T) {
	m := gametest.Start(t, brawl, "ana", "ben")
	ben := m.Player("ben")
	ben.Disconnect()
	m.Advance(9 * time.Second)
	ben.Join()
	ben.Disconnect()
	m.Advance(10*time.Second - game.Tick)
	require.Nil(t, m.Result())
	m.Step()
	require.Equal(t, []string{"ana"}, m.Winners())
}

func TestMatchPausesWhenEveryoneDropsAtOnce(t *testing.T) {
	m, ana, ben, cy := trio(t)
	for _, p := range []*gametest.Player{ana, ben, cy} {
		m.Advance(time.Second / 2)
		p.Disconnect()
	}
	played := m.Elapsed()
	m.Advance(40 * time.Second)
	ana.Join()
	ben.Join()
	m.Advance(12 * time.Second)
	require.Equal(t, played, m.Elapsed())
	require.True(t, ana.Frozen())

	m.Advance(2 * time.Second)
	require.Greater(t, m.Elapsed(), played)
	require.False(t, ana.Frozen())
	require.False(t, m.Out(cy.Player), "the pause is not counted against the one still missing")
}

func TestPausedMatchIsAbortedIfNobodyReturns(t *testing.T) {
	m, _, _, _ := trio(t)
	m.Migrate()
	require.EqualValues(t, "aborted", m.PlayOut().Outcome)
	require.True(t, m.Done())
}

func TestLeavingForfeitsAtOnceAndDeniesNobodyAKill(t *testing.T) {
	m := gametest.Start(t, brawl, "ana", "ben")
	m.Player("ana").Hit(m.Player("ben"))
	m.Player("ben").Leave()

	winner, leaver := m.Result().Players[0], m.Result().Players[1]
	require.True(t, winner.Won)
	require.Equal(t, 1, winner.Kills)
	require.Equal(t, 1.0, winner.DamageDealt)
	require.Equal(t, 1, leaver.Deaths)
	require.Zero(t, leaver.Experience)
}

func TestIdlePlayerIsWarnedThenSentAway(t *testing.T) {
	m, ana, ben, cy := trio(t)
	m.Advance(151 * time.Second)
	require.True(t, cy.Read("Move, or you will be sent"))
	ana.LookAt(geom.V(9, 9, 9))
	ben.LookAt(geom.V(9, 9, 9))
	m.Advance(30 * time.Second)

	released, _ := cy.Released()
	require.True(t, released)
	require.Len(t, m.Contenders(), 2)
}

func TestRespawningPlayerStaysInTheRound(t *testing.T) {
	m, ana, _, _ := trio(t)
	m.OnDeath(func(d game.Death) {
		m.RespawnIn(d.Victim, time.Second, func() { d.Victim.Respawn(m.World(), m.World().Marker("spawn")) })
	})
	ana.Kill(damage.Generic, nil)
	require.False(t, m.Out(ana.Player))
	m.Advance(time.Second)
	require.True(t, ana.Alive())
	require.False(t, ana.Spectating)
}

func TestGameCommandsWorkOnlyDuringPlay(t *testing.T) {
	m := counting(t, "ana", "ben")
	ana := m.Player("ana")
	ana.Command("brawl cheer early")
	require.True(t, ana.Read("only while the round is being played"))
	m.Begin()
	ana.Command("brawl cheer &cloudly")
	require.True(t, ana.Read("ana cheers &cloudly"))
}

func TestStoppedAndPrivateRoundsEarnNothing(t *testing.T) {
	m, _, _, _ := trio(t)
	m.Stop()
	require.EqualValues(t, "aborted", m.Result().Outcome)
	require.Zero(t, m.Result().Players[0].Experience)

	m = gametest.StartWith(t, brawl, gametest.Options{Players: []string{"ana", "ben"}, Private: true})
	m.Player("ben").Leave()
	require.True(t, m.Result().Players[0].Won)
	require.Zero(t, m.Result().Players[0].Experience)
}

func TestMoreMinimumThanMaximumPlayersIsRefusedWithItsLine(t *testing.T) {
	require.ErrorContains(t, gametest.CheckConfig(brawl, "games:\n  brawl:\n    min-players: 9\n"), "config.yml:3")
}

func TestCuttingTheTimeBringsTheLimitForwardAndNeverBack(t *testing.T) {
	m, _, _, _ := trio(t)
	m.Advance(time.Second)
	m.CutTimeTo(2 * time.Second)
	m.CutTimeTo(time.Hour)
	require.Equal(t, 3*20, m.PlayOut().Ticks)
}

func TestAQuietDeathIsToldOnlyToTheVictimAndTheKiller(t *testing.T) {
	m, ana, ben, cy := trio(t)
	m.QuietDeaths()
	ben.Kill(damage.Generic, ana.Player)
	require.True(t, ben.Read("ana killed ben"))
	require.Equal(t, "ana killed ben", ana.Action)
	require.False(t, ana.Read("killed") || cy.Read("killed"))
}
