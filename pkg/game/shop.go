package game

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// What a shop has room for. Whatever comes after is not shown.
const (
	MostShopPages  = 8
	MostPageOffers = 4 * shopColumns
)

const (
	shopColumns = 7
	// favouritesKey is the name under which a player's page of favourites is remembered.
	favouritesKey = "favourites"
)

// Shop sells to players, in a menu that stays open between purchases.
//
//	shop := &game.Shop{Title: text.Plain("Shop"), Pages: func(*game.Player) []game.ShopPage {
//		return []game.ShopPage{{Offers: []game.Offer{
//			{Name: "arrows", Item: item.Arrow.Stack(8), Price: game.Price{Amount: 2, Item: item.GoldIngot}},
//		}}}
//	}}
//	trader.OnClick(func(p *game.Player) { m.OpenShop(p, shop) })
type Shop struct {
	Title text.Text
	// Pages returns what a player is offered now. With more than one, a row of tabs leads to each.
	Pages func(*Player) []ShopPage
	// Favourites, unless nil, has the shop open on a page that each player arranges
	// and that is remembered. It names the offers that are there at first; "" leaves a gap.
	Favourites []string
	// Currency, if set, names what prices are paid in, such as "Iron" for item.IronIngot.
	Currency func(item.Type) text.Text
}

// ShopPage is a page of a shop.
type ShopPage struct {
	Icon   item.Stack // its tab, with the page's name
	Offers []Offer
}

// Offer is one thing that a shop sells.
type Offer struct {
	// Name tells it from the shop's others. It must be set, and have no comma.
	Name  string
	Item  item.Stack
	Price Price
	// Title, if set, names it in the shop, and About describes it there. The buyer's item has neither.
	Title, About text.Text
	// Refusal, if set, says why the player cannot buy it now.
	Refusal text.Text
	// Bought, if set, is called once they have paid, in place of giving them Item.
	Bought func(*Player)
}

type shopLines struct {
	Cost, Buy, Lacking, Owned, Favourites, AddFavourite, RemoveFavourite, Vacancy, PutHere text.Template
}

var shopLinesKey = config.Define("messages.shop", shopLines{
	Cost:            "&7Cost: &f{amount} {currency}",
	Buy:             "&eClick to buy",
	Lacking:         "&cYou need {amount} more {currency}.",
	Owned:           "&aYou have this, or better.",
	Favourites:      "&bFavourites",
	AddFavourite:    "&8Shift-click to add to your favourites",
	RemoveFavourite: "&8Shift-click to take out of your favourites",
	Vacancy:         "&7Shift-click an item on another page to put it here",
	PutHere:         "&eClick to put it here",
})

// shopVisit is one player's time in a shop.
type shopVisit struct {
	*Shop
	match  *Match
	player *Player
	say    shopLines
	page   int    // -1 for the favourites
	moving string // the offer for which they are choosing a place among those
}

// OpenShop shows a player a shop.
func (m *Match) OpenShop(p *Player, shop *Shop) {
	v := &shopVisit{Shop: shop, match: m, player: p, say: m.rules.shopLines}
	pages, most := shop.Pages(p), 1
	for _, page := range pages {
		most = max(most, len(page.Offers))
	}
	if shop.Favourites != nil {
		v.page, most = -1, MostPageOffers
	}
	m.ShowMenu(p, shop.Title, 2+(most+shopColumns-1)/shopColumns, v.draw)
}

// offerSlot returns where the i-th offer of a page is: under the tabs, and with a margin at each side.
func offerSlot(i int) int { return 9*(1+i/shopColumns) + 1 + i%shopColumns }

func (v *shopVisit) draw(menu *Menu) {
	pages := v.Pages(v.player)
	pages = pages[:min(len(pages), MostShopPages)]
	if v.Favourites != nil {
		v.drawTab(menu, -1, Icon(item.NetherStar.Stack(1), v.say.Favourites.With()))
	}
	for i, page := range pages {
		if len(pages) > 1 || v.Favourites != nil {
			v.drawTab(menu, i, page.Icon)
		}
	}
	if v.page < 0 {
		v.drawFavourites(menu, pages)
		return
	}
	if v.page >= len(pages) {
		return
	}
	for i, o := range pages[v.page].Offers {
		if i < MostPageOffers && offerSlot(i) < len(menu.icons)-9 {
			v.drawOffer(menu, offerSlot(i), o, v.say.AddFavourite, func() { v.page, v.moving = -1, o.Name })
		}
	}
}

func (v *shopVisit) drawTab(menu *Menu, page int, icon item.Stack) {
	if icon.Empty() {
		icon = item.Paper.Stack(1)
	}
	icon.Glint, icon.Tag = page == v.page, ""
	menu.Set(page+1, icon, func(MenuClick) { v.page, v.moving = page, "" })
}

// drawOffer fills a slot. shifted is what a shift-click does in a shop that has favourites, and hint says so.
func (v *shopVisit) drawOffer(menu *Menu, slot int, o Offer, hint text.Template, shifted func()) {
	var cost text.Text
	if o.Price.Amount > 0 {
		cost = v.say.Cost.With("amount", o.Price.Amount, "currency", v.currency(o.Price.Item))
	}
	state := v.refusal(o)
	if len(state) == 0 {
		state = v.say.Buy.With()
	}
	if v.Favourites == nil {
		hint = ""
	}
	icon := Icon(o.Item, o.Title, o.About, cost, state, hint.With())
	icon.Tag = o.Name
	menu.Set(slot, icon, func(click MenuClick) {
		if click.Shift && v.Favourites != nil {
			shifted()
		} else {
			v.buy(o.Name)
		}
	})
}

func (v *shopVisit) drawFavourites(menu *Menu, pages []ShopPage) {
	names := make([]string, MostPageOffers)
	if kept := v.match.Remembered(v.player, favouritesKey); kept != "" {
		copy(names, strings.Split(kept, ","))
	} else {
		copy(names, v.Favourites)
	}
	put := func(i int, name string) {
		if was := slices.Index(names, name); was >= 0 {
			names[was] = ""
		}
		names[i], v.moving = name, ""
		v.match.Remember(v.player, favouritesKey, strings.Join(names, ","))
	}
	for i, name := range names {
		o, offered := findOffer(pages, name)
		vacancy := Icon(item.GrayStainedGlassPane.Stack(1), v.say.Vacancy.With())
		switch {
		case v.moving != "":
			if offered {
				vacancy = o.Item
			}
			menu.Set(offerSlot(i), Icon(vacancy, v.say.PutHere.With()), func(MenuClick) { put(i, v.moving) })
		case offered:
			v.drawOffer(menu, offerSlot(i), o, v.say.RemoveFavourite, func() { put(i, "") })
		default:
			menu.Set(offerSlot(i), vacancy, nil)
		}
	}
}

func findOffer(pages []ShopPage, name string) (Offer, bool) {
	for _, page := range pages {
		if i := slices.IndexFunc(page.Offers, func(o Offer) bool { return o.Name == name }); i >= 0 && name != "" {
			return page.Offers[i], true
		}
	}
	return Offer{}, false
}

func (v *shopVisit) currency(t item.Type) text.Text {
	if v.Currency != nil {
		return v.Currency(t)
	}
	return text.Plain(strings.ReplaceAll(t.String(), "_", " "))
}

func (v *shopVisit) refusal(o Offer) text.Text {
	if lacking := o.Price.lacking(v.player); lacking > 0 && len(o.Refusal) == 0 {
		return v.say.Lacking.With("amount", lacking, "currency", v.currency(o.Price.Item))
	}
	return o.Refusal
}

// buy sells an offer as it is now: a team mate may have changed it since the page was drawn.
func (v *shopVisit) buy(name string) {
	p := v.player
	o, offered := findOffer(v.Pages(p), name)
	if !offered || !p.Alive() {
		return
	}
	if len(o.Refusal) > 0 || !p.Pay(o.Price) {
		p.Tell(v.refusal(o))
		p.Sound(sound.EntityVillagerNo, 0.6, 1)
		return
	}
	p.Sound(sound.BlockNoteBlockPling, 0.6, 2)
	if o.Bought != nil {
		o.Bought(p)
	} else {
		p.Give(o.Item)
	}
}

// Buy goes through the tabs of the shop that the bot has open, and clicks the offer
// of a name. It reports whether it found one, which the bot may be too poor to buy.
func (b *Bot) Buy(name string) bool {
	for tab := range MostShopPages + 2 {
		_, slots := b.body.Menu()
		if slot := slices.IndexFunc(slots, func(s item.Stack) bool { return s.Tag == name }); slot >= 0 && name != "" {
			b.Click(slot)
			return true
		}
		if len(slots) == 0 {
			break
		}
		b.Click(tab)
	}
	return false
}
