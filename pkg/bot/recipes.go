package bot

import "github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"

// Our servers have no recipes. Other software says so at each login.

func (c *client) onRecipes(r *wire.Reader) {
	for range r.Count() {
		r.Name() // of a set of items, such as those that a furnace takes
		for range r.Count() {
			c.registries.Entry(r, "item")
		}
	}
	noRecipes(r) // of the stonecutter
}

func (c *client) onRecipeBook(r *wire.Reader) {
	noRecipes(r)
	r.Bool() // in place of those before
}

func noRecipes(r *wire.Reader) {
	if r.Count() > 0 {
		wire.Failf("this client has no decoder for a recipe")
	}
}
