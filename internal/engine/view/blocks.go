package view

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// BlockChanged notes a change, which goes out with the others in its section: at
// the next Show, or before anything that a client must see after it.
func (w *World) BlockChanged(pos geom.Pos) {
	if w.watch != nil {
		w.watch(pos)
	}
	w.changed = append(w.changed, pack(pos))
}

// packedPos is a position in one word, with as many bits as the protocol gives it.
// Sorting those is quick, and puts the blocks of each section together.
type packedPos uint64

func pack(p geom.Pos) packedPos {
	const wide = 1<<22 - 1
	return packedPos(p.X>>4&wide)<<42 | packedPos(p.Z>>4&wide)<<20 | packedPos(p.Y>>4&255<<12|p.X&15<<8|p.Z&15<<4|p.Y&15)
}

func (p packedPos) section() packedPos { return p >> 12 }

func (p packedPos) unpack() geom.Pos {
	x, z, y := int(int64(p)>>42), int(int64(p)<<22>>42), int(int8(p>>12))
	return geom.P(x<<4|int(p>>8&15), y<<4|int(p&15), z<<4|int(p>>4&15))
}

// showBlocks sends one packet for each section that has changed.
func (w *World) showBlocks() {
	if len(w.changed) == 0 {
		return
	}
	rest := w.changed
	w.changed = w.changed[:0]
	if !slices.ContainsFunc(w.viewers, func(v *Viewer) bool { return v.client != nil }) {
		return
	}
	slices.Sort(rest)
	positions := make([]geom.Pos, 0, 16)
	for rest = slices.Compact(rest); len(rest) > 0; {
		positions = positions[:0]
		for len(positions) < len(rest) && rest[len(positions)].section() == rest[0].section() {
			positions = append(positions, rest[len(positions)].unpack())
		}
		w.scene.out.Reset(w.update(positions))
		for _, v := range w.viewers {
			if v.sight.chunks.has(chunkOf(positions[0])) {
				v.client.Send(&w.scene.out)
			}
		}
		rest = rest[len(positions):]
	}
}

// update returns the packet for one or more blocks of one section.
func (w *World) update(positions []geom.Pos) mc.Packet {
	blocks := make([]mc.BlockUpdate, len(positions))
	for i, pos := range positions {
		blocks[i] = mc.BlockUpdate{Pos: pos, State: w.blocks.Block(pos)}
	}
	if len(blocks) == 1 {
		return &blocks[0]
	}
	return &mc.SectionUpdate{Blocks: blocks}
}

// showChunk sends a chunk of the shared map, and then how this world differs from it.
func (v *Viewer) showChunk(c chunkPos) {
	w := v.world
	v.send(w.terrain.packet(c))
	if w.blocks.Pristine() {
		return
	}
	low, high := w.blocks.Heights()
	for y := low >> 4; y <= high>>4; y++ {
		if changed := slices.Collect(w.blocks.Changed(geom.P(c.x, y, c.z))); len(changed) > 0 {
			v.send(w.update(changed))
		}
	}
}

// Correct tells a client what is really at a position, where it may have guessed.
func (v *Viewer) Correct(pos geom.Pos) {
	if v.sight.chunks.has(chunkOf(pos)) {
		v.send(&mc.BlockUpdate{Pos: pos, State: v.world.blocks.Block(pos)})
	}
}

// Acknowledge ends a client's guesses about blocks, up to one of its actions.
func (v *Viewer) Acknowledge(sequence int32) {
	if v.client != nil {
		v.world.showBlocks()
		v.send(&mc.BlockAck{Sequence: sequence})
	}
}

// Shattered shows the splinters of a block, and plays the sound of its breaking.
func (w *World) Shattered(pos geom.Pos, was block.State) {
	w.sendNear(pos.Center(), earshot, &mc.BlockBroken{Pos: pos, State: was})
}

// Broke is [World.Shattered] for a block that the entity dug, whose own client shows that unasked.
func (e *Entity) Broke(pos geom.Pos, was block.State) {
	e.scene.send(e.viewers, &mc.BlockBroken{Pos: pos, State: was})
}

// MoveLid opens a chest's lid, or shuts it if nobody looks in.
func (w *World) MoveLid(pos geom.Pos, lookers int) {
	w.showBlocks()
	w.sendNear(pos.Center(), 4*earshot, &mc.BlockEvent{Pos: pos, State: w.blocks.Block(pos), Action: 1, Param: uint8(lookers)})
}
