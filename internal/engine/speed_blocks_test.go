package engine

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// newSite is a brawl of 16 under two beams, with a game that is asked about every block.
func newSite() *brawl {
	b := newBrawlOf(16, true)
	w := b.worlds[0]
	for x := -17; x <= 10; x++ {
		w.SetBlock(cell(x, 3, -7), block.Obsidian)
		w.SetBlock(cell(x, 3, 0), block.Obsidian)
	}
	b.Rules |= Explosives | BlockUpdates
	b.On.Place.Add(func(a *BlockAction) { a.Denied = a.Pos.Y > 320 })
	b.On.BlastBlock.Add(func(b *BlastBlock) { b.Denied = b.Placer == nil })
	b.On.BlastHit.Add(func(h *BlastHit) { h.Damage = 1 })
	for _, p := range b.players {
		p.Equip(item.WhiteWool.Stack(64))
	}
	for range 2 * lapTicks { // until the guards have forgotten that the beams are new
		b.move()
	}
	return b
}

// build has each player place a block as often as a held button does, and as many blocks go.
func (b *brawl) build() (placed int) {
	const clickEvery, spots = 4, 6
	w := b.worlds[0]
	for i, p := range b.players {
		if turn := b.now + i; turn%clickEvery == 0 {
			beam := func(n int) geom.Pos { return cell(i/2%4*7-17+n%spots, 3, i/8*7-7) }
			side := geom.North + geom.Face(i%2)
			w.Shatter(beam(turn/clickEvery + spots/2).Side(side))
			b.Act(p, mc.UseBlock{Pos: beam(turn / clickEvery), Face: side, OffHand: true})
			b.Act(p, mc.SwingArm{OffHand: true})
			if w.Placer(beam(turn/clickEvery).Side(side)) == p {
				placed++
			}
			if p.Count(item.WhiteWool) == 0 {
				p.Equip(item.WhiteWool.Stack(64))
			}
		}
	}
	return placed
}

// BenchmarkBuildAndFight steps two matches in turn: one in which 16 players only fight, and one in which they build too.
func BenchmarkBuildAndFight(b *testing.B) {
	fighters, builders := newSite(), newSite()
	var fighting, building time.Duration
	placed := 0
	for b.Loop() {
		start := time.Now()
		fighters.fight()
		middle := time.Now()
		placed += builders.build()
		builders.fight()
		fighting, building = fighting+middle.Sub(start), building+time.Since(middle)
	}
	require.Equal(b, 4*b.N, placed, "every click placed a block")
	b.ReportMetric(float64(fighting.Microseconds())/float64(b.N), "fight-µs")
	b.ReportMetric(float64(building.Microseconds())/float64(b.N), "build-µs")
	b.ReportMetric(float64(building)/float64(fighting), "ratio")
	b.ReportMetric(0, "ns/op")
}

// worstTick reports the slowest of some ticks after a disturbance. Every run plays out the same,
// so each tick counts with its median over the runs, which leaves out the machine's hiccups.
func worstTick(b *testing.B, ticks int, disturb func(*brawl), check func(*brawl)) {
	took := make([][]time.Duration, ticks)
	for b.Loop() {
		site := newSite()
		disturb(site)
		for tick := range took {
			start := time.Now()
			site.fight()
			took[tick] = append(took[tick], time.Since(start))
		}
		check(site)
	}
	var worst time.Duration
	for _, runs := range took {
		slices.Sort(runs)
		worst = max(worst, runs[len(runs)/2])
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-tick-ms")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkWorstTick has 16 players fight all the while.
func BenchmarkWorstTick(b *testing.B) {
	b.Run("20-TNT", func(b *testing.B) {
		// They go off in one tick, among the players, on a floor of placed wool that is four blocks deep.
		var blasts []int
		worstTick(b, 10, func(site *brawl) {
			w, by := site.worlds[0], site.players[0]
			for pos := range geom.Span(cell(-20, -4, -13), cell(13, -1, 6)) {
				w.writeBlock(pos, block.WhiteWool, by)
			}
			for _, lap := range site.laps { // but for where they run
				for _, step := range lap {
					w.writeBlock(step.(mc.Move).Pos.Block().Up(-1), block.Obsidian, nil)
				}
			}
			site.move()
			blasts = nil
			site.On.Blast.Add(func(Blast) { blasts = append(blasts, site.now) })
			for i := range 20 {
				w.LightTNT(spot(i%5*7-17, 0, i/5*4-10).Vec, 3*Tick, by)
			}
		}, func(site *brawl) {
			require.Equal(b, slices.Repeat(blasts[:1], 20), blasts)
			b.ReportMetric(float64(34*20*4-len(site.worlds[0].placers)), "blocks-gone")
		})
	})
	b.Run("bucket", func(b *testing.B) {
		// It is emptied at the top of the world, over a stepped pyramid that spreads it wider on each step.
		worstTick(b, 2000, func(site *brawl) {
			w := site.worlds[0]
			for y := range 24 {
				for pos := range geom.Span(cell(y-24, y+5, y-24), cell(24-y, y+5, 24-y)) {
					w.writeBlock(pos, block.Stone, nil)
				}
			}
			site.move()
			low, height := w.terrain.Sky().Range()
			w.SetBlockBy(geom.P(0, low+height-1, 0), block.Water, site.players[0])
		}, func(site *brawl) {
			w := site.worlds[0]
			require.Empty(b, w.updates.dueAt, "it has come to rest")
			b.ReportMetric(float64(len(w.placers)), "blocks-wet")
		})
	})
}
