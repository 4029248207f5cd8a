package journal

import (
	"reflect"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// kinds are the inputs that are recorded; chat and tab completion are not. An
// input is stored as its place in this list, so a new one goes at the end.
var kinds = []any{
	match.Reserve{}, match.Join{}, match.Drop{}, match.Forfeit{}, match.Begin{}, match.Abort{}, match.Resume{},
	mc.Move{}, mc.ConfirmTeleport{}, mc.Loaded{}, mc.Keys{}, mc.Sprint{}, mc.SwingArm{}, mc.Attack{}, mc.Interact{},
	mc.UseItem{}, mc.UseBlock{}, mc.Dig{}, mc.DropItem{}, mc.ReleaseItem{}, mc.SwapHands{}, mc.SelectSlot{},
	mc.Click{}, mc.LeaveWindow{}, mc.Settings{}, mc.Command{}, mc.Spectate{}, mc.TeleportToPlayer{},
	match.Recall{},
	mc.Echo{},
	match.Permit{},
}

var kindOf = func() map[reflect.Type]uint8 {
	numbers := map[reflect.Type]uint8{}
	for i, blank := range kinds {
		numbers[reflect.TypeOf(blank)] = uint8(i)
	}
	return numbers
}()

var moveKind, echoKind, keysKind = kindOf[reflect.TypeFor[mc.Move]()], kindOf[reflect.TypeFor[mc.Echo]()], kindOf[reflect.TypeFor[mc.Keys]()]

// kindOfAction spares the inputs that come in most ticks a look into the map.
func kindOfAction(action any) (kind uint8, recorded bool) {
	switch action.(type) {
	case mc.Move:
		return moveKind, true
	case mc.Echo:
		return echoKind, true
	case mc.Keys:
		return keysKind, true
	}
	kind, recorded = kindOf[reflect.TypeOf(action)]
	return kind, recorded
}

// roster is everyone who has had a seat, in order, after the host at number 0.
// A batch names them by number, and gives their moves as changes from the last.
type roster struct {
	members []member
	numbers map[uuid.UUID]int
	last    int // the number that was last looked up
}

type member struct {
	id                  uuid.UUID
	x, y, z, yaw, pitch uint64
}

func newRoster(seats []match.Seat) *roster {
	c := &roster{numbers: map[uuid.UUID]int{}}
	c.admit(uuid.Nil)
	for _, s := range seats {
		c.admit(s.ID)
	}
	return c
}

func (k *roster) admit(id uuid.UUID) {
	if _, known := k.numbers[id]; !known {
		k.numbers[id] = len(k.members)
		k.members = append(k.members, member{id: id})
	}
}

// number is quickest for players who come in the order of their seats, as a tick's mostly do.
func (k *roster) number(id uuid.UUID) (number int, known bool) {
	for n := k.last; n < min(k.last+2, len(k.members)); n++ {
		if k.members[n].id == id {
			k.last = n
			return n, true
		}
	}
	k.last, known = k.numbers[id]
	return k.last, known
}

// write adds an input, and reports whether it was one to keep. Those of a mere
// spectator are not, since they change nothing.
func (k *roster) write(c *codec, in match.Input) bool {
	kind, recorded := kindOfAction(in.Action)
	number, known := k.number(in.Player)
	_, reserves := in.Action.(match.Reserve)
	if !recorded || !known && !reserves {
		return false
	}
	c.byte(&kind)
	if reserves {
		c.id(&in.Player)
		k.admit(in.Player)
	} else {
		integer(c, &number)
	}
	k.members[number].action(c, in.Action)
	return true
}

func (k *roster) read(c *codec) (in match.Input) {
	var kind uint8
	var number int
	if c.byte(&kind); int(kind) >= len(kinds) {
		c.fail()
		return in
	}
	if _, reserves := kinds[kind].(match.Reserve); reserves {
		c.id(&in.Player)
		k.admit(in.Player)
		number = k.numbers[in.Player]
	} else if integer(c, &number); number < 0 || number >= len(k.members) {
		c.fail()
		return in
	}
	who := &k.members[number]
	in = match.Input{Player: who.id, Action: who.action(c, kinds[kind])}
	if join, ok := in.Action.(match.Join); ok {
		join.Profile.ID = who.id
		in.Action = join
	}
	return in
}

// action writes an action's fields, or reads them into a blank one and returns it.
func (m *member) action(c *codec, action any) any {
	switch a := action.(type) {
	case mc.Move:
		c.flags(&a.Moved, &a.Turned, &a.OnGround)
		if a.Moved {
			c.float(&a.Pos.X, &m.x)
			c.float(&a.Pos.Y, &m.y)
			c.float(&a.Pos.Z, &m.z)
		}
		if a.Turned {
			c.float(&a.Yaw, &m.yaw)
			c.float(&a.Pitch, &m.pitch)
		}
		return filled(c, a)
	case match.Reserve:
		c.text(&a.Name)
		c.flags(&a.Bot)
		c.company(&a.Party, &a.Team)
		return filled(c, a)
	case match.Join:
		c.profile(&a.Profile)
		c.settings(&a.Settings)
		c.flags(&a.Spectator, &a.Unseen)
		return filled(c, a)
	case match.Recall:
		list(c, &a.Values, func(p *match.Preference) {
			c.text(&p.Key)
			c.text(&p.Value)
		})
		return filled(c, a)
	case match.Permit:
		list(c, &a.Rules, func(r *permission.Rule) { c.text((*string)(r)) })
		return filled(c, a)
	case match.Abort:
		c.text(&a.Reason)
		c.flags(&a.Requeue)
		return filled(c, a)
	case mc.ConfirmTeleport:
		integer(c, &a.ID)
		return filled(c, a)
	case mc.Echo:
		integer(c, &a.Tick)
		return filled(c, a)
	case mc.Keys:
		c.flags(&a.Sneak, &a.Jump, &a.Forward)
		return filled(c, a)
	case mc.Sprint:
		c.flags(&a.On)
		return filled(c, a)
	case mc.SwingArm:
		c.flags(&a.OffHand)
		return filled(c, a)
	case mc.Attack:
		integer(c, &a.Entity)
		return filled(c, a)
	case mc.Interact:
		integer(c, &a.Entity)
		return filled(c, a)
	case mc.Spectate:
		integer(c, &a.Entity)
		return filled(c, a)
	case mc.TeleportToPlayer:
		c.id(&a.ID)
		return filled(c, a)
	case mc.UseItem:
		c.flags(&a.OffHand)
		integer(c, &a.Sequence)
		c.float(&a.Yaw, &m.yaw)
		c.float(&a.Pitch, &m.pitch)
		return filled(c, a)
	case mc.UseBlock:
		c.side(&a.Pos, &a.Face)
		c.float(&a.Cursor.X, new(uint64))
		c.float(&a.Cursor.Y, new(uint64))
		c.float(&a.Cursor.Z, new(uint64))
		c.flags(&a.OffHand)
		integer(c, &a.Sequence)
		return filled(c, a)
	case mc.Dig:
		integer(c, &a.Stage)
		c.side(&a.Pos, &a.Face)
		integer(c, &a.Sequence)
		return filled(c, a)
	case mc.DropItem:
		c.flags(&a.All)
		return filled(c, a)
	case mc.SelectSlot:
		integer(c, &a.Slot)
		return filled(c, a)
	case mc.Click:
		integer(c, &a.Window)
		integer(c, &a.State)
		integer(c, &a.Slot)
		integer(c, &a.Button)
		integer(c, &a.Mode)
		return filled(c, a)
	case mc.LeaveWindow:
		integer(c, &a.Window)
		return filled(c, a)
	case mc.Settings:
		c.settings(&a)
		return filled(c, a)
	case mc.Command:
		c.text(&a.Line)
		return filled(c, a)
	}
	return action // It has no fields.
}

// filled boxes an action that was read. That allocates, which writing must not.
func filled[T any](c *codec, action T) any {
	if c.reading {
		return action
	}
	return nil
}

func (c *codec) side(p *geom.Pos, face *geom.Face) {
	integer(c, &p.X)
	integer(c, &p.Y)
	integer(c, &p.Z)
	integer(c, face)
}

func (c *codec) settings(s *mc.Settings) {
	integer(c, &s.ViewDistance)
	c.byte(&s.SkinParts)
	c.flags(&s.LeftHanded)
}

// profile keeps the skin, which every player is shown, and no other property.
func (c *codec) profile(p *mc.Profile) {
	c.text(&p.Name)
	skins := slices.DeleteFunc(slices.Clone(p.Properties), func(p mc.Property) bool { return p.Name != "textures" })
	list(c, &skins, func(skin *mc.Property) {
		c.text(&skin.Name)
		c.text(&skin.Value)
		c.text(&skin.Signature)
	})
	p.Properties = skins
}
