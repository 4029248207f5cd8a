package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Prop is a label, an exhibit, a figure or a button: something that stays where it is put, and cannot be hurt.
type Prop struct {
	thing
	prop *engine.Prop
}

func propOf(p *engine.Prop) *Prop {
	return handleOf(&p.Handle, func() *Prop { return &Prop{thing{p}, p} })
}

// Props returns the world's props, oldest first.
func (w *World) Props() []*Prop { return each(w.world.Props(), propOf) }

// Label returns the text of a label, or the name above any other prop.
func (p *Prop) Label() text.Text { return p.prop.Label() }

// Kind returns what the prop looks like.
func (p *Prop) Kind() entity.Type { return p.prop.Kind() }

// Clickable reports whether a click on the prop does anything.
func (p *Prop) Clickable() bool { return p.prop.Clickable() }

// AddLabel hangs text in the air, facing whoever looks. It may have several lines.
func (w *World) AddLabel(at geom.Vec, label text.Text) *Prop {
	return propOf(w.world.AddLabel(at, label))
}

// AddExhibit hangs an item in the air, at some scale.
func (w *World) AddExhibit(at geom.Location, stack item.Stack, scale float64) *Prop {
	return propOf(w.world.AddExhibit(at, stack, scale))
}

// AddFigure stands a mob that never moves, holding an item.
func (w *World) AddFigure(kind entity.Type, at geom.Location, held item.Stack) *Prop {
	return propOf(w.world.AddFigure(kind, at, held))
}

// AddButton adds an invisible box that stands at a place and can be clicked.
func (w *World) AddButton(at geom.Vec, width, height float64, clicked func(*Player)) *Prop {
	return propOf(w.world.AddButton(at, width, height, forBody(clicked)))
}

// OnClick says what a left or right click on a figure or a button does.
func (p *Prop) OnClick(clicked func(*Player)) { p.prop.OnClick(forBody(clicked)) }

func forBody(f func(*Player)) func(*engine.Player) {
	if f == nil {
		return nil
	}
	return func(p *engine.Player) { f(playerOf(p)) }
}

// SetLabel sets the text of a label, or the name above any other prop.
func (p *Prop) SetLabel(label text.Text) { p.prop.SetLabel(label) }

// Remove takes the prop out of the world.
func (p *Prop) Remove() { p.prop.Remove() }
