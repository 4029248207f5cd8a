package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Prop is something in a world that stays where it is put and cannot be hurt.
type Prop struct {
	actor
	label text.Text
	fuse  int // ticks until a rocket bursts
}

func (w *World) addProp(kind entity.Type, at geom.Location) *Prop {
	p := &Prop{}
	p.init(p, w, kind, at)
	return p
}

// AddLabel hangs text in the air, facing whoever looks. It may have several lines.
func (w *World) AddLabel(at geom.Vec, label text.Text) *Prop {
	p := w.addProp(entity.TextDisplay, geom.Location{Vec: at})
	p.label = label
	p.shown.SetText(label)
	return p
}

// AddExhibit hangs an item in the air, at some scale.
func (w *World) AddExhibit(at geom.Location, stack item.Stack, scale float64) *Prop {
	p := w.addProp(entity.ItemDisplay, at)
	p.shown.SetExhibit(stack, scale)
	return p
}

// AddFigure stands a mob that never moves, holding an item.
func (w *World) AddFigure(kind entity.Type, at geom.Location, held item.Stack) *Prop {
	p := w.addProp(kind, at)
	p.shown.SetWeightless()
	if kind.Living() {
		p.shown.Wear(view.Gear{held})
	}
	return p
}

// AddButton adds an invisible box that stands at a place and can be clicked.
func (w *World) AddButton(at geom.Vec, width, height float64, clicked func(*Player)) *Prop {
	p := w.addProp(entity.Interaction, geom.Location{Vec: at})
	p.width, p.height, p.clicked = width, height, clicked
	p.shown.SetClickArea(width, height)
	return p
}

// OnClick says what a left or right click on a figure or a button does.
func (p *Prop) OnClick(clicked func(*Player)) { p.clicked = clicked }

// SetLabel sets the text of a label, or the name above any other prop.
func (p *Prop) SetLabel(label text.Text) {
	if label.Equal(p.label) {
		return
	}
	p.label = label
	if p.kind == entity.TextDisplay {
		p.shown.SetText(label)
	} else {
		p.shown.SetName(label, len(label) > 0)
	}
}

// Label returns the text of a label, or the name above any other prop.
func (p *Prop) Label() text.Text { return p.label }

// Kind returns what the prop looks like.
func (p *Prop) Kind() entity.Type { return p.kind }

// Clickable reports whether a click on the prop does anything.
func (p *Prop) Clickable() bool { return p.clicked != nil }

// Props returns the world's props, oldest first. Rockets are left out.
func (w *World) Props() (props []*Prop) {
	for _, a := range w.actors {
		if p, ok := a.whole.(*Prop); ok && !p.gone && p.fuse == 0 {
			props = append(props, p)
		}
	}
	return props
}

// Remove takes the prop out of the world.
func (p *Prop) Remove() { p.destroy() }

// Firework sends up a harmless rocket. The shapes are small_ball, large_ball,
// star, creeper and burst; the colours are 0xRRGGBB.
func (w *World) Firework(at geom.Vec, shape string, colors ...uint32) {
	rocket := &Prop{}
	rocket.ballistic = true
	rocket.init(rocket, w, entity.FireworkRocket, geom.Location{Vec: at})
	rocket.velocity = geom.V(w.sim.spread(0.004), 0.05, w.sim.spread(0.004))
	rocket.fuse = 20 + w.sim.Rand.IntN(10)
	rocket.shown.SetFirework(shape, colors)
}

func (p *Prop) advance() {
	if p.fuse == 0 {
		return
	}
	if p.fuse--; p.fuse == 0 {
		p.shown.Burst()
		p.destroy()
	}
}
