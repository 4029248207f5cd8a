package game

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
)

// botSight is the distance of which invisibility leaves a bot only a share.
const botSight = 32

// Bot is the hands and feet of a player whom the match plays. All that it does
// goes through the same inputs and checks as what a person does. Its keys are
// let go after each tick, so a game gives its orders afresh in every one.
//
//	m.Bots(func(b *game.Bot) {
//		if b.GoTo(goal, 2) {
//			b.Brawl()
//		}
//	})
type Bot struct {
	*Player
	match   *Match
	keys    physics.Controls
	pitch   float64
	stroll  geom.Vec
	strollT int // the tick at which it tires of its stroll
	digging digging
	skill   Skill
	works   *engine.Works // a pointer, which keeps Bot comparable
}

// Target is a player or a mob.
type Target interface {
	Pos() geom.Vec
	World() *World
	Alive() bool
}

// Bots says how bots play. In every tick of play, think is called for each
// living one. Without it, a bot fights whoever is nearest.
func (m *Match) Bots(think func(*Bot)) { m.think = think }

func (m *Match) moveBots() {
	for _, s := range m.seats {
		b := s.bot
		if b == nil || s.released {
			continue
		}
		view := b.body.Location()
		b.keys, b.pitch = physics.Controls{Yaw: view.Yaw}, view.Pitch
		switch {
		case !m.Playing() || !b.Alive():
		case m.think != nil:
			m.think(b)
		default:
			b.Brawl()
		}
		m.sim.Steer(b.body, b.keys, b.pitch)
	}
}

func (b *Bot) do(action mc.Action) { b.match.sim.Act(b.body, action) }

// Rivals returns the other living players in the bot's world who are not on its team. The
// invisible count only when they are near, and nearer the less armour they wear.
func (b *Bot) Rivals() []*Player {
	self := b.body
	return b.match.players(func(s *seat) bool {
		p := s.player.body
		return p != self && p.Alive() && p.World() == self.World() && (p.Team() == "" || p.Team() != self.Team()) &&
			(p.EffectLevel(effect.Invisibility) <= 0 || p.Pos().Dist(self.Pos()) <= p.NoticedWithin(botSight))
	})
}

// Brawl fights the nearest rival, or wanders if there is none.
func (b *Bot) Brawl() {
	if rival, ok := Nearest(b.Pos(), b.Rivals()); ok {
		b.Fight(rival)
	} else {
		b.Wander(b.Pos(), 12)
	}
}

// GoTo runs on along a path to a place, and reports whether it is within near of it.
func (b *Bot) GoTo(goal geom.Vec, near float64) bool {
	b.keys, b.pitch = b.match.sim.Toward(b.body, goal, near), 0
	return b.Pos().Dist(goal) <= near
}

// Walk gives up sprinting for this tick.
func (b *Bot) Walk() { b.keys.Sprint = false }

// Jump holds the jump key for this tick.
func (b *Bot) Jump() { b.keys.Jump = true }

// Wander strolls from one random spot to another, around a place.
func (b *Bot) Wander(around geom.Vec, radius float64) {
	m := b.match
	if m.tick >= b.strollT {
		b.stroll = around.Add(geom.Heading(float64(m.Rand.IntN(360))).Mul(radius * m.Rand.Float64()))
		b.strollT = m.tick + 40 + m.Rand.IntN(60)
	}
	b.GoTo(b.stroll, 1.5)
	b.Walk()
}

// Flee runs from a place, in whichever direction gains most and leads over no edge.
func (b *Bot) Flee(from geom.Vec) {
	away := from.Facing(b.Pos()).Yaw
	if !b.OnGround() {
		b.keys.Forward, b.keys.Sprint = 1, true
		return
	}
	for _, turn := range [...]float64{0, 35, -35, 70, -70, 105, -105} {
		if b.LevelWay(geom.Heading(away + turn).Mul(3)) {
			b.keys, b.pitch = physics.Controls{Yaw: away + turn, Forward: 1, Sprint: true}, 0
			return
		}
	}
	b.Wander(b.Pos().Add(geom.Heading(away).Mul(10)), 8)
	b.keys.Sprint = true
}

// LookAt turns the bot's head, and keeps its feet going the way that they were.
func (b *Bot) LookAt(at geom.Vec) {
	view := b.Eyes().Facing(at)
	turn, k := b.keys.Yaw-view.Yaw, &b.keys
	sin, cos := geom.Sin(turn), geom.Cos(turn)
	k.Forward, k.Strafe = float64(k.Forward*cos)+float64(k.Strafe*sin), float64(k.Strafe*cos)-float64(k.Forward*sin)
	k.Yaw, b.pitch = view.Yaw, view.Pitch
	k.Sprint = k.Sprint && k.Forward > 0.7
}

// Fight chases a target, and strikes when the attack has recovered.
func (b *Bot) Fight(t Target) {
	b.GoTo(t.Pos(), 1.5)
	if b.Charge() > 0.9 {
		b.Strike(t)
	}
}

// Strike hits a target that is within reach, as soon as the bot notices.
func (b *Bot) Strike(t Target) {
	if !t.Alive() || t.World() != b.World() || geom.Body(t.Pos(), 0.6, 1.8).Nearest(b.Eyes()).Dist(b.Eyes()) > b.ability().reach {
		return
	}
	b.LookAt(t.Pos().Up(1.4))
	if float64(b.match.Rand.Float64()) < b.ability().notice {
		b.do(mc.Move{Yaw: b.keys.Yaw, Pitch: b.pitch, Turned: true})
		b.do(mc.Attack{Entity: entityID(t)})
		b.do(mc.SwingArm{})
	}
}
