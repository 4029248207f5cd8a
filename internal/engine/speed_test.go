package engine

import (
	"fmt"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// outlet is a client that only takes its bytes, as a connection's queue does.
type outlet struct {
	format mc.Format
	queue  []byte
}

// raced reports whether the race detector is on. It makes the encoder's pool drop buffers, and so allocate.
var raced = func() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}()

func (o *outlet) Send(out *mc.Outgoing) {
	if raced {
		o.queue = append(o.queue, 0)
	} else {
		o.queue = append(o.queue, out.Frames(o.format)...)
	}
}

// brawl is players in iron, who run in circles in pairs, all in sight of each other.
type brawl struct {
	*Sim
	outlets []*outlet
	laps    [][]mc.Action // each player's moves, made beforehand as a decoder would have
	bytes   int
}

const lapTicks = 60

func newBrawl(compressed bool) *brawl { return newBrawlOf(24, compressed) }

func newBrawlOf(players int, compressed bool) *brawl {
	b := &brawl{Sim: New(1)}
	b.Rules = anything &^ Hunger
	w, versions := b.AddWorld(plain()), mc.Versions()
	for i := range players {
		center := spot(i/2%4*7-14, 0, i/8*7-7)
		lap := make([]mc.Action, lapTicks)
		for tick := range lap {
			yaw := float64(i%2*180 + tick*360/lapTicks)
			lap[tick] = mc.Move{Pos: center.Add(geom.Heading(yaw).Mul(1.4)), Yaw: yaw + 180, Moved: true, Turned: true, OnGround: true}
		}
		p := b.AddPlayer(profileOf(fmt.Sprint("p", i)), w, geom.Location{Vec: lap[0].(mc.Move).Pos})
		o := &outlet{format: mc.Format{Version: versions[len(versions)-1-i%3], Compressed: compressed}}
		b.Connect(p, o, mc.Settings{ViewDistance: 8})
		b.Act(p, mc.ConfirmTeleport{ID: p.teleportID})
		b.outlets, b.laps = append(b.outlets, o), append(b.laps, lap)
		p.Give(ironSword, item.Bread.Stack(5), item.Arrow.Stack(64))
		for _, piece := range []item.Type{item.IronHelmet, item.IronChestplate, item.IronLeggings, item.IronBoots} {
			p.Equip(piece.Stack(1))
		}
		if i%4 == 3 {
			p.Hold(bow)
		}
	}
	for range 3 * lapTicks {
		b.move()
	}
	return b
}

func (b *brawl) move() {
	for i, p := range b.players {
		b.Act(p, b.laps[i][b.now%lapTicks])
	}
	b.Step()
	for _, o := range b.outlets {
		b.bytes, o.queue = b.bytes+len(o.queue), o.queue[:0]
	}
}

// fight is a tick in which each player strikes or shoots as often as their weapon allows.
func (b *brawl) fight() {
	for i, p := range b.players {
		switch turn := b.now + i; {
		case p.Held().Type == item.Bow && turn%21 == 0:
			b.Act(p, mc.ReleaseItem{})
			b.Act(p, mc.UseItem{Yaw: p.at.Yaw})
		case p.Held().Type != item.Bow && turn%13 == 0:
			b.Act(p, mc.Attack{Entity: b.players[i^1].id})
			b.Act(p, mc.SwingArm{})
		}
		if p.Heal(2); (b.now+i)%200 == 0 { // so that the fight can go on for ever
			for slot := range p.inv.Slots {
				p.inv.Slots[slot].Wear = 0
			}
			p.Give(item.Arrow.Stack(64 - p.Count(item.Arrow)))
		}
	}
	b.move()
}

func TestATickInWhichPlayersOnlyMoveAllocatesNothing(t *testing.T) {
	b := newBrawl(false)
	before := b.bytes
	require.Zero(t, testing.AllocsPerRun(lapTicks, b.move))
	require.Greater(t, b.bytes-before, 24*23*lapTicks, "each is shown the moves of all the others")
	for _, p := range b.players {
		require.EqualValues(t, 1, p.teleportID, "every move was accepted")
	}
}

func benchmarkTicks(b *testing.B, compressed bool, tick func(*brawl)) *brawl {
	fight := newBrawl(compressed)
	fight.bytes = 0
	b.ReportAllocs()
	for b.Loop() {
		tick(fight)
	}
	b.ReportMetric(float64(fight.bytes)/float64(b.N), "sent-B/op")
	b.ReportMetric(100*float64(b.Elapsed())/float64(b.N)/float64(Tick), "%-of-tick")
	return fight
}

// BenchmarkTickOf24 has the players on three protocols. The built-in proxy's links are compressed, and Gate's are not.
func BenchmarkTickOf24(b *testing.B) {
	b.Run("moving", func(b *testing.B) { benchmarkTicks(b, true, (*brawl).move) })
	for _, link := range []string{"plain", "compressed"} {
		b.Run("fighting/"+link, func(b *testing.B) {
			for _, p := range benchmarkTicks(b, link == "compressed", (*brawl).fight).players {
				require.True(b, p.Alive() && p.teleportID == 1 && (b.N < 100 || p.tally.DamageDealt > 0), "%s has dropped out of the fight", p)
			}
		})
	}
}
