package hungergames

import (
	"math/rand/v2"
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
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

var names = []string{"ana", "ben", "cy", "dee", "eli", "fay"}

// configOf wraps some keys, in flow style, as the game's part of a file with no countdown
// to wait for, and no grace period unless they set one.
func configOf(keys string) string {
	if !strings.Contains(keys, "grace-period") {
		keys = "grace-period: 0, " + keys
	}
	return "games: {hunger-games: {countdown-duration: 0.05, " + keys + "}}"
}

func start(t *testing.T, keys string, players int) *gametest.Match {
	t.Helper()
	return gametest.StartWith(t, Game, gametest.Options{Config: configOf(keys), Players: names[:players]})
}

func kill(m *gametest.Match, victims ...string) {
	for _, name := range victims {
		m.Player(name).Kill(damage.Generic, nil)
	}
	m.Step()
}

func requireOnFirmGround(t *testing.T, p *game.Player) {
	t.Helper()
	w, feet := p.World(), p.Pos().Block()
	require.Equal(t, float64(feet.Y), p.Pos().Y)
	require.True(t, w.Block(feet.Up(-1)).Full(), "%s at %v stands on %v", p, feet, w.Block(feet.Up(-1)))
	require.False(t, w.Block(feet).Solid() || w.Block(feet).Water() || w.Block(feet.Up(1)).Solid(), "%s is stuck at %v", p, feet)
}

func TestPlayersSpawnApartWithinTheRadiusOnSolidBlocks(t *testing.T) {
	for keys, want := range map[string]struct {
		center geom.Vec
		radius float64
	}{
		"":                 {geom.V(0.5, 0, 0.5), 20},
		"spawn-radius: 5":  {geom.V(0.5, 0, 0.5), 5},
		"spawn-radius: 70": {geom.V(0.5, 0, 0.5), 70},
		"spawn-radius: 30, center-location: [-10, 90, 66]": {geom.V(-10, 0, 66), 30}, // over the lake
		"maps: {built-in: {spawn-radius: 12}}":             {geom.V(0.5, 0, 0.5), 12},
	} {
		m := gametest.Open(t, Game, gametest.Options{Config: configOf(keys), Bots: 24})
		taken, farthest := map[geom.Vec]bool{}, 0.0
		for _, p := range m.Alive() {
			requireOnFirmGround(t, p)
			taken[p.Pos()], farthest = true, max(farthest, p.Pos().Flat().Dist(want.center))
		}
		require.Len(t, taken, 24, keys)
		require.LessOrEqual(t, farthest, want.radius, keys)
		require.Greater(t, farthest, want.radius*0.75, keys)
	}
}

func TestPlayersAreFrozenForTenSeconds(t *testing.T) {
	m := gametest.Open(t, Game, gametest.Options{Players: names[:2]})
	ana := m.Player("ana")
	ana.Join()
	m.Player("ben").Join()
	m.Until(func() bool { return m.State() == game.Countdown })
	at := ana.Pos()
	ana.Press(gametest.Keys{Forward: true})

	m.Advance(10*time.Second - game.Tick)
	require.Equal(t, at, ana.Pos())
	m.Advance(time.Second)
	require.Greater(t, ana.Pos().Dist(at), 1.0)
}

func TestNobodyCanHurtAnybodyInTheFirstThirtySeconds(t *testing.T) {
	m := gametest.Start(t, Game, "ana", "ben")
	ana, ben := m.Player("ana"), m.Player("ben")
	m.Advance(30*time.Second - 2*game.Tick)
	ana.Hit(ben)
	require.Equal(t, 20.0, ben.Health())
	m.Step()
	ana.Hit(ben)
	require.Less(t, ben.Health(), 20.0)
}

func TestTheSecondShrinkEndsThreeMinutesIn(t *testing.T) {
	m := gametest.StartWith(t, Game, gametest.Options{Config: "rounds: {idle-limit: 0}", Players: names[:2]})
	m.Advance(3*time.Minute - time.Second)
	require.Greater(t, m.World().BorderSize(), 130.0)
	m.Advance(time.Second)
	require.Equal(t, 130.0, m.World().BorderSize())
}

func TestEveryoneHasSpeedTwoForAMinuteAndNeverGetsHungry(t *testing.T) {
	m := start(t, "", 2)
	ana := m.Player("ana")
	ana.Press(gametest.Keys{Jump: true, Sprint: true})
	ana.Hurt(game.Harm{Type: damage.Generic, Amount: 10})

	m.Advance(9 * time.Second)
	require.InDelta(t, 13, ana.Health(), 0.2, "healing is slow")
	m.Advance(51*time.Second - game.Tick)
	require.Equal(t, 2, ana.EffectLevel(effect.Speed))
	require.Equal(t, 2, m.Player("ben").EffectLevel(effect.Speed))
	m.Step()
	require.Zero(t, ana.EffectLevel(effect.Speed))
	level, saturation := ana.Food()
	require.Equal(t, 20, level)
	require.Equal(t, 1.0, saturation)
}

func TestTheDeadDropTheirItemsAndGoToTheSpectatorRoom(t *testing.T) {
	own := geom.Location{Vec: geom.V(10, 100, -20), Yaw: 90, Pitch: 30}
	for keys, want := range map[string]geom.Location{
		"": valley().Markers("spectator")[0],
		"spectator-room-location: {world: world, x: 10, y: 100, z: -20, yaw: 90, pitch: 30}":                     own,
		"spectator-room-location: [1, 90, 1], maps: {built-in: {spectator-room-location: 'w,10,100,-20,90,30'}}": own,
	} {
		m := start(t, keys, 3)
		ana := m.Player("ana")
		ana.Give(item.Bread.Stack(3))
		kill(m, "ana")

		require.Equal(t, want, ana.Location(), keys)
		require.True(t, ana.Spectating)
		require.Empty(t, ana.Items())
		require.Len(t, m.World().Drops(), 1)
		require.Equal(t, item.Bread.Stack(3), m.World().Drops()[0].Stack())
	}
}

func TestLeavingCountsAsADeath(t *testing.T) {
	m := start(t, "", 2)
	m.Player("ana").Give(item.Bread.Stack(1))
	m.Player("ana").Leave()

	require.Len(t, m.World().Drops(), 1)
	require.Equal(t, []string{"ben"}, m.Winners())
	require.Equal(t, 1, m.Player("ana").Tally().Deaths)
}

func TestTheLastOneAliveWins(t *testing.T) {
	m := start(t, "", 2)
	ana, ben := m.Player("ana"), m.Player("ben")
	ana.Hold(item.DiamondSword.Stack(1))
	for ben.Alive() {
		m.Advance(time.Second)
		ana.Hit(ben)
	}

	require.True(t, ben.Read("ana killed ben"))
	require.True(t, ben.Read("ana wins the round!"))
	require.Equal(t, []string{"ana"}, m.Winners())
}

func TestEachOtherDeathHasAFittingLine(t *testing.T) {
	for line, befall := range map[string]func(*gametest.Player){
		"ana hit the ground too hard":       func(p *gametest.Player) { p.MoveTo(p.Pos().Up(40)) },
		"ana fell into the void":            func(p *gametest.Player) { p.MoveTo(geom.V(0, 45, 0)) },
		"ana burned to death":               func(p *gametest.Player) { p.Ignite(time.Minute, nil) },
		"ana tried to swim in lava":         func(p *gametest.Player) { p.World().SetBlock(p.Pos().Block(), block.Lava) },
		"ana was killed by magic":           func(p *gametest.Player) { p.AddEffect(effect.InstantDamage, 1, game.Tick) },
		"ana died of poison":                func(p *gametest.Player) { p.Kill(damage.Magic, nil) },
		"ana was caught outside the border": func(p *gametest.Player) { p.MoveTo(geom.V(155.5, float64(valley().Top(155, 0)+1), 0.5)) },
	} {
		m := start(t, "", 2)
		m.Player("ana").SetMaxHealth(1)
		befall(m.Player("ana"))
		m.PlayOut()
		require.True(t, m.Player("ben").Read(line), "%q is not in %q", line, m.Player("ben").Chat)
	}
}

func TestOnlyPlantsCanBeBroken(t *testing.T) {
	m := start(t, "", 2)
	ana := m.Player("ana")
	bush := ana.Pos().Block().Side(geom.East)
	m.World().SetBlock(bush, block.OakLeaves)
	ana.Break(bush)
	ana.Break(ana.Pos().Block().Up(-1))

	require.True(t, m.World().Block(bush).IsAir())
	requireOnFirmGround(t, ana.Player)
}

func TestNobodyHurtsAnybodyInAGracePeriod(t *testing.T) {
	m := start(t, "grace-period: 3", 2)
	ana, ben := m.Player("ana"), m.Player("ben")
	ana.Hit(ben)
	ben.Ignite(time.Second, ana.Player)
	m.Advance(3 * time.Second)
	require.Zero(t, ben.Tally().DamageTaken)
	require.True(t, ben.Read("The grace period is over"))

	ana.Hit(ben)
	require.Positive(t, ben.Tally().DamageTaken)
}

func TestRisingDamageNearTheTimeLimitLeavesTheHealthiestToWin(t *testing.T) {
	m := start(t, "time-limit: 14, sudden-death: 6, saturation: 0", 3)
	ana := m.Player("ana")
	m.Advance(8 * time.Second)
	require.Equal(t, 20.0, ana.Health())
	ana.Hurt(game.Harm{Type: damage.Generic, Amount: 0.2})
	m.Player("cy").Hurt(game.Harm{Type: damage.Generic, Amount: 0.1})

	m.Advance(time.Second)
	first := 19.8 - ana.Health()
	m.Advance(time.Second)
	require.Positive(t, first)
	require.InDelta(t, 2*first, 19.8-first-ana.Health(), 1e-6)
	m.PlayOut()
	require.Equal(t, []string{"ben"}, m.Winners())
	require.True(t, ana.Read("cy ran out of time"))
}

// trap drops a player into a pit in the grass, of some depth.
func trap(m *gametest.Match, p *gametest.Player, depth int) {
	top := geom.P(21, plazaY, 3)
	for y := range depth {
		m.World().SetBlock(top.Up(-y), block.Air)
	}
	p.MoveTo(top.Up(1 - depth).Bottom())
}

func TestStuckMovesToTheNearestSafeGrassWithFireworks(t *testing.T) {
	m := start(t, "stuck-firework-count: 2, stuck-firework-type: BALL_LARGE", 2)
	ana := m.Player("ana")
	trap(m, ana, 3)
	pit := ana.Pos()
	m.World().SetBlock(pit.Block().Up(-1), block.GrassBlock)
	ana.Command("hg stuck")

	requireOnFirmGround(t, ana.Player)
	require.True(t, m.World().Block(ana.Pos().Block().Up(-1)).Is(block.GrassBlock))
	require.Equal(t, 1.0, ana.Pos().Sub(pit).Flat().Len())
	require.Equal(t, 2, ana.InView(entity.FireworkRocket))
}

func TestStuckHasACooldown(t *testing.T) {
	m := start(t, "stuck-cooldown: 2", 2)
	ana := m.Player("ana")
	ana.Command("hg stuck")
	trap(m, ana, 3)
	ana.Command("hg stuck")
	require.True(t, ana.Read("again in 2s"))
	require.Equal(t, plazaY-2.0, ana.Pos().Y)

	m.Advance(2 * time.Second)
	ana.Command("hg stuck")
	require.Equal(t, plazaY+1.0, ana.Pos().Y)
}

func TestStuckIsRefusedWhereItCouldBeAbused(t *testing.T) {
	for _, c := range []struct {
		keys, refusal string
		arrange       func(*gametest.Match, *gametest.Player)
	}{
		{"stuck-min-height: 63", "height of 63", func(m *gametest.Match, p *gametest.Player) { trap(m, p, 3) }},
		{"stuck-min-height: 66, center-location: [0, 65, 0], world-border: {initial-size: 40}", "no safe grass", func(m *gametest.Match, p *gametest.Player) {
			m.World().SetBlock(geom.P(0, 65, 0), block.Stone) // all the grass within the border is lower
			p.MoveTo(geom.V(0.5, 66, 0.5))
		}},
		{"world-border: {initial-size: 16}", "no safe grass", func(*gametest.Match, *gametest.Player) {}},
		{"", "in a fight", func(m *gametest.Match, p *gametest.Player) { p.Hit(m.Player("ben")) }},
		{"", "alive", func(m *gametest.Match, _ *gametest.Player) { kill(m, "ana") }},
	} {
		m := start(t, c.keys, 6)
		ana := m.Player("ana")
		c.arrange(m, ana)
		at := ana.Pos()
		ana.Command("hg stuck")
		require.True(t, ana.Read(c.refusal), "%q is not in %q", c.refusal, ana.Chat)
		require.Equal(t, at, ana.Pos())
	}
}

func TestBotsLootArmAndFightUntilOneIsLeft(t *testing.T) {
	t.Parallel()
	keys := "world-border: {initial-size: 90, shrink-schedule: [{size: 40, duration: 15, delay: 20}]}"
	m := gametest.StartWith(t, Game, gametest.Options{Config: configOf(keys), Bots: 6})
	var causes []damage.Type
	m.OnDeath(func(d game.Death) { causes = append(causes, d.Cause) })
	m.Advance(15 * time.Second)
	require.True(t, slices.ContainsFunc(m.Alive(), func(p *game.Player) bool { return p.Held().Type.Tagged("swords") }))

	m.PlayOut()
	require.Len(t, m.Winners(), 1)
	require.Len(t, causes, 5)
	require.NotContains(t, causes, damage.OutsideBorder)
	require.Greater(t, m.TimeLeft(), defaults.SuddenDeath)
}

func TestAHurtBotEatsAndAnArmedOneShoots(t *testing.T) {
	m := gametest.StartWith(t, Game, gametest.Options{Config: configOf("world-border: {shrink-schedule: []}"), Players: names[:1], Bots: 1})
	bot, shot := m.Alive()[slices.IndexFunc(m.Alive(), m.IsBot)], false
	m.OnHarmed(func(h game.Harm) { shot = shot || h.Type == damage.Arrow })
	bot.Give(item.CookedBeef.Stack(1), item.Bow.Stack(1), item.Arrow.Stack(16))
	bot.Hurt(game.Harm{Type: damage.Generic, Amount: 10})
	m.Until(func() bool { return bot.Count(item.CookedBeef) == 0 })
	require.Greater(t, bot.Health(), 14.0)
	m.Until(func() bool { return shot })
}

func TestTheSameInputsGiveTheSameRound(t *testing.T) {
	t.Parallel()
	keys := "time-limit: 24, sudden-death: 8, spawn-radius: 8, supply-drop-every: 4, world-border: {initial-size: 60, shrink-schedule: [{size: 30, duration: 5}]}"
	m := gametest.StartWith(t, Game, gametest.Options{Config: configOf(keys), Players: names[:3], Bots: 3, Seed: 7})
	r := rand.New(rand.NewPCG(1, 2))
	for m.Result() == nil {
		for _, name := range names[:3] {
			m.Player(name).Fidget(r)
		}
		if m.Step(); r.IntN(60) == 0 {
			m.Player("ana").Command("hg stuck")
		}
	}
	m.Replay()
}
