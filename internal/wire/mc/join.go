package mc

import (
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// GameMode is a player's game mode.
type GameMode uint8

// The game modes.
const (
	Survival GameMode = iota
	Creative
	Adventure
	Spectator
)

// Dimension is a world as a client knows it. A client drops its chunks and
// entities when the name changes.
type Dimension struct {
	Name string
	Sky  world.Sky
}

// identifier returns the name in the few characters that a client allows.
func (d Dimension) identifier() string {
	return "roundhouse:" + strings.Map(func(c rune) rune {
		if c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || c == '-' || c == '.' || c == '/' {
			return c
		}
		return '_'
	}, strings.TrimPrefix(strings.ToLower(d.Name), "roundhouse:"))
}

func dimensionType(sky world.Sky) string {
	switch sky {
	case world.Nether:
		return "the_nether"
	case world.End:
		return "the_end"
	default:
		return "overworld"
	}
}

// JoinGame is the first packet of play.
type JoinGame struct {
	Entity       int32
	Dimension    Dimension
	Mode         GameMode
	ViewDistance int
}

func (p *JoinGame) encode(e *encoder) {
	e.begin("login")
	e.Int32(p.Entity)
	e.Bool(false) // hardcore
	e.Count(1)
	e.String(p.Dimension.identifier())
	e.Count(0) // most players, which clients ignore
	e.Count(p.ViewDistance)
	e.Count(p.ViewDistance) // simulation distance
	e.Bool(false)           // reduced debug screen
	e.Bool(false)           // death screen
	e.Bool(false)           // limited crafting
	e.spawnInfo(p.Dimension, p.Mode)
	if e.since(v26_2) {
		e.Bool(true) // online mode: the tab list shows faces
	}
	e.Bool(true) // secure chat: no warning, and nothing that we send is signed chat
}

// Respawn moves a client to a dimension. AwaitChunks and a Teleport must follow.
type Respawn struct {
	Dimension Dimension
	Mode      GameMode
}

func (p *Respawn) encode(e *encoder) {
	e.begin("respawn")
	e.spawnInfo(p.Dimension, p.Mode)
	e.Byte(0) // keep neither attributes nor entity data
}

func (e *encoder) spawnInfo(d Dimension, mode GameMode) {
	const seaLevel = 63
	e.entry("dimension_type", dimensionType(d.Sky))
	e.String(d.identifier())
	e.Int64(0) // hashed seed
	e.Byte(byte(mode))
	e.Byte(bit(!e.since(v26_3), 0xff)) // no previous mode
	e.Bool(false)                      // debug world
	e.Bool(true)                       // flat: the sky stays bright below sea level
	e.Bool(false)                      // no place of death
	e.Count(0)                         // portal cooldown
	e.Count(seaLevel)
}

const (
	gameEventSetMode     = 3
	gameEventAwaitChunks = 13
)

func (e *encoder) gameEvent(event byte, value float64) {
	e.begin("game_event")
	e.Byte(event)
	e.Float32(value)
}

// AwaitChunks lets the loading screen close once the player's chunk is there.
type AwaitChunks struct{}

func (*AwaitChunks) encode(e *encoder) { e.gameEvent(gameEventAwaitChunks, 0) }

// SetMode changes the player's own game mode.
type SetMode struct{ Mode GameMode }

func (p *SetMode) encode(e *encoder) { e.gameEvent(gameEventSetMode, float64(p.Mode)) }

// SetTime stops the clock at the hour of a sky.
type SetTime struct{ Sky world.Sky }

func (p *SetTime) encode(e *encoder) {
	hour := int64(6000)
	switch p.Sky {
	case world.Dusk:
		hour = 12600
	case world.Night:
		hour = 18000
	}
	e.begin("set_time")
	e.Int64(0) // age of the world
	if !e.since(v26_1) {
		e.Int64(hour)
		e.Bool(false) // advancing
		return
	}
	e.Count(1)
	e.entry("world_clock", "overworld")
	e.VarLong(hour)
	e.Float32(0) // part of a tick
	e.Float32(0) // rate
}

// Abilities says what the player's own client may do.
type Abilities struct {
	Invulnerable, Flying, MayFly bool
	// Still keeps the view from zooming with the speed, for a frozen player.
	Still bool
}

func (p *Abilities) encode(e *encoder) {
	const flyingSpeed, walkingSpeed = 0.05, 0.1
	e.begin("player_abilities")
	e.Byte(bit(p.Invulnerable, 1) | bit(p.Flying, 2) | bit(p.MayFly, 4))
	e.Float32(flyingSpeed)
	e.Float32(walkingSpeed * float64(bit(!p.Still, 1)))
}

// DefaultSpawn sets where compasses point.
type DefaultSpawn struct {
	Dimension Dimension
	Pos       geom.Pos
}

func (p *DefaultSpawn) encode(e *encoder) {
	e.begin("set_default_spawn_position")
	if e.since(v1_21_9) {
		e.String(p.Dimension.identifier())
	}
	e.pos(p.Pos)
	e.Float32(0) // yaw
	if e.since(v1_21_9) {
		e.Float32(0) // pitch
	}
}

// Teleport places the player, at rest. ConfirmTeleport answers it.
type Teleport struct {
	ID       int32
	To       geom.Location
	KeepView bool
}

func (p *Teleport) encode(e *encoder) {
	const relativeView = 0x08 | 0x10
	yaw, pitch := p.To.Yaw, p.To.Pitch
	if p.KeepView {
		yaw, pitch = 0, 0
	}
	e.begin("player_position")
	e.VarInt(p.ID)
	e.vec(p.To.Vec)
	e.vec(geom.Vec{})
	e.Float32(yaw)
	e.Float32(pitch)
	e.Int32(int32(bit(p.KeepView, relativeView)))
}
