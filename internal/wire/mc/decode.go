package mc

import (
	"math"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// The limits on an action.
const (
	maxCoordinate = 30_000_000
	maxChat       = 256  // the length of the chat box
	maxCommand    = 1024 // a click in chat may run a longer line than the box takes
	maxSlot       = 89   // a chest of six rows and the inventory
	maxButton     = 40   // a swap with the off hand
)

// actionDecoder reads a packet's body. It returns nil for one that means nothing
// to a game.
type actionDecoder func(*Reader, *Version) Action

// readers keeps each packet's Reader off the heap, where the call through an
// actionDecoder would put it.
var readers = sync.Pool{New: func() any { return new(Reader) }}

// DecodeAction decodes a serverbound play packet. It returns nil, and no error,
// for a packet of the protocol that is no Action.
func DecodeAction(v *Version, f Frame) (Action, error) {
	decoders := v.ids().actions
	if f.ID < 0 || int(f.ID) >= len(decoders) {
		return nil, malformed("%s has no play packet %#x", v, f.ID)
	}
	if decoders[f.ID] == nil {
		return nil, nil
	}
	body, err := f.Body()
	if err != nil {
		return nil, err
	}
	r := readers.Get().(*Reader)
	defer readers.Put(r)
	*r = Reader{rest: body}
	action := decoders[f.ID](r, v)
	if err := r.Done(); err != nil {
		return nil, err
	}
	return action, nil
}

// actionDecoders is keyed by Mojang's packet names, those of all releases.
var actionDecoders = map[string]actionDecoder{
	"move_player_pos":         moveDecoder(true, false),
	"move_player_pos_rot":     moveDecoder(true, true),
	"move_player_rot":         moveDecoder(false, true),
	"move_player_status_only": moveDecoder(false, false),
	"accept_teleportation":    decodeConfirmTeleport,
	"player_input":            decodeKeys,
	"player_command":          decodeSprint,
	"interact":                decodeInteract,
	"spectator_action":        decodeSpectatorAction,
	"use_item":                decodeUseItem,
	"use_item_on":             decodeUseBlock,
	"player_action":           decodePlayerAction,
	"container_click":         decodeClick,
	"client_information":      decodeSettings,
	"chat":                    decodeSay,
	"chat_command":            decodeCommand,
	"chat_command_signed":     decodeCommand,

	"player_loaded":      func(*Reader, *Version) Action { return Loaded{} },
	"pong":               func(r *Reader, _ *Version) Action { return Echo{Tick: r.Int32()} },
	"punch":              func(*Reader, *Version) Action { return SwingArm{} },
	"swing":              func(r *Reader, _ *Version) Action { return SwingArm{OffHand: r.offHand()} },
	"attack":             func(r *Reader, _ *Version) Action { return Attack{Entity: r.VarInt()} },
	"container_close":    func(r *Reader, _ *Version) Action { return LeaveWindow{Window: r.VarInt()} },
	"spectate_entity":    func(r *Reader, _ *Version) Action { return Spectate{Entity: r.VarInt()} },
	"teleport_to_entity": func(r *Reader, _ *Version) Action { return TeleportToPlayer{ID: r.UUID()} },
	"set_carried_item": func(r *Reader, _ *Version) Action {
		return SelectSlot{Slot: r.within("the hotbar slot", int(r.Int16()), 0, 8)}
	},
	"command_suggestion": func(r *Reader, _ *Version) Action {
		return Complete{ID: r.VarInt(), Text: r.String(maxCommand)}
	},
}

func (r *Reader) offHand() bool { return r.Count("the hand", 1) == 1 }

func (r *Reader) sequence() int32 { return int32(r.Count("the sequence number", math.MaxInt32)) }

// view reads a yaw, which clients let run on with every turn, and a pitch.
func (r *Reader) view() (yaw, pitch float64) {
	return math.Remainder(r.Float32(), 360), min(max(r.Float32(), -90), 90)
}

func (r *Reader) bounded(what string, v geom.Vec, limit float64) geom.Vec {
	if max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) > limit {
		r.Fail("%s %v is out of range", what, v)
	}
	return v
}

func (r *Reader) position() geom.Vec {
	return r.bounded("the position", geom.V(r.Float64(), r.Float64(), r.Float64()), maxCoordinate)
}

func (r *Reader) typed(limit int) string {
	s := r.String(limit)
	if !typeable(s) {
		r.Fail("a line holds a character that cannot be typed")
	}
	return s
}

func moveDecoder(moved, turned bool) actionDecoder {
	return func(r *Reader, _ *Version) Action {
		m := Move{Moved: moved, Turned: turned}
		if moved {
			m.Pos = r.position()
		}
		if turned {
			m.Yaw, m.Pitch = r.view()
		}
		m.OnGround = r.Byte()&1 != 0
		return m
	}
}

func decodeConfirmTeleport(r *Reader, v *Version) Action {
	id := r.VarInt()
	if v.since(v26_3) {
		r.position()
		r.view()
	}
	return ConfirmTeleport{ID: id}
}

func decodeKeys(r *Reader, _ *Version) Action {
	const forward, jump, sneak = 0x01, 0x10, 0x20
	keys := r.Byte()
	return Keys{Sneak: keys&sneak != 0, Jump: keys&jump != 0, Forward: keys&forward != 0}
}

func decodeSprint(r *Reader, v *Version) Action {
	start := int32(1) // stopping is next
	if !v.since(v1_21_6) {
		start = 3
	}
	_, command, _ := r.VarInt(), r.VarInt(), r.VarInt()
	if command != start && command != start+1 {
		return nil
	}
	return Sprint{On: command == start}
}

// decodeInteract keeps one of the packets that a right click sends: a client
// tries each hand in turn, and before 26.1 each with and without a point.
func decodeInteract(r *Reader, v *Version) Action {
	const use, attack, useAt = 0, 1, 2
	entity, kind := r.VarInt(), use
	if !v.since(v26_1) {
		kind = r.Count("the kind of interaction", useAt)
	}
	mainHand := kind == use && !r.offHand()
	r.Rest() // the point, and whether the player sneaks
	switch {
	case kind == attack:
		return Attack{Entity: entity}
	case mainHand:
		return Interact{Entity: entity}
	}
	return nil
}

// decodeSpectatorAction reads one more than an entity's id, or 0 for a click on nothing.
func decodeSpectatorAction(r *Reader, _ *Version) Action {
	if id := r.VarInt(); id != 0 {
		return Spectate{Entity: id - 1}
	}
	return nil
}

func decodeUseItem(r *Reader, _ *Version) Action {
	use := UseItem{OffHand: r.offHand(), Sequence: r.sequence()}
	use.Yaw, use.Pitch = r.view()
	return use
}

func decodeUseBlock(r *Reader, _ *Version) Action {
	use := UseBlock{OffHand: r.offHand(), Pos: r.pos(), Face: geom.Face(r.Count("the face", int(geom.East)))}
	use.Cursor = r.bounded("the cursor", geom.V(r.Float32(), r.Float32(), r.Float32()), 2)
	r.Bool() // from inside the block
	r.Bool() // on the world border
	use.Sequence = r.sequence()
	return use
}

func decodePlayerAction(r *Reader, v *Version) Action {
	const dropStack, dropOne, release, swap, stab = 3, 4, 5, 6, 7
	const changeFace = 1 // 26.3 put this between starting and cancelling
	kind := r.Count("the player action", stab+1)
	pos, face, sequence := r.pos(), geom.Face(r.Byte()%6), r.sequence()
	if v.since(v26_3) && kind >= changeFace {
		if kind == changeFace {
			return nil
		}
		kind--
	}
	switch kind {
	case int(DigStart), int(DigCancel), int(DigFinish):
		return Dig{Stage: DigStage(kind), Pos: pos, Face: face, Sequence: sequence}
	case dropStack, dropOne:
		return DropItem{All: kind == dropStack}
	case release:
		return ReleaseItem{}
	case swap:
		return SwapHands{}
	}
	return nil
}

func decodeClick(r *Reader, _ *Version) Action {
	click := Click{Window: r.VarInt(), State: r.VarInt(), Slot: int(r.Int16())}
	if click.Slot != SlotOutside {
		r.within("the slot", click.Slot, -1, maxSlot)
	}
	click.Button = r.within("the button", int(r.Byte()), 0, maxButton)
	click.Mode = ClickMode(r.Count("the kind of click", int(ClickGather)))
	r.Rest() // predicted stacks: unread, so no NBT of a client's is ever parsed
	return click
}

func decodeSettings(r *Reader, v *Version) Action {
	var s Settings
	s.decode(r, v)
	return s
}

// Locale is a client's language, such as "pt_br". It comes in the frame that has its
// Settings, but is no part of them, since those reach a match.
type Locale string

func (l *Locale) decode(r *Reader, _ *Version) {
	*l = Locale(r.String(16))
	r.Rest()
}

func (s *Settings) decode(r *Reader, _ *Version) {
	const leftHand = 0
	r.String(16) // see Locale
	s.ViewDistance = min(max(int(int8(r.Byte())), 2), 32)
	r.VarInt() // chat visibility
	r.Bool()   // chat colours
	s.SkinParts = r.Byte() & 0x7f
	s.LeftHanded = r.Count("the main hand", 1) == leftHand
	r.Rest() // filtering, listing and particles
}

func decodeSay(r *Reader, _ *Version) Action {
	say := Say{Text: r.typed(maxChat)}
	r.Rest() // the signature and acknowledgements
	return say
}

func decodeCommand(r *Reader, _ *Version) Action {
	command := Command{Line: r.typed(maxCommand)}
	r.Rest() // signatures, if any
	return command
}
