package game

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// menuRedraw is how often an open menu is drawn again, besides after each click.
const menuRedraw = 500 * time.Millisecond

// Menu is a window of items that a player can click and cannot take. Its slots
// count from 0 in reading order, nine to a row.
type Menu struct {
	icons  []item.Stack
	clicks []func(MenuClick)
}

// MenuClick says how a player clicked a slot of a menu.
type MenuClick struct {
	Right, Shift bool
	// Key is the number key, from 1 to 9, that was pressed over the slot in place of a click; or 0.
	Key int
}

// Set fills a slot, and says what a click on it does. The icon may be empty, and
// clicked may be nil. It panics for a slot that the menu does not have.
func (menu *Menu) Set(slot int, icon item.Stack, clicked func(MenuClick)) {
	menu.icons[slot], menu.clicks[slot] = icon, clicked
}

// Icon returns a stack with a name and lines of lore, in their colours. An empty
// name leaves the stack's own, and empty lines are left out.
func Icon(stack item.Stack, name text.Text, lore ...text.Text) item.Stack {
	if len(name) > 0 {
		stack.Name = name.Coded()
	}
	for _, line := range lore {
		if len(line) > 0 && stack.Lore != "" {
			stack.Lore += "\n&r"
		}
		stack.Lore += line.Coded()
	}
	return stack
}

// ShowMenu opens a menu of 1 to 6 rows that stays open until the player closes it,
// or [Player.CloseWindow] does. draw fills an empty menu: at once, after each
// click, and twice a second.
//
//	m.ShowMenu(p, text.Plain("Vote"), 1, func(menu *game.Menu) {
//		menu.Set(4, item.Clock.Stack(1+votes), func(game.MenuClick) { votes++ })
//	})
func (m *Match) ShowMenu(p *Player, title text.Text, rows int, draw func(*Menu)) {
	size := 9 * min(max(rows, 1), 6)
	menu := &Menu{make([]item.Stack, size), make([]func(MenuClick), size)}
	draw(menu)
	var id int32
	var timer *Timer
	redraw := func() {
		if open, _ := p.body.Menu(); open != id {
			timer.Stop()
			return
		}
		clear(menu.icons)
		clear(menu.clicks)
		draw(menu)
		p.body.RefillMenu(menu.icons)
	}
	id = p.body.ShowMenu(title, menu.icons, func(c mc.Click) {
		click, ok := menuClickOf(c)
		if clicked := menu.clicks[c.Slot]; ok && clicked != nil && m.state != Finished && !m.pause.on {
			clicked(click)
			redraw()
		}
	})
	if m.seatOf(p).player != nil { // A spectator must leave no trace in the match, and a timer is one.
		timer = m.Every(menuRedraw, redraw)
	}
}

// menuClickOf leaves out drags, throws, and the extra click that a client sends after a double click.
func menuClickOf(c mc.Click) (MenuClick, bool) {
	if c.Mode == mc.ClickSwap {
		return MenuClick{Key: c.Button + 1}, c.Button >= 0 && c.Button < 9
	}
	return MenuClick{Right: c.Button == 1, Shift: c.Mode == mc.ClickShift}, c.Mode == mc.ClickPick || c.Mode == mc.ClickShift
}

// Menu returns the slots of the menu or shop that the bot has open, or nil.
func (b *Bot) Menu() []item.Stack {
	_, slots := b.body.Menu()
	return slices.Clone(slots)
}

// Click left-clicks a slot of the bot's open window.
func (b *Bot) Click(slot int) {
	id, _ := b.match.sim.OpenWindow(b.body)
	b.do(mc.Click{Window: id, Slot: slot})
}

// Choose clicks the first item of a type in the bot's open menu, and reports whether there is one.
func (b *Bot) Choose(t item.Type) bool {
	_, slots := b.body.Menu()
	slot := slices.IndexFunc(slots, func(s item.Stack) bool { return !s.Empty() && s.Type == t })
	if slot >= 0 {
		b.Click(slot)
	}
	return slot >= 0
}
