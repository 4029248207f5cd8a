package game

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Stock is a shop in a game's settings, which a [Store] sells.
type Stock struct {
	Prices map[string]Price `doc:"Other prices for some wares, by name, as in {wool: 2 iron_ingot}. A later tier is named like pickaxe-2."`
	Pages  []StockPage      `doc:"Each has a title, an icon and wares. Setting this replaces the whole shop." min:"1" max:"8"`
}

// StockPage is a page of a [Stock].
type StockPage struct {
	Title string
	Icon  item.Type
	Wares []Ware `max:"28"`
}

// Ware is something for sale. Armour is put on and kept, and the later it comes in the stock, the better it counts.
type Ware struct {
	Name  string
	Item  Loot
	Price Price
	About string
	// Favourite is its place, from 1, on a player's first page until they arrange it.
	Favourite int        `min:"0" max:"28"`
	With      []Loot     // comes with it
	Kept      bool       // is bought once, and outlives death
	Tiers     []WareTier // follow it one by one; a death takes the last one away
	// Effect is given to whoever eats or drinks it.
	Effect *WareEffect
	// Does is a word that the game gives a meaning: see [Store.WareOf].
	Does string
}

// WareTier is a better form of a [Ware], which takes its place.
type WareTier struct {
	Item  Loot
	Price Price
}

// WareEffect is what a [Ware] does to whoever swallows it.
type WareEffect struct {
	Type  effect.Type
	Level int `min:"1" max:"10"`
	Lasts time.Duration
}

// Wares returns all that is for sale, in order.
func (s Stock) Wares() (all []Ware) {
	for _, p := range s.Pages {
		all = append(all, p.Wares...)
	}
	return all
}

// CheckWares returns what check finds wrong with each ware, for a Validate method to pass to [At] with the stock's key.
func (s Stock) CheckWares(check func(Ware) error) error {
	var errs []error
	for i, p := range s.Pages {
		for j, w := range p.Wares {
			errs = append(errs, At(fmt.Sprintf("pages.%d.wares.%d", i, j), check(w)))
		}
	}
	return errors.Join(errs...)
}

// Validate refuses wares that could not be sold, and prices for wares that there are not.
func (s Stock) Validate() error {
	var names []string
	var places []int
	errs := []error{s.CheckWares(func(w Ware) error {
		err := w.check(names, places)
		for i := range 1 + len(w.Tiers) {
			name, _ := w.tier(i)
			names = append(names, name)
		}
		places = append(places, w.Favourite)
		return err
	})}
	for _, name := range slices.Sorted(maps.Keys(s.Prices)) {
		if !slices.Contains(names, name) {
			errs = append(errs, At("prices."+name, fmt.Errorf("the shop has no ware called %q; %s", name, Suggest(name, names))))
		}
	}
	return errors.Join(errs...)
}

// tier returns a ware at one of its tiers, from 0, and the name that goes with its price.
func (w Ware) tier(i int) (name string, t WareTier) {
	if i == 0 {
		return w.Name, WareTier{w.Item, w.Price}
	}
	return fmt.Sprint(w.Name, "-", i+1), w.Tiers[i-1]
}

// Swallowed reports whether the ware's item is food or drink.
func (w Ware) Swallowed() bool {
	t := w.Item.Stack.Type
	nutrition, _ := t.Food()
	return nutrition > 0 || t == item.Potion || t == item.MilkBucket
}

func (w Ware) check(names []string, places []int) error {
	const longestName = 32 // so that a page of favourites can be remembered
	t := w.Item.Stack.Type
	switch {
	case w.Name == "" || t == item.Air || w.Price == Price{}:
		return errors.New("a ware needs a name, an item and a price, as in {name: wool, item: white_wool 16, price: 4 iron_ingot}; to give one away, set it to free under prices")
	case len(w.Name) > longestName || strings.Contains(w.Name, ","):
		return At("name", fmt.Errorf("a name has at most %d characters, and no comma", longestName))
	case slices.Contains(names, w.Name):
		return At("name", fmt.Errorf("another ware is called %q too", w.Name))
	case w.Favourite > 0 && slices.Contains(places, w.Favourite):
		return At("favourite", fmt.Errorf("another ware has the place %d too", w.Favourite))
	case w.Item.Max > max(w.Item.Min, 1) || w.Item.Min > t.MaxStack():
		return At("item", fmt.Errorf("give one amount, of at most %d", t.MaxStack()))
	case slices.ContainsFunc(w.Tiers, func(t WareTier) bool { return t.Item.Stack.Type == item.Air || t.Price == Price{} }):
		return At("tiers", errors.New("each tier needs an item and a price"))
	case w.Effect != nil && (w.Effect.Level == 0 || w.Effect.Lasts == 0):
		return At("effect", errors.New("an effect needs a type, a level and a time, as in {type: speed, level: 2, lasts: 45}"))
	case w.Effect != nil && !w.Swallowed():
		return At("item", fmt.Errorf("this ware acts when it is eaten or drunk, which %s cannot be", t))
	}
	return nil
}
