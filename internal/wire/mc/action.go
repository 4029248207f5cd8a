package mc

import (
	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Action is something that a player did, as a value. A decoded one holds only
// finite numbers, in range, and short strings; whether it is allowed is for the
// engine to say.
type Action interface{ action() }

// Move reports the player's position, view, or neither. Yaw is from -180 to 180
// and Pitch from -90 to 90.
type Move struct {
	Pos                     geom.Vec
	Yaw, Pitch              float64
	Moved, Turned, OnGround bool
}

// ConfirmTeleport answers a Teleport.
type ConfirmTeleport struct{ ID int32 }

// Echo answers a Stamp.
type Echo struct{ Tick int32 }

// Loaded says that the loading screen has closed.
type Loaded struct{}

// Keys reports the movement keys that are down.
type Keys struct{ Sneak, Jump, Forward bool }

// Sprint starts or stops a sprint.
type Sprint struct{ On bool }

// SwingArm swings an arm.
type SwingArm struct{ OffHand bool }

// Attack is a left click on an entity.
type Attack struct{ Entity int32 }

// Interact is a right click on an entity, once for each click.
type Interact struct{ Entity int32 }

// Spectate is a spectator's click on an entity. Before 26.1 that is an Attack.
type Spectate struct{ Entity int32 }

// TeleportToPlayer is a choice from the spectator's menu.
type TeleportToPlayer struct{ ID uuid.UUID }

// UseItem is a right click with an item. A BlockAck answers its Sequence.
type UseItem struct {
	OffHand    bool
	Sequence   int32
	Yaw, Pitch float64
}

// UseBlock is a right click on a block. Cursor is relative to the block.
type UseBlock struct {
	Pos      geom.Pos
	Face     geom.Face
	Cursor   geom.Vec
	OffHand  bool
	Sequence int32
}

// DigStage is how far digging has come.
type DigStage uint8

// The stages of digging.
const (
	DigStart DigStage = iota
	DigCancel
	DigFinish
)

// Dig is a left click on a block, held or let go.
type Dig struct {
	Stage    DigStage
	Pos      geom.Pos
	Face     geom.Face
	Sequence int32
}

// DropItem drops one of the held item, or all of the stack.
type DropItem struct{ All bool }

// ReleaseItem stops using an item: it looses an arrow, or breaks off a meal.
type ReleaseItem struct{}

// SwapHands swaps the items in the two hands.
type SwapHands struct{}

// SelectSlot selects a slot of the hotbar, from 0 to 8.
type SelectSlot struct{ Slot int }

// ClickMode is the kind of a click in a window.
type ClickMode uint8

// The kinds of click.
const (
	ClickPick ClickMode = iota
	ClickShift
	ClickSwap
	ClickClone
	ClickThrow
	ClickDrag
	ClickGather
)

// SlotOutside is the slot of a click beside the window. One on the window's
// frame is -1.
const SlotOutside = -999

// Click is a click in a window. What the client predicts is left out.
type Click struct {
	Window, State int32
	Slot, Button  int
	Mode          ClickMode
}

// LeaveWindow closes a window.
type LeaveWindow struct{ Window int32 }

// Settings holds the client's options. ViewDistance is from 2 to 32.
type Settings struct {
	ViewDistance int
	SkinParts    uint8
	LeftHanded   bool
}

// Say is a line of chat.
type Say struct{ Text string }

// Command is a command, without its slash.
type Command struct{ Line string }

// Complete asks for Suggestions. Text is the line so far, with its slash.
type Complete struct {
	ID   int32
	Text string
}

func (Move) action()             {}
func (ConfirmTeleport) action()  {}
func (Echo) action()             {}
func (Loaded) action()           {}
func (Keys) action()             {}
func (Sprint) action()           {}
func (SwingArm) action()         {}
func (Attack) action()           {}
func (Interact) action()         {}
func (Spectate) action()         {}
func (TeleportToPlayer) action() {}
func (UseItem) action()          {}
func (UseBlock) action()         {}
func (Dig) action()              {}
func (DropItem) action()         {}
func (ReleaseItem) action()      {}
func (SwapHands) action()        {}
func (SelectSlot) action()       {}
func (Click) action()            {}
func (LeaveWindow) action()      {}
func (Settings) action()         {}
func (Say) action()              {}
func (Command) action()          {}
func (Complete) action()         {}
