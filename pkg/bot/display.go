package bot

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func (c *client) onSystemChat(r *wire.Reader) {
	if line := c.release.Text(r); r.Bool() {
		c.ActionBar = line
	} else {
		record(&c.Chat, line)
		c.checkClicks(line)
	}
}

// onPlayerChat records the message alone, without its chat type's decoration.
func (c *client) onPlayerChat(r *wire.Reader) {
	const signatureSize, partlyFiltered = 256, 2
	if c.version >= release.V1_21_5 {
		if index := r.VarInt(); index != c.chatIndex {
			wire.Failf("chat index is %d, not %d", index, c.chatIndex)
		}
		c.chatIndex++
	}
	r.UUID()
	r.VarInt() // the sender's own index
	if r.Bool() {
		r.Bytes(signatureSize)
	}
	line := text.Plain(r.Limited("message", 256))
	r.Bytes(16) // time, salt
	for range r.Count() {
		if r.VarInt() == 0 {
			r.Bytes(signatureSize)
		}
	}
	if r.Bool() {
		line = c.release.Text(r)
	}
	if r.Index("filter", 3) == partlyFiltered {
		r.Bytes(8 * r.Count())
	}
	wire.InRange("chat_type", r.VarInt()-1, len(c.registries.Entries("chat_type")))
	c.release.Text(r) // sender
	if r.Bool() {
		c.release.Text(r) // recipient
	}
	record(&c.Chat, line)
}

func (c *client) onBossBar(r *wire.Reader) {
	const add, remove, progress, title, style, flags = 0, 1, 2, 3, 4, 5
	id, action := r.UUID(), r.Index("boss bar action", 6)
	switch action {
	case remove:
		delete(c.BossBars, id)
		return
	case add:
		c.BossBars[id] = new(BossBar)
	}
	bar := c.BossBars[id]
	if bar == nil {
		wire.Failf("it updates the absent boss bar %v", id)
	}
	if action == add || action == title {
		bar.Title = c.release.Text(r)
	}
	if action == add || action == progress {
		bar.Progress = r.Float()
	}
	if action == add || action == style {
		r.Index("boss bar colour", 7)
		r.Index("boss bar overlay", 5)
	}
	if action == add || action == flags {
		r.Byte()
	}
}

func (c *client) onPlayers(r *wire.Reader) {
	const add, chatSession, mode, listed, latency, display, order, hat = 1, 2, 4, 8, 16, 32, 64, 128
	actions := r.Byte()
	for range r.Count() {
		id := r.UUID()
		p := c.Players[id]
		if p == nil {
			p = new(Player)
		}
		if actions&add != 0 {
			if name, skin := readProfile(r); c.Players[id] == nil { // A second profile is ignored.
				p.Name, p.Skin, c.Players[id] = name, skin, p
			}
		}
		if actions&chatSession != 0 && r.Bool() {
			r.Bytes(16 + 8) // id, expiry
			r.Blob()
			r.Blob()
		}
		if actions&mode != 0 {
			p.Mode = Mode(r.Index("game mode", 4))
		}
		if actions&listed != 0 {
			p.Listed = r.Bool()
		}
		if actions&latency != 0 {
			p.Ping = time.Duration(r.VarInt()) * time.Millisecond
		}
		if actions&display != 0 {
			if p.Display = nil; r.Bool() {
				p.Display = c.release.Text(r)
			}
		}
		if actions&order != 0 {
			r.VarInt()
		}
		if actions&hat != 0 {
			r.Bool()
		}
	}
}

func (c *client) onPlayersRemoved(r *wire.Reader) {
	for range r.Count() {
		delete(c.Players, r.UUID())
	}
}

func (c *client) onWaypoint(r *wire.Reader) {
	const track, untrack, update = 0, 1, 2
	const block, chunk, azimuth = 1, 2, 3
	operation := r.Index("waypoint operation", 3)
	var id string
	if r.Bool() {
		id = r.UUID().String()
	} else {
		id = r.Str()
	}
	r.Name() // style
	if r.Bool() {
		r.Bytes(3) // colour
	}
	var at geom.Pos
	switch r.Index("waypoint type", 4) {
	case block:
		at = geom.P(r.VarInt(), r.VarInt(), r.VarInt())
	case chunk:
		at = geom.P(r.VarInt()*16+8, 0, r.VarInt()*16+8)
	case azimuth:
		r.Float()
	}
	if _, tracked := c.Waypoints[id]; operation == update && !tracked {
		wire.Failf("it updates the untracked waypoint %s", id)
	}
	switch operation {
	case track, update:
		c.Waypoints[id] = at
	case untrack:
		delete(c.Waypoints, id)
	}
}
