package world

import (
	"cmp"
	"maps"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Decor is what a sign says, or whose face a head wears. It is only shown, so it is no part of a map's digest.
type Decor struct {
	Front, Back SignSide
	// Owner is the name of a head's player, and Texture the base64 "textures" property of their skin.
	Owner, Texture string
}

// SignSide is one side of a sign.
type SignSide struct {
	Lines   [4]text.Text
	Dye     string // such as "light_blue"; empty is black
	Glowing bool
}

// Decorate gives the sign or the head at p its looks.
func (b *Builder) Decorate(p geom.Pos, d Decor) { b.decor[p] = d }

// Decor returns the looks of the sign or the head at p, if it was given any.
func (m *Map) Decor(p geom.Pos) (Decor, bool) {
	d, ok := m.decor[p]
	return d, ok
}

// Decorated returns the positions that have decor, layer by layer from the bottom.
func (m *Map) Decorated() []geom.Pos {
	return slices.SortedFunc(maps.Keys(m.decor), func(p, q geom.Pos) int {
		return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.Z, q.Z), cmp.Compare(p.X, q.X))
	})
}
