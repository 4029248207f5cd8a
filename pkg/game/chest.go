package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Chest is what a chest or a barrel holds. Each half of a double chest has its own.
type Chest struct {
	// Title heads its window. Without one, it reads "Chest" in the player's language.
	Title text.Text

	chest *engine.Chest
}

func chestOf(c *engine.Chest) *Chest {
	if c == nil {
		return nil
	}
	return handleOf(&c.Handle, func() *Chest {
		chest := &Chest{chest: c}
		c.Title = func() text.Text { return chest.Title }
		return chest
	})
}

// Chest returns the contents of the chest at a position, which start empty, or nil if no chest is there.
func (w *World) Chest(pos geom.Pos) *Chest { return chestOf(w.world.Chest(pos)) }

// Pos returns where the chest stands.
func (c *Chest) Pos() geom.Pos { return c.chest.Pos() }

// Items returns the stacks in the chest.
func (c *Chest) Items() []item.Stack { return c.chest.Items() }

// Put places a stack in a random empty slot, and reports whether there was one.
func (c *Chest) Put(stack item.Stack) bool { return c.chest.Put(stack) }

// Spill empties the chest onto its lid.
func (c *Chest) Spill() { c.chest.Spill() }
