package mc

// BungeeChannel is the plugin channel on which a backend instructs its proxy.
// What a client sends on it must be ignored.
const BungeeChannel = "bungeecord:main"

// The instructions that every front door understands.
const (
	BungeeConnect = "Connect"    // Target is a server
	BungeeKick    = "KickPlayer" // Target is a player; Reason has § codes
	// BungeeConnectOther is BungeeConnect for Player. Only other software sends it.
	BungeeConnectOther = "ConnectOther"
)

// Bungee is one instruction on BungeeChannel.
type Bungee struct{ Verb, Target, Reason, Player string }

// Data returns the instruction as the data of a plugin message.
func (b Bungee) Data() []byte {
	var w Writer
	w.JavaString(b.Verb)
	if b.Verb == BungeeConnectOther {
		w.JavaString(b.Player)
	}
	w.JavaString(b.Target)
	if b.Verb == BungeeKick {
		w.JavaString(b.Reason)
	}
	return w.buf
}

// ParseBungee decodes an instruction. Of an unknown one it returns the verb.
func ParseBungee(data []byte) (Bungee, error) {
	r := NewReader(data)
	b := Bungee{Verb: r.JavaString()}
	switch b.Verb {
	case BungeeConnect:
		b.Target = r.JavaString()
	case BungeeConnectOther:
		b.Player, b.Target = r.JavaString(), r.JavaString()
	case BungeeKick:
		b.Target, b.Reason = r.JavaString(), r.JavaString()
	default:
		r.Rest()
	}
	return b, r.Done()
}
