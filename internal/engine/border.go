package engine

import (
	"math"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/view"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// borderHarm is the damage for each block beyond the border; it is never under 1.
const borderHarm = 0.2

// border is a square whose side goes evenly from one length to another.
type border struct {
	set, locked bool
	center      geom.Vec
	from, to    float64
	start, end  int
}

// SetBorder puts a square border of some side length around a point. It hurts the players outside it.
func (w *World) SetBorder(center geom.Vec, size float64) {
	w.border = border{set: true, center: center, from: size, to: size}
	w.View.ShowBorder(w.shownBorder())
}

// MoveBorder has the border shrink, or grow, to a side length.
func (w *World) MoveBorder(size float64, over time.Duration) {
	b := &w.border
	b.from, b.to, b.start, b.end = w.BorderSize(), size, w.sim.now, w.sim.now+Ticks(over)
	w.View.ShowBorder(w.shownBorder())
}

// LockBorder keeps everyone who is inside the border from walking or teleporting out, until the next SetBorder.
func (w *World) LockBorder() { w.border.locked = true }

// BorderSize returns the border's side length now, or infinity if there is no border.
func (w *World) BorderSize() float64 {
	switch b := &w.border; {
	case !b.set:
		return math.Inf(1)
	case w.sim.now >= b.end:
		return b.to
	default:
		return b.from + (b.to-b.from)*float64(w.sim.now-b.start)/float64(b.end-b.start)
	}
}

// InsideBorder reports whether a point is within the border.
func (w *World) InsideBorder(at geom.Vec) bool { return w.beyondBorder(at) <= 0 }

func (w *World) beyondBorder(at geom.Vec) float64 {
	off := at.Sub(w.border.center)
	return max(math.Abs(off.X), math.Abs(off.Z)) - float64(w.BorderSize()/2)
}

// locksIn reports whether a locked border forbids a move.
func (w *World) locksIn(from, to geom.Vec) bool {
	return w.border.locked && w.InsideBorder(from) && !w.InsideBorder(to)
}

func (w *World) shownBorder() view.Border {
	return view.Border{Center: w.border.center, From: w.BorderSize(), To: w.border.to, Ticks: max(0, w.border.end-w.sim.now)}
}
