package bot

import (
	"maps"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// level is what lasts until the player changes dimension.
type level struct {
	shape          release.Dimension
	center         [2]int
	centered       bool
	sequence       int
	unacknowledged []prediction
}

// prediction is a dig, placement or use that the server has yet to acknowledge.
type prediction struct{ sequence, tick int }

// loading is what lasts until the next respawn.
type loading struct {
	loadingSince         int
	awaitsChunks, placed bool
}

func (c *client) onJoin(r *wire.Reader) {
	c.Self.ID = c.newEntityID(r.Int())
	r.Bool() // hardcore
	for range r.Count() {
		r.Name()
	}
	r.VarInt() // most players
	c.viewRadius = r.VarInt()
	r.VarInt() // simulation distance
	r.Bytes(3) // reduced debug screen, respawn screen, limited crafting
	c.Dimension = ""
	c.spawn(r)
	if c.version >= release.V26_2 {
		r.Bool() // online mode
	}
	r.Bool() // secure chat
	c.joined = true
	c.Joins++
}

func (c *client) onRespawn(r *wire.Reader) {
	const keepAttributes = 1
	before := c.attributes
	c.spawn(r)
	if r.Byte()&keepAttributes != 0 {
		c.attributes = before
	}
}

// spawn makes a new player, and a new level if the dimension is another.
func (c *client) spawn(r *wire.Reader) {
	shape := c.registries.Dimension(r)
	if name := r.Name(); name != c.Dimension {
		c.level = level{shape: shape}
		c.Dimension, c.Border = name, Border{}
		c.chunks, c.Entities = map[[2]int]*release.Chunk{}, map[int32]*Entity{}
	}
	r.Long() // seed
	c.Mode = Mode(r.Index("game mode", 4))
	if c.version >= release.V26_3 {
		r.Index("previous game mode", 5)
	} else {
		r.Byte()
	}
	r.Bool() // debug world
	r.Bool() // flat world
	if r.Bool() {
		r.Name() // where the player last died
		r.Pos()
	}
	r.VarInt() // portal cooldown
	r.VarInt() // sea level

	c.Self = Entity{ID: c.Self.ID, UUID: c.Self.UUID, Name: c.Self.Name, Type: entity.Player, Health: 20, Effects: map[effect.Type]int{}}
	c.Inventory, c.Selected, c.Food, c.Level, c.Loaded = [46]item.Stack{}, 0, 20, 0, false
	c.closeWindow()
	c.loading, c.walker = loading{loadingSince: c.ticks}, newWalker()
}

// checkLoading ends the loading screen, or returns what it is waiting for.
func (c *client) checkLoading() (missing string) {
	feet := c.Self.At.Block()
	inWorld := feet.Y >= c.shape.MinY && feet.Y < c.shape.MinY+c.shape.Height
	_, hasChunk := c.chunks[[2]int{feet.X >> 4, feet.Z >> 4}]
	switch {
	case !c.awaitsChunks:
		return "game event 13"
	case !c.placed:
		return "a position"
	case !c.centered:
		return "a centre chunk"
	case !hasChunk && inWorld && c.Mode != Spectator && c.Self.Health > 0:
		return "the player's chunk"
	}
	c.Loaded = true
	c.send(c.packet("player_loaded"))
	return ""
}

func (c *client) onGameEvent(r *wire.Reader) {
	const changeMode, awaitChunks = 3, 13
	switch event, value := r.Byte(), r.Float(); event {
	case changeMode:
		c.Mode = Mode(wire.InRange("game mode", int(value), 4))
	case awaitChunks:
		c.awaitsChunks = true
	}
}

func (c *client) onTime(r *wire.Reader) {
	r.Long()
	if c.version < release.V26_1 {
		r.Long()
		r.Bool()
		return
	}
	for range r.Count() {
		c.registries.Entry(r, "world_clock")
		r.VarLong()
		r.Float()
		r.Float()
	}
}

func (c *client) onDefaultSpawn(r *wire.Reader) {
	if c.version >= release.V1_21_9 {
		r.Name()
	}
	r.Pos()
	r.Float()
	if c.version >= release.V1_21_9 {
		r.Float()
	}
}

func (c *client) onHealth(r *wire.Reader) {
	c.Self.Health, c.Food = r.Float(), r.VarInt()
	r.Float() // saturation
}

func (c *client) onExperience(r *wire.Reader) {
	r.Float()
	c.Level = r.VarInt()
	r.VarInt()
}

func (c *client) inReach(chunk [2]int) bool {
	dx, dz := chunk[0]-c.center[0], chunk[1]-c.center[1]
	return max(dx, -dx, dz, -dz) <= max(2, c.viewRadius)+3
}

func (c *client) onCenter(r *wire.Reader) {
	c.center, c.centered = [2]int{r.VarInt(), r.VarInt()}, true
	maps.DeleteFunc(c.chunks, func(at [2]int, _ *release.Chunk) bool { return !c.inReach(at) })
}

func (c *client) onChunk(r *wire.Reader) {
	at := [2]int{r.Int(), r.Int()}
	if !c.inReach(at) {
		wire.Failf("chunk %v would be dropped: it is too far from the centre chunk %v", at, c.center)
	}
	if c.options.SkipChunks {
		c.chunks[at], r.Rest = nil, nil
		return
	}
	c.chunks[at] = c.registries.Chunk(r, c.shape)
}

func (c *client) onChunkBatch(r *wire.Reader) {
	const chunksPerTick = 64
	r.VarInt()
	c.send(c.packet("chunk_batch_received").Float(chunksPerTick))
}

func (c *client) onForgetChunk(r *wire.Reader) {
	z, x := r.Int(), r.Int()
	delete(c.chunks, [2]int{x, z})
}

func (c *client) onLight(r *wire.Reader) {
	r.VarInt()
	r.VarInt()
	c.release.Light(r, c.shape)
}

func (c *client) setBlock(p geom.Pos, id int) {
	if state, chunk := c.release.Block(id), c.chunkAt(p); chunk != nil {
		chunk.Set(p, state)
	}
}

func (c *client) onSectionUpdate(r *wire.Reader) {
	v := r.Long()
	corner := geom.P(int(v>>42)*16, int(v<<44>>44)*16, int(v<<22>>42)*16)
	for range r.Count() {
		change := int(r.VarLong())
		c.setBlock(corner.Add(geom.P(change>>8&15, change&15, change>>4&15)), change>>12)
	}
}

func (c *client) onBlockEntity(r *wire.Reader) {
	r.Pos()
	c.registries.Entry(r, "block_entity_type")
	if _, ok := r.NBT().(map[string]any); !ok {
		wire.Failf("block entity data is not a compound")
	}
}

func (c *client) nextSequence() int {
	c.sequence++
	c.unacknowledged = append(c.unacknowledged, prediction{c.sequence, c.ticks})
	return c.sequence
}

func (c *client) onBlockAck(r *wire.Reader) {
	upTo := r.VarInt()
	c.unacknowledged = slices.DeleteFunc(c.unacknowledged, func(p prediction) bool { return p.sequence <= upTo })
}
