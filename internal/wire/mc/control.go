package mc

import (
	"bytes"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// State is one of the two states that follow login. They share the messages in
// this file, under different ids.
type State uint8

// The states.
const (
	Configuration State = iota
	Play
)

// Other returns the state that Leave leads to.
func (s State) Other() State { return s ^ 1 }

// ControlIDs holds the ids that a proxy or a backend looks for in one state.
// A packet that the state lacks is -1.
type ControlIDs struct {
	ToClient struct {
		KeepAlive, Plugin, Disconnect int32
		// Leave ends the state: finish_configuration or start_configuration.
		Leave                              int32
		Bundle, JoinGame, Chat, KnownPacks int32
		// Registry and Tags take effect only when the configuration ends.
		Registry, Tags int32
		// Dialog and Conduct are the questions that only other software asks.
		Dialog, Conduct int32
		// PackPush adds a resource pack.
		PackPush int32
	}
	ToServer struct {
		KeepAlive, Plugin, Settings int32
		// Leave acknowledges ToClient.Leave.
		Leave      int32
		KnownPacks int32
		Cookie     int32
		// TickEnd comes twenty times a second, even from a player who does nothing.
		TickEnd int32
		// Pong and PackStatus answer a ping and a resource pack.
		Pong, PackStatus int32
		// A client sends SignedCommand if the server wants an argument signed, and else Command.
		Command, SignedCommand int32
	}
}

// Control returns the ids of a state.
func (v *Version) Control(s State) *ControlIDs { return &v.ids().control[s] }

// KeepAlive is a server's sign of life, or the client's echo of it.
type KeepAlive struct {
	State    State
	ToServer bool
	Number   int64
}

// ID implements Message.
func (m *KeepAlive) ID(v *Version) int32 {
	if m.ToServer {
		return v.Control(m.State).ToServer.KeepAlive
	}
	return v.Control(m.State).ToClient.KeepAlive
}

func (m *KeepAlive) encode(w *Writer, _ *Version) { w.Int64(m.Number) }
func (m *KeepAlive) decode(r *Reader, _ *Version) { m.Number = r.Int64() }

// BrandChannel is the plugin channel on which each side names its software.
const BrandChannel = "minecraft:brand"

// RegisterChannel is the plugin channel on which each side lists the others that it listens to.
const RegisterChannel = "minecraft:register"

// Plugin is a plugin message.
type Plugin struct {
	State    State
	ToServer bool
	Channel  string
	Data     []byte
}

// ID implements Message.
func (m *Plugin) ID(v *Version) int32 {
	if m.ToServer {
		return v.Control(m.State).ToServer.Plugin
	}
	return v.Control(m.State).ToClient.Plugin
}

func (m *Plugin) encode(w *Writer, _ *Version) {
	w.String(m.Channel)
	w.Raw(m.Data)
}

func (m *Plugin) decode(r *Reader, _ *Version) {
	m.Channel, m.Data = r.String(MaxString), bytes.Clone(r.Rest())
}

// Disconnect ends a connection and says why. Its body is the same in both
// states, so a proxy can pass one on under the other state's id.
type Disconnect struct {
	State  State
	Reason text.Text
}

// ID implements Message.
func (m *Disconnect) ID(v *Version) int32          { return v.Control(m.State).ToClient.Disconnect }
func (m *Disconnect) encode(w *Writer, v *Version) { w.text(v, m.Reason) }

// Leave moves a client from State to the other state, or acknowledges that.
type Leave struct {
	empty
	State    State
	ToServer bool
}

// ID implements Message.
func (m *Leave) ID(v *Version) int32 {
	if m.ToServer {
		return v.Control(m.State).ToServer.Leave
	}
	return v.Control(m.State).ToClient.Leave
}

// DropPacks has a client unload every resource pack that servers have sent it.
type DropPacks struct{ State State }

// ID implements Message.
func (m *DropPacks) ID(v *Version) int32        { return v.ids().toClient[m.State]["resource_pack_pop"] }
func (*DropPacks) encode(w *Writer, _ *Version) { w.Bool(false) } // names no pack

// Transfer has a client leave, and log in at an address.
type Transfer struct {
	State State
	Host  string
	Port  uint16
}

// ID implements Message.
func (m *Transfer) ID(v *Version) int32 { return v.ids().toClient[m.State]["transfer"] }

func (m *Transfer) encode(w *Writer, _ *Version) {
	w.String(m.Host)
	w.VarInt(int32(m.Port))
}

// Bundle opens or closes a group of packets that a client applies at once.
type Bundle struct{ empty }

// ID implements Message.
func (*Bundle) ID(v *Version) int32 { return v.Control(Play).ToClient.Bundle }
