package mc

import (
	"strconv"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// sidebar is the name of the one objective that a client is given.
const sidebar = "sidebar"

// What happens to an objective or a team.
const (
	scoreAdd = iota
	scoreRemove
	scoreChange
	teamJoin
	teamLeave
)

func (e *encoder) objective(operation byte, title text.Text) {
	const integers, blankNumbers = 0, 0
	e.begin("set_objective")
	e.String(sidebar)
	e.Byte(operation)
	if operation != scoreRemove {
		e.text(title)
		e.VarInt(integers)
		e.Bool(true)
		e.VarInt(blankNumbers)
	}
}

// SidebarShow shows an empty sidebar. A client that has one already disconnects.
type SidebarShow struct{ Title text.Text }

func (p *SidebarShow) encode(e *encoder) {
	const sidebarSlot = 1
	e.objective(scoreAdd, p.Title)
	e.begin("set_display_objective")
	e.VarInt(sidebarSlot)
	e.String(sidebar)
}

// SidebarTitle changes the title of the sidebar.
type SidebarTitle struct{ Title text.Text }

func (p *SidebarTitle) encode(e *encoder) { e.objective(scoreChange, p.Title) }

// SidebarHide removes the sidebar and its lines.
type SidebarHide struct{}

func (*SidebarHide) encode(e *encoder) { e.objective(scoreRemove, nil) }

// SidebarLine sets a line of the sidebar. Index 0 is on top; 15 lines are shown.
type SidebarLine struct {
	Index int
	Text  text.Text
}

func (p *SidebarLine) encode(e *encoder) {
	const lines = 15
	e.begin("set_score")
	e.lineHolder(p.Index)
	e.String(sidebar)
	e.VarInt(int32(lines - p.Index)) // the highest score is on top
	e.Bool(true)
	e.text(p.Text)
	e.Bool(false) // the objective's number format
}

// lineHolder writes who holds a line's score: a name that no player can have.
func (e *encoder) lineHolder(index int) { e.String("line." + strconv.Itoa(index)) }

// SidebarClear removes a line of the sidebar.
type SidebarClear struct{ Index int }

func (p *SidebarClear) encode(e *encoder) {
	e.begin("reset_score")
	e.lineHolder(p.Index)
	e.Bool(true)
	e.String(sidebar)
}

// TeamAdd creates an empty team. Its colour is that of its members' names and
// glow; an RGB colour becomes the nearest named one.
type TeamAdd struct {
	Name               string
	Color              text.Color
	HideNames, Collide bool
}

func (p *TeamAdd) encode(e *encoder) {
	const friendlyFire, noColor = 0x01, 21
	color := noColor
	if p.Color != 0 {
		color = nearestNamed(p.Color)
	}
	e.team(p.Name, scoreAdd)
	e.text(nil) // display name
	if e.since(v26_2) {
		e.text(nil) // prefix
		e.text(nil) // suffix
		e.teamRule(!p.HideNames)
		e.teamRule(p.Collide)
		e.Bool(color != noColor)
		if color != noColor {
			e.Count(color)
		}
		e.Byte(friendlyFire)
	} else {
		e.Byte(friendlyFire)
		e.teamRule(!p.HideNames)
		e.teamRule(p.Collide)
		e.Count(color)
		e.text(nil) // prefix
		e.text(nil) // suffix
	}
	e.strings(nil)
}

func (e *encoder) team(name string, operation byte) *encoder {
	e.begin("set_player_team")
	e.String(name)
	e.Byte(operation)
	return e
}

func (e *encoder) teamRule(always bool) {
	switch {
	case e.since(v1_21_5):
		e.Bool(!always)
	case always:
		e.String("always")
	default:
		e.String("never")
	}
}

func (w *Writer) strings(list []string) {
	w.Count(len(list))
	for _, s := range list {
		w.String(s)
	}
}

// TeamJoin moves members to a team: players by name, other entities by UUID.
type TeamJoin struct {
	Name    string
	Members []string
}

func (p *TeamJoin) encode(e *encoder) { e.team(p.Name, teamJoin).strings(p.Members) }

// TeamRemove ends a team. Its members are then on none.
type TeamRemove struct{ Name string }

func (p *TeamRemove) encode(e *encoder) { e.team(p.Name, scoreRemove) }

// TeamLeave takes members off a team. A client disconnects if one is not on it.
type TeamLeave struct {
	Name    string
	Members []string
}

func (p *TeamLeave) encode(e *encoder) { e.team(p.Name, teamLeave).strings(p.Members) }
