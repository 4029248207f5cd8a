package view

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// barSteps is the width of a boss bar in pixels: finer changes are not worth a packet.
const barSteps = 182

var barColors = map[text.Color]mc.BarColor{
	text.Red: mc.BarRed, text.DarkRed: mc.BarRed, text.Yellow: mc.BarYellow, text.Gold: mc.BarYellow,
	text.Green: mc.BarGreen, text.DarkGreen: mc.BarGreen, text.Blue: mc.BarBlue, text.Aqua: mc.BarBlue,
	text.DarkPurple: mc.BarPurple, text.LightPurple: mc.BarPink,
}

// Bar is a boss bar at the top of everyone's screen.
type Bar struct {
	scene    *Scene
	id       uuid.UUID
	color    mc.BarColor
	title    text.Text
	progress float64
}

// NewBar returns a bar that is hidden until Show. A colour that bars lack gives a white one.
func (s *Scene) NewBar(color text.Color) *Bar {
	b := &Bar{scene: s, color: mc.BarWhite}
	if c, ok := barColors[color]; ok {
		b.color = c
	}
	s.lastBar++
	binary.BigEndian.PutUint32(b.id[:], s.lastBar)
	return b
}

// Show shows the bar, filled from 0 to 1. Only what has changed is sent, so it may be called every tick.
func (b *Bar) Show(title text.Text, progress float64) {
	s, was := b.scene, *b
	b.title, b.progress = title, math.Round(min(max(progress, 0), 1)*barSteps)/barSteps
	if !slices.Contains(s.bars, b) {
		s.bars = append(s.bars, b)
		s.broadcast(b.addition())
		return
	}
	if !was.title.Equal(title) {
		s.broadcast(&mc.BossBarTitle{ID: b.id, Title: title})
	}
	if was.progress != b.progress {
		s.broadcast(&mc.BossBarProgress{ID: b.id, Progress: b.progress})
	}
}

// Hide takes the bar off the screen.
func (b *Bar) Hide() {
	if s := b.scene; slices.Contains(s.bars, b) {
		s.bars = without(s.bars, b)
		s.broadcast(&mc.BossBarRemove{ID: b.id})
	}
}

// HideBars hides every bar.
func (s *Scene) HideBars() {
	for len(s.bars) > 0 {
		s.bars[0].Hide()
	}
}

func (b *Bar) addition() mc.Packet {
	return &mc.BossBarAdd{ID: b.id, Title: b.title, Progress: b.progress, Color: b.color}
}
