package chronodawn_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/chronodawn"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const brief = unguarded + ", endgame-guardians: 0, time-limit: 15"

func TestEachPlayerStartsATwelveMinuteExpeditionAtCampWithAKitAndABed(t *testing.T) {
	e := start(t, unguarded)
	require.Equal(t, 12*time.Minute, e.TimeLeft())
	for _, p := range e.Others() {
		e.in(e.camp, p)
		require.Equal(t, 1, p.Count(item.RedBed))
		require.Equal(t, 1, p.Count(item.IronSword))
		require.Positive(t, p.Count(item.Bread))
	}
}

func TestShardsAreGatheredAndGrowBack(t *testing.T) {
	e := start(t, unguarded+", shard-regrowth: 5")
	all := len(e.dawn.Markers("shard"))
	e.stepIn(e.ana)
	e.ana.MoveTo(e.dawn.Marker("shard").Vec)
	e.ana.MoveTo(e.dawn.Marker("arrival").Vec)
	require.Equal(t, 1, e.ana.Count(shard))
	e.Advance(4 * time.Second)
	require.Equal(t, all-1, lying(e.dawn, shard))
	e.Advance(2 * time.Second)
	require.Equal(t, all, lying(e.dawn, shard))
}

func TestShardsScoreOnlyWhenBankedAtCamp(t *testing.T) {
	e := start(t, unguarded)
	e.stabilize(e.ana)
	e.stepIn(e.ben)
	e.giveShards(e.ben, 7)
	e.ben.MoveTo(e.camp.Marker("bank").Vec) // the same place in the wrong world
	carried := e.ben.Count(shard)
	e.stepIn(e.ben)
	require.Zero(t, e.Score(e.ben.Player))

	e.ben.WalkTo(e.camp.Marker("bank").Vec)
	require.Equal(t, carried, e.Score(e.ben.Player))
	require.Zero(t, e.ben.Count(shard))
}

func TestDyingDropsEverythingSoItIsNeverAWayToScore(t *testing.T) {
	e := start(t, unguarded)
	e.stepIn(e.ana)
	e.fetch(e.ana, 0)
	grown := lying(e.dawn, shard)
	e.giveShards(e.ana, 9)
	e.ana.Click(38) // bread on the cursor
	e.ana.Command("giveup")
	require.Empty(t, e.ana.Items())
	require.Equal(t, grown+9, lying(e.dawn, shard))
	require.Equal(t, 1, lying(e.dawn, materials[0]))
	require.Equal(t, 16, lying(e.dawn, item.Bread))

	e.Until(e.ana.Alive)
	e.ana.MoveTo(e.camp.Marker("bank").Vec)
	require.Zero(t, e.Score(e.ana.Player))
	require.Equal(t, 1, e.ana.Count(item.IronSword), "a new kit")
	require.Zero(t, lying(e.dawn, item.IronSword), "in place of the old")
}

func TestObjectivesLeaveTheBodyOfAPlayerWhoDrops(t *testing.T) {
	e := start(t, unguarded)
	e.craftStabilizer(e.ana)
	e.giveShards(e.ana, 3)
	e.ana.Disconnect()
	e.Advance(2 * time.Second)
	require.Zero(t, e.ana.Count(stabilizer)+e.ana.Count(shard)+e.ana.Count(materials[2]))
	require.Equal(t, 1, lying(e.dawn, stabilizer))
}

func TestPlayersFightOnlyInChronoDawnAwayFromThePortal(t *testing.T) {
	e := start(t, unguarded)
	e.ana.Hit(e.ben)
	e.stepIn(e.ben)
	e.ana.Hit(e.ben)
	require.Zero(t, e.ben.Tally().DamageTaken)
	e.fetch(e.ben, 0)
	e.ana.Hit(e.ben)
	require.Positive(t, e.ben.Tally().DamageTaken)
}

func TestPlayerCombatCanBeTurnedOff(t *testing.T) {
	e := start(t, unguarded+", player-combat: false")
	e.stepIn(e.ben)
	e.fetch(e.ben, 0)
	e.ana.Hit(e.ben)
	require.Zero(t, e.ben.Tally().DamageTaken)
}

func TestEachSiteHasAGuardianThatChasesAndStrikes(t *testing.T) {
	e := start(t, "guardians: 3")
	for i, site := range e.dawn.Markers("site") {
		require.Less(t, e.dawn.Mobs()[i].Pos().Dist(site.Vec), 5.0)
	}
	e.stepIn(e.ana)
	e.ana.MoveTo(e.dawn.Marker("guardian").Add(geom.V(2, 0, -7)))
	e.Advance(4 * time.Second)
	require.Positive(t, e.ana.Tally().DamageTaken)
}

func TestDeadGuardianDropsShardsAndReturns(t *testing.T) {
	e := start(t, "guardians: 1, guardian-return: 2")
	grown := lying(e.dawn, shard)
	e.dawn.Mobs()[0].Kill(damage.PlayerAttack, e.ana.Player)
	require.Equal(t, grown+2, lying(e.dawn, shard))
	require.Empty(t, e.dawn.Mobs())
	e.Advance(2 * time.Second)
	require.Len(t, e.dawn.Mobs(), 1)
}

func TestLastThreeMinutesAreEndgameWithMoreGuardians(t *testing.T) {
	e := start(t, "time-limit: 182")
	e.Advance(2*time.Second - game.Tick)
	require.Equal(t, game.Active, e.State())
	require.Len(t, e.dawn.Mobs(), 12)
	e.Step()
	require.Equal(t, game.Endgame, e.State())
	require.Len(t, e.dawn.Mobs(), 21)
}

func TestStabilizingBringsOnTheEndgameAndLeavesThreeMinutes(t *testing.T) {
	e := start(t, unguarded)
	e.stabilize(e.ana)
	require.Equal(t, game.Endgame, e.State())
	require.Equal(t, 3*time.Minute, e.TimeLeft())
	require.True(t, e.ben.Read("within 3:00"))
	require.Len(t, e.dawn.Mobs(), 9)
}

func TestStabilizingInTheEndgameAddsNoTimeAndNoGuardians(t *testing.T) {
	e := start(t, unguarded+", endgame-guardians: 1, guardian-damage: 0, time-limit: 60")
	e.stabilize(e.ana)
	require.Len(t, e.dawn.Mobs(), 1)
	require.Equal(t, 60*20, e.PlayOut().Ticks)
}

func TestInTheEndgameWhoeverCarriesTenShardsGlows(t *testing.T) {
	e := start(t, unguarded+", endgame-guardians: 0")
	glows := func() bool {
		e.Advance(time.Second)
		sight, seen := e.ana.Sees(e.ben)
		require.True(t, seen)
		return sight.Glowing
	}
	e.stepIn(e.ana)
	e.stepIn(e.ben)
	e.giveShards(e.ben, 10)
	require.False(t, glows())
	e.stabilize(e.ana)
	require.True(t, glows())
	e.ben.Take(shard, 1)
	require.False(t, glows())
}

func TestAWalkoverCannotWinWhatNobodyStabilized(t *testing.T) {
	e := start(t, unguarded+", endgame-guardians: 0, time-limit: 30")
	e.ben.Leave()
	result := e.PlayOut()
	require.Equal(t, 30*20, result.Ticks)
	require.Empty(t, e.Winners())
	require.Equal(t, "nobody stabilized the portal", result.Reason)
}

func TestALonePlayerWinsByStabilizing(t *testing.T) {
	e := start(t, unguarded+", endgame-guardians: 0")
	e.ben.Leave()
	e.Advance(20 * time.Second)
	e.stabilize(e.ana)
	require.Equal(t, []string{"ana"}, e.Winners())
}

func TestMostShardsBankedWinsWithABonusForStabilizing(t *testing.T) {
	for name, c := range map[string]struct {
		banked  int
		winners []string
	}{"fewer than the bonus": {bonus - 1, []string{"ana"}}, "a tie": {bonus, nil}, "more": {bonus + 1, []string{"ben"}}} {
		t.Run(name, func(t *testing.T) {
			e := start(t, brief)
			e.stabilize(e.ana)
			e.giveShards(e.ana, 64) // never banked
			e.stepIn(e.ben)
			e.giveShards(e.ben, c.banked)
			e.bank(e.ben)
			e.PlayOut()
			require.Equal(t, c.winners, e.Winners())
		})
	}
}

func TestNobodyWinsIfNobodyStabilizedThePortal(t *testing.T) {
	e := start(t, brief)
	e.AddScore(e.ana.Player, 5)
	require.EqualValues(t, "draw", e.PlayOut().Outcome)
	require.True(t, e.ana.Read("Nobody stabilized"))
}

func TestSameSeedAndInputsGiveTheSameStateInEveryTick(t *testing.T) {
	t.Parallel()
	m := gametest.StartWith(t, chronodawn.Game, gametest.Options{
		Players: []string{"ana", "ben"}, Bots: 2, Config: config("time-limit: 30, endgame-duration: 10, guardians: 3, endgame-guardians: 2"),
	})
	m.Player("ana").WalkTo(m.World().Marker("portal").Vec)
	require.Equal(t, "dawn", m.Player("ana").World().Map().Name())
	for chance := rand.New(rand.NewPCG(1, 0)); m.Result() == nil; m.Step() {
		m.Player("ana").Fidget(chance)
		m.Player("ben").Fidget(chance)
	}
	m.Replay()
}

func TestBotsStabilizeThePortalBankShardsAndWin(t *testing.T) {
	t.Parallel()
	const seeds = 3
	won, banked := 0, 0
	for seed := range uint64(seeds) {
		result := gametest.StartWith(t, chronodawn.Game, gametest.Options{
			Bots: 2, Seed: seed + 1, Config: config("time-limit: 100, endgame-duration: 20, guardians: 3, endgame-guardians: 2"),
		}).PlayOut()
		if result.Outcome == "won" {
			won++
			banked += result.Players[0].Score + result.Players[1].Score - bonus
		}
	}
	require.Greater(t, won, seeds/2)
	require.Greater(t, banked, 5*won)
}

// BenchmarkBotsRound plays whole rounds of four bots on the default config, each with a seed of its own.
func BenchmarkBotsRound(b *testing.B) {
	var rounds, won, best, deaths float64
	for b.Loop() {
		rounds++
		result := gametest.StartWith(b, chronodawn.Game, gametest.Options{Bots: 4, Seed: uint64(rounds)}).PlayOut()
		if result.Outcome == "won" {
			won++
		}
		best += float64(result.Players[0].Score)
		for _, line := range result.Players {
			deaths += float64(line.Deaths)
		}
	}
	b.ReportMetric(won/rounds, "won/round")
	b.ReportMetric(best/rounds, "best-score/round")
	b.ReportMetric(deaths/rounds, "deaths/round")
}
