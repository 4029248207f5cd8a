package duels_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/duels"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

var (
	goals = game.Stat{Name: "goals"}
	// underRedsCage is the block of glass that the red side starts on.
	underRedsCage = geom.P(-37, 71, 0)
)

// jumpInto walks a player from the edge of a team's goal into it.
func jumpInto(m *gametest.Match, p *gametest.Player, team string) {
	goal := m.TeamNamed(team).Marker("goal").Vec
	p.MoveTo(goal.Add(geom.V(0, 3, 3)))
	p.LookAt(goal)
	p.Press(gametest.Keys{Forward: true})
	m.Until(func() bool { return !m.Playing() || p.Pos().Sub(goal).Flat().Len() > 4 })
	p.Press(gametest.Keys{})
}

func TestBridgesKitIsInTheTeamsColour(t *testing.T) {
	m, _, ben := duel(t, "bridge", "")
	blue := m.TeamNamed("blue")
	require.ElementsMatch(t, []item.Stack{
		blue.Paint(item.LeatherChestplate.Stack(1)), blue.Paint(item.LeatherLeggings.Stack(1)), blue.Paint(item.LeatherBoots.Stack(1)),
		item.IronSword.Stack(1), item.Bow.Stack(1), item.DiamondPickaxe.Stack(1).Enchanted(enchant.Efficiency, 2),
		item.BlueTerracotta.Stack(64), item.BlueTerracotta.Stack(64), item.GoldenApple.Stack(8), item.Arrow.Stack(1),
	}, ben.Items())
}

func TestTheWalkwayIsOneBlockWide(t *testing.T) {
	m, _, _ := duel(t, "bridge", "")
	for pos := range geom.Span(geom.P(-19, 63, -5), geom.P(19, 63, 5)) {
		require.Equal(t, pos.Z == 0, m.World().Block(pos).Solid(), pos)
	}
}

func TestEachPointStartsFromCagesAndFiveGoalsWin(t *testing.T) {
	m := gametest.Open(t, duels.Game, gametest.Options{Teams: [][]string{{"ana"}, {"ben"}}, Mode: "bridge"})
	ana := m.Player("ana")
	caged := func() bool { return m.World().Block(underRedsCage) == block.RedStainedGlass }
	ana.Join()
	m.Player("ben").Join()
	require.True(t, caged())
	m.Until(m.Playing)
	for range 4 {
		require.False(t, caged())
		jumpInto(m, ana, "blue")
		m.Advance(3*time.Second - game.Tick)
		require.True(t, caged())
		require.Equal(t, underRedsCage.Up(1).Bottom(), ana.Pos())
		m.Step()
	}
	require.True(t, ana.Read("ana scores: 4 - 0"))
	jumpInto(m, ana, "blue")
	require.Equal(t, []string{"ana"}, m.Winners())
	require.Equal(t, 5, m.Result().Stat("ana", goals))
}

func TestOnesOwnGoalScoresForNobody(t *testing.T) {
	m, ana, _ := duel(t, "bridge", "")
	jumpInto(m, ana, "red")
	require.Equal(t, [2]int{0, 0}, score(m))
	require.Equal(t, "That is your own goal.", ana.Action)
}

func TestAtFifteenMinutesMostGoalsWin(t *testing.T) {
	m, _, ben := duel(t, "bridge", "")
	jumpInto(m, ben, "red")
	require.Equal(t, 15*60*20, m.PlayOut().Ticks)
	require.Equal(t, []string{"ben"}, m.Winners())
}

func TestInBridgeDoublesGoalsAddUp(t *testing.T) {
	m := doubles(t, "bridge")
	for _, name := range []string{"ana", "amy"} {
		m.Advance(3 * time.Second)
		jumpInto(m, m.Player(name), "blue")
	}
	require.Equal(t, [2]int{2, 0}, score(m))
}

func TestWhatIsBuiltAndDugStaysAfterAGoal(t *testing.T) {
	m, ana, ben := duel(t, "bridge", "")
	ana.MoveTo(geom.V(0.5, 64, 0.5))
	ana.Wield(item.RedTerracotta)
	ana.UseBlock(geom.P(2, 63, 0))
	ana.Wield(item.DiamondPickaxe)
	ana.Break(geom.P(-2, 63, 0))
	require.Equal(t, 128, ana.Count(item.RedTerracotta))
	jumpInto(m, ben, "red")
	require.Equal(t, block.RedTerracotta, m.World().Block(geom.P(2, 64, 0)))
	require.Equal(t, block.Air, m.World().Block(geom.P(-2, 63, 0)))
}

func TestNobodyBuildsOrDigsByAGoalOrASpawnOrTooHigh(t *testing.T) {
	m, ana, _ := duel(t, "bridge", "")
	m.World().SetBlock(geom.P(0, 71, 0), block.Stone)
	m.World().SetBlock(geom.P(2, 71, 0), block.Stone)
	for _, ground := range []geom.Pos{geom.P(-27, 63, 4), geom.P(36, 68, 0), geom.P(0, 71, 0)} {
		ana.MoveTo(ground.Add(geom.P(2, 1, 0)).Bottom())
		before := m.World().Block(ground)
		ana.Wield(item.RedTerracotta)
		ana.UseBlock(ground)
		ana.Wield(item.DiamondPickaxe)
		ana.Break(ground)
		require.Equal(t, []block.State{before, block.Air}, []block.State{m.World().Block(ground), m.World().Block(ground.Up(1))})
	}
	require.Equal(t, "You cannot build here.", ana.Action)
}

func shoot(m *gametest.Match, p *gametest.Player) {
	p.Wield(item.Bow)
	p.UseItem()
	m.Advance(time.Second / 2)
	p.ReleaseItem()
}

func TestTheOneArrowReturnsAfterThreeAndAHalfSeconds(t *testing.T) {
	m, ana, _ := duel(t, "bridge", "")
	shoot(m, ana)
	m.Advance(3500*time.Millisecond - game.Tick)
	require.Zero(t, ana.Count(item.Arrow))
	m.Step()
	require.Equal(t, 1, ana.Count(item.Arrow))

	shoot(m, ana)
	ana.Kill(damage.Generic, nil)
	m.Advance(10 * time.Second)
	require.Equal(t, 1, ana.Count(item.Arrow), "a fresh kit's arrow takes the place of the one that was on its way")
}

func TestAnAppleRestoresAllHealthAndAddsTwoHearts(t *testing.T) {
	m, ana, _ := duel(t, "bridge", "")
	for range 2 {
		ana.Hurt(game.Harm{Type: damage.Magic, Amount: 17})
		ana.Wield(item.GoldenApple)
		ana.UseItem()
		m.Advance(1700 * time.Millisecond)
		require.Equal(t, 20.0, ana.Health())
		require.Zero(t, ana.EffectLevel(effect.Regeneration))
	}
	ana.Hurt(game.Harm{Type: damage.Magic, Amount: 5})
	require.Equal(t, 19.0, ana.Health())
}

func TestAFallRespawnsAtOnceWithAWholeKit(t *testing.T) {
	m, ana, _ := duel(t, "bridge", "")
	kit := slices.Clone(ana.Items())
	ana.Take(item.GoldenApple, 3)
	ana.MoveTo(geom.V(0.5, 64, 3.5))
	m.Advance(1500 * time.Millisecond)
	require.Equal(t, 1, ana.Tally().Deaths)
	require.Equal(t, m.TeamNamed("red").Marker("spawn").Vec, ana.Pos())
	require.Equal(t, kit, ana.Items())
}

func TestABotBridgesAGapAndScores(t *testing.T) {
	m := gametest.StartWith(t, duels.Game, gametest.Options{Teams: [][]string{{"ana"}}, Bots: 1, Mode: "bridge", Config: configOf("")})
	m.Player("ana").MoveTo(geom.V(-34.5, 64, 7.5))
	for pos := range geom.Span(geom.P(-8, 50, 0), geom.P(8, 63, 0)) {
		m.World().SetBlock(pos, block.Air)
	}
	m.Until(func() bool { return score(m)[1] > 0 })
	require.Less(t, m.Elapsed(), time.Minute)
}
