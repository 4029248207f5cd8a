package engine

import (
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	groundY   = 64 // where feet stand
	tolerance = 1e-9
	anything  = Combat | UseItems | DropItems | PickUpItems | DeathDrops | BreakBlocks | PlaceBlocks | UseBlocks | SetSpawn | Hazards | Hunger | Regeneration
)

var plain = sync.OnceValue(func() *view.Terrain {
	b := world.NewBuilder("plain", world.Day)
	b.Fill(geom.P(-48, groundY-1, -48), geom.P(47, groundY-1, 47), block.Stone)
	return view.NewTerrain(b.Build())
})

// cell returns a block's position, counting height from the ground.
func cell(x, y, z int) geom.Pos { return geom.P(x, groundY+y, z) }

// spot returns a place to stand, looking south, which is towards greater z.
func spot(x, y, z int) geom.Location { return geom.Location{Vec: cell(x, y, z).Bottom()} }

// rig is a Sim on a stone plain, with honest clients.
type rig struct {
	*Sim
	t      testing.TB
	w      *World
	lag    int // ticks in each direction, for those who join from now on
	pawns  []*pawn
	deaths []Death
}

func newRig(t testing.TB, rules Rule) *rig {
	r := &rig{Sim: New(1), t: t}
	r.w, r.Rules = r.AddWorld(plain()), rules
	r.On.Death.Add(func(d Death) { r.deaths = append(r.deaths, d) })
	return r
}

// duel returns ana, fully charged, who faces ben two blocks away.
func duel(t testing.TB, rules Rule, held item.Stack) (r *rig, ana, ben *pawn) {
	r = newRig(t, rules)
	ana, ben = r.join("ana", spot(0, 0, 0)), r.join("ben", spot(0, 0, 2))
	ana.Hold(held)
	r.run(40)
	return r, ana, ben
}

// solo returns ana alone.
func solo(t testing.TB, rules Rule, held item.Stack) (*rig, *pawn) {
	r := newRig(t, rules)
	ana := r.join("ana", spot(0, 0, 0))
	ana.Hold(held)
	r.run(3)
	return r, ana
}

func profileOf(name string) mc.Profile {
	return mc.Profile{ID: uuid.NewMD5(uuid.Nil, []byte(name)), Name: name}
}

func (r *rig) join(name string, at geom.Location) *pawn {
	p := &pawn{Player: r.AddPlayer(profileOf(name), r.w, at), rig: r, lag: r.lag}
	r.pawns = append(r.pawns, p)
	p.connect()
	return p
}

func (r *rig) run(ticks int) {
	for range ticks {
		for _, p := range r.pawns {
			p.tick()
		}
		r.Step()
	}
}

func (r *rig) until(done func() bool) {
	r.t.Helper()
	for ticks := 0; !done(); ticks++ {
		require.Less(r.t, ticks, 1000, "the condition never held")
		r.run(1)
	}
}

func (r *rig) fill(low, high geom.Pos, state block.State) {
	for pos := range geom.Span(low, high) {
		r.w.SetBlock(pos, state)
	}
}

// pawn is a player and their client. The client moves by vanilla's physics, and
// fails the test on any packet about an entity that it does not have.
type pawn struct {
	*Player
	rig *rig
	lag int

	down, up []delivery
	feet     physics.Body
	keys     physics.Controls
	pitch    float64
	pace     physics.Gait
	canJump  bool
	mute     bool // sends no moves
	// These are optional.
	jitter func() int              // more ticks of lag for one packet, which holds up those behind it
	pushed func(geom.Vec) geom.Vec // what the client makes of a push
	hear   func(mc.Packet)         // is called as a packet is sent
	mouse  func()                  // is called in each tick before the move, as a client reads its mouse

	known      map[int32]*mc.SpawnEntity
	heard      []mc.Packet // some that the Sim reuses have changed since
	pulledBack int
}

type delivery struct {
	due int
	run func()
}

func (p *pawn) connect() {
	p.known, p.down, p.up = map[int32]*mc.SpawnEntity{}, nil, nil
	p.rig.Connect(p.Player, p, mc.Settings{ViewDistance: 4})
}

func (p *pawn) post(line *[]delivery, run func()) {
	due := p.rig.now + p.lag
	if p.jitter != nil {
		due += p.jitter()
	}
	*line = append(*line, delivery{due, run})
}

func (p *pawn) deliver(line *[]delivery) {
	for len(*line) > 0 && (*line)[0].due <= p.rig.now {
		next := (*line)[0]
		*line = (*line)[1:]
		next.run()
	}
}

// do sends actions. Without lag they take effect at once.
func (p *pawn) do(actions ...mc.Action) {
	for _, a := range actions {
		p.post(&p.up, func() { p.rig.Act(p.Player, a) })
	}
	p.deliver(&p.up)
}

func (p *pawn) tick() {
	p.deliver(&p.down)
	if p.mouse != nil {
		p.mouse()
	}
	if p.feet.Width > 0 && !p.mute && !p.hidden {
		keys := p.keys
		keys.Jump = keys.Jump && p.canJump
		p.feet.Walk(p.world, keys, p.pace)
		p.do(mc.Move{Pos: p.feet.Pos, Yaw: keys.Yaw, Pitch: p.pitch, Moved: true, Turned: true, OnGround: p.feet.OnGround})
	}
	p.do()
}

func (p *pawn) Send(out *mc.Outgoing) {
	packet := out.Packet()
	p.heard = append(p.heard, packet)
	p.track(packet)
	soon := func(run func()) { p.post(&p.down, run) }
	if p.hear != nil {
		p.hear(packet)
	}
	switch got := packet.(type) {
	case *mc.Stamp:
		echo := mc.Echo(*got)
		soon(func() { p.do(echo) })
	case *mc.Teleport:
		if got.KeepView {
			p.pulledBack++
		}
		soon(func() {
			if p.feet = (physics.Body{Pos: got.To.Vec, Width: 0.6, Height: 1.8}); !got.KeepView {
				p.keys.Yaw, p.pitch = got.To.Yaw, got.To.Pitch
			}
			p.do(mc.ConfirmTeleport{ID: got.ID})
		})
	case *mc.Velocity:
		if got.Entity == p.id {
			soon(func() {
				if p.feet.Vel = got.Velocity; p.pushed != nil {
					p.feet.Vel = p.pushed(got.Velocity)
				}
			})
		}
	case *mc.Explosion:
		soon(func() { p.feet.Vel = p.feet.Vel.Add(got.Knockback) })
	case *mc.Attributes:
		for _, a := range got.Values {
			switch a.Name {
			case mc.MovementSpeed:
				soon(func() { p.pace.Speed = a.Base })
			case mc.JumpStrength:
				soon(func() { p.canJump = a.Base > 0 })
			}
		}
	case *mc.AddEffect:
		if got.Type == effect.JumpBoost {
			soon(func() { p.pace.JumpBoost = got.Level })
		}
	case *mc.RemoveEffect:
		if got.Type == effect.JumpBoost {
			soon(func() { p.pace.JumpBoost = 0 })
		}
	}
}

func (p *pawn) track(packet mc.Packet) {
	var about []int32
	switch got := packet.(type) {
	case *mc.Respawn:
		clear(p.known)
	case *mc.SpawnEntity:
		if p.known[got.Entity] != nil {
			p.rig.t.Fatalf("%s is shown entity %d twice", p.Name(), got.Entity)
		}
		p.known[got.Entity] = got
	case *mc.RemoveEntities:
		about = got.Entities
		defer delete(p.known, got.Entities[0])
	case *mc.Pickup:
		about = []int32{got.Item, got.Collector}
	case *mc.MoveEntity:
		about = []int32{got.Entity}
	case *mc.SyncEntity:
		about = []int32{got.Entity}
	case *mc.Velocity:
		about = []int32{got.Entity}
	case *mc.EntityData:
		about = []int32{got.Entity}
	case *mc.EntityEvent:
		about = []int32{got.Entity}
	case *mc.Equipment:
		about = []int32{got.Entity}
	case *mc.Swing:
		about = []int32{got.Entity}
	case *mc.Hurt:
		about = []int32{got.Entity}
	case *mc.Crit:
		about = []int32{got.Entity}
	}
	for _, id := range about {
		if id != p.id && p.known[id] == nil {
			p.rig.t.Fatalf("%s is sent %T about entity %d, which they do not have", p.Name(), packet, id)
		}
	}
}

// sent returns the packets of one type that a pawn has been sent.
func sent[T mc.Packet](p *pawn) (found []T) {
	for _, packet := range p.heard {
		if got, ok := packet.(T); ok {
			found = append(found, got)
		}
	}
	return found
}

func last[T mc.Packet](p *pawn) T {
	p.rig.t.Helper()
	found := sent[T](p)
	require.NotEmpty(p.rig.t, found)
	return found[len(found)-1]
}

func (p *pawn) look(yaw, pitch float64) {
	p.keys.Yaw, p.pitch = yaw, pitch
	p.do(mc.Move{Yaw: yaw, Pitch: pitch, Turned: true})
}

func (p *pawn) use() { p.do(mc.UseItem{Yaw: p.keys.Yaw, Pitch: p.pitch}) }

func (p *pawn) clickTop(pos geom.Pos) { p.do(mc.UseBlock{Pos: pos, Face: geom.Up}) }

// hit attacks, and returns the health that the target lost.
func (p *pawn) hit(target *pawn) float64 {
	before := target.health
	p.do(mc.Attack{Entity: target.id}, mc.SwingArm{})
	return before - target.health
}

func (p *pawn) draw(ticks int) {
	p.use()
	p.rig.run(ticks)
	p.do(mc.ReleaseItem{})
}

func (p *pawn) wearAll(material string, change func(item.Stack) item.Stack) {
	for _, piece := range []string{"helmet", "chestplate", "leggings", "boots"} {
		stack := named(material, piece).Stack(1)
		if change != nil {
			stack = change(stack)
		}
		p.Equip(stack)
	}
}

// dropFrom lets the player fall onto whatever is below, and returns the health that they lost.
func (p *pawn) dropFrom(height int) float64 {
	before := p.health
	p.Teleport(spot(0, height, 0))
	p.rig.run(60)
	return before - p.health
}

func (p *pawn) lost() float64 { return p.maxHealth - p.health }

func requireVec(t *testing.T, want, got geom.Vec) {
	t.Helper()
	require.Less(t, want.Dist(got), 1e-6, "want %v, got %v", want, got)
}

func potion(t item.Type, p effect.Potion) item.Stack { return item.Stack{Type: t, Count: 1, Potion: p} }
