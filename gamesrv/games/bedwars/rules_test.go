package bedwars

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Places on the built-in arena.
var (
	redSpawn, redForge = geom.V(23.5, 64, 70.5), geom.V(23.5, 64, 77.5)
	redBed, blueBed    = geom.P(23, 64, 61), geom.P(-23, 64, 61)
	diamondSpot        = geom.V(42.5, 64, 42.5)
	emeraldSpot        = geom.V(0.5, 65, 5.5)
	// lawn is open, level ground on the middle island, with room to build along x.
	lawn = geom.P(0, 64, 14)
)

// table is a round of doubles: ana and amy are red, ben is blue, and cy is on a third team.
type table struct {
	*gametest.Match
	ana, amy, ben, cy *gametest.Player
}

func start(t *testing.T) table { return startWith(t, "") }

// startWith takes keys of the game, in flow style.
func startWith(t *testing.T, keys string) table {
	t.Helper()
	t.Parallel()
	m := gametest.StartWith(t, Game, gametest.Options{
		Mode: "doubles", Teams: [][]string{{"ana", "amy"}, {"ben"}, {"cy"}},
		Config: "rounds: {idle-limit: 0}\ngames: {bed-wars: {" + strings.ReplaceAll(keys, "\t", " ") + "}}",
	})
	return table{m, m.Player("ana"), m.Player("amy"), m.Player("ben"), m.Player("cy")}
}

func stackOf(p *gametest.Player, t item.Type) item.Stack {
	items := p.Items()
	if i := slices.IndexFunc(items, func(s item.Stack) bool { return s.Type == t }); i >= 0 {
		return items[i]
	}
	return item.Stack{}
}

func breakBed(p *gametest.Player, bed geom.Pos) {
	p.MoveTo(bed.Bottom().Add(geom.V(2, 0, 0)))
	p.Break(bed)
}

// dieAndReturn waits out a death.
func (m table) dieAndReturn(p *gametest.Player) {
	p.Kill(damage.OutOfWorld, nil)
	m.Until(p.Alive)
}

func TestPlayersStartOnTheirIslandWithASwordAndLeatherThatStaysOn(t *testing.T) {
	m := start(t)
	require.Equal(t, redSpawn, m.ana.Pos())
	require.Equal(t, item.WoodenSword, m.ana.Held().Type)
	require.Len(t, m.ana.Items(), 5)
	require.NotZero(t, stackOf(m.ana, item.LeatherHelmet).Dye)
	require.NotEqual(t, stackOf(m.ana, item.LeatherHelmet).Dye, stackOf(m.ben, item.LeatherHelmet).Dye)

	const helmetSlot = 5
	before := m.ana.Items()
	m.ana.ShiftClick(helmetSlot)
	m.ana.Click(helmetSlot)
	require.Equal(t, before, m.ana.Items())
}

func TestEachModeHasItsTeams(t *testing.T) {
	t.Parallel()
	for mode, want := range map[string][2]int{"solo": {8, 1}, "doubles": {8, 2}, "squads": {4, 4}} {
		m := gametest.StartWith(t, Game, gametest.Options{Mode: mode, Bots: want[0] * want[1]})
		require.Len(t, m.StandingTeams(), want[0], mode)
		for _, team := range m.Teams() {
			require.Len(t, team.Players(), want[1], mode)
			require.True(t, m.World().Block(team.Marker("bed").Block()).Is(team.PaintBlock(block.RedBed)), mode)
		}
		require.True(t, m.Classic())
	}
}

func TestATeamWithNoPlayersHasNoBed(t *testing.T) {
	m := start(t)
	for _, team := range m.Teams() {
		require.Equal(t, team.Standing(), m.World().Block(team.Marker("bed").Block()).Tagged("beds"), team.Name())
	}
}

func TestTheDeadRespawnAfterFiveSecondsAndAreSafeForFour(t *testing.T) {
	m := start(t)
	m.ana.MoveTo(lawn.Bottom())
	m.ana.Kill(damage.OutOfWorld, nil)

	m.Advance(5*time.Second - game.Tick)
	require.False(t, m.ana.Alive())
	require.Contains(t, m.ana.Action, "You respawn in")
	m.Step()
	require.Equal(t, redSpawn, m.ana.Pos())
	require.Len(t, m.ana.Items(), 5)

	m.Advance(4*time.Second - 2*game.Tick)
	m.ben.Hit(m.ana)
	require.Equal(t, 20.0, m.ana.Health())
	m.ben.Hit(m.ana)
	require.Less(t, m.ana.Health(), 20.0)
}

func TestAttackingEndsTheSafety(t *testing.T) {
	m := start(t)
	m.dieAndReturn(m.ana)
	m.ana.Hit(m.ben)
	m.ben.Hit(m.ana)
	require.Less(t, m.ana.Health(), 20.0)
}

func TestTeamMatesCannotHurtEachOtherAndNobodyStarves(t *testing.T) {
	m := start(t)
	m.ana.Hit(m.amy)
	require.Equal(t, 20.0, m.amy.Health())

	m.ana.MoveTo(redSpawn.Add(geom.V(0, 0, 9))) // against the back wall
	m.ana.Press(gametest.Keys{Jump: true, Sprint: true})
	m.Advance(time.Minute)
	food, _ := m.ana.Food()
	require.Equal(t, 20, food)
}

func TestAPushCountsForFifteenSecondsAndWinsTheVictimsCurrencies(t *testing.T) {
	m := start(t)
	m.ben.Give(item.IronIngot.Stack(9), item.GoldIngot.Stack(3), item.Diamond.Stack(2), item.Emerald.Stack(1), item.BlueWool.Stack(5))
	m.ana.Hit(m.ben)
	m.ana.Hit(m.cy)
	m.Advance(14 * time.Second)
	m.ben.Kill(damage.OutOfWorld, nil)
	m.Advance(2 * time.Second)
	m.cy.Kill(damage.OutOfWorld, nil)

	require.Equal(t, 1, m.ana.Tally().Kills)
	for currency, n := range map[item.Type]int{item.IronIngot: 9, item.GoldIngot: 3, item.Diamond: 2, item.Emerald: 1, item.BlueWool: 0} {
		require.Equal(t, n, m.ana.Count(currency), currency)
		require.Zero(t, m.ben.Count(currency))
	}
	require.True(t, m.ana.Read("+9 Iron"))
}

func TestBreakingABedMakesDeathsFinalAndTheLastTeamWins(t *testing.T) {
	m := start(t)
	m.cy.Leave()
	breakBed(m.ana, blueBed)
	require.True(t, m.World().Block(blueBed.Side(geom.North)).IsAir())
	require.Zero(t, m.ana.Count(item.BlueBed))
	require.True(t, m.ben.Read("ana broke the bed of team Blue"))
	m.Advance(time.Second)
	require.Subset(t, m.ana.Sidebar, []string{"Red: ✔", "Blue: 1", "Lime: ✘"})

	m.ben.Kill(damage.PlayerAttack, m.amy.Player)

	require.ElementsMatch(t, []string{"ana", "amy"}, m.PlayOut().Winners())
	require.Equal(t, 1, m.Result().Stat("ana", bedsBroken))
	require.Equal(t, 1, m.Result().Stat("amy", finalKills))
}

func TestSomeoneWhoDiedBeforeTheirBedBrokeStillReturns(t *testing.T) {
	m := start(t)
	m.ben.Kill(damage.PlayerAttack, m.ana.Player)
	breakBed(m.ana, blueBed)
	m.Advance(5 * time.Second)
	require.True(t, m.ben.Alive())
	require.Zero(t, m.Stat(m.ana.Player, finalKills))
}

func TestNobodyBreaksTheirOwnBed(t *testing.T) {
	m := start(t)
	breakBed(m.ana, redBed)
	require.True(t, m.World().Block(redBed).Is(block.RedBed))
	require.Contains(t, m.ana.Action, "your own bed")
}

func TestTheBedOfATeamThatLeftGoesWithIt(t *testing.T) {
	m := start(t)
	m.ben.Leave()
	require.True(t, m.World().Block(blueBed).IsAir())
}

func TestAPlayerMayRejoinForFiveMinutes(t *testing.T) {
	m := start(t)
	m.ana.Disconnect()
	m.amy.Disconnect()
	m.Advance(5*time.Minute - 3*time.Second)
	require.Equal(t, 1, m.ana.Tally().Deaths)

	m.ana.Join()
	m.Advance(4 * time.Second)

	require.True(t, m.ana.Alive())
	require.True(t, m.Out(m.amy.Player))
}

func TestWithoutABedThereIsNoRejoining(t *testing.T) {
	m := start(t)
	m.ana.Disconnect()
	m.Advance(10 * time.Second)
	breakBed(m.ben, redBed)
	m.Advance(time.Second)
	require.True(t, m.Out(m.ana.Player))

	m.amy.Disconnect()
	require.True(t, m.Out(m.amy.Player))
}

func TestAllBedsGoAndThenTheBorderEndsTheRound(t *testing.T) {
	m := startWith(t, "beds-go-at: 10, border-closes: 20")
	m.ana.MoveTo(geom.V(0.5, 65, 0.5))
	m.Advance(9 * time.Second)
	require.Contains(t, m.ana.Sidebar, "Beds go in 0:01")

	m.Advance(time.Second)
	require.True(t, m.World().Block(redBed).IsAir())
	require.Equal(t, game.Endgame, m.State())
	require.True(t, m.World().InsideBorder(redForge))

	require.ElementsMatch(t, []string{"ana", "amy"}, m.PlayOut().Winners())
}

func TestAChestIsItsTeamsUntilThatIsOutAndEnderChestsArePrivate(t *testing.T) {
	m := start(t)
	chest, ender := geom.P(-20, 64, 73), geom.P(-26, 64, 73)
	open := func(p *gametest.Player, pos geom.Pos) bool {
		p.MoveTo(pos.Bottom().Add(geom.V(0, 0, -2)))
		p.UseBlock(pos)
		return p.Window != nil
	}
	m.ben.EnderChest().Put(item.Diamond.Stack(1))
	require.True(t, open(m.ben, chest))
	require.False(t, open(m.ana, chest))
	require.True(t, open(m.ana, ender))
	require.NotContains(t, m.ana.Window, item.Diamond.Stack(1))
	m.ana.Escape()

	m.ben.Leave()
	require.True(t, open(m.ana, chest))
}
