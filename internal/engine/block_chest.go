package engine

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	chestSlots = 27
	chestLeash = 9 // how far from a chest its window stays open
)

// Chest is what a chest or a barrel holds. Each half of a double chest has its own, though they may open as one.
type Chest struct {
	// Title, if set, returns what heads its window.
	Title func() text.Text
	// Handle is for whoever wraps the chest. The engine never reads it.
	Handle any

	world   *World
	pos     geom.Pos
	slots   []item.Stack
	lookers []*Player
	// personal marks a player's ender chest.
	personal bool
	// While a double chest is open, twin is its other half, and both holds the slots of the two.
	twin *Chest
	both []item.Stack
}

// IsChest reports whether a block holds items.
func IsChest(s block.State) bool {
	return s.Is(block.Chest) || s.Is(block.TrappedChest) || s.Is(block.EnderChest) || s.Is(block.Barrel)
}

// Chest returns the contents of the chest at a position, which start empty, or nil if no chest is there.
// Under [EnderChests], an ender chest has none of its own.
func (w *World) Chest(pos geom.Pos) *Chest {
	if state := w.Block(pos); !IsChest(state) || state.Is(block.EnderChest) && w.sim.allows(EnderChests) {
		return nil
	}
	if i := slices.IndexFunc(w.chests, func(c *Chest) bool { return c.pos == pos }); i >= 0 {
		return w.chests[i]
	}
	c := &Chest{world: w, pos: pos, slots: make([]item.Stack, chestSlots)}
	w.chests = append(w.chests, c)
	return c
}

// Pos returns where the chest stands.
func (c *Chest) Pos() geom.Pos { return c.pos }

// Items returns the stacks in the chest.
func (c *Chest) Items() []item.Stack {
	return slices.DeleteFunc(slices.Clone(c.slots), item.Stack.Empty)
}

// Put places a stack in a random empty slot, and reports whether there was one.
func (c *Chest) Put(stack item.Stack) bool {
	for _, slot := range c.world.sim.Rand.Perm(len(c.slots)) {
		if c.slots[slot].Empty() {
			c.slots[slot] = stack
			c.changed()
			return true
		}
	}
	return false
}

// Spill empties the chest onto its lid.
func (c *Chest) Spill() {
	for _, stack := range c.Items() {
		c.world.DropItem(c.pos.Bottom().Up(1), stack)
	}
	clear(c.slots)
	c.changed()
}

func (c *Chest) changed() {
	for _, p := range c.lookers {
		p.View.ItemsChanged()
	}
}

func (c *Chest) open(p *Player) {
	if slices.Contains(c.lookers, p) {
		return
	}
	p.closeWindow() // first, since a listener may change any chest
	var title text.Text
	if c.Title != nil {
		title = c.Title()
	}
	if c.join(); c.twin != nil {
		p.openWindow(title, c.both)
	} else {
		p.openWindow(title, c.slots)
	}
	p.window.chest = c
	for _, half := range c.halves() {
		half.lookers = append(half.lookers, p)
	}
	if len(c.lookers) == 1 {
		c.moveLid(sound.BlockChestOpen, sound.BlockEnderChestOpen)
	}
}

func (c *Chest) halves() []*Chest {
	if c.twin == nil {
		return []*Chest{c}
	}
	return []*Chest{c, c.twin}
}

func (c *Chest) leave(p *Player) {
	halves := c.halves()
	for _, half := range halves {
		half.lookers = without(half.lookers, p)
	}
	if len(c.lookers) > 0 {
		return
	}
	c.moveLid(sound.BlockChestClose, sound.BlockEnderChestClose)
	for _, half := range halves {
		half.twin, half.both = nil, nil
	}
	for _, half := range halves {
		c.world.sim.On.Close.Fire(ChestClosed{Player: p, Chest: half})
	}
}

func (c *Chest) moveLid(noise, enderNoise sound.Sound) {
	w, lookers := c.world, len(c.lookers)
	if c.personal {
		noise, lookers = enderNoise, len(w.lookingInto(c.pos))
	}
	for _, half := range c.halves() {
		w.View.MoveLid(half.pos, lookers)
	}
	w.View.Sound(c.pos.Center(), noise, 0.5, 1)
}

// chestBlock is any block that has a [Chest].
type chestBlock struct{}

func (chestBlock) open(p *Player, pos geom.Pos, _ *Player) { p.world.Chest(pos).open(p) }

// replaced closes the chest's windows, and lets its contents fall out.
func (chestBlock) replaced(w *World, pos geom.Pos) {
	if IsChest(w.Block(pos)) {
		return
	}
	w.part(pos)
	i := slices.IndexFunc(w.chests, func(c *Chest) bool { return c.pos == pos })
	if i < 0 {
		return
	}
	c := w.chests[i]
	w.chests = slices.Delete(w.chests, i, i+1)
	for len(c.lookers) > 0 {
		c.lookers[0].CloseWindow()
	}
	c.Spill()
}
