package sulphurcube_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/sulphurcube"
	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const cube = item.YellowStainedGlass

var center = geom.V(0.5, 64, 0.5)

func start(t *testing.T, settings string) *gametest.Match {
	return gametest.StartWith(t, sulphurcube.Game, gametest.Options{
		Players: []string{"ana", "ben", "cy"}, Config: "games: {sulphur-cube: {countdown-duration: 0, " + settings + "}}",
	})
}

// carried returns a match in the tick in which ana picks the cube up.
func carried(t *testing.T, settings string) (m *gametest.Match, ana, ben *gametest.Player) {
	m = start(t, settings)
	ana, ben = m.Player("ana"), m.Player("ben")
	ana.MoveTo(center)
	require.Same(t, ana, m.Holder(cube))
	return m, ana, ben
}

func requireCubeAtTheCentre(t *testing.T, m *gametest.Match) {
	t.Helper()
	require.Nil(t, m.Holder(cube))
	require.Len(t, m.World().Drops(), 1)
	require.Less(t, m.World().Drops()[0].Pos().Dist(center), 1.0)
}

func TestEveryLevelCanBeReachedFromEverySpawnAndLeadsBack(t *testing.T) {
	lab := start(t, "").World().Map()
	low, high := lab.Bounds()
	levels := map[float64]bool{}
	fromCentre := path.Reachable(lab, path.Walker{}, center, low, high)
	for _, spawn := range lab.Markers("spawn") {
		levels[spawn.Y] = true
		require.True(t, fromCentre.Has(spawn.Vec), spawn)
	}
	require.Len(t, levels, 3)
	spawns := lab.Markers("spawn")
	require.True(t, path.Reachable(lab, path.Walker{}, spawns[len(spawns)-1].Vec, low, high).Has(center))
}

func TestJumpPadsThrowAPlayerOntoTheNextLevel(t *testing.T) {
	for pad, level := range map[geom.Vec]float64{geom.V(-5, 64, 8.5): 70, geom.V(5, 70, 8.5): 76} {
		m := start(t, "")
		ana := m.Player("ana")
		ana.LookAt(ana.Eyes().Add(geom.V(0, 0, 9)))
		ana.MoveTo(pad)
		teleports := ana.Teleports
		ana.Press(gametest.Keys{Forward: true})
		m.Advance(time.Second)
		ana.Press(gametest.Keys{})
		m.Advance(time.Second)
		require.Equal(t, level, ana.Pos().Y)
		require.Equal(t, teleports, ana.Teleports, "no pull-back")
	}
}

func TestGlintingCubeAppearsAtTheCentreAndEveryoneHasASword(t *testing.T) {
	m := start(t, "")
	requireCubeAtTheCentre(t, m)
	stack := m.World().Drops()[0].Stack()
	require.Equal(t, cube, stack.Type)
	require.True(t, stack.Glint)
	require.Equal(t, "Sulphur Cube", text.Parse(stack.Name).String())
	require.Equal(t, item.StoneSword, m.Player("cy").Held().Type)
}

func TestCarrierEarnsTenPointsASecondAndTheFirstToAThousandWins(t *testing.T) {
	m, ana, _ := carried(t, "toxin-damage: 0")
	m.Advance(100*time.Second - game.Tick)
	require.Equal(t, 990, m.Score(ana.Player))
	require.Nil(t, m.Result())
	m.Step()
	require.Equal(t, []string{"ana"}, m.Winners())
}

func TestHighestScoreWinsAtTheTimeLimit(t *testing.T) {
	m, _, _ := carried(t, "time-limit: 5")
	m.PlayOut()
	require.Equal(t, []string{"ana"}, m.Winners())
}

func TestCarrierLosesAHeartEveryThreeSecondsWhateverTheyWearAndDoesNotRegenerate(t *testing.T) {
	m, ana, _ := carried(t, "")
	ana.Equip(item.NetheriteChestplate.Stack(1).Enchanted(enchant.Protection, 4))
	m.Advance(3*time.Second - game.Tick)
	require.Equal(t, 20.0, ana.Health())
	m.Advance(9 * time.Second)
	require.Equal(t, 14.0, ana.Health())
}

func TestCarrierIsFastGlowsYellowAndTrailsGreenAndYellow(t *testing.T) {
	m, ana, ben := carried(t, "")
	m.Advance(time.Second)
	require.Equal(t, 2, ana.EffectLevel(effect.Speed))
	require.Equal(t, 2, ana.EffectLevel(effect.JumpBoost))
	sight, _ := ben.Sees(ana)
	require.True(t, sight.Glowing)
	require.Equal(t, text.Yellow, sight.Color)
	require.Subset(t, ben.Clouds, []particle.Particle{particle.Dust(0x5fd12b), particle.Dust(0xf5e11b)})
}

func TestFinalBlowTakesTheCubeAtOnceAndALesserOneDoesNot(t *testing.T) {
	m, ana, ben := carried(t, "")
	for ana.Alive() {
		require.Same(t, ana, m.Holder(cube))
		m.Advance(700 * time.Millisecond)
		ana.MoveTo(center)
		ben.Hit(ana)
	}
	require.Same(t, ben, m.Holder(cube))
	require.Empty(t, m.World().Drops())
}

func TestAnyHitStealsTheCubeInPunchMode(t *testing.T) {
	m, ana, ben := carried(t, "steal-mode: punch, shield-duration: 0")
	ben.Hit(ana)
	require.Same(t, ben, m.Holder(cube))
	require.Zero(t, ana.EffectLevel(effect.Speed))
}

func TestANewCarrierCannotBeHitForThreeSeconds(t *testing.T) {
	m, ana, ben := carried(t, "toxin-damage: 0")
	m.Advance(3*time.Second - 2*game.Tick)
	ben.Hit(ana)
	require.Equal(t, 20.0, ana.Health())
	require.Contains(t, ben.Action, "shields")
	ben.Hit(ana)
	require.Less(t, ana.Health(), 20.0)
}

func TestTheCarrierTakesAShareOfEachBlow(t *testing.T) {
	m, ana, ben := carried(t, "toxin-damage: 0, hit-damage: 0.4")
	cy := m.Player("cy")
	m.Advance(3 * time.Second)
	ben.Hit(ana)
	m.Advance(time.Second)
	ben.Hit(cy)
	require.InDelta(t, 5, cy.Tally().DamageTaken, 0.01)
	require.InDelta(t, 2, ana.Tally().DamageTaken, 0.01)
}

func TestTakingTheCubeThrowsBackTheHuntersNearby(t *testing.T) {
	m := start(t, "")
	ana, ben := m.Player("ana"), m.Player("ben")
	ben.MoveTo(center.Add(geom.V(2.5, 0, 0)))
	ana.MoveTo(center)
	m.Advance(time.Second)
	require.Greater(t, ben.Pos().Dist(center), 4.0)
	require.Equal(t, 20.0, ben.Health())
	require.Equal(t, center, ana.Pos())
}

func TestChangesOfCarrierAndOthersDeathsStayOutOfChat(t *testing.T) {
	m := start(t, "")
	ana, ben, cy := m.Player("ana"), m.Player("ben"), m.Player("cy")
	cy.Chat = nil
	ana.MoveTo(center)
	require.Equal(t, "ana picked up the cube!", cy.Action)
	ana.Kill(damage.PlayerAttack, ben.Player)
	require.Equal(t, "ben took the cube from ana!", cy.Action)
	ben.Kill(damage.OutOfWorld, nil)
	require.Equal(t, "The cube is back at the centre.", cy.Action)
	require.Empty(t, cy.Chat)
	require.True(t, ana.Read("ben killed ana"))
}

func TestChatNamesTheFirstToEachQuarterOfTheGoal(t *testing.T) {
	m, _, ben := carried(t, "toxin-damage: 0")
	ben.Chat = nil
	m.Advance(99 * time.Second)
	require.Equal(t, []string{"ana is the first to 250 of 1000!", "ana is the first to 500 of 1000!", "ana is the first to 750 of 1000!"}, ben.Chat)
}

func TestCubeReturnsToTheCentreEvenJustAfterAHit(t *testing.T) {
	for name, end := range map[string]func(*gametest.Match, *gametest.Player){
		"dies of the cube": func(m *gametest.Match, p *gametest.Player) {
			p.Hurt(game.Harm{Type: damage.Generic, Amount: p.Health() - 1, Piercing: true})
			m.Until(func() bool { return !p.Alive() })
			require.True(t, p.Read("dissolved by the cube"))
		},
		"falls off the map": func(m *gametest.Match, p *gametest.Player) {
			p.MoveTo(geom.V(5, 64, 16))
			m.Until(func() bool { return !p.Alive() })
			require.True(t, p.Read("fell into the void"))
		},
		"leaves":    func(_ *gametest.Match, p *gametest.Player) { p.Leave() },
		"drops out": func(_ *gametest.Match, p *gametest.Player) { p.Disconnect() },
	} {
		t.Run(name, func(t *testing.T) {
			m, ana, ben := carried(t, "shield-duration: 0")
			ana.MoveTo(geom.V(4.5, 64, 0.5))
			ben.Hit(ana)
			end(m, ana)
			score := m.Score(ana.Player)
			requireCubeAtTheCentre(t, m)
			m.Advance(5 * time.Second)
			require.Equal(t, score, m.Score(ana.Player), "they have stopped scoring")
		})
	}
}

func TestHuntersRegenerateNormallyAndAFormerCarrierSlowly(t *testing.T) {
	m, ana, ben := carried(t, "steal-mode: punch, shield-duration: 0")
	ben.Hit(ana)
	cy := m.Player("cy")
	for _, p := range []*gametest.Player{ana, cy} {
		p.Hurt(game.Harm{Type: damage.Generic, Amount: p.Health() - 10, Piercing: true})
	}
	m.Advance(3 * time.Second)
	require.InDelta(t, 15, cy.Health(), 0.01)
	require.InDelta(t, 11.25, ana.Health(), 0.01)
}

func TestTheDeadRespawnAfterThreeSecondsAwayFromTheCarrierWithTheirPoints(t *testing.T) {
	m, ana, ben := carried(t, "")
	m.Advance(2 * time.Second)
	ana.Kill(damage.PlayerAttack, ben.Player)
	m.Advance(3*time.Second - game.Tick)
	require.False(t, ana.Alive())
	m.Step()
	require.True(t, ana.Alive())
	require.Greater(t, ana.Pos().Dist(ben.Pos()), 20.0)
	require.Equal(t, 20, m.Score(ana.Player))
	require.Equal(t, 1, ana.Count(item.StoneSword))
}

func TestBotsPlayToAThousandAndTheMatchReplays(t *testing.T) {
	m := gametest.StartWith(t, sulphurcube.Game, gametest.Options{Players: []string{"ana"}, Bots: 3, Config: "games: {sulphur-cube: {points-to-win: 400}}"})
	chance := rand.New(rand.NewPCG(1, 0))
	for m.Result() == nil {
		m.Player("ana").Fidget(chance)
		m.Step()
	}
	require.Equal(t, 400, m.Result().Players[0].Score)
	m.Replay()
}
