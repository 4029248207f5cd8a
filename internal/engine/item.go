package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// itemBehaviours says what items do. Each behaviour has a file of its own, and
// implements some of the interfaces below. For each interface, the first row that fits counts.
var itemBehaviours = table[item.Type]{
	{is(item.WindCharge), windCharge{}},
	{is(item.Snowball, item.Egg), snowball{}},
	{is(item.EnderPearl), enderPearl{}},
	{is(item.SplashPotion), splashPotion{}},
	{is(item.Bow), bowItem{}},
	{is(item.Crossbow), crossbow{}},
	{is(item.FishingRod), fishingRod{}},
	{is(item.Shield), shield{}},
	{isSword, sword{}},
	{is(item.TotemOfUndying), totem{}},
	{is(item.Potion), drinkablePotion{}},
	{is(item.MilkBucket), milk{}},
	{is(item.Bucket), emptyBucket{}},
	{is(item.WaterBucket), fullBucket{block.Water, sound.ItemBucketEmpty}},
	{is(item.LavaBucket), fullBucket{block.Lava, sound.ItemBucketEmptyLava}},
	{is(item.FireCharge), fireCharge{}},
	{is(item.FlintAndSteel), flintAndSteel{}},
	{func(t item.Type) bool { nutrition, _ := t.Food(); return nutrition > 0 }, foodItem{}},
	{func(t item.Type) bool { _, ok := inventory.ArmorSlot(t); return ok }, wearable{}},
	{func(t item.Type) bool { _, ok := t.Block(); return ok }, blockItem{}},
}

// hand is one of a player's hands, and what is in it.
type hand struct {
	*item.Stack
	off bool
}

// usable is an item that a right click does something with.
type usable interface {
	// use reports whether there was a way to use it.
	use(p *Player, h hand) bool
}

// consumable is a usable item that is swallowed once it has been held up for long enough.
type consumable interface {
	// swallowed is called after one has been taken from the stack.
	swallowed(p *Player, stack item.Stack)
}

// loadable is a usable item that changes while it is held up.
type loadable interface {
	heldFor(p *Player, held *item.Stack, ticks int)
}

// releasable is a usable item that acts when it is let go.
type releasable interface {
	released(p *Player, held *item.Stack, ticks int)
}

// usableOnBlock is an item that a right click on a block does something with, but for placing it.
type usableOnBlock interface {
	useOn(p *Player, a mc.UseBlock)
}

// placeable is an item that a right click on a block turns into another block.
type placeable interface {
	// placement returns the block that it would make at a position, and the rule that allows that.
	placement(w *World, pos geom.Pos, t item.Type) (state block.State, rule Rule, ok bool)
	// place puts that block down, and uses the item up.
	place(p *Player, pos geom.Pos, state block.State, held *item.Stack)
}
