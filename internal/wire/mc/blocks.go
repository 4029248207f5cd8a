package mc

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// BlockUpdate changes one block.
type BlockUpdate struct {
	Pos   geom.Pos
	State block.State
}

func (p *BlockUpdate) encode(e *encoder) {
	e.begin("block_update")
	e.pos(p.Pos)
	e.VarInt(e.table.Block(p.State))
}

// SectionUpdate changes one or more blocks, all within one 16 × 16 × 16 section.
type SectionUpdate struct{ Blocks []BlockUpdate }

func (p *SectionUpdate) encode(e *encoder) {
	const wide, high = 1<<22 - 1, 1<<20 - 1
	first := p.Blocks[0].Pos
	e.begin("section_blocks_update")
	e.Int64(int64(first.X>>4&wide)<<42 | int64(first.Z>>4&wide)<<20 | int64(first.Y>>4&high))
	e.Count(len(p.Blocks))
	for _, b := range p.Blocks {
		e.VarLong(int64(e.table.Block(b.State))<<12 | int64(b.Pos.X&15<<8|b.Pos.Z&15<<4|b.Pos.Y&15))
	}
}

// BlockAck ends the client's predictions up to a sequence number. Corrections
// go before it.
type BlockAck struct{ Sequence int32 }

func (p *BlockAck) encode(e *encoder) {
	e.begin("block_changed_ack")
	e.VarInt(p.Sequence)
}

// BlockEvent animates a block, such as the lid of a chest.
type BlockEvent struct {
	Pos           geom.Pos
	State         block.State
	Action, Param uint8
}

func (p *BlockEvent) encode(e *encoder) {
	id, ok := e.table.ID("block", p.State.Name())
	if !ok {
		return // the block that stands in for it would read the action differently
	}
	e.begin("block_event")
	e.pos(p.Pos)
	e.Byte(p.Action)
	e.Byte(p.Param)
	e.VarInt(id)
}

// BlockBroken plays the sound and the particles of a block that breaks.
type BlockBroken struct {
	Pos   geom.Pos
	State block.State
}

func (p *BlockBroken) encode(e *encoder) {
	const levelEventBlockBroken = 2001
	e.begin("level_event")
	e.Int32(levelEventBlockBroken)
	e.pos(p.Pos)
	e.Int32(e.table.Block(p.State))
	e.Bool(false) // heard everywhere
}

// BlockCrack shows how far an entity has dug a block: stages 0 to 9. Any other
// stage removes the cracks.
type BlockCrack struct {
	Entity int32
	Pos    geom.Pos
	Stage  int
}

func (p *BlockCrack) encode(e *encoder) {
	e.begin("block_destruction")
	e.VarInt(p.Entity)
	e.pos(p.Pos)
	e.Byte(byte(p.Stage))
}

// Border sets the world border, and moves its width from From to To in Ticks.
type Border struct {
	Center   geom.Vec
	From, To float64
	Ticks    int
}

func (p *Border) encode(e *encoder) {
	const worldRadius, warningBlocks, millisPerTick = 29999984, 5, 50
	duration := int64(p.Ticks)
	if !e.since(v1_21_11) {
		duration *= millisPerTick
	}
	e.begin("initialize_border")
	e.Float64(p.Center.X)
	e.Float64(p.Center.Z)
	e.Float64(p.From)
	e.Float64(p.To)
	e.VarLong(duration)
	e.Count(worldRadius)
	e.Count(warningBlocks)
	e.Count(0) // warning time
}
