package maceroulette_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/maceroulette"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var four = []string{"ana", "ben", "cy", "dee"}

func startAsSet(t *testing.T, seed uint64, settings string) (m *gametest.Match, it *gametest.Player) {
	m = gametest.StartWith(t, maceroulette.Game, gametest.Options{
		Players: four, Seed: seed, Config: "games: {mace-roulette: {countdown-duration: 0, " + settings + "}}",
	})
	return m, m.Holder(item.Mace)
}

// start returns a match in which the mace never has to wind up.
func start(t *testing.T, seed uint64, settings string) (m *gametest.Match, it *gametest.Player) {
	return startAsSet(t, seed, "head-start: 0, wind-up: 0, "+settings)
}

type hit struct {
	*gametest.Match
	attacker, target, bystander *gametest.Player
}

// rolled tries seeds from first on until It's hit at the centre rolls as the chat describes.
func rolled(t *testing.T, outcome, settings string, first uint64) hit {
	for seed := first; seed < first+200; seed++ {
		m, it := start(t, seed, settings)
		h := hit{m, it, m.Others(it)[0], m.Others(it)[1]}
		h.target.MoveTo(geom.V(0.5, 64, 0.5))
		h.bystander.MoveTo(geom.V(2.5, 64, 0.5))
		m.Advance(time.Second)
		if it.Hit(h.target); it.Read(outcome) {
			return h
		}
	}
	t.Fatalf("no roll gave %q", outcome)
	return hit{}
}

const pass, smash, backfire = "passed the mace", "SMASH", "the mace backfires"

func TestOneRandomPlayerStartsAsItAndGlowsRed(t *testing.T) {
	chosen := map[string]bool{}
	for seed := range uint64(30) {
		m, it := start(t, seed+1, "")
		chosen[it.Name()] = true
		for _, other := range m.Others(it) {
			require.Zero(t, other.Count(item.Mace))
			sight, _ := other.Sees(it)
			require.True(t, sight.Glowing)
			require.Equal(t, text.Red, sight.Color)
			require.Equal(t, item.Mace, sight.Held)
		}
	}
	require.Len(t, chosen, len(four))
}

func TestMaceHasKnockbackTwoAndDoesNoDamage(t *testing.T) {
	h := rolled(t, pass, "", 1)
	require.Equal(t, 2, h.target.Held().Enchants.Level(enchant.Knockback))
	require.Contains(t, h.target.Held().Name, "Cursed Mace")
	require.Equal(t, 20.0, h.target.Health())

	h.Advance(time.Second)
	require.Greater(t, h.target.Pos().Dist(geom.V(0.5, 64, 0.5)), 5.0, "a bare hit throws less than 3 blocks")
}

func TestMaceCannotBeDroppedOrPutAway(t *testing.T) {
	m, it := start(t, 1, "")
	const hotbar, grid, offHand = 36, 1, 45
	it.DropHeld()
	it.SwapHands()
	for _, slot := range []int{offHand, gametest.Outside, grid, hotbar, hotbar} {
		it.Click(slot)
		require.Equal(t, 1, it.Count(item.Mace))
	}
	it.Escape()
	require.Equal(t, 1, it.Count(item.Mace))
	require.Empty(t, m.World().Drops())
}

func TestMaceOnTheCursorStillLeavesWithTheCurse(t *testing.T) {
	m, it := start(t, 1, "")
	it.Click(36)
	it.Disconnect()
	require.Zero(t, it.Count(item.Mace))
	require.NotNil(t, m.Holder(item.Mace))
}

func TestDieIsFair(t *testing.T) {
	rolls := map[string]int{}
	for seed := range uint64(300) {
		m, it := start(t, seed+1, "")
		it.Hit(m.Others(it)[0])
		for _, outcome := range []string{pass, smash, backfire} {
			if it.Read(outcome) {
				rolls[outcome]++
			}
		}
	}
	require.Equal(t, 300, rolls[pass]+rolls[smash]+rolls[backfire])
	require.InDelta(t, 50, rolls[smash], 20)
	require.InDelta(t, 50, rolls[backfire], 20)
}

func TestOnlyAHitWithTheMaceRollsTheDie(t *testing.T) {
	m, it := start(t, 1, "")
	other := m.Others(it)[0]
	other.Hit(it)
	it.SwapHands()
	it.Hit(other)
	require.False(t, it.Read("rolled"))
	require.Same(t, it, m.Holder(item.Mace))
}

func TestSafePassMovesTheMaceAtOnce(t *testing.T) {
	h := rolled(t, pass, "", 1)
	require.Equal(t, item.Mace, h.target.Held().Type)
	require.Zero(t, h.attacker.Count(item.Mace))
	require.Contains(t, h.target.Sounds, sound.ItemMaceSmashAir)

	now, _ := h.bystander.Sees(h.target)
	before, _ := h.bystander.Sees(h.attacker)
	require.True(t, now.Glowing)
	require.False(t, before.Glowing)
}

func TestSmashHurlsTheTargetOffTheMapAndEliminatesThem(t *testing.T) {
	h := rolled(t, smash, "", 1)
	require.True(t, h.Out(h.target.Player))
	require.Same(t, h.attacker, h.Holder(item.Mace))
	require.Equal(t, 1, h.attacker.Tally().Kills)

	h.Advance(time.Second)
	require.Greater(t, h.target.Pos().Flat().Len(), 20.0)
	require.Greater(t, h.target.Pos().Y, 74.0)
	_, seen := h.attacker.Sees(h.target)
	require.True(t, seen, "the flight is there to be watched")

	h.Advance(2 * time.Second)
	require.True(t, h.target.Spectating)
}

func TestSmashCanSendTheMaceToARandomSurvivor(t *testing.T) {
	moved := false
	for first := uint64(1); first < 200 && !moved; first += 20 {
		h := rolled(t, smash, "after-smash: random", first)
		require.True(t, h.Holder(item.Mace).Alive())
		moved = h.Holder(item.Mace) != h.attacker
	}
	require.True(t, moved)
}

func TestSmashPushesBystandersAndHurtsThemOnlyByConfig(t *testing.T) {
	h := rolled(t, smash, "", 1)
	h.Advance(time.Second / 2)
	require.Greater(t, h.bystander.Pos().X, 4.5)
	require.Equal(t, 20.0, h.bystander.Health())

	h = rolled(t, smash, "smash-damage: 10", 1)
	require.InDelta(t, 14, h.bystander.Health(), 0.01)
	require.Equal(t, 20.0, h.attacker.Health())
}

func TestBackfireEliminatesTheAttackerAndCursesASurvivor(t *testing.T) {
	h := rolled(t, backfire, "", 1)
	require.False(t, h.attacker.Alive())
	require.True(t, h.target.Alive())
	require.Equal(t, 1, h.target.Blasts)
	require.True(t, h.Holder(item.Mace).Alive())
}

func TestMaceBackfiresAfterFifteenSeconds(t *testing.T) {
	m := gametest.Start(t, maceroulette.Game, "ana", "ben", "cy")
	it := m.Holder(item.Mace)

	m.Advance(15*time.Second - game.Tick)
	require.True(t, it.Alive())

	m.Advance(game.Tick)
	require.False(t, it.Alive())
	require.NotNil(t, m.Holder(item.Mace))
}

func TestClockRestartsAtEveryRollAndShowsOnABossBar(t *testing.T) {
	for _, outcome := range []string{pass, smash, backfire} {
		h := rolled(t, outcome, "", 1)
		it := h.Holder(item.Mace)
		require.Equal(t, it.Name()+" is It: 15s", h.bystander.Bars[0].Title)

		h.Advance(15*time.Second - game.Tick)
		require.True(t, it.Alive(), outcome)
		require.InDelta(t, 0, h.bystander.Bars[0].Progress, 0.01)
		h.Advance(game.Tick)
		require.False(t, it.Alive(), outcome)
	}
}

func TestMaceCannotBePassedStraightBackWithinASecond(t *testing.T) {
	h := rolled(t, pass, "", 1)
	said := len(h.target.Chat)
	h.Advance(time.Second - 2*game.Tick)
	h.target.Hit(h.attacker)
	require.Len(t, h.target.Chat, said)

	h.Step()
	h.target.Hit(h.attacker)
	require.True(t, h.target.Read(h.target.Name()+" rolled"))
}

func TestMaceCannotHitInTheFirstThreeSeconds(t *testing.T) {
	m, it := startAsSet(t, 1, "")
	other := m.Others(it)[0]
	at := other.Pos()
	m.Advance(3*time.Second - 2*game.Tick)
	it.Hit(other)
	require.False(t, it.Read("rolled"))
	require.Equal(t, "The mace is winding up", it.Action)

	it.Hit(other)
	require.True(t, it.Read("rolled"))
	require.Equal(t, at, other.Pos(), "the early hit pushed nobody")
}

func TestMaceWindsUpForASecondAndAHalfAfterEveryRoll(t *testing.T) {
	seen := map[string]bool{}
	for seed := uint64(1); len(seen) < 3; seed++ {
		require.Less(t, seed, uint64(200))
		m, first := startAsSet(t, seed, "head-start: 0")
		m.Others(first)[0].MoveTo(geom.V(0.5, 64, 0.5))
		first.Hit(m.Others(first)[0])
		for _, outcome := range []string{pass, smash, backfire} {
			if first.Read(outcome) {
				seen[outcome] = true
			}
		}
		it := m.Holder(item.Mace)
		target := m.Others(it, first)[0]
		m.Advance(1500*time.Millisecond - 2*game.Tick)
		it.Chat = nil
		it.Hit(target)
		require.False(t, it.Read("rolled"))
		it.Hit(target)
		require.True(t, it.Read("rolled"))
	}
}

func TestWindingUpTakesAtMostHalfOfAShortFuse(t *testing.T) {
	m, it := startAsSet(t, 1, "fuse: 2")
	m.Advance(time.Second)
	it.Hit(m.Others(it)[0])
	require.True(t, it.Read("rolled"))
}

func TestEveryoneButItGetsAWindChargeEveryTenSeconds(t *testing.T) {
	m, it := start(t, 1, "fuse: 60")
	other := m.Others(it)[0]
	m.Advance(10*time.Second - game.Tick)
	require.Zero(t, other.Count(item.WindCharge))
	m.Advance(10*time.Second + game.Tick)
	require.Equal(t, 2, other.Count(item.WindCharge))
	require.Zero(t, it.Count(item.WindCharge))
}

func TestWindChargeBoostsAJumpWithoutHarmOrPullBack(t *testing.T) {
	m, it := start(t, 1, "fuse: 60")
	p := m.Others(it)[0]
	m.Advance(10 * time.Second)
	teleports, peak := p.Teleports, 0.0
	p.LookAt(p.Pos())
	p.Press(gametest.Keys{Jump: true})
	p.UseItem()
	p.Press(gametest.Keys{})
	for range 60 {
		m.Step()
		peak = max(peak, p.Pos().Y-64)
	}
	require.Greater(t, peak, 5.0)
	require.Equal(t, teleports, p.Teleports)
	require.Equal(t, 20.0, p.Health())
}

func TestPillarsBreakWhenAnExplosionGoesOffNearThem(t *testing.T) {
	m, it := start(t, 1, "")
	pillars := m.World().Markers("pillar")
	near, far := pillars[0].Block(), pillars[1].Block()
	it.MoveTo(near.Bottom().Add(geom.V(3, 0, 0)))
	m.Advance(15 * time.Second)

	require.True(t, m.World().Block(near.Up(1)).IsAir())
	require.True(t, m.World().Block(near.Up(-1)).Solid(), "the floor stays")
	require.True(t, m.World().Block(far.Up(1)).Solid())

	next, _ := start(t, 2, "")
	require.True(t, next.World().Block(near.Up(1)).Solid(), "the next match has it whole")
}

func TestFallingOffEliminatesAndTheMaceMovesOn(t *testing.T) {
	for floor, line := range map[string]string{"void": "fell into the void", "lava": "tried to swim in lava"} {
		m, it := start(t, 1, "floor: "+floor)
		it.MoveTo(geom.V(23, 64, 0))
		m.Advance(2 * time.Second)
		require.True(t, m.Out(it.Player), floor)
		require.True(t, it.Read(line), floor)
		require.True(t, m.Holder(item.Mace).Alive())
		require.Greater(t, it.Pos().Y, 64.0, "they watch from above")
	}
}

func TestMaceMovesOnWhenItLeaves(t *testing.T) {
	m, it := start(t, 1, "")
	it.Leave()
	require.NotSame(t, it, m.Holder(item.Mace))
	require.True(t, m.Holder(item.Mace).Alive())
}

func TestLastSurvivorWins(t *testing.T) {
	m, _ := start(t, 1, "")
	result := m.PlayOut()
	winner := m.Others()[0]
	require.Equal(t, []string{winner.Name()}, m.Winners())
	require.True(t, winner.Read(winner.Name()+" wins the round!"))
	require.Empty(t, winner.Bars)
	for i, line := range result.Players {
		require.Equal(t, i+1, line.Placement)
	}
}

func TestSameSeedAndInputsGiveTheSameStateInEveryTick(t *testing.T) {
	hashes := map[uint64]bool{}
	for seed := range uint64(5) {
		m := gametest.StartWith(t, maceroulette.Game, gametest.Options{Players: four, Bots: 3, Seed: seed + 1})
		chance := rand.New(rand.NewPCG(seed, 0))
		for m.Result() == nil {
			for _, name := range four {
				m.Player(name).Fidget(chance)
			}
			m.Step()
		}
		m.Replay()
		hashes[m.StateHash()] = true
	}
	require.Len(t, hashes, 5)
}

func TestBotsPlayARoundToItsEnd(t *testing.T) {
	passes := 0
	for seed := range uint64(5) {
		result := gametest.StartWith(t, maceroulette.Game, gametest.Options{Bots: 6, Seed: seed + 1}).PlayOut()
		require.EqualValues(t, "won", result.Outcome)
		for _, line := range result.Players {
			passes += line.Objectives
		}
	}
	require.Greater(t, passes, 15)
}

// BenchmarkTick steps twelve restless players, encoding all that they are sent.
func BenchmarkTick(b *testing.B) {
	names := []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"}
	var m *gametest.Match
	chance := rand.New(rand.NewPCG(1, 0))
	for b.Loop() {
		if m == nil || len(m.Alive()) < 10 {
			b.StopTimer()
			m = gametest.Start(b, maceroulette.Game, names...)
			b.StartTimer()
		}
		for _, name := range names {
			m.Player(name).Fidget(chance)
		}
		m.Step()
	}
}
