package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
)

// Forever is the duration of an effect that lasts until it is removed, or until death.
const Forever time.Duration = -1

// thing is what players, mobs, drops and props share: a place in a world.
type thing struct {
	actor interface {
		EntityID() int32
		World() *engine.World
		Location() geom.Location
		Pos() geom.Vec
		OnGround() bool
	}
}

// World returns the world that it is in.
func (t *thing) World() *World { return worldOf(t.actor.World()) }

// Pos returns where its feet are.
func (t *thing) Pos() geom.Vec { return t.actor.Pos() }

// Location returns where it stands and looks.
func (t *thing) Location() geom.Location { return t.actor.Location() }

// OnGround reports whether a block holds it up.
func (t *thing) OnGround() bool { return t.actor.OnGround() }

func (t *thing) entityID() int32 { return t.actor.EntityID() }

// entityID returns the number by which clients name a thing, or whatever embeds one. For anything else it is 0.
func entityID(of any) int32 {
	if t, ok := of.(interface{ entityID() int32 }); ok {
		return t.entityID()
	}
	return 0
}

// creature is what players and mobs share: a body that falls, hurts and dies.
type creature struct {
	thing
	living interface {
		Alive() bool
		Health() float64
		MaxHealth() float64
		SetMaxHealth(float64)
		Heal(float64)
		Hurt(engine.Harm) bool
		Kill(damage.Type, *engine.Player)
		Push(geom.Vec)
		EffectLevel(effect.Type) int
		AddEffect(effect.Type, int, time.Duration)
		RemoveEffect(effect.Type)
		Ignite(time.Duration, *engine.Player)
		Burning() bool
		LevelWay(geom.Vec) bool
	}
}

// Alive reports whether it is alive. Spectators are not.
func (c *creature) Alive() bool { return c.living.Alive() }

// Health returns its health, of which a heart is two.
func (c *creature) Health() float64 { return c.living.Health() }

// MaxHealth returns its health when whole.
func (c *creature) MaxHealth() float64 { return c.living.MaxHealth() }

// SetMaxHealth sets its health when whole, and makes it whole.
func (c *creature) SetMaxHealth(health float64) { c.living.SetMaxHealth(health) }

// Heal adds health, up to the maximum.
func (c *creature) Heal(amount float64) { c.living.Heal(amount) }

// Hurt does harm, less what armour and effects take away, and reports whether
// it landed. It asks no rule: the rules govern what players and the world do.
func (c *creature) Hurt(h Harm) bool { return c.living.Hurt(h.unwrap()) }

// Kill ends its life at once. The kill goes to by, or if that is nil to the
// last player who did it harm within ten seconds.
func (c *creature) Kill(cause damage.Type, by *Player) { c.living.Kill(cause, by.unwrap()) }

// Push sets its velocity, in blocks a tick.
func (c *creature) Push(velocity geom.Vec) { c.living.Push(velocity) }

// EffectLevel returns the level of an effect, from 1, or 0 without it.
func (c *creature) EffectLevel(t effect.Type) int { return c.living.EffectLevel(t) }

// AddEffect gives an effect at a level from 1, for a time or [Forever]. Where there
// are two of a type, the stronger counts while it lasts.
func (c *creature) AddEffect(t effect.Type, level int, d time.Duration) {
	c.living.AddEffect(t, level, d)
}

// RemoveEffect ends an effect.
func (c *creature) RemoveEffect(t effect.Type) { c.living.RemoveEffect(t) }

// Ignite sets it on fire. The burns are credited to by, who may be nil.
func (c *creature) Ignite(d time.Duration, by *Player) { c.living.Ignite(d, by.unwrap()) }

// Burning reports whether it is on fire.
func (c *creature) Burning() bool { return c.living.Burning() }

// LevelWay reports whether it could walk straight ahead by an offset, on firm
// and level ground that does not burn.
func (c *creature) LevelWay(offset geom.Vec) bool { return c.living.LevelWay(offset) }

// handleOf returns the one value by which games know something of the engine's, and makes it on first use.
func handleOf[T any](handle *any, wrap func() *T) *T {
	if *handle == nil {
		*handle = wrap()
	}
	return (*handle).(*T)
}

// each returns a new list, of what a function makes of each element of another.
func each[From, To any](list []From, convert func(From) To) []To {
	if len(list) == 0 {
		return nil
	}
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}
