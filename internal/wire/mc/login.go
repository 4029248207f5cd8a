package mc

import (
	"bytes"

	"github.com/google/uuid"
)

// LoginStart names the player who wants to log in.
type LoginStart struct {
	Name string
	UUID uuid.UUID
}

// ID implements Message.
func (*LoginStart) ID(*Version) int32 { return 0 }

func (m *LoginStart) encode(w *Writer, _ *Version) {
	w.String(m.Name)
	w.UUID(m.UUID)
}

func (m *LoginStart) decode(r *Reader, _ *Version) { m.Name, m.UUID = r.String(maxName), r.UUID() }

// EncryptionResponse holds the client's secret and the server's token, both
// encrypted with the server's public key.
type EncryptionResponse struct{ Secret, Token []byte }

// ID implements Message.
func (*EncryptionResponse) ID(*Version) int32 { return 1 }

func (m *EncryptionResponse) encode(w *Writer, _ *Version) {
	w.Bytes(m.Secret)
	w.Bytes(m.Token)
}

func (m *EncryptionResponse) decode(r *Reader, _ *Version) {
	m.Secret, m.Token = bytes.Clone(r.Bytes(512)), bytes.Clone(r.Bytes(512))
}

// LoginAnswer answers the LoginQuery that has the same number.
type LoginAnswer struct {
	Number     int32
	Understood bool
	Data       []byte
}

// ID implements Message.
func (*LoginAnswer) ID(*Version) int32 { return 2 }

func (m *LoginAnswer) encode(w *Writer, _ *Version) {
	w.VarInt(m.Number)
	w.Bool(m.Understood)
	w.Raw(m.Data)
}

func (m *LoginAnswer) decode(r *Reader, _ *Version) {
	m.Number, m.Understood, m.Data = r.VarInt(), r.Bool(), bytes.Clone(r.Rest())
}

// LoginAck answers LoginSuccess, and starts the configuration state.
type LoginAck struct{ empty }

// ID implements Message.
func (*LoginAck) ID(*Version) int32 { return 3 }

// LoginDisconnect refuses a login. JSON is a text component, as TextJSON makes.
type LoginDisconnect struct{ JSON []byte }

// ID implements Message.
func (*LoginDisconnect) ID(*Version) int32              { return 0 }
func (m *LoginDisconnect) encode(w *Writer, _ *Version) { w.Bytes(m.JSON) }
func (m *LoginDisconnect) decode(r *Reader, _ *Version) { m.JSON = bytes.Clone(r.Bytes(1 << 18)) }

// EncryptionRequest starts an online-mode login.
type EncryptionRequest struct {
	ServerID         string
	PublicKey, Token []byte
	Authenticate     bool
}

// ID implements Message.
func (*EncryptionRequest) ID(*Version) int32 { return 1 }

func (m *EncryptionRequest) encode(w *Writer, _ *Version) {
	w.String(m.ServerID)
	w.Bytes(m.PublicKey)
	w.Bytes(m.Token)
	w.Bool(m.Authenticate)
}

func (m *EncryptionRequest) decode(r *Reader, _ *Version) {
	m.ServerID = r.String(20)
	m.PublicKey, m.Token = bytes.Clone(r.Bytes(1024)), bytes.Clone(r.Bytes(512))
	m.Authenticate = r.Bool()
}

// LoginSuccess accepts a login.
type LoginSuccess struct {
	Profile Profile
	Session uuid.UUID // sent from 26.2 on
}

// ID implements Message.
func (*LoginSuccess) ID(*Version) int32 { return 2 }

func (m *LoginSuccess) encode(w *Writer, v *Version) {
	w.profile(m.Profile)
	if v.since(v26_2) {
		w.UUID(m.Session)
	}
}

func (m *LoginSuccess) decode(r *Reader, v *Version) {
	m.Profile = r.profile()
	if v.since(v26_2) {
		m.Session = r.UUID()
	}
}

// SetCompression announces compressed framing for all that follows it.
type SetCompression struct{ Threshold int32 }

// ID implements Message.
func (*SetCompression) ID(*Version) int32              { return 3 }
func (m *SetCompression) encode(w *Writer, _ *Version) { w.VarInt(m.Threshold) }
func (m *SetCompression) decode(r *Reader, _ *Version) { m.Threshold = r.VarInt() }

// LoginQuery is a plugin's question during login.
type LoginQuery struct {
	Number  int32
	Channel string
	Data    []byte
}

// ID implements Message.
func (*LoginQuery) ID(*Version) int32 { return 4 }

func (m *LoginQuery) encode(w *Writer, _ *Version) {
	w.VarInt(m.Number)
	w.String(m.Channel)
	w.Raw(m.Data)
}

func (m *LoginQuery) decode(r *Reader, _ *Version) {
	m.Number, m.Channel, m.Data = r.VarInt(), r.String(MaxString), bytes.Clone(r.Rest())
}

// LoginCookieRequest asks for a cookie during login.
type LoginCookieRequest struct{ Key string }

// ID implements Message.
func (*LoginCookieRequest) ID(*Version) int32              { return 5 }
func (m *LoginCookieRequest) encode(w *Writer, _ *Version) { w.String(m.Key) }
func (m *LoginCookieRequest) decode(r *Reader, _ *Version) { m.Key = r.String(MaxString) }

// LoginNoCookie answers that there is no such cookie.
type LoginNoCookie struct{ Key string }

// ID implements Message.
func (*LoginNoCookie) ID(*Version) int32 { return 4 }

func (m *LoginNoCookie) encode(w *Writer, _ *Version) {
	w.String(m.Key)
	w.Bool(false)
}
