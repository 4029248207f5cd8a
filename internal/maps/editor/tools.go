package editor

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// clickGap is the ticks in which further uses are one click: a client sends several
// packets for it, and repeats them every four ticks while the button is down.
const clickGap = 5

// tools is the state of the admin's hotbar.
type tools struct {
	chosen    string    // the marker that they add
	carried   *markerID // between the two clicks that move it
	nextClick int
}

type tool struct {
	item item.Type
	name text.Template
	use  func()
}

// hotbar has items that do nothing of their own, so that a client foresees nothing.
func (e *Editor) hotbar() []tool {
	return []tool{
		{item.Book, e.say.ToolChoose, e.openMenu},
		{item.Emerald, e.say.ToolHere, func() { e.addChosen("here") }},
		{item.BlazeRod, e.say.ToolThere, func() { e.addChosen("there") }},
		{item.Feather, e.say.ToolMove, e.carry},
		{item.Flint, e.say.ToolRemove, func() { e.Remove("", "") }},
		{item.Clock, e.say.ToolUndo, e.Undo},
		{},
		{item.NetherStar, e.say.ToolTry, e.host.Try},
		{item.Paper, e.say.ToolSave, e.host.Save},
	}
}

func (e *Editor) giveTools() {
	for slot, t := range e.hotbar() {
		if t.use != nil {
			e.admin.SetHotbar(slot, item.Stack{Type: t.item, Count: 1, Name: string(t.name), Bound: true})
		}
	}
}

func (e *Editor) useTool() {
	due := e.sim.Now() >= e.tools.nextClick
	e.tools.nextClick = e.sim.Now() + clickGap
	for _, t := range e.hotbar() {
		if due && t.use != nil && t.item == e.admin.Held().Type {
			t.use()
			return
		}
	}
}

func (e *Editor) addChosen(where string) {
	if e.tools.chosen == "" {
		e.tell(e.say.NoneChosen)
	} else {
		e.Add(e.tools.chosen, where)
	}
}

// carry picks a marker up, or puts down the one that was.
func (e *Editor) carry() {
	if e.tools.carried != nil {
		if at, ok := e.spot(true); ok {
			e.put(*e.tools.carried, at, e.say.Moved)
		}
	} else if id, ok := e.target(); ok {
		e.tools.carried = &id
		e.tell(e.say.PickedUp, "marker", id.name, "number", id.index+1)
	}
}

// openMenu offers each kind of marker. A team's goes to the team whose spawn is nearest.
func (e *Editor) openMenu() {
	var kinds []string
	var items []item.Stack
	for _, need := range e.needsIn(e.world()) {
		if !slices.Contains(kinds, need.Name) {
			name := strings.ReplaceAll(mc.LegacyText(e.say.Label.With("marker", need.Name, "number", "")), "§", "&")
			kinds, items = append(kinds, need.Name), append(items, icon(need.Name).Named(strings.TrimSpace(name)))
		}
	}
	e.admin.OpenMenu(e.say.MenuTitle.With(), items, func(i int) {
		e.tools.chosen = kinds[i]
		e.tell(e.say.Chosen, "marker", kinds[i])
	})
}
