package game

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Store sells a [Stock] in one match, and knows what each player keeps from life to
// life. What it hands out is in the colour of the player's team, and never wears out.
//
//	store := m.NewStore(cfg.Shop, text.Plain("Shop"))
//	trader.OnClick(func(p *game.Player) { m.OpenShop(p, &store.Shop) })
//	m.RespawnIn(p, wait, func() { p.Respawn(w, at); store.Restore(p) })
type Store struct {
	Shop
	// Sold, if set, is called once a player has what they bought.
	Sold func(*Player)

	match  *Match
	prices map[string]Price
	wares  []Ware
	owned  map[*Player][]int // how many tiers of each ware
}

// NewStore opens a store for the rest of the round.
func (m *Match) NewStore(stock Stock, title text.Text) *Store {
	s := &Store{match: m, prices: stock.Prices, wares: stock.Wares(), owned: map[*Player][]int{}}
	s.Title, s.Favourites = title, make([]string, MostPageOffers)
	for _, w := range s.wares {
		if w.Favourite > 0 && w.Favourite <= MostPageOffers {
			s.Favourites[w.Favourite-1] = w.Name
		}
	}
	s.Pages = func(p *Player) (pages []ShopPage) {
		offers := s.Offers(p)
		for _, page := range stock.Pages {
			n := len(page.Wares)
			pages, offers = append(pages, ShopPage{page.Icon.Stack(1).Named("&a" + page.Title), offers[:n]}), offers[n:]
		}
		return pages
	}
	m.OnDeath(func(d Death) {
		for i, tiers := range s.owned[d.Victim] {
			s.owned[d.Victim][i] = max(tiers-1, min(tiers, 1))
		}
	})
	m.OnConsumed(func(p *Player, what item.Stack) {
		if e := s.WareOf(what).Effect; e != nil {
			p.AddEffect(e.Type, e.Level, e.Lasts)
		}
	})
	m.HashState(func(h *StateHash) {
		for _, p := range m.Players() {
			h.Ints(s.owned[p]...)
		}
	})
	return s
}

// WareOf returns the ware that a stack was sold as, if that has an Effect or Does something or is kept. Otherwise it returns the zero Ware.
func (s *Store) WareOf(stack item.Stack) Ware {
	if i := slices.IndexFunc(s.wares, func(w Ware) bool { return w.Name == stack.Tag }); i >= 0 {
		return s.wares[i]
	}
	return Ware{}
}

// Offers returns what a player is offered now: one for each of [Stock.Wares].
func (s *Store) Offers(p *Player) []Offer {
	offers, owned := make([]Offer, len(s.wares)), s.owned[p]
	for i, w := range s.wares {
		tiers := 0
		if owned != nil {
			tiers = owned[i]
		}
		name, next := w.tier(min(tiers, len(w.Tiers)))
		o := Offer{Name: w.Name, Item: s.made(p, next.Item, w.Effect), Price: next.Price, Bought: func(*Player) { s.sell(p, i) }}
		if price, set := s.prices[name]; set {
			o.Price = price
		}
		if w.About != "" {
			o.About = text.Parse("&7" + w.About)
		}
		if tiers > len(w.Tiers) {
			o.Refusal = s.match.rules.shopLines.Owned.With()
		}
		offers[i] = o
	}
	return offers
}

// wornAt returns the slot in which an item is worn, or 0.
func wornAt(t item.Type) int {
	slot, _ := inventory.ArmorSlot(t)
	return slot
}

func (w Ware) kept() bool { return w.Kept || len(w.Tiers) > 0 || wornAt(w.Item.Stack.Type) != 0 }

func (s *Store) made(p *Player, l Loot, e *WareEffect) item.Stack {
	stack := l.Stack.Times(max(l.Min, 1))
	if team := s.match.TeamOf(p); team != nil {
		stack = team.Paint(stack)
	}
	if stack.Unbreakable = stack.Type.Durability() > 0; e != nil && stack.Type == item.Potion {
		stack.Dye = text.RGB(e.Type.Color())
	}
	return stack
}

func (s *Store) sell(p *Player, i int) {
	if w := s.wares[i]; w.kept() {
		if s.owned[p] == nil {
			s.owned[p] = make([]int, len(s.wares))
		}
		s.owned[p][i]++
		for j, lesser := range s.wares[:i] {
			if slot := wornAt(w.Item.Stack.Type); slot != 0 && slot == wornAt(lesser.Item.Stack.Type) {
				s.owned[p][j] = 1 + len(lesser.Tiers)
			}
		}
	}
	if s.handOver(p, i); s.Sold != nil {
		s.Sold(p)
	}
}

// Issue gives a player items for nothing. Armour is put on for good. A sword stays theirs until they buy another, which takes its place.
func (s *Store) Issue(p *Player, kit ...Loot) {
	for _, l := range kit {
		stack := s.made(p, l, nil)
		stack.Bound = stack.Type.Tagged("swords")
		receive(p, stack, func(item.Stack) bool { return false })
	}
}

// Restore gives a player who has lost their items the wares that they keep.
func (s *Store) Restore(p *Player) {
	for i, tiers := range s.owned[p] {
		if tiers > 0 {
			s.handOver(p, i)
		}
	}
}

// handOver gives a player the i-th ware, at the tier that they own and in place of the one before.
func (s *Store) handOver(p *Player, i int) {
	w := s.wares[i]
	_, t := w.tier(0)
	if w.kept() {
		_, t = w.tier(s.owned[p][i] - 1)
	}
	stack := s.made(p, t.Item, w.Effect)
	if stack.Bound = w.kept(); w.kept() || w.Effect != nil || w.Does != "" {
		stack.Tag = w.Name
	}
	receive(p, stack, func(old item.Stack) bool {
		issued := old.Bound && old.Tag == "" && old.Type.Tagged("swords")
		return w.kept() && old.Tag == w.Name || issued && stack.Type.Tagged("swords")
	})
	s.Issue(p, w.With...)
}

// receive puts a stack in the place of one that it replaces, or else wherever there is room. Armour replaces what is worn.
func receive(p *Player, stack item.Stack, replaces func(item.Stack) bool) {
	slot, placed := wornAt(stack.Type), false
	if slot != 0 {
		stack.Bound, replaces = true, func(old item.Stack) bool { return old.Bound && wornAt(old.Type) == slot }
	}
	p.ChangeItems(func(old item.Stack) item.Stack {
		if !placed && replaces(old) {
			placed = true
			return stack
		}
		return old
	})
	if !placed && slot != 0 {
		p.Equip(stack)
	} else if !placed {
		p.Give(stack)
	}
}
