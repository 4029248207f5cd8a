package inventory

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Recipe makes Result from one item of each ingredient. An item is an
// ingredient if it has the same Type and Tag, and is not bound.
type Recipe struct {
	// Shape holds the rows of a shaped recipe, with empty stacks for its gaps.
	// It matches anywhere in the grid, and mirrored.
	Shape [][]item.Stack
	// Ingredients are those of a shapeless recipe, which has no Shape.
	Ingredients []item.Stack
	Result      item.Stack
}

const gridSide = 2

type grid [gridSide * gridSide]item.Stack

func (r Recipe) matches(g grid) bool {
	if len(r.Shape) == 0 {
		for _, want := range r.Ingredients {
			i := slices.IndexFunc(g[:], func(s item.Stack) bool { return serves(s, want) })
			if i < 0 {
				return false
			}
			g[i] = item.Stack{}
		}
		return g.empty()
	}
	mirrored := grid{g[1], g[0], g[3], g[2]}
	for top := 1 - gridSide; top < gridSide; top++ {
		for left := 1 - gridSide; left < gridSide; left++ {
			if r.fits(g, top, left) || r.fits(mirrored, top, left) {
				return true
			}
		}
	}
	return false
}

// fits reports whether g holds the shape, with its corner at a given place,
// and nothing else.
func (r Recipe) fits(g grid, top, left int) bool {
	for y, row := range r.Shape {
		for x, want := range row {
			if want.Type == item.Air {
				continue
			}
			gx, gy := left+x, top+y
			if min(gx, gy) < 0 || max(gx, gy) >= gridSide || !serves(g[gy*gridSide+gx], want) {
				return false
			}
			g[gy*gridSide+gx] = item.Stack{}
		}
	}
	return g.empty()
}

func (g grid) empty() bool {
	return !slices.ContainsFunc(g[:], func(s item.Stack) bool { return !s.Empty() })
}

func serves(s, ingredient item.Stack) bool {
	return !s.Empty() && !s.Bound && s.Type == ingredient.Type && s.Tag == ingredient.Tag
}

// preview puts in the result slot what the grid would make.
func (w *Window) preview() {
	slots := &w.Inventory.Slots
	slots[Result] = item.Stack{}
	if g := grid(slots[Grid:Head]); !g.empty() {
		if i := slices.IndexFunc(w.Recipes, func(r Recipe) bool { return r.matches(g) }); i >= 0 {
			slots[Result] = w.Recipes[i].Result
		}
	}
}

// craft uses up one of each ingredient, and returns what they make.
func (w *Window) craft() item.Stack {
	slots := &w.Inventory.Slots
	made := slots[Result]
	for i := Grid; i < Head; i++ {
		slots[i] = slots[i].Times(slots[i].Count - 1)
	}
	w.preview()
	if w.OnCraft != nil {
		w.OnCraft(made)
	}
	return made
}
