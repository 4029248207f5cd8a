package replay

import (
	"cmp"
	"image/color"
	"maps"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/maps/render"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// mostChanges bounds what one map adds to a track, at a few bytes each once it is gzipped.
const mostChanges = 200_000

// column is a place as seen from above: a block's position, with y at 0.
type column = geom.Pos

// groundWatch notes how one world comes to differ from its picture.
type groundWatch struct {
	before, now *render.Columns
	touched     map[column]bool       // since the last frame
	shown       map[column]color.RGBA // where the track has a change
}

func watchGround(w *engine.World) *groundWatch {
	g := &groundWatch{touched: map[column]bool{}, shown: map[column]color.RGBA{}}
	blocks := w.View.Watch(func(pos geom.Pos) { g.touched[geom.P(pos.X, 0, pos.Z)] = true })
	g.before, g.now = render.ColumnsOf(w.Map(), nil), render.ColumnsOf(w.Map(), blocks)
	return g
}

// addFrame adds the columns that look different since the last frame.
func (g *groundWatch) addFrame(frame int, to *Ground) {
	northFirst := func(a, b column) int { return cmp.Or(cmp.Compare(a.Z, b.Z), cmp.Compare(a.X, b.X)) }
	for _, at := range slices.SortedFunc(maps.Keys(g.touched), northFirst) {
		was, changed := g.shown[at]
		if !changed {
			was = g.before.Color(at.X, at.Z)
		}
		if now := g.now.Color(at.X, at.Z); now != was && len(to.Changes) < mostChanges {
			g.shown[at] = now
			c := color.NRGBAModel.Convert(now).(color.NRGBA)
			rgba := int64(c.R)<<24 | int64(c.G)<<16 | int64(c.B)<<8 | int64(c.A)
			to.Changes = append(to.Changes, [4]int64{int64(frame), int64(at.X), int64(at.Z), rgba})
		}
	}
	clear(g.touched)
}
