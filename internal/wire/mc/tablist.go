package mc

import (
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// ListEntry is what a client knows of a player. Display may be empty.
type ListEntry struct {
	Profile Profile
	Mode    GameMode
	Listed  bool
	Display text.Text
	Ping    time.Duration
}

// PlayersAdd introduces players, or updates all but the profile of known ones.
// A client ignores the spawn of a player whom it does not know.
type PlayersAdd struct{ Players []ListEntry }

func (p *PlayersAdd) encode(e *encoder) {
	const profile, mode, listed, display = 0x01, 0x04, 0x08, 0x20
	e.begin("player_info_update")
	e.Byte(profile | mode | listed | listPing | display)
	e.Count(len(p.Players))
	for _, entry := range p.Players {
		e.profile(entry.Profile)
		e.VarInt(int32(entry.Mode))
		e.Bool(entry.Listed)
		e.Count(int(entry.Ping.Milliseconds()))
		e.optionalText(entry.Display)
	}
}

// listPing is the bit of player_info_update that announces a ping.
const listPing = 0x10

// PlayerPing is how long a packet takes to reach a player and come back.
type PlayerPing struct {
	ID   uuid.UUID
	Ping time.Duration
}

// Pings updates the signal bars of players in the list.
type Pings struct{ Players []PlayerPing }

func (p *Pings) encode(e *encoder) {
	e.begin("player_info_update")
	e.Byte(listPing)
	e.Count(len(p.Players))
	for _, entry := range p.Players {
		e.UUID(entry.ID)
		e.Count(int(entry.Ping.Milliseconds()))
	}
}

func (e *encoder) optionalText(t text.Text) {
	e.Bool(len(t) > 0)
	if len(t) > 0 {
		e.text(t)
	}
}

// PlayersRemove makes a client forget players.
type PlayersRemove struct{ IDs []uuid.UUID }

func (p *PlayersRemove) encode(e *encoder) {
	e.begin("player_info_remove")
	e.Count(len(p.IDs))
	for _, id := range p.IDs {
		e.UUID(id)
	}
}

// TabList sets the lines above and below the list of players.
type TabList struct{ Header, Footer text.Text }

func (p *TabList) encode(e *encoder) {
	e.begin("tab_list")
	e.text(p.Header)
	e.text(p.Footer)
}
