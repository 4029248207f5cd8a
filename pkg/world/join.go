package world

import (
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// joint says how a block reaches out to its neighbours. A client does not work
// that out for the blocks of a chunk: it draws the states that it is sent.
type joint uint8

const (
	noJoint joint = iota
	woodFence
	brickFence
	pane
	wall
)

func jointOf(s block.State) joint {
	switch name := s.Name(); {
	case s.Is(block.NetherBrickFence):
		return brickFence
	case strings.HasSuffix(name, "_fence"):
		return woodFence
	case strings.HasSuffix(name, "_pane"), strings.HasSuffix(name, "_bars"):
		return pane
	case strings.HasSuffix(name, "_wall"):
		return wall
	}
	return noJoint
}

// join connects every fence, pane and wall that was set with no sides of its own.
func (b *Builder) join(order []chunkPos) {
	all := traits()
	for _, pos := range order {
		for i := range b.chunks[pos] {
			s := &b.chunks[pos][i]
			if s.Blocks == nil && all[s.Fill].joint == noJoint {
				continue
			}
			for cell := range 4096 {
				state := s.at(cell)
				if j := all[state].joint; j != noJoint && state.With("waterlogged", "false") == state.Base() {
					p := geom.P(pos.x<<4|cell&15, b.minY+i<<4+cell>>8, pos.z<<4|cell>>4&15)
					b.Set(p, b.joined(p, state, j))
				}
			}
		}
	}
}

// Join connects the fence, pane or wall at p to its neighbours as they are now,
// whatever sides it had. It does nothing to any other block.
func (b *Builder) Join(p geom.Pos) {
	state := b.Get(p)
	if j := traits()[state].joint; j != noJoint {
		b.Set(p, b.joined(p, state.Base().With("waterlogged", state.Get("waterlogged")), j))
	}
}

func (b *Builder) joined(p geom.Pos, s block.State, j joint) block.State {
	above := b.Get(p.Up(1))
	var sides [6]bool
	for f := geom.North; f <= geom.East; f++ {
		if sides[f] = j.reaches(b.Get(p.Side(f)), f); !sides[f] {
			continue
		}
		switch {
		case j != wall:
			s = s.With(f.String(), "true")
		case above.Full() || jointOf(above) == wall && j.reaches(b.Get(p.Up(1).Side(f)), f):
			s = s.With(f.String(), "tall")
		default:
			s = s.With(f.String(), "low")
		}
	}
	// A straight run of wall has no post, unless something small stands on it.
	straight := sides[geom.North] == sides[geom.South] && sides[geom.West] == sides[geom.East] && sides[geom.North] != sides[geom.West]
	if j == wall && straight && (above.IsAir() || above.Full() || jointOf(above) == wall) {
		s = s.With("up", "false")
	}
	return s
}

// reaches reports whether j connects to the neighbour behind its face f.
func (j joint) reaches(neighbour block.State, f geom.Face) bool {
	t := traits()[neighbour]
	switch name := neighbour.Name(); {
	case t.joint != noJoint:
		return t.joint == j || t.joint >= pane && j >= pane
	case strings.HasSuffix(name, "_fence_gate"):
		facing := neighbour.Get("facing")
		return j != pane && facing != f.String() && facing != f.Opposite().String()
	case strings.HasSuffix(name, "_leaves"), strings.HasSuffix(name, "shulker_box"), strings.HasSuffix(name, "pumpkin"),
		neighbour.Is(block.Barrier), neighbour.Is(block.JackOLantern), neighbour.Is(block.Melon):
		return false
	}
	return neighbour.Full() || t.sealed>>f.Opposite()&1 != 0
}
