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

// Chest is what a chest or a barrel holds. Each half of a double chest is its own.
type Chest struct {
	// Title, if set, returns what heads its window.
	Title func() text.Text
	// Handle is for whoever wraps the chest. The engine never reads it.
	Handle any

	world   *World
	pos     geom.Pos
	slots   []item.Stack
	lookers []*Player
}

// IsChest reports whether a block holds items.
func IsChest(s block.State) bool {
	return s.Is(block.Chest) || s.Is(block.TrappedChest) || s.Is(block.EnderChest) || s.Is(block.Barrel)
}

// Chest returns the contents of the chest at a position, which start empty, or nil if no chest is there.
func (w *World) Chest(pos geom.Pos) *Chest {
	if !IsChest(w.Block(pos)) {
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
	if p.window.chest == c {
		return
	}
	var title text.Text
	if c.Title != nil {
		title = c.Title()
	}
	p.openWindow(title, c.slots)
	p.window.chest = c
	if c.lookers = append(c.lookers, p); len(c.lookers) == 1 {
		c.moveLid(sound.BlockChestOpen)
	}
}

func (c *Chest) leave(p *Player) {
	if c.lookers = without(c.lookers, p); len(c.lookers) == 0 {
		c.moveLid(sound.BlockChestClose)
		c.world.sim.On.Close.Fire(ChestClosed{Player: p, Chest: c})
	}
}

func (c *Chest) moveLid(noise sound.Sound) {
	w := c.world
	w.View.MoveLid(c.pos, len(c.lookers))
	w.View.Sound(c.pos.Center(), noise, 0.5, 1)
}

// chestBlock is any block that has a [Chest].
type chestBlock struct{}

func (chestBlock) open(p *Player, pos geom.Pos, _ *Player) { p.world.Chest(pos).open(p) }

// replaced closes the chest's windows, and lets its contents fall out.
func (chestBlock) replaced(w *World, pos geom.Pos) {
	i := slices.IndexFunc(w.chests, func(c *Chest) bool { return c.pos == pos })
	if i < 0 || IsChest(w.Block(pos)) {
		return
	}
	c := w.chests[i]
	w.chests = slices.Delete(w.chests, i, i+1)
	for len(c.lookers) > 0 {
		c.lookers[0].CloseWindow()
	}
	c.Spill()
}
