package mc

import (
	"bytes"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Message is a packet, by pointer, that steers a connection rather than shows
// the world. Most are also a Decoder, since the proxy is both client and server.
type Message interface {
	// ID returns the packet id.
	ID(*Version) int32
	encode(*Writer, *Version)
}

// Decoder is a message that Frame.Decode can fill.
type Decoder interface{ decode(*Reader, *Version) }

// Format is how a link spells and frames its packets.
type Format struct {
	Version    *Version
	Compressed bool
	// Language is what keyed lines in packets are put in. With nil they stay as they are.
	Language *text.Language
}

// AppendMessage frames m and appends it to dst.
func AppendMessage(dst []byte, f Format, m Message) []byte {
	var w Writer
	w.VarInt(m.ID(f.Version))
	m.encode(&w, f.Version)
	return AppendFrame(dst, w.buf, f.Compressed)
}

// Intent is what a handshake asks for.
type Intent int32

// The intents.
const (
	IntentStatus Intent = iota + 1
	IntentLogin
	IntentTransfer
)

// Handshake is the first packet of every connection.
type Handshake struct {
	Protocol int32
	Host     string
	Port     uint16
	Intent   Intent
}

// ID implements Message.
func (*Handshake) ID(*Version) int32 { return 0 }

func (m *Handshake) encode(w *Writer, _ *Version) {
	w.VarInt(m.Protocol)
	w.String(m.Host)
	w.Int16(int16(m.Port))
	w.VarInt(int32(m.Intent))
}

func (m *Handshake) decode(r *Reader, _ *Version) {
	// Mod loaders and filtering proxies append to the host, past vanilla's 255.
	m.Protocol, m.Host, m.Port = r.VarInt(), r.String(1024), uint16(r.Int16())
	m.Intent = Intent(r.within("the intent", int(r.VarInt()), int(IntentStatus), int(IntentTransfer)))
}

// empty is the body of a message that has none.
type empty struct{}

func (empty) encode(*Writer, *Version) {}
func (empty) decode(*Reader, *Version) {}

// StatusRequest asks for the server list entry.
type StatusRequest struct{ empty }

// ID implements Message.
func (*StatusRequest) ID(*Version) int32 { return 0 }

// StatusResponse is the server list entry.
type StatusResponse struct{ JSON []byte }

// ID implements Message.
func (*StatusResponse) ID(*Version) int32              { return 0 }
func (m *StatusResponse) encode(w *Writer, _ *Version) { w.Bytes(m.JSON) }
func (m *StatusResponse) decode(r *Reader, _ *Version) { m.JSON = bytes.Clone(r.Bytes(3 * MaxString)) }

// StatusPing is the ping of the server list, and its answer.
type StatusPing struct{ Payload int64 }

// ID implements Message.
func (*StatusPing) ID(*Version) int32              { return 1 }
func (m *StatusPing) encode(w *Writer, _ *Version) { w.Int64(m.Payload) }
func (m *StatusPing) decode(r *Reader, _ *Version) { m.Payload = r.Int64() }
