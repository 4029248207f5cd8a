package slender_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/slender"
	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type night struct {
	*gametest.Match
	slender, ana, ben *gametest.Player
}

func startAsSet(t *testing.T, seed uint64, settings string) night {
	m := gametest.StartWith(t, slender.Game, gametest.Options{
		Players: []string{"a", "b", "c"}, Seed: seed,
		Config: "rounds: {idle-limit: 0}\ngames: {slender: {countdown-duration: 0, " + settings + "}}",
	})
	s := m.Holder(item.IronSword)
	return night{m, s, m.Others(s)[0], m.Others(s)[1]}
}

// startWith returns a night with no waiting, for Slender or for a page.
func startWith(t *testing.T, seed uint64, settings string) night {
	return startAsSet(t, seed, "head-start: 0, page-delay: 0, "+settings)
}

func start(t *testing.T) night { return startWith(t, 1, "") }

func (n night) page() geom.Vec { return n.World().Drops()[0].Pos().Up(-1) }

// requireEnding checks that everyone saw one ending, once.
func (n night) requireEnding(t *testing.T, title string, color text.Color, cloud particle.Type, noise sound.Sound) {
	t.Helper()
	n.Advance(time.Second)
	for _, p := range []*gametest.Player{n.ana, n.ben} {
		last := p.Titles[len(p.Titles)-1]
		require.Equal(t, title, last.String())
		require.Equal(t, color, last[0].Color)
		require.Contains(t, p.Clouds, particle.Particle{Type: cloud})
		heard := 0
		for _, s := range p.Sounds {
			if s == noise {
				heard++
			}
		}
		require.Equal(t, 1, heard)
	}
}

func (n night) requireSurvivorsWon(t *testing.T) {
	t.Helper()
	n.requireEnding(t, "SURVIVORS WON!", text.Gold, particle.TotemOfUndying, sound.UiToastChallengeComplete)
	require.ElementsMatch(t, []string{n.ana.Name(), n.ben.Name()}, n.Winners())
}

func (n night) requireSlenderWon(t *testing.T) {
	t.Helper()
	n.requireEnding(t, "SLENDERMAN WON!", text.DarkRed, particle.Ash, sound.EntityWitherDeath)
	require.Contains(t, n.ana.Sounds, sound.EntityLightningBoltThunder)
	require.Equal(t, []string{n.slender.Name()}, n.Winners())
}

func TestForestIsDarkAndEveryPageCanBeReachedButNotItsEdge(t *testing.T) {
	forest := start(t).World().Map()
	low, high := forest.Bounds()
	area := path.Reachable(forest, path.Walker{}, forest.Markers("spawn")[0].Vec, low, high)
	require.Equal(t, world.Night, forest.Sky())
	require.Greater(t, len(forest.Markers("page")), 8)
	for _, name := range []string{"page", "spawn", "slender"} {
		for _, spot := range forest.Markers(name) {
			require.True(t, area.Has(spot.Vec), "%s at %v", name, spot.Vec)
			require.False(t, forest.Block(spot.Block()).Solid())
		}
	}
	for _, spot := range area.Spots {
		require.Less(t, spot.Flat().Len(), 50.0)
	}
}

func TestOneRandomPlayerIsSlenderAndAppearsAsAnEnderman(t *testing.T) {
	chosen := map[string]bool{}
	for seed := range uint64(15) {
		n := startWith(t, seed+1, "")
		chosen[n.slender.Name()] = true
		sight, _ := n.ana.Sees(n.slender)
		require.Equal(t, entity.Enderman, sight.Kind)
		require.Equal(t, 40.0, n.slender.Health())
		require.Equal(t, 1, n.slender.EffectLevel(effect.NightVision))
	}
	require.Len(t, chosen, 3)
}

func TestSurvivorsHaveAWoodenSwordDarknessNoNameTagsAndNoFriendlyFire(t *testing.T) {
	n := start(t)
	require.Equal(t, item.WoodenSword, n.ana.Held().Type)
	require.Equal(t, 1, n.ana.EffectLevel(effect.Darkness))
	sight, seen := n.ana.Sees(n.ben)
	require.True(t, seen)
	require.False(t, sight.NameTag)

	n.ana.Hit(n.ben)
	require.Equal(t, 20.0, n.ben.Health())
	n.ana.Hit(n.slender)
	require.Less(t, n.slender.Health(), 40.0)
}

func TestSlenderIsHeldBlindAndUnhurtThroughAHeadStartOfFifteenSeconds(t *testing.T) {
	n := startAsSet(t, 1, "")
	require.True(t, n.ana.Read("Slender wakes in 15s"))
	require.Equal(t, 1, n.slender.EffectLevel(effect.Blindness))
	at := n.slender.Pos()
	n.slender.Press(gametest.Keys{Forward: true})
	n.ana.Hit(n.slender)
	n.slender.Attack(n.ana)
	n.Advance(15*time.Second - 3*game.Tick)
	require.Equal(t, "You hunt in 1s", n.slender.Action)
	require.Equal(t, at, n.slender.Pos())
	require.Equal(t, 60.0, n.slender.Health()+n.ana.Health())

	n.Step()
	require.True(t, n.ben.Read("Slender is awake"))
	n.slender.Hit(n.ana)
	require.Less(t, n.ana.Health(), 20.0)
	require.Zero(t, n.slender.EffectLevel(effect.Blindness))
}

func TestTheNextPageAppearsAfterADelay(t *testing.T) {
	n := startAsSet(t, 1, "page-delay: 5")
	n.ana.MoveTo(n.page())
	n.Advance(5*time.Second - game.Tick)
	require.Empty(t, n.World().Drops())
	require.Equal(t, "The next page appears in 1s", n.ben.Action)
	n.Step()
	require.Len(t, n.World().Drops(), 1)
}

func TestAnOutnumberedSlenderGrowsFasterAsPagesAreFoundAndStaysSoIfKilled(t *testing.T) {
	n := startWith(t, 1, "outnumbered: {above: 1, speed-from-page: 2}")
	n.ana.MoveTo(n.page())
	require.Zero(t, n.slender.EffectLevel(effect.Speed))
	n.ana.MoveTo(n.page())
	require.Equal(t, 1, n.slender.EffectLevel(effect.Speed))
	require.True(t, n.ben.Read("Slender grows faster"))
	n.slender.Kill(damage.PlayerAttack, n.ana.Player)
	n.Until(n.slender.Alive)
	require.Equal(t, 1, n.slender.EffectLevel(effect.Speed))
}

func TestSlenderGainsHealthAndDamageForEachExtraSurvivor(t *testing.T) {
	for above, extra := range map[string]float64{"0": 2, "1": 1, "2": 0, "3": 0} {
		n := startWith(t, 1, "outnumbered: {health: 10, damage: 2, speed-from-page: 0, above: "+above+"}")
		n.Advance(time.Second)
		n.slender.Hit(n.ana)
		require.Equal(t, 40+10*extra, n.slender.Health())
		require.InDelta(t, 6+2*extra, n.ana.Tally().DamageTaken, 0.01)
		require.Equal(t, extra > 0, n.slender.EffectLevel(effect.Speed) == 1)
	}
}

func TestLanternLiftsTheDarknessForTenSecondsFiveTimes(t *testing.T) {
	n := start(t)
	n.ana.Wield(item.Lantern)
	for range 5 {
		n.ana.UseItem()
		n.ana.UseItem() // a second click wastes nothing
		n.Advance(10*time.Second - 2*game.Tick)
		require.Zero(t, n.ana.EffectLevel(effect.Darkness))
		n.Step()
		require.Equal(t, 1, n.ana.EffectLevel(effect.Darkness))
	}
	n.ana.UseItem()
	require.Equal(t, 1, n.ana.EffectLevel(effect.Darkness))
}

func TestRadarMarksSurvivorsForSlenderAloneForTenSecondsInEveryHundred(t *testing.T) {
	n := start(t)
	marked := func(viewer *gametest.Player) bool { sight, _ := viewer.Sees(n.ana); return sight.Glowing }
	n.Advance(100*time.Second - game.Tick)
	require.False(t, marked(n.slender))
	n.Advance(10 * time.Second)
	require.True(t, marked(n.slender))
	require.False(t, marked(n.ben))
	n.Step()
	require.False(t, marked(n.slender))
}

func TestSurvivorsHearAHeartbeatWithinSevenBlocksAndGetNauseaWithinThree(t *testing.T) {
	n := start(t)
	n.slender.MoveTo(geom.V(-4.5, 64, 2.5))
	for _, c := range []struct {
		gap           float64
		beats, nausea bool
	}{{7.5, false, false}, {6.5, true, false}, {2.5, true, true}} {
		n.ana.MoveTo(n.slender.Pos().Add(geom.V(c.gap, 0, 0)))
		n.ana.Sounds = nil
		n.Advance(time.Second)
		require.Equal(t, c.beats, len(n.ana.Sounds) > 0 && n.ana.Sounds[0] == sound.EntityWardenHeartbeat, c.gap)
		require.Equal(t, c.nausea, n.ana.EffectLevel(effect.Nausea) > 0, c.gap)
	}
}

func TestSurvivorsWinWithEightSharedPagesThatAppearOneAtATimeAtDifferentSpots(t *testing.T) {
	n := start(t)
	spots := map[geom.Vec]bool{}
	for i := range 8 {
		require.Len(t, n.World().Drops(), 1)
		require.Nil(t, n.Result())
		spots[n.page()] = true
		[]*gametest.Player{n.ana, n.ben}[i%2].Teleport(geom.Location{Vec: n.page()})
		n.After(game.Tick, func() {
			n.ana.Teleport(n.World().Marker("spawn"))
			n.ben.Teleport(n.World().Marker("spawn"))
		})
		n.Step()
	}
	require.Len(t, spots, 8)
	require.Equal(t, "all pages found", n.Result().Reason)
	n.requireSurvivorsWon(t)
}

func TestNeitherSlenderNorTheDeadCanTakeAPage(t *testing.T) {
	n := start(t)
	page := n.page()
	n.ana.Kill(damage.Generic, nil)
	n.ana.MoveTo(page)
	n.slender.MoveTo(page)
	require.True(t, n.ana.Spectating)
	require.Equal(t, page, n.page())
}

func TestSlenderWinsWhenTheTimerReachesZero(t *testing.T) {
	n := start(t)
	require.Equal(t, 300*20, n.PlayOut().Ticks)
	require.Equal(t, "the time ran out", n.Result().Reason)
	n.requireSlenderWon(t)
}

func TestSlenderWinsWhenEverySurvivorIsDead(t *testing.T) {
	n := start(t)
	for _, p := range []*gametest.Player{n.ana, n.ben} {
		for p.Alive() {
			n.Advance(time.Second)
			n.slender.Hit(p)
		}
	}
	n.requireSlenderWon(t)
	require.Equal(t, "no survivor was left", n.Result().Reason)
}

func TestLastPageInTheLastTickGivesOneEndingInWhichTheDeadShare(t *testing.T) {
	n := startWith(t, 1, "pages: 1, time-limit: 1")
	n.ben.Kill(damage.Generic, nil)
	n.Advance(time.Second - game.Tick)
	n.ana.MoveTo(n.page())
	n.requireSurvivorsWon(t)
	require.NotContains(t, n.ana.Sounds, sound.EntityWitherDeath)
}

func TestSlenderRespawnsIfKilled(t *testing.T) {
	n := start(t)
	n.slender.Kill(damage.PlayerAttack, n.ana.Player)
	n.Advance(10 * time.Second)
	require.Nil(t, n.Result())
	require.Equal(t, 40.0, n.slender.Health())
	require.Equal(t, 1, n.slender.EffectLevel(effect.NightVision))
	sight, _ := n.ana.Sees(n.slender)
	require.Equal(t, entity.Enderman, sight.Kind)
}

func TestSurvivorsWinIfSlenderLeavesForGood(t *testing.T) {
	n := start(t)
	n.slender.Leave()
	n.requireSurvivorsWon(t)
	require.Equal(t, "Slender left", n.Result().Reason)
}

func TestSlenderHasAWalkoverIfEverySurvivorLeaves(t *testing.T) {
	n := start(t)
	n.ana.Leave()
	n.ben.Leave()
	require.Equal(t, []string{n.slender.Name()}, n.Winners())
	require.Equal(t, "a walkover", n.Result().Reason)
}

func TestASurvivorWhoDiedAndThenLeftSharesTheWinAndEveryLineHasItsRole(t *testing.T) {
	n := startWith(t, 1, "pages: 1")
	n.Advance(20 * time.Second)
	n.ben.Kill(damage.PlayerAttack, n.slender.Player)
	n.ben.Leave()
	n.ana.MoveTo(n.page())

	require.ElementsMatch(t, []string{n.ana.Name(), n.ben.Name()}, n.Winners())
	lines := map[string]gametest.Line{}
	for _, l := range n.Result().Players {
		lines[l.Name] = l
	}
	ben, hunter := lines[n.ben.Name()], lines[n.slender.Name()]
	require.Equal(t, []string{"survivor", "slender"}, []string{ben.Role, hunter.Role})
	require.Greater(t, ben.Experience, hunter.Experience)
}

func TestEndingComesFromConfig(t *testing.T) {
	n := startWith(t, 1, `time-limit: 1, win: {slender: {title: "&9Gone", subtitle: So soon}, effects: {particles: {slender: [HEART]}, sounds: {slender: [ENTITY_CAT_HISS]}}}`)
	n.PlayOut()
	n.requireEnding(t, "Gone", text.Blue, particle.Heart, sound.EntityCatHiss)
	require.Equal(t, "So soon", n.ana.Subtitles[len(n.ana.Subtitles)-1].String())
}

func TestUnknownSoundOrParticleIsRefusedWithItsLine(t *testing.T) {
	err := gametest.CheckConfig(slender.Game, "games:\n  slender:\n    win:\n      effects:\n        sounds: {slender: [entity.wither.deth]}\n        particles: {survivors: [smok]}\n")
	for _, part := range []string{"config.yml:5", "entity.wither.death", "config.yml:6", "smoke"} {
		require.ErrorContains(t, err, part)
	}
}

func TestMatchWithBotsReplays(t *testing.T) {
	m := gametest.StartWith(t, slender.Game, gametest.Options{Players: []string{"ana"}, Bots: 3, Config: "games: {slender: {time-limit: 60}}"})
	chance := rand.New(rand.NewPCG(1, 0))
	for m.Result() == nil {
		m.Player("ana").Fidget(chance)
		m.Step()
	}
	m.Replay()
}
