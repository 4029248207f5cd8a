package inventory_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	inv "github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// ledger counts items by their kind.
type ledger map[item.Stack]int

func (l ledger) add(sign int, stacks ...item.Stack) ledger {
	for _, s := range stacks {
		kind := s.Times(1)
		if l[kind] += sign * s.Count; l[kind] == 0 {
			delete(l, kind)
		}
	}
	return l
}

func carried(i *inv.Inventory) []item.Stack {
	return append(slices.Clone(i.Slots[inv.Grid:]), i.Cursor)
}

func bound(stacks []item.Stack) []item.Stack {
	return slices.DeleteFunc(slices.Clone(stacks), func(s item.Stack) bool { return !s.Bound })
}

var anyStack = rapid.SampledFrom([]item.Stack{
	dirt(64), dirt(7), planks(64), planks(3), coal(9), stick(62), pearl(16), pearl(9), item.SlimeBlock.Stack(2),
	helmet, cursed, shield, pumpkin(5), shard, {},
})

func anyClicks(t *rapid.T) []mc.Click {
	slot := rapid.OneOf(rapid.IntRange(0, 9), rapid.IntRange(-2, 47), rapid.Just(-999), rapid.Int())
	if rapid.IntRange(0, 5).Draw(t, "kind") == 0 {
		return drag(rapid.IntRange(0, 2).Draw(t, "button"), rapid.SliceOfN(slot, 0, 6).Draw(t, "over")...)
	}
	button := rapid.OneOf(rapid.IntRange(0, 1), rapid.IntRange(0, 1), rapid.IntRange(-1, 10), rapid.Just(40))
	return click(mc.ClickMode(rapid.IntRange(0, 7).Draw(t, "mode")))(slot.Draw(t, "slot"), button.Draw(t, "button"))
}

func TestNoClicksMakeOrLoseAnItem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		chest := rapid.SliceOfN(anyStack, 9, 9).Draw(t, "chest")
		mayDrop := rapid.Bool().Draw(t, "may drop")
		want, gone := ledger{}.add(1, chest...), ledger{}
		var windows [2]*inv.Window
		var wantBound [2]ledger
		for p := range windows {
			w := open(0, rapid.SampledFrom([]slots{
				{}, {1: planks(9), 3: planks(5)}, {2: shard.Times(3), 3: dirt(4)}, {4: item.SlimeBlock.Stack(40)},
			}).Draw(t, "grid"))
			if rapid.Bool().Draw(t, "full") {
				copy(w.Inventory.Slots[inv.Main:], slices.Repeat([]item.Stack{dirt(64)}, 36))
			}
			copy(w.Inventory.Slots[inv.Main:], rapid.SliceOfN(anyStack, 4, 37).Draw(t, "inventory"))
			w.Inventory.Slots[rapid.SampledFrom([]int{9, 36, 37, 45}).Draw(t, "cube's slot")] = cube
			w.MayDrop = mayDrop
			w.OnCraft = func(made item.Stack) {
				r := recipes[slices.IndexFunc(recipes, func(r inv.Recipe) bool { return r.Result == made })]
				want.add(1, made).add(-1, r.Ingredients...).add(-1, slices.Concat(r.Shape...)...)
				wantBound[p].add(1, bound([]item.Stack{made})...)
			}
			want.add(1, carried(w.Inventory)...)
			windows[p], wantBound[p] = w, ledger{cube: 1}
		}

		for range 80 {
			p := rapid.IntRange(0, 1).Draw(t, "player")
			w := windows[p]
			var dropped []item.Stack
			switch rapid.IntRange(0, 60).Draw(t, "action") {
			case 20, 21, 22:
				dropped, w.Container = w.Close(), nil
			case 23, 24:
				dropped, w.Container = w.Close(), chest
			case 25: // a disconnect, with no chance to close
				gone.add(1, w.Inventory.Clear()...)
				wantBound[p] = ledger{}
			case 26, 27, 28: // a pickup, which may fill the slot that the cursor came from
				s := anyStack.Draw(t, "pickup")
				want.add(1, s).add(-1, w.Inventory.Add(s))
			default:
				for _, c := range anyClicks(t) {
					dropped = append(dropped, w.Click(c)...)
				}
			}
			require.True(t, mayDrop || len(dropped) == 0)

			have := maps.Clone(gone.add(1, dropped...)).add(1, chest...)
			for p, w := range windows {
				have.add(1, carried(w.Inventory)...)
				kept := ledger{}.add(1, bound(carried(w.Inventory)[inv.Main-inv.Grid:])...)
				if !maps.Equal(wantBound[p], kept) {
					require.Equal(t, wantBound[p], kept, "bound stacks")
				}
				for _, s := range append(carried(w.Inventory), chest...) {
					if s != (item.Stack{}) && (s.Empty() || s.Count > s.Type.MaxStack()) {
						t.Fatalf("a slot holds %v", s)
					}
				}
			}
			if !maps.Equal(want, have) {
				require.Equal(t, want, have)
			}
		}
	})
}
