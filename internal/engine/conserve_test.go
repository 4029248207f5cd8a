package engine

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// stock counts every item in a Sim's first world, by its kind.
func (r *rig) stock() map[item.Stack]int {
	all := map[item.Stack]int{}
	count := func(stacks ...item.Stack) {
		for _, s := range stacks {
			all[s.Times(1)] += s.Count
		}
	}
	for _, p := range r.pawns {
		count(p.Items()...)
	}
	for _, c := range r.w.chests {
		count(c.Items()...)
	}
	for _, d := range r.w.drops {
		count(d.stack)
	}
	return all
}

func TestNoClicksDropsPickupsDeathsOrDisconnectsMakeOrLoseAnItem(t *testing.T) {
	cube := item.Stack{Type: item.YellowStainedGlass, Count: 1, Bound: true}
	goods := []item.Stack{item.Stick.Stack(64), item.Stick.Stack(7), item.Bucket.Stack(9), ironSword, item.IronHelmet.Stack(1), item.Shield.Stack(1)}
	for seed := range uint64(24) {
		dice := rand.New(rand.NewPCG(seed, 0))
		r := newRig(t, UseBlocks|UseItems|PickUpItems)
		r.lag = int(seed % 3)
		chest := r.chestAt(cell(1, 0, 1), goods...)
		ana, ben := r.join("ana", spot(0, 0, 0)), r.join("ben", spot(0, 0, 2))
		ana.Give(cube)
		ana.Give(goods...)
		ben.Give(item.Coal.Stack(64 * (30 + dice.IntN(7)))) // so that things may find no room
		r.On.Close.Add(func(ChestClosed) {
			if dice.IntN(4) == 0 {
				chest.Spill()
			}
		})
		want := r.stock()

		for step := range 400 {
			p := r.pawns[dice.IntN(2)]
			slot := func() int {
				return []int{dice.IntN(9), dice.IntN(63), 36 + dice.IntN(10), 54 + dice.IntN(9), mc.SlotOutside}[dice.IntN(5)]
			}
			switch dice.IntN(30) {
			case 0, 1:
				p.clickTop(chest.pos)
			case 2:
				p.do(mc.LeaveWindow{Window: p.window.id})
			case 3:
				p.do(mc.DropItem{All: dice.IntN(2) == 0})
			case 4:
				p.do(mc.SwapHands{}, mc.SelectSlot{Slot: dice.IntN(9)})
			case 5:
				p.use()
			case 6:
				p.Kill(damage.Generic, nil)
			case 7:
				r.Disconnect(p.Player)
			case 8, 9, 10:
				p.Respawn(r.w, spot(dice.IntN(3), 1, dice.IntN(3)))
				p.connect()
			case 11:
				r.Rules ^= []Rule{DropItems, DeathDrops}[dice.IntN(2)]
			case 12, 13:
				r.run(dice.IntN(30))
			case 14, 15:
				stage := func(slot, button int) mc.Action {
					return mc.Click{Window: p.window.id, Slot: slot, Button: button, Mode: mc.ClickDrag}
				}
				p.do(stage(mc.SlotOutside, 0), stage(slot(), 1), stage(slot(), 1), stage(mc.SlotOutside, 2))
			default:
				button := []int{0, 0, 1, dice.IntN(9), 40}[dice.IntN(5)]
				p.do(mc.Click{Window: p.window.id, Slot: slot(), Button: button, Mode: mc.ClickMode(dice.IntN(9) % 7)})
			}
			if got := r.stock(); !maps.Equal(want, got) || ana.Count(cube.Type) != 1 {
				require.Equal(t, want, got, "seed %d, step %d", seed, step)
				t.Fatalf("seed %d, step %d: the bound item has left its owner", seed, step)
			}
		}
	}
}
