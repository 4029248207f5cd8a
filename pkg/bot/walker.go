package bot

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
)

const (
	sprintBoost = 0.3
	// crouchPace is the share of its speed that a crouching or crawling player keeps.
	crouchPace = 0.3
	// arrival is how near its goal a walker stops: more than half a sprinting step.
	arrival = 0.3
)

// sway is in degrees. Each step of it shows on the wire, where an angle is a 256th of a turn.
var sway = [...]float64{0, 3, 6, 3, 0, -3, -6, -3}

// walker is the player's body, the keys held, and what the server was last told.
type walker struct {
	body       physics.Body
	attributes map[string]attribute
	pose       pose
	flying     bool
	camera     int32 // the entity whose eyes a spectator sees through, or 0

	goal                         geom.Vec
	heading, sprint, jump, sneak bool

	told report
}

type report struct {
	at                geom.Location
	tick              int
	onGround, blocked bool
	keys              physics.Controls
}

func newWalker() walker {
	return walker{body: physics.Body{Width: 0.6, Height: 1.8}, attributes: playerAttributes(), pose: standing}
}

func (c *client) onAbilities(r *wire.Reader) {
	c.flying = r.Byte()&0x02 != 0
	r.Float() // flying speed
	r.Float() // walking speed, which sets only the field of view
}

// onCamera ignores an entity that the client does not have.
func (c *client) onCamera(r *wire.Reader) {
	if e, known := c.target(r); e == &c.Self {
		c.camera = 0
	} else if known {
		c.camera = e.ID
	}
}

func (c *client) onTeleport(r *wire.Reader) {
	id, to, velocity, yaw, pitch, relative := r.VarInt(), r.Vec(), r.Vec(), r.Float(), r.Float(), r.Int()
	at, vel := &c.Self.At, &c.body.Vel
	values := [...]float64{to.X, to.Y, to.Z, yaw, pitch, velocity.X, velocity.Y, velocity.Z}
	for i, field := range [...]*float64{&at.X, &at.Y, &at.Z, &at.Yaw, &at.Pitch, &vel.X, &vel.Y, &vel.Z} {
		if relative>>i&1 == 0 {
			*field = 0
		}
		*field += values[i]
	}
	c.body.Pos, c.body.OnGround, c.placed = at.Vec, false, true
	c.Teleports++

	confirm := c.packet("accept_teleportation").VarInt(id)
	if c.version >= release.V26_3 {
		c.send(confirm.Vec(at.Vec).Float(at.Yaw).Float(at.Pitch))
		return
	}
	c.send(confirm)
	c.send(c.packet("move_player_pos_rot").Vec(at.Vec).Float(at.Yaw).Float(at.Pitch).Flags())
}

func (c *client) face(target geom.Vec) {
	towards := c.Self.At.Up(c.pose.eyes).Facing(target)
	c.Self.At.Yaw, c.Self.At.Pitch = towards.Yaw, towards.Pitch
}

// move plays one tick of the player's own movement.
func (c *client) move() {
	keys := c.steer()
	if keys.Sprint != c.Self.Sprinting {
		c.setSprinting(keys.Sprint)
	}
	switch {
	case c.camera != 0:
		c.reportKeys(keys)
		return
	case c.flying || c.Mode == Spectator:
		const flyingSpeed = 0.5
		c.body.Vel, c.body.OnGround = geom.Vec{}, false
		if way := c.goal.Sub(c.body.Pos); c.heading {
			step := way.Unit().Mul(min(flyingSpeed, way.Len()))
			if c.Mode != Spectator {
				step = physics.Slide(&c.View, c.body.Box(), step, 0)
			}
			c.body.Pos = c.body.Pos.Add(step)
		}
	case c.chunkAt(c.body.Pos.Block()) != nil:
		c.walk(keys)
	}
	c.Self.At.Vec, c.Self.OnGround = c.body.Pos, c.body.OnGround
	c.reportKeys(keys)
	c.reportMove()
}

func (c *client) walk(keys physics.Controls) {
	effects, speed := c.Self.Effects, c.attributes["movement_speed"].value()
	if keys.Sprint { // A Body adds the boost itself, whether or not the attribute has it.
		speed /= 1 + sprintBoost
	}
	if c.pose != standing && !keys.Sneak && !physics.Touching(&c.View, c.body.Box()).Water {
		keys.Forward *= crouchPace
	}
	c.body.Walk(&c.View, keys, physics.Gait{
		Speed: speed, JumpBoost: effects[effect.JumpBoost],
		Levitation: effects[effect.Levitation], SlowFalling: effects[effect.SlowFalling] > 0,
	})
	c.takePose()
}

func (c *client) steer() physics.Controls {
	keys := physics.Controls{Jump: c.jump, Sneak: c.sneak}
	c.jump = false
	if c.heading = c.heading && c.goal.Sub(c.body.Pos).Flat().Len() > arrival; c.heading {
		c.Self.At.Yaw = c.body.Pos.Facing(c.goal).Yaw
		if c.options.Sway {
			c.Self.At.Yaw += sway[c.ticks%len(sway)]
		}
		keys.Forward = 1
		keys.Sprint = c.sprint && !c.sneak && c.Food > 6 && c.Self.Effects[effect.Blindness] == 0
		keys.Jump = keys.Jump || c.body.Blocked
	}
	keys.Yaw, keys.Jump = c.Self.At.Yaw, keys.Jump && c.attributes["jump_strength"].value() > 0
	return keys
}

func (c *client) reportKeys(keys physics.Controls) {
	was := c.told.keys
	if keys.Yaw = 0; keys == was {
		return
	}
	c.told.keys = keys
	c.send(c.packet("player_input").Flags(keys.Forward > 0, false, false, false, keys.Jump, keys.Sneak, keys.Sprint))

	toggle := func(startAction int, on bool) {
		action := startAction
		if !on {
			action++
		}
		c.send(c.packet("player_command").VarInt(int(c.Self.ID)).VarInt(action).VarInt(0))
	}
	startSprint := 1
	if c.version < release.V1_21_6 {
		const startSneak = 0
		if startSprint = 3; keys.Sneak != was.Sneak {
			toggle(startSneak, keys.Sneak)
		}
	}
	if keys.Sprint != was.Sprint {
		toggle(startSprint, keys.Sprint)
	}
}

// reportMove sends what has changed, and the position once a second anyway.
func (c *client) reportMove() {
	at, told := c.Self.At, &c.told
	moved := at.Dist(told.at.Vec) > 2e-4 || c.ticks-told.tick >= 20
	turned := at.Yaw != told.at.Yaw || at.Pitch != told.at.Pitch
	var p wire.Fields
	switch {
	case moved && turned:
		p = c.packet("move_player_pos_rot").Vec(at.Vec).Float(at.Yaw).Float(at.Pitch)
	case moved:
		p = c.packet("move_player_pos").Vec(at.Vec)
	case turned:
		p = c.packet("move_player_rot").Float(at.Yaw).Float(at.Pitch)
	case told.onGround != c.body.OnGround || told.blocked != c.body.Blocked:
		p = c.packet("move_player_status_only")
	default:
		return
	}
	c.send(p.Flags(c.body.OnGround, c.body.Blocked))
	if moved {
		told.at.Vec, told.tick = at.Vec, c.ticks
	}
	told.at.Yaw, told.at.Pitch, told.onGround, told.blocked = at.Yaw, at.Pitch, c.body.OnGround, c.body.Blocked
}

// aim looks at a point, and says so at once so that a click can follow.
func (c *client) aim(target geom.Vec) {
	c.face(target)
	at := c.Self.At
	c.send(c.packet("move_player_rot").Float(at.Yaw).Float(at.Pitch).Flags(c.told.onGround, c.told.blocked))
	c.told.at.Yaw, c.told.at.Pitch = at.Yaw, at.Pitch
}
