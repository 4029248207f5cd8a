package inventory_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	inv "github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

var (
	dirt, planks, coal  = item.Dirt.Stack, item.OakPlanks.Stack, item.Coal.Stack
	stick, torch, pearl = item.Stick.Stack, item.Torch.Stack, item.EnderPearl.Stack
	pumpkin             = item.CarvedPumpkin.Stack
	helmet, shield      = item.IronHelmet.Stack(1), item.Shield.Stack(1)
	cursed              = helmet.Enchanted(enchant.BindingCurse, 1)
	cube                = item.Stack{Type: item.SlimeBlock, Count: 1, Bound: true}
	shard               = item.Stack{Type: item.Coal, Count: 1, Tag: "shard"}
	key                 = item.Stack{Type: item.Clock, Count: 1, Bound: true}

	recipes = []inv.Recipe{
		{Shape: [][]item.Stack{{planks(1)}, {planks(1)}}, Result: stick(4)},
		{Shape: [][]item.Stack{{coal(1), {}}, {{}, stick(1)}}, Result: torch(4)},
		{Ingredients: []item.Stack{shard, dirt(1)}, Result: key},
		{Ingredients: []item.Stack{item.SlimeBlock.Stack(1)}, Result: pearl(9)},
	}
)

// slots describes a window by its slot numbers, and two more places.
type slots map[int]item.Stack

const (
	cursor = -1
	ground = -2
)

func open(chestSize int, with slots) *inv.Window {
	w := &inv.Window{Inventory: &inv.Inventory{}, Recipes: recipes, MayDrop: true}
	offset := 0
	if chestSize > 0 {
		w.Container, offset = make([]item.Stack, chestSize), inv.Main-chestSize
	}
	for i, s := range with {
		switch {
		case i == cursor:
			w.Inventory.Cursor = s
		case i < chestSize:
			w.Container[i] = s
		default:
			w.Inventory.Slots[i+offset] = s
		}
	}
	return w
}

func describe(w *inv.Window, dropped []item.Stack) slots {
	all := slots{}
	for i, s := range append([]item.Stack{w.Inventory.Cursor}, w.Contents(nil)...) {
		if s != (item.Stack{}) {
			all[i-1] = s
		}
	}
	for _, s := range dropped {
		all[ground] = s.Times(all[ground].Count + s.Count)
	}
	return all
}

// filled returns with, and dirt in every other slot that Add would use.
func filled(with slots) slots {
	for i := inv.Main; i < inv.OffHand; i++ {
		if _, ok := with[i]; !ok {
			with[i] = dirt(64)
		}
	}
	return with
}

func click(mode mc.ClickMode) func(slot, button int) []mc.Click {
	return func(slot, button int) []mc.Click { return []mc.Click{{Mode: mode, Slot: slot, Button: button}} }
}

var (
	pick, shift, swap = click(mc.ClickPick), click(mc.ClickShift), click(mc.ClickSwap)
	throw, gather     = click(mc.ClickThrow), click(mc.ClickGather)
)

func drag(button int, over ...int) []mc.Click {
	clicks := click(mc.ClickDrag)(-999, button<<2)
	for _, slot := range over {
		clicks = append(clicks, click(mc.ClickDrag)(slot, button<<2|1)...)
	}
	return append(clicks, click(mc.ClickDrag)(-999, button<<2|2)...)
}

func TestClicksDoWhatVanillasDo(t *testing.T) {
	for name, c := range map[string]struct {
		chest  int
		before slots
		clicks []mc.Click
		after  slots // nil: no change
	}{
		"left takes all":              {0, slots{9: dirt(5)}, pick(9, 0), slots{cursor: dirt(5)}},
		"right takes the larger half": {0, slots{9: dirt(5)}, pick(9, 1), slots{9: dirt(2), cursor: dirt(3)}},
		"right puts one":              {0, slots{cursor: dirt(5)}, pick(9, 1), slots{9: dirt(1), cursor: dirt(4)}},
		"left fills a stack":          {0, slots{9: pearl(10), cursor: pearl(10)}, pick(9, 0), slots{9: pearl(16), cursor: pearl(4)}},
		"unlike stacks change places": {0, slots{9: coal(2), cursor: shard}, pick(9, 0), slots{9: shard, cursor: coal(2)}},
		"left outside drops all":      {0, slots{cursor: dirt(5)}, pick(-999, 0), slots{ground: dirt(5)}},
		"right outside drops one":     {0, slots{cursor: dirt(5)}, pick(-999, 1), slots{ground: dirt(1), cursor: dirt(4)}},
		"throw drops one":             {0, slots{9: dirt(5)}, throw(9, 0), slots{ground: dirt(1), 9: dirt(4)}},
		"throw drops a stack":         {0, slots{9: dirt(5)}, throw(9, 1), slots{ground: dirt(5)}},
		"throw needs a free cursor":   {0, slots{9: dirt(5), cursor: coal(1)}, throw(9, 1), nil},

		"shift tops up the hotbar":    {0, slots{9: dirt(10), 40: dirt(60)}, shift(9, 0), slots{36: dirt(6), 40: dirt(64)}},
		"shift leaves the hotbar":     {0, slots{40: dirt(3)}, shift(40, 1), slots{9: dirt(3)}},
		"shift wears armour":          {0, slots{9: helmet}, shift(9, 0), slots{inv.Head: helmet}},
		"shift wears one pumpkin":     {0, slots{9: pumpkin(3)}, shift(9, 0), slots{inv.Head: pumpkin(1), 36: pumpkin(2)}},
		"shift takes armour off":      {0, slots{inv.Head: helmet}, shift(inv.Head, 0), slots{9: helmet}},
		"shift readies a shield":      {0, slots{9: shield}, shift(9, 0), slots{inv.OffHand: shield}},
		"shift loots from the right":  {27, slots{0: helmet}, shift(0, 0), slots{62: helmet}},
		"shift stores from the left":  {27, slots{0: coal(1), 30: dirt(2)}, shift(30, 0), slots{0: coal(1), 1: dirt(2)}},
		"a number key swaps":          {0, slots{9: dirt(1), 38: coal(2)}, swap(9, 2), slots{9: coal(2), 38: dirt(1)}},
		"a number key loots":          {27, slots{4: dirt(1)}, swap(4, 0), slots{54: dirt(1)}},
		"the off-hand key swaps":      {0, slots{9: dirt(1)}, swap(9, 40), slots{inv.OffHand: dirt(1)}},
		"a key wears one of a stack":  {0, slots{inv.Head: helmet, 36: pumpkin(3)}, swap(inv.Head, 0), slots{inv.Head: pumpkin(1), 36: pumpkin(2), 37: helmet}},
		"armour needs its own slot":   {0, slots{cursor: helmet}, pick(inv.Feet, 0), nil},
		"dirt is not armour":          {0, slots{inv.Head: helmet, 36: dirt(1)}, swap(inv.Head, 0), nil},
		"cursed armour stays on":      {0, slots{inv.Head: cursed}, append(pick(inv.Head, 0), swap(inv.Head, 0)...), nil},
		"a left drag deals evenly":    {0, slots{cursor: dirt(7), 11: coal(1)}, drag(0, 9, 10, 10, 11), slots{9: dirt(3), 10: dirt(3), 11: coal(1), cursor: dirt(1)}},
		"a right drag deals one each": {0, slots{cursor: dirt(2)}, drag(1, 9, 10, 11), slots{9: dirt(1), 10: dirt(1)}},
		"a drag keeps the excess":     {0, slots{cursor: dirt(8), 9: dirt(63)}, drag(0, 9, 10), slots{9: dirt(64), 10: dirt(4), cursor: dirt(3)}},
		"a click ends a drag":         {0, slots{cursor: dirt(8)}, append(append(drag(0, 9)[:2], pick(10, 0)...), drag(0)[1]), nil},
		"gathering spares full stacks": {
			0, slots{cursor: pearl(1), 9: pearl(16), 10: pearl(5)}, gather(20, 0), slots{cursor: pearl(16), 9: pearl(6)},
		},

		"the result is crafted whole": {0, slots{2: planks(2), 4: planks(1)}, pick(0, 1), slots{2: planks(1), cursor: stick(4)}},
		"the result needs room":       {0, slots{2: planks(1), 4: planks(1), cursor: stick(61)}, pick(0, 0), nil},
		"shift crafts all":            {0, slots{1: planks(3), 3: planks(2)}, shift(0, 0), slots{1: planks(1), 44: stick(8)}},
		"shift crafts what fits":      {0, filled(slots{1: planks(3), 3: planks(3), 9: stick(57)}), shift(0, 0), filled(slots{0: stick(4), 1: planks(2), 3: planks(2), 9: stick(61)})},
		"a key crafts":                {0, slots{1: planks(1), 3: planks(1)}, swap(0, 1), slots{37: stick(4)}},
		"throw crafts":                {0, slots{1: planks(2), 3: planks(2)}, throw(0, 1), slots{ground: stick(8)}},
		"a shape may be mirrored":     {0, slots{2: coal(1), 3: stick(1)}, pick(0, 0), slots{cursor: torch(4)}},
		"a shape may not be turned":   {0, slots{1: planks(1), 2: planks(1)}, pick(0, 0), nil},
		"an extra item spoils it":     {0, slots{1: planks(1), 3: planks(1), 4: dirt(1)}, pick(0, 0), nil},
		"shapeless is in any order":   {0, slots{1: dirt(1).Named("Mud"), 4: shard}, pick(0, 0), slots{cursor: key}},
		"the tag must match":          {0, slots{1: dirt(1), 4: coal(1)}, pick(0, 0), nil},

		"bound moves to the off hand":   {0, slots{36: cube}, swap(36, 40), slots{inv.OffHand: cube}},
		"bound is not thrown":           {0, slots{36: cube}, throw(36, 1), nil},
		"bound is not dropped":          {0, slots{cursor: cube}, pick(-999, 0), nil},
		"bound is not put in the grid":  {0, slots{cursor: cube}, drag(0, 1, 2), nil},
		"bound is not shifted to chest": {27, slots{54: cube}, shift(54, 0), nil},
		"bound is not swapped to chest": {27, slots{0: dirt(1), 54: cube}, swap(0, 0), nil},
		"a bound result is not thrown":  {0, slots{1: dirt(1), 4: shard}, throw(0, 0), nil},

		"a slot past the end": {27, slots{cursor: dirt(1)}, pick(63, 0), nil},
		"the window's border": {0, slots{cursor: dirt(1)}, pick(-1, 0), nil},
		"an unknown button":   {0, slots{9: dirt(1)}, pick(9, 2), nil},
		"an unknown key":      {0, slots{9: dirt(1)}, swap(9, 9), nil},
		"a creative clone":    {0, slots{9: dirt(1)}, click(mc.ClickClone)(9, 2), nil},
		"a creative drag":     {0, slots{cursor: dirt(2)}, drag(2, 9, 10), nil},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(c.chest, c.before)
			if c.after == nil {
				c.after = describe(w, nil)
			}
			var dropped []item.Stack
			for _, click := range c.clicks {
				dropped = append(dropped, w.Click(click)...)
			}
			require.Equal(t, c.after, describe(w, dropped))
		})
	}
}

func TestClosingDropsOnlyWhatHasNoRoom(t *testing.T) {
	for name, c := range map[string]struct {
		mayDrop       bool
		before, after slots
	}{
		"room for all":   {true, slots{cursor: coal(1), 1: dirt(2)}, slots{36: coal(1), 37: dirt(2)}},
		"room for some":  {true, filled(slots{1: coal(5), 9: coal(62)}), filled(slots{9: coal(64), ground: coal(3)})},
		"no dropping":    {false, filled(slots{cursor: coal(1), 1: coal(2)}), filled(slots{cursor: coal(1), 1: coal(2)})},
		"bound, no room": {true, filled(slots{cursor: cube}), filled(slots{36: cube, ground: dirt(64)})},
	} {
		t.Run(name, func(t *testing.T) {
			w := open(0, c.before)
			w.MayDrop = c.mayDrop
			require.Equal(t, c.after, describe(w, w.Close()))
		})
	}
}

func TestAPickupTopsUpTheHandsFirst(t *testing.T) {
	w := open(0, slots{9: pearl(15), 36: pearl(14), 38: pearl(10), inv.OffHand: pearl(10)})
	w.Inventory.Held = 2
	require.Zero(t, w.Inventory.Add(pearl(13)))
	require.Equal(t, slots{9: pearl(15), 36: pearl(15), 38: pearl(16), inv.OffHand: pearl(16)}, describe(w, nil))
	require.Equal(t, pearl(5), w.Inventory.Add(pearl(2+33*16+5)))
}

func TestThePreviewIsNoItem(t *testing.T) {
	w := open(0, slots{1: planks(1), 3: planks(1), 9: stick(2), cursor: stick(1)})
	require.Equal(t, stick(4), w.Contents(nil)[inv.Result])
	require.Equal(t, 3, w.Inventory.Count(item.Stick))
	require.Equal(t, 3, w.Inventory.Remove(item.Stick, 9))
	require.Equal(t, []item.Stack{planks(1), planks(1)}, w.Inventory.Clear())
	require.Empty(t, describe(w, nil))
}
