package gametest

import (
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Player is a player under test, with an honest client. Each of its own
// actions takes one tick unless it says otherwise. One that cannot work, such as a click
// out of reach, fails the test: see [Player.Try]. The embedded player is nil until it has joined.
type Player struct {
	*game.Player
	Screen

	match                         *Match
	inSim                         *engine.Player
	name                          string
	id                            uuid.UUID
	connected, released, requeued bool
	trying                        bool // see Try

	body  physics.Body
	keys  physics.Controls
	pitch float64
}

func (p *Player) send(actions ...any) {
	for _, action := range actions {
		p.match.pending = append(p.match.pending, match.Input{Player: p.id, Action: action})
	}
}

func (p *Player) do(actions ...any) {
	p.match.t.Helper()
	if _, played := actions[0].(mc.Action); played {
		p.needConnection()
	}
	p.send(actions...)
	p.match.Step()
}

func (p *Player) doAll(actions []mc.Action, ok bool) {
	p.match.t.Helper()
	if !ok {
		p.match.t.Fatalf("%s lacks the items for that; they have %v", p.name, p.Items())
	}
	for _, action := range actions {
		p.send(action)
	}
	p.match.Step()
}

func (p *Player) connectAs(spectator bool) {
	p.connected, p.released, p.Screen = true, false, Screen{}
	p.send(match.Join{Profile: mc.Profile{ID: p.id, Name: p.name}, Settings: mc.Settings{ViewDistance: 4}, Spectator: spectator, Client: client{p}})
}

func (p *Player) connect() { p.connectAs(false) }

// move adds what a client does by itself in a tick.
func (p *Player) move() {
	if !p.connected || p.Player == nil || p.body.Width == 0 || p.Spectating {
		return
	}
	p.body.Walk(p.World(), p.keys, p.match.sim.Gait(p.inSim))
	p.send(mc.Move{Pos: p.body.Pos, Yaw: p.keys.Yaw, Pitch: p.pitch, Moved: true, Turned: true, OnGround: p.body.OnGround})
}

// Reserve asks for a seat in a match that is already open.
func (p *Player) Reserve() { p.do(match.Reserve{Name: p.name}) }

// Join connects the player to their seat, for the first time or again.
func (p *Player) Join() {
	p.connect()
	p.match.Step()
}

// Spectate connects someone who has no seat.
func (p *Player) Spectate() {
	p.connectAs(true)
	p.match.Step()
}

// Disconnect drops the player's connection.
func (p *Player) Disconnect() {
	p.connected = false
	p.do(match.Drop{})
}

// Leave is /leave.
func (p *Player) Leave() { p.do(match.Forfeit{}) }

// Released reports whether the match has sent the player back to the lobby, and whether to queue again.
func (p *Player) Released() (released, requeued bool) { return p.released, p.requeued }

// Command types one of the game's commands, without its slash.
func (p *Player) Command(line string) {
	p.match.t.Helper()
	p.needCommand(line)
	p.do(mc.Command{Line: line})
}

// MoveTo teleports the player, as the game could, and gives their client a tick to follow.
func (p *Player) MoveTo(at geom.Vec) {
	p.Teleport(geom.Location{Vec: at, Yaw: p.keys.Yaw, Pitch: p.pitch})
	p.match.Step()
}

// LookAt turns the player towards a point. It takes no time.
func (p *Player) LookAt(at geom.Vec) {
	view := p.Eyes().Facing(at)
	p.keys.Yaw, p.pitch = view.Yaw, view.Pitch
	p.send(mc.Move{Yaw: view.Yaw, Pitch: view.Pitch, Turned: true})
}

// Keys are what a player holds down.
type Keys struct{ Forward, Jump, Sprint, Sneak bool }

// Press holds these keys, and no others, from now on. It takes no time.
func (p *Player) Press(k Keys) {
	p.keys = physics.Controls{Yaw: p.keys.Yaw, Jump: k.Jump, Sprint: k.Sprint, Sneak: k.Sneak}
	if k.Forward {
		p.keys.Forward = 1
	}
	p.send(mc.Keys{Sneak: k.Sneak, Jump: k.Jump, Forward: k.Forward}, mc.Sprint{On: k.Sprint})
}

// WalkTo walks straight towards a point until the player is there, is in
// another world, is dead, or has tried for ten seconds.
func (p *Player) WalkTo(goal geom.Vec) {
	w := p.World()
	p.Press(Keys{Forward: true})
	for spent := time.Duration(0); spent < 10*time.Second && p.Alive() && p.World() == w && goal.Sub(p.Pos()).Flat().Len() > 0.3; spent += game.Tick {
		p.keys.Yaw = p.Pos().Facing(goal).Yaw
		p.match.Step()
	}
	p.Press(Keys{})
}

// Attack clicks on a player, a mob or a prop from where the player stands.
func (p *Player) Attack(target interface{ Pos() geom.Vec }) {
	p.match.t.Helper()
	p.needReach(target)
	p.LookAt(target.Pos().Up(1))
	p.do(mc.Attack{Entity: p.match.inside.EntityID(target)}, mc.SwingArm{})
}

// Hit teleports the player next to a player or a mob, and attacks.
func (p *Player) Hit(target game.Target) {
	p.match.t.Helper()
	p.needConnection()
	p.TeleportTo(target.World(), geom.Location{Vec: beside(target.World(), target.Pos())})
	p.Attack(target)
}

// Interact right-clicks a prop.
func (p *Player) Interact(prop *game.Prop) {
	p.match.t.Helper()
	p.needReach(prop)
	p.need(prop.Clickable(), "clicks a %v that has no OnClick", prop.Kind())
	p.do(mc.Interact{Entity: p.match.inside.EntityID(prop)})
}

// Wield takes an item of a type into the main hand. It fails the test if the player has none.
func (p *Player) Wield(t item.Type) {
	p.match.t.Helper()
	p.doAll(p.match.sim.Inventory(p.inSim).Wielding(t))
}

// Craft lays out one item of each type in the crafting grid, and takes what that makes.
func (p *Player) Craft(grid ...item.Type) {
	p.match.t.Helper()
	p.doAll(p.match.sim.Inventory(p.inSim).Crafting(grid...))
}

// UseItem right-clicks with the held item.
func (p *Player) UseItem() {
	p.match.t.Helper()
	p.do(mc.UseItem{Yaw: p.keys.Yaw, Pitch: p.pitch})
}

// ReleaseItem lets go of a bow or a shield.
func (p *Player) ReleaseItem() { p.do(mc.ReleaseItem{}) }

// UseBlock right-clicks the top of a block.
func (p *Player) UseBlock(pos geom.Pos) {
	p.match.t.Helper()
	p.UseFace(pos, geom.Up)
}

// UseFace right-clicks one face of a block. A held block is placed against that face.
func (p *Player) UseFace(pos geom.Pos, face geom.Face) {
	p.match.t.Helper()
	p.needBlock(pos)
	p.do(mc.UseBlock{Pos: pos, Face: face, Cursor: geom.V(1, 1, 1).Add(face.Offset().Vec()).Mul(0.5)})
}

// Break digs at a block for as long as that takes.
func (p *Player) Break(pos geom.Pos) {
	p.match.t.Helper()
	const swingGap = 200
	p.needBlock(pos)
	ticks := p.match.sim.DigTicks(p.inSim, p.World().Block(pos))
	p.do(mc.Dig{Stage: mc.DigStart, Pos: pos})
	if ticks > 0 {
		for ; ticks > swingGap; ticks -= swingGap {
			p.send(mc.SwingArm{}) // as a client does, so that a long dig is not idleness
			p.match.Advance(swingGap * game.Tick)
		}
		p.match.Advance(time.Duration(ticks) * game.Tick)
		p.send(mc.Dig{Stage: mc.DigFinish, Pos: pos}) // The round may have ended meanwhile.
		p.match.Step()
	}
}

// DropHeld presses the drop key.
func (p *Player) DropHeld() { p.do(mc.DropItem{}) }

// SwapHands presses the off-hand key.
func (p *Player) SwapHands() { p.do(mc.SwapHands{}) }

// Fidget has the player do something at random, as a restless person might. It takes no time.
func (p *Player) Fidget(r *rand.Rand) {
	if p.Player == nil || !p.connected {
		return
	}
	others := p.match.sim.Players()
	other := others[r.IntN(len(others))]
	near := p.Pos().Block().Add(geom.P(r.IntN(5)-2, r.IntN(3)-1, r.IntN(5)-2))
	switch r.IntN(30) {
	case 0, 1:
		p.LookAt(other.Eyes().Up(-r.Float64()))
	case 2:
		p.Press(Keys{Forward: r.IntN(3) > 0, Jump: r.IntN(4) == 0, Sprint: r.IntN(2) == 0, Sneak: r.IntN(8) == 0})
	case 3, 4, 5:
		p.send(mc.Attack{Entity: other.EntityID()}, mc.SwingArm{})
	case 6:
		p.send(mc.UseItem{Yaw: p.keys.Yaw, Pitch: p.pitch})
	case 7:
		p.send(mc.SelectSlot{Slot: r.IntN(3)})
	case 8:
		p.send(mc.Click{Window: p.window, Slot: r.IntN(46), Button: r.IntN(2), Mode: mc.ClickMode(r.IntN(7))})
	case 9:
		p.send(mc.UseBlock{Pos: near, Face: geom.Face(r.IntN(6))})
	case 10:
		p.send([]any{mc.Dig{Stage: mc.DigStage(r.IntN(3)), Pos: near}, mc.DropItem{}, mc.ReleaseItem{}, mc.SwapHands{}}[r.IntN(4)])
	}
}
