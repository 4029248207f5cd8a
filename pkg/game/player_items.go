package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Held returns what is in the player's main hand.
func (p *Player) Held() item.Stack { return p.body.Held() }

// Give adds stacks to the player's inventory. What has no room falls at their
// feet, but a bound stack pushes another out instead.
func (p *Player) Give(stacks ...item.Stack) { p.body.Give(stacks...) }

// Hold puts a stack into the player's main hand, and what was there into their inventory.
func (p *Player) Hold(stack item.Stack) { p.body.Hold(stack) }

// Equip puts armour on the player, or anything else into their off hand.
func (p *Player) Equip(stack item.Stack) { p.body.Equip(stack) }

// SetHotbar puts a stack into a hotbar slot, from 0 to 8, and what was there into the inventory.
func (p *Player) SetHotbar(slot int, stack item.Stack) { p.body.SetHotbar(slot, stack) }

// Count returns how many items of a type the player has, wherever they keep them.
func (p *Player) Count(t item.Type) int { return p.body.Count(t) }

// Take removes up to n items of a type from the player, and returns how many it took.
func (p *Player) Take(t item.Type, n int) int { return p.body.Take(t, n) }

// Items returns all that the player has, wherever they keep it.
func (p *Player) Items() []item.Stack { return p.body.Items() }

// ChangeItems replaces each stack that the player has with what change makes of
// it, in its place: to enchant what they wear, or to swap a tool for a better one.
func (p *Player) ChangeItems(change func(item.Stack) item.Stack) { p.body.ChangeItems(change) }

// ClearItems removes all that the player has.
func (p *Player) ClearItems() { p.body.ClearItems() }

// Cool keeps the player from using a type of item for a while.
func (p *Player) Cool(t item.Type, d time.Duration) { p.body.Cool(t, d) }

// OpenMenu shows up to 54 items that cannot be taken. A click on one closes
// the menu and calls picked with its index.
func (p *Player) OpenMenu(title text.Text, items []item.Stack, picked func(index int)) {
	p.body.OpenMenu(title, items, picked)
}

// CloseWindow closes the chest, menu or inventory that the player has open.
func (p *Player) CloseWindow() { p.body.CloseWindow() }

// Recipe is something that players can craft in their inventory's grid, from one item
// of each ingredient. An item is an ingredient if it has the same Type and Tag, and is not bound.
type Recipe struct {
	// Shape holds the rows of a shaped recipe, with empty stacks for its gaps.
	// It matches anywhere in the grid, and mirrored.
	Shape [][]item.Stack
	// Ingredients are those of a shapeless recipe, which has no Shape.
	Ingredients []item.Stack
	Result      item.Stack
}
