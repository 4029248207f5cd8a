package physics

import (
	"encoding/binary"
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/engine/edits"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// traits says how blocks can matter to movement. It has four bits for each layer of
// blocks, the lowest first, and is signed so that shifting keeps [anything] as it is.
type traits int64

const (
	cube     traits = 1 << iota // collides as a whole cube
	shaped                      // collides in some other shape, which may reach into the layer above
	medium                      // may act on a body that is in it
	oddFloor                    // may act on a body that is on it

	anything   traits = -1
	everyLayer traits = 0x1111_1111_1111_1111 // times a trait, it is that trait in each layer
	layerBits         = 4
	mostLayers        = 14
)

func classify(s block.State) (t traits) {
	if boxes := s.Boxes(); len(boxes) == 1 && boxes[0] == (geom.Box{Max: geom.V(1, 1, 1)}) {
		t = cube
	} else if len(boxes) > 0 {
		t = shaped
	}
	var in immersion
	var around place
	in.add(void{}, geom.Pos{}, s, 0)
	around.enter(void{}, geom.Pos{}, s)
	if in != (immersion{}) || around != (place{}) || Climbable(s) || isTrapdoor(s) {
		t |= medium
	}
	if slipperiness(s) != plainSlip || bounciness(s) > 0 || sticky(s) || shifting(s) {
		t |= oddFloor
	}
	return t
}

type void struct{}

func (void) Block(geom.Pos) block.State { return block.Air }

// classified holds the traits of each state that has been met, plus one.
var classified [1 << 16]atomic.Int32

func traitsOf(s block.State) traits {
	known := classified[s].Load()
	if known == 0 {
		known = int32(classify(s)) + 1
		classified[s].Store(known)
	}
	return traits(known - 1)
}

// Outline holds the traits of a map's blocks, so that one read covers a column as
// tall as a body. A chunk's are worked out when something first moves in it. Any
// number of worlds, on any goroutines, may share one.
type Outline struct {
	base         *world.Map
	x, z         int // of the first chunk
	width, depth int // in chunks
	y, layers    int // the heights at which a read may start
	stride       int // bytes in a column
	chunks       []atomic.Pointer[[]byte]
}

// NewOutline returns the outline of a map.
func NewOutline(m *world.Map) *Outline {
	low, high := m.Bounds()
	o := &Outline{base: m, x: low.X >> 4, z: low.Z >> 4, y: low.Y - mostLayers}
	o.width, o.depth, o.layers = high.X>>4-o.x+1, high.Z>>4-o.z+1, high.Y-o.y+1
	o.stride = (o.layers + 1) / 2
	o.chunks = make([]atomic.Pointer[[]byte], o.width*o.depth)
	return o
}

// chunk returns the columns of the chunk that holds a block's column, or nil outside the map.
func (o *Outline) chunk(x, z int) []byte {
	cx, cz := x>>4-o.x, z>>4-o.z
	if uint(cx) >= uint(o.width) || uint(cz) >= uint(o.depth) {
		return nil
	}
	slot := &o.chunks[cz*o.width+cx]
	if columns := slot.Load(); columns != nil {
		return *columns
	}
	columns := o.draw(x&^15, z&^15) // Two goroutines may both do this, with the same result.
	slot.Store(&columns)
	return columns
}

// draw lays a chunk's columns end to end. A read that runs over the top of one meets
// the air with which the next begins.
func (o *Outline) draw(x, z int) []byte {
	columns := make([]byte, 256*o.stride+8)
	for y := mostLayers; y < o.layers; y++ {
		for i := range 256 {
			s := o.base.Block(geom.P(x+i&15, o.y+y, z+i>>4))
			columns[i*o.stride+y/2] |= byte(traitsOf(s)) << (y % 2 * layerBits)
		}
	}
	return columns
}

// read returns a column's traits from a layer upwards. Only the first mostLayers are valid.
func (o *Outline) read(columns []byte, x, layer, z int) traits {
	return traits(binary.LittleEndian.Uint64(columns[(z&15<<4|x&15)*o.stride+layer>>1:]) >> (layer & 1 * layerBits))
}

// Space is a world in which movement is quick to work out. All that takes [Blocks]
// gives the same for a Space as for its layer of edits.
type Space struct {
	*edits.Layer
	outline *Outline
}

// Space returns the map with some edits, which must be laid over that same map.
func (o *Outline) Space(changes *edits.Layer) *Space { return &Space{changes, o} }

// scan returns the traits that the blocks between two corners have, layer by layer, or else [anything].
func scan(w Blocks, lo, hi geom.Pos) traits {
	s, quick := w.(*Space)
	if !quick || uint(hi.Y-lo.Y) >= mostLayers {
		return anything
	}
	o := s.outline
	layer, wanted := lo.Y-o.y, traits(1)<<((hi.Y-lo.Y+1)*layerBits&63)-1
	// Most bodies are within two columns each way, of one chunk. Reading all four corners spares a loop.
	if uint(hi.X-lo.X)|uint(hi.Z-lo.Z) < 2 && ((lo.X^hi.X)|(lo.Z^hi.Z))>>4 == 0 && uint(layer) < uint(o.layers) && !s.NearCorners(lo, hi) {
		if c := o.chunk(lo.X, lo.Z); c != nil {
			return (o.read(c, lo.X, layer, lo.Z) | o.read(c, hi.X, layer, lo.Z) | o.read(c, lo.X, layer, hi.Z) | o.read(c, hi.X, layer, hi.Z)) & wanted
		}
	}
	return s.scanColumns(lo, hi) & wanted
}

func (s *Space) scanColumns(lo, hi geom.Pos) (found traits) {
	o := s.outline
	layer := lo.Y - o.y
	for z := lo.Z; z <= hi.Z; z++ {
		for x := lo.X; x <= hi.X; x++ {
			if foot := geom.P(x, lo.Y, z); s.NearCorners(foot, foot) {
				for dy := range hi.Y - lo.Y + 1 {
					found |= traitsOf(s.Block(foot.Up(dy))) << (dy * layerBits & 63)
				}
			} else if c := o.chunk(x, z); c != nil && uint(layer) < uint(o.layers) {
				found |= o.read(c, x, layer, z)
			}
		}
	}
	return found
}
