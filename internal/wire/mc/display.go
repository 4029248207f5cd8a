package mc

import (
	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Chat adds a line to the chat.
type Chat struct{ Text text.Text }

func (p *Chat) encode(e *encoder) {
	e.begin("system_chat")
	e.text(p.Text)
	e.Bool(false) // above the hotbar
}

// ActionBar shows a line above the hotbar.
type ActionBar struct{ Text text.Text }

func (p *ActionBar) encode(e *encoder) {
	e.begin("set_action_bar_text")
	e.text(p.Text)
}

// Title shows large text in the middle of the screen.
type Title struct {
	Title, Subtitle       text.Text
	FadeIn, Stay, FadeOut int
}

func (p *Title) encode(e *encoder) {
	e.begin("set_titles_animation")
	e.Int32(int32(p.FadeIn))
	e.Int32(int32(p.Stay))
	e.Int32(int32(p.FadeOut))
	e.begin("set_subtitle_text")
	e.text(p.Subtitle)
	e.begin("set_title_text") // last, since this is what shows both
	e.text(p.Title)
}

// BarColor is the colour of a boss bar.
type BarColor uint8

// The colours of a boss bar.
const (
	BarPink BarColor = iota
	BarBlue
	BarRed
	BarGreen
	BarYellow
	BarPurple
	BarWhite
)

const (
	barAdd = iota
	barRemove
	barProgress
	barTitle
)

func (e *encoder) bossBar(id uuid.UUID, operation int32) *encoder {
	e.begin("boss_event")
	e.UUID(id)
	e.VarInt(operation)
	return e
}

// BossBarAdd shows a boss bar. Progress is from 0 to 1. A client disconnects if
// a bar that it does not show is updated.
type BossBarAdd struct {
	ID       uuid.UUID
	Title    text.Text
	Progress float64
	Color    BarColor
}

func (p *BossBarAdd) encode(e *encoder) {
	e.bossBar(p.ID, barAdd).text(p.Title)
	e.Float32(min(max(p.Progress, 0), 1))
	e.VarInt(int32(p.Color))
	e.Count(0) // notches
	e.Byte(0)  // no dark sky, music or fog
}

// BossBarTitle changes the title of a boss bar.
type BossBarTitle struct {
	ID    uuid.UUID
	Title text.Text
}

func (p *BossBarTitle) encode(e *encoder) { e.bossBar(p.ID, barTitle).text(p.Title) }

// BossBarProgress changes how full a boss bar is.
type BossBarProgress struct {
	ID       uuid.UUID
	Progress float64
}

func (p *BossBarProgress) encode(e *encoder) {
	e.bossBar(p.ID, barProgress).Float32(min(max(p.Progress, 0), 1))
}

// BossBarRemove hides a boss bar.
type BossBarRemove struct{ ID uuid.UUID }

func (p *BossBarRemove) encode(e *encoder) { e.bossBar(p.ID, barRemove) }

// WaypointOp is what happens to a waypoint.
type WaypointOp uint8

// The waypoint operations. Only a tracked waypoint may be updated.
const (
	WaypointTrack WaypointOp = iota
	WaypointUntrack
	WaypointUpdate
)

// Waypoint marks a place on the locator bar, which came with 1.21.6. Older
// clients are sent nothing.
type Waypoint struct {
	ID  uuid.UUID
	Op  WaypointOp
	Pos geom.Pos
}

func (p *Waypoint) encode(e *encoder) {
	const noTarget, blockTarget = 0, 1
	if !e.since(v1_21_6) {
		return
	}
	e.begin("waypoint")
	e.VarInt(int32(p.Op))
	e.Bool(true) // named by a UUID
	e.UUID(p.ID)
	e.String("minecraft:default")
	e.Bool(false) // no colour of its own
	if p.Op == WaypointUntrack {
		e.VarInt(noTarget)
		return
	}
	e.VarInt(blockTarget)
	e.VarInt(int32(p.Pos.X))
	e.VarInt(int32(p.Pos.Y))
	e.VarInt(int32(p.Pos.Z))
}
