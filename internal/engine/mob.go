package engine

import (
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/engine/view"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	mobReach    = 1.2 // from its side to its prey's
	strikeEvery = 20
	dyingTicks  = 20 // how long the client takes to tip it over
	huntEvery   = 10
	// A mob gives up on prey that it has not seen for this long.
	memoryTicks = 100
)

// Breed describes a hostile mob.
type Breed struct {
	Kind   entity.Type // any creature: only its looks and its size are used
	Name   text.Text
	Held   item.Stack
	Health float64
	Damage float64
	Speed  float64 // 0.1 is a player's walk, and 0.13 their sprint
	Sight  float64 // how far it notices players
	Leash  float64 // how far from its post it follows them; 0 is any distance
	Owner  *Player // if set, it spares them and their team, and kills in their name
	// Died is called with the player who is credited, or nil.
	Died func(m *Mob, killer *Player)
}

// Mob guards the place where it was spawned: it finds a path to the players
// that it notices, strikes them, and goes back.
type Mob struct {
	living
	breed           Breed
	post            geom.Vec
	prey            *Player
	sawAt, struckAt int
	diedAt          int
}

// SpawnMob puts a mob into the world. It panics for a kind that is no mob, which would disconnect all who saw it.
func (w *World) SpawnMob(breed Breed, at geom.Location) *Mob {
	if k := breed.Kind; !k.Living() || k == entity.Player || k == entity.ArmorStand || k == entity.Mannequin {
		panic(fmt.Sprintf("a mob cannot be of the kind %q: choose a creature, such as a zombie", k))
	}
	m := &Mob{breed: breed, post: at.Vec, struckAt: never}
	m.asMob = m
	m.init(m, w, breed.Kind, at)
	m.initLiving(max(breed.Health, 1))
	m.shown.Wear(view.Gear{breed.Held})
	if len(breed.Name) > 0 {
		m.shown.SetName(breed.Name, false)
	}
	w.mobs = append(w.mobs, m)
	return m
}

// Mobs returns the world's living mobs, oldest first. The slice is the world's own.
func (w *World) Mobs() []*Mob { return w.mobs }

// Prey returns the player whom the mob is after, or nil.
func (m *Mob) Prey() *Player { return m.prey }

// Remove takes the mob out of the world, without a death.
func (m *Mob) Remove() {
	m.dead = true
	m.destroy()
	m.world.mobs = without(m.world.mobs, m)
}

func (m *Mob) die(killer *Player) {
	m.diedAt, m.world.mobs = m.sim.now, without(m.world.mobs, m)
	m.shown.Die()
	if m.breed.Died != nil && !m.sim.Truce {
		m.breed.Died(m, killer)
	}
}

func (m *Mob) advance() {
	if m.dead {
		if m.sim.now-m.diedAt >= dyingTicks {
			m.destroy()
		}
		return
	}
	if (m.sim.now+int(m.id))%huntEvery == 0 || m.prey != nil && !m.covets(m.prey) {
		m.hunt()
	}
	goal := m.post
	if m.prey != nil {
		goal = m.prey.at.Vec
		if m.strike(); m.dead {
			return
		}
	}
	keys := m.toward(goal, 1)
	keys.Sprint = false
	if keys.Forward != 0 || !m.onGround || m.velocity.Flat().Len() > 1e-3 || m.sim.now%huntEvery == 0 {
		m.walk(keys, m.gaitAt(m.breed.Speed))
	}
	if m.prey != nil {
		m.at.Yaw = m.at.Facing(goal).Yaw
	} else if keys.Forward != 0 {
		m.at.Yaw = keys.Yaw
	}
	m.advanceLiving()
}

func (m *Mob) covets(p *Player) bool {
	return p.acts() && !m.serves(p) && p.world == m.world && !m.sim.Truce && (m.breed.Leash == 0 || p.at.Dist(m.post) <= m.breed.Leash)
}

// hunt chooses the nearest player in sight, or whoever has just hurt the mob.
func (m *Mob) hunt() {
	was, nearest := m.prey, m.breed.Sight
	if was != nil && (!m.covets(was) || m.sim.now-m.sawAt > memoryTicks) {
		m.prey = nil
	}
	if p := m.harmer; p != nil && m.covets(p) && m.sim.now-m.harmedAt <= huntEvery {
		m.prey, m.sawAt = p, m.sim.now
	}
	for _, p := range m.world.players {
		if d := p.at.Dist(m.at.Vec); d < nearest && d < p.NoticedWithin(m.breed.Sight) && m.covets(p) && m.sees(p) {
			m.prey, m.sawAt, nearest = p, m.sim.now, d
		}
	}
	if (was == nil) != (m.prey == nil) {
		m.shown.SetAggressive(m.prey != nil)
	}
}

func (m *Mob) sees(p *Player) bool { return m.world.Clear(m.at.Up(float64(m.height*0.85)), p.Eyes()) }

func (m *Mob) strike() {
	if m.sim.now-m.struckAt < strikeEvery || !m.box().Grow(mobReach).Overlaps(m.prey.box()) || !m.sees(m.prey) {
		return
	}
	m.struckAt = m.sim.now
	m.shown.Strike()
	if prey := m.prey; prey.Hurt(Harm{Type: damage.MobAttack, Amount: m.breed.Damage, By: m.breed.Owner, Blow: Blow{source: &m.actor}}) {
		prey.prick(&m.living)
	}
}
