package mc

import (
	"fmt"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// MetaField is a piece of entity data. A client disconnects if it is sent one
// that the entity's type lacks.
type MetaField uint8

// The fields, each with the type of its value and the entities that have it.
const (
	MetaFlags         MetaField = iota // EntityFlags; all
	MetaAir                            // int; all
	MetaName                           // text.Text; all
	MetaNameVisible                    // bool; all
	MetaNoGravity                      // bool; all
	MetaPose                           // Pose; all
	MetaHandState                      // HandState; living
	MetaHealth                         // float64; living
	MetaAbsorption                     // float64; players
	MetaSkinParts                      // uint8; players
	MetaLeftHanded                     // bool; players
	MetaAggressive                     // bool; mobs
	MetaItem                           // item.Stack; dropped and thrown items
	MetaFirework                       // Firework; rockets
	MetaArrowCritical                  // bool; arrows
	MetaHooked                         // int32, an entity's id; bobbers
	MetaBillboard                      // bool; displays
	MetaScale                          // geom.Vec; displays
	MetaDisplayItem                    // item.Stack; item displays
	MetaDisplayText                    // text.Text; text displays
	MetaWidth                          // float64; interactions
	MetaHeight                         // float64; interactions
	MetaFuse                           // int; lit TNT
)

// EntityFlags is the value of MetaFlags.
type EntityFlags uint8

// The entity flags.
const (
	FlagFire      EntityFlags = 0x01
	FlagSneaking  EntityFlags = 0x02
	FlagSprinting EntityFlags = 0x08
	FlagSwimming  EntityFlags = 0x10
	FlagInvisible EntityFlags = 0x20
	FlagGlowing   EntityFlags = 0x40
)

// Pose is the value of MetaPose.
type Pose uint8

// The poses.
const (
	PoseStanding  Pose = 0
	PoseSwimming  Pose = 3
	PoseCrouching Pose = 5
)

// HandState is the value of MetaHandState.
type HandState uint8

// The hand states: an item is in use, and it is the one in the off hand.
const (
	HandActive HandState = 0x01
	HandOff    HandState = 0x02
)

// Meta is a field and its value. Encoding panics on a value of the wrong type.
type Meta struct {
	Field MetaField
	Value any
}

// EntityData sets fields of an entity.
type EntityData struct {
	Entity int32
	Values []Meta
}

func (p *EntityData) encode(e *encoder) {
	const end = 0xff
	e.begin("set_entity_data")
	e.VarInt(p.Entity)
	for _, m := range p.Values {
		e.meta(m)
	}
	e.Byte(end)
}

// The serializers that no release has renumbered.
const (
	serialByte         = 0
	serialInt          = 1
	serialFloat        = 3
	serialText         = 5
	serialOptionalText = 6
	serialStack        = 7
	serialBool         = 8
)

// metaLayout holds the indices and serializers that releases have renumbered.
type metaLayout struct {
	since                           int32
	absorption, skinParts, mainHand byte
	pose, vector, arm               int32
}

// metaLayouts is newest first.
var metaLayouts = [...]metaLayout{
	{since: v26_1, absorption: 17, skinParts: 16, mainHand: 15, pose: 20, vector: 39, arm: 42},
	{since: v1_21_11, absorption: 17, skinParts: 16, mainHand: 15, pose: 20, vector: 35, arm: 38},
	{since: v1_21_9, absorption: 17, skinParts: 16, mainHand: 15, pose: 20, vector: 34, arm: serialByte},
	{since: v1_21_5, absorption: 15, skinParts: 17, mainHand: 18, pose: 21, vector: 33, arm: serialByte},
	{since: v1_21_4, absorption: 15, skinParts: 17, mainHand: 18, pose: 21, vector: 29, arm: serialByte},
}

func (e *encoder) metaLayout() *metaLayout {
	i := 0
	for !e.since(metaLayouts[i].since) {
		i++
	}
	return &metaLayouts[i]
}

// field writes an index and a serializer, for the value to follow.
func (e *encoder) field(index byte, serializer int32) *encoder {
	e.Byte(index)
	e.VarInt(serializer)
	return e
}

func (e *encoder) meta(m Meta) {
	const aggressive, critical, faceViewer = 0x04, 0x01, 3
	layout := e.metaLayout()
	switch m.Field {
	case MetaFlags:
		e.field(0, serialByte).Byte(byte(m.Value.(EntityFlags)))
	case MetaAir:
		e.field(1, serialInt).VarInt(int32(m.Value.(int)))
	case MetaName:
		e.field(2, serialOptionalText).optionalText(m.Value.(text.Text))
	case MetaNameVisible:
		e.field(3, serialBool).Bool(m.Value.(bool))
	case MetaNoGravity:
		e.field(5, serialBool).Bool(m.Value.(bool))
	case MetaPose:
		e.field(6, layout.pose).VarInt(int32(m.Value.(Pose)))
	case MetaHandState:
		e.field(8, serialByte).Byte(byte(m.Value.(HandState)))
	case MetaHealth:
		e.field(9, serialFloat).Float32(m.Value.(float64))
	case MetaAbsorption:
		e.field(layout.absorption, serialFloat).Float32(m.Value.(float64))
	case MetaSkinParts:
		e.field(layout.skinParts, serialByte).Byte(m.Value.(uint8))
	case MetaLeftHanded:
		e.field(layout.mainHand, layout.arm).Bool(!m.Value.(bool))
	case MetaAggressive:
		e.field(15, serialByte).Byte(bit(m.Value.(bool), aggressive))
	case MetaItem:
		e.field(8, serialStack).stack(m.Value.(item.Stack))
	case MetaFirework:
		e.field(8, serialStack).rocket(m.Value.(Firework))
	case MetaArrowCritical:
		e.field(8, serialByte).Byte(bit(m.Value.(bool), critical))
	case MetaHooked:
		e.field(8, serialInt).VarInt(m.Value.(int32) + 1)
	case MetaBillboard:
		e.field(15, serialByte).Byte(bit(m.Value.(bool), faceViewer))
	case MetaScale:
		e.field(12, layout.vector).vec32(m.Value.(geom.Vec))
	case MetaDisplayItem:
		e.field(23, serialStack).stack(m.Value.(item.Stack))
	case MetaDisplayText:
		e.field(23, serialText).text(m.Value.(text.Text))
	case MetaFuse:
		e.field(8, serialInt).VarInt(int32(m.Value.(int)))
	case MetaWidth:
		e.field(8, serialFloat).Float32(m.Value.(float64))
	case MetaHeight:
		e.field(9, serialFloat).Float32(m.Value.(float64))
	default:
		panic(fmt.Sprintf("mc: unknown entity data field %d", m.Field))
	}
}
