package engine

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// fighter is a client that draws its rival as vanilla does, chases what it draws,
// and clicks in every tick in which that is within its reach.
type fighter struct {
	*pawn
	rival       *pawn
	reach       float64
	told, drawn geom.Vec
	glide, left int // ticks
	clicks      int
	furthest    float64 // on the server, when a hit landed
	hits        int
}

func newFighter(p, rival *pawn, glide int, rng *rand.Rand) *fighter {
	f := &fighter{pawn: p, rival: rival, reach: 3, glide: glide, told: rival.Pos(), drawn: rival.Pos()}
	p.hear = func(packet mc.Packet) {
		if move, ok := packet.(*mc.MoveEntity); ok && move.Entity == rival.id && move.Moved {
			step := geom.V(float64(move.DX), float64(move.DY), float64(move.DZ)).Mul(1.0 / 4096)
			p.post(&p.down, func() { f.told, f.left = f.told.Add(step), f.glide })
		}
	}
	turn := 0.0
	p.mouse = func() {
		if eyes := p.feet.Pos.Up(standingEyes); f.reach > 0 && geom.Body(f.drawn, 0.6, 1.8).Nearest(eyes).Dist(eyes) <= f.reach {
			f.clicks++
			if p.do(mc.Attack{Entity: rival.id}); p.keys.Sprint && rng.IntN(2) == 0 {
				p.feet.Vel.X, p.feet.Vel.Z = p.feet.Vel.X*0.6, p.feet.Vel.Z*0.6
			}
		}
		if f.left > 0 {
			f.drawn, f.left = f.drawn.Add(f.told.Sub(f.drawn).Mul(1/float64(f.left))), f.left-1
		}
		if rng.IntN(8) == 0 {
			turn = []float64{0, 0, 0, 0, 60, -60, 90, 180}[rng.IntN(8)]
			p.keys.Jump, p.keys.Sprint = rng.IntN(2) == 0, rng.IntN(4) > 0
		}
		if p.keys.Forward, p.keys.Yaw = 1, p.feet.Pos.Facing(f.drawn).Yaw+turn; p.feet.Pos.Flat().Len() > 30 {
			p.keys.Yaw = p.feet.Pos.Facing(geom.Vec{}).Yaw
		}
		p.do(mc.Sprint{On: p.keys.Sprint})
	}
	p.rig.On.Hit.Add(func(h *Hit) {
		if h.Attacker == p.Player {
			f.hits++
			f.furthest = max(f.furthest, p.Eyes().Dist(rival.box().Nearest(p.Eyes())))
		}
	})
	return f
}

// fight sets two fighters on each other, with so many ticks of lag in each direction.
func fight(t *testing.T, classic bool, lag, glide int, seed uint64) (r *rig, ana, ben *fighter, suspects *[]Suspicion) {
	r, suspects = newRig(t, Knockback), new([]Suspicion)
	r.Classic, r.lag = classic, lag
	a, b := r.join("ana", spot(0, 0, 0)), r.join("ben", spot(0, 0, 6))
	a.Hold(ironSword.Enchanted(enchant.Knockback, int(seed%2)))
	b.AddEffect(effect.Speed, 2, time.Hour)
	r.On.Suspicion.Add(func(s Suspicion) { *suspects = append(*suspects, s) })
	r.run(20)
	rng := rand.New(rand.NewPCG(seed, 0))
	return r, newFighter(a, b, glide, rng), newFighter(b, a, glide, rng), suspects
}

func TestHonestPlayAtUpTo300MsLosesNoHitAndIsNeverSuspected(t *testing.T) {
	clicks, furthest := 0, 0.0
	for seed := range uint64(24) {
		lag, glide, classic := int(seed%4), 1+int(seed/4%3), seed >= 12
		r, ana, ben, suspects := fight(t, classic, lag, glide, seed)
		rng := rand.New(rand.NewPCG(seed, 1))
		for _, f := range []*fighter{ana, ben} {
			f.jitter = func() int { return rng.IntN(20) / 19 }
		}
		r.run(1200)
		ana.reach, ben.reach = 0, 0
		r.run(10)
		for _, f := range []*fighter{ana, ben} {
			about := fmt.Sprintf("%s, with seed %d and %d ms", f.Name(), seed, 100*lag)
			require.Zero(t, f.pulledBack, about)
			require.Equal(t, f.clicks, f.hits, about)
			clicks, furthest = clicks+f.clicks, max(furthest, f.furthest)
		}
		require.Empty(t, *suspects)
	}
	t.Logf("%d clicks; the furthest target was %.1f blocks away on the server", clicks, furthest)
	require.Greater(t, clicks, 10000)
	require.Greater(t, furthest, 6.0, "which a fixed limit of 6 would have refused")
}

func TestAHitReachesThreeBlocksAndTheMargin(t *testing.T) {
	for gap, lands := range map[float64]bool{3: true, 3.29: true, 3.31: false, 5: false} {
		r, ana, ben := duel(t, Combat, ironSword)
		ben.Teleport(geom.Location{Vec: ana.Pos().Add(geom.V(0, 0, gap+0.3))})
		r.run(3)
		require.Equal(t, lands, ana.hit(ben) > 0, gap)
	}
}

// outrun has ben sprint from ana until he is so far away, while her client has some lag.
func outrun(t *testing.T, lag int, gap float64) (ana, ben *pawn) {
	r, ana, ben := duel(t, Combat, ironSword)
	ana.lag, ben.keys.Forward, ben.keys.Sprint = lag, 1, true
	r.until(func() bool { return ben.at.Z-ana.at.Z-0.3 >= gap })
	return ana, ben
}

func TestOnlySomeoneWhoLagsMayHitWhereTheTargetWasLongAgo(t *testing.T) {
	for lag, lands := range map[int]bool{0: false, 3: true} {
		ana, ben := outrun(t, lag, 5.5)
		ana.rig.Act(ana.Player, mc.Attack{Entity: ben.id})
		require.Equal(t, lands, ben.lost() > 0, lag)
	}
}

func TestHoldingEchoesBackGainsNoMoreThanTheLongestLag(t *testing.T) {
	ana, ben := outrun(t, 100, strikeReach+0.29*(mostLag+glideTicks))
	ana.rig.Act(ana.Player, mc.Attack{Entity: ben.id})
	require.Zero(t, ben.lost())
}

func TestAnEchoFromThePastOrTheFutureCountsForNothing(t *testing.T) {
	r, ana, _ := duel(t, Combat, ironSword)
	saw, active := ana.sawTick, ana.activeAt
	require.InDelta(t, r.now, saw, stampEvery)
	ana.do(mc.Echo{Tick: int32(saw - 10)}, mc.Echo{Tick: int32(r.now + 1)}, mc.Echo{Tick: -1})
	require.Equal(t, saw, ana.sawTick)
	require.Equal(t, active, ana.activeAt, "and no echo keeps a player from being idle")
}

func TestNobodyIsHitWhereTheyWereBeforeATeleport(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword)
	ben.Teleport(spot(0, 0, 12))
	for range 3 {
		require.Zero(t, ana.hit(ben))
		r.run(1)
	}
}

func TestAWallStopsAHitOnlyOnceItIsOnTheAttackersScreen(t *testing.T) {
	for wait, lands := range map[int]bool{4: true, 10: false} {
		r, ana, ben := duel(t, Combat, ironSword)
		ana.lag = 3
		r.run(10)
		for pos := range geom.Span(cell(-2, 0, 1), cell(2, 3, 1)) {
			r.w.setBlock(pos, block.WhiteWool, ben.Player)
		}
		r.run(wait)
		r.Act(ana.Player, mc.Attack{Entity: ben.id})
		require.Equal(t, lands, ben.lost() > 0, wait)
	}
}

func TestOnlyThoseWhoMayFightAreStamped(t *testing.T) {
	_, peaceful, _ := duel(t, 0, item.Stack{})
	require.Empty(t, sent[*mc.Stamp](peaceful))
	r, ana, _ := duel(t, Combat, item.Stack{})
	far := r.join("cy", spot(30, 0, 0))
	ana.heard = nil
	r.run(20)
	require.Len(t, sent[*mc.Stamp](ana), 20/stampEvery)
	require.Empty(t, sent[*mc.Stamp](far))
}

func TestAPlayerWhoKeepsIgnoringKnockbackIsSuspectedOnceAndPlaysOn(t *testing.T) {
	for name, pushed := range map[string]func(geom.Vec) geom.Vec{
		"none":    func(geom.Vec) geom.Vec { return geom.Vec{} },
		"a third": func(v geom.Vec) geom.Vec { return v.Mul(0.33) },
		"only up": func(v geom.Vec) geom.Vec { return geom.V(0, v.Y, 0) },
	} {
		for _, lag := range []int{0, 3} {
			r := newRig(t, Knockback)
			r.lag = lag
			ana, ben := r.join("ana", spot(0, 0, 0)), r.join("ben", spot(0, 0, 2))
			ana.Hold(ironSword.Enchanted(enchant.Knockback, 1))
			ben.pushed = pushed
			var suspects []Suspicion
			r.On.Suspicion.Add(func(s Suspicion) { suspects = append(suspects, s) })
			for blow := range 15 {
				require.Len(t, suspects, min(blow/ignoredBlows, 1), "%s, after %d blows", name, blow)
				ben.Teleport(spot(0, 0, 2))
				r.run(10)
				ana.hit(ben)
				r.run(25)
			}
			require.Equal(t, []Suspicion{{ben.Player, 8, 10}}, suspects, name)
			require.True(t, ben.Alive() && ben.online && ben.pulledBack == 0, name)
		}
	}
}

func TestSomeoneWhoCannotBeKnockedBackIsNotSuspected(t *testing.T) {
	for name, hinder := range map[string]func(*rig){
		"in a corner":     func(r *rig) { r.fill(cell(-1, 0, 3), cell(1, 3, 3), block.Stone) },
		"under a ceiling": func(r *rig) { r.fill(cell(-3, 2, 0), cell(3, 2, 9), block.Stone) },
		"in a web":        func(r *rig) { r.fill(cell(0, 0, 2), cell(0, 1, 2), block.Cobweb) },
	} {
		r, ana, ben := duel(t, Knockback, ironSword.Enchanted(enchant.Knockback, 1))
		hinder(r)
		for range 12 {
			ben.Teleport(spot(0, 0, 2))
			r.run(5)
			ana.hit(ben)
			r.run(15)
		}
		require.Zero(t, ben.knocks.ignored, name)
	}
}
