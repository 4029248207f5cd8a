package door

import (
	"net/netip"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// AnyLobby is the name by which a server has the door choose a lobby.
const AnyLobby = "lobby"

// MaxWaiting bounds the packets that a door keeps for a player who has no world yet.
const MaxWaiting = 64

// Visitor is a player's connection to a server to visit, as a door lends it to
// the network. Any goroutine may call it.
type Visitor interface {
	Profile() mc.Profile
	Addr() netip.Addr
	Version() *mc.Version
	// ChooseLocale takes the one that the player picked with /language, or "".
	ChooseLocale(locale string)
	// Post shows a packet, as soon as the player has a world. It may wait for the client.
	Post(mc.Packet)
	// Connect moves the player to a server or to AnyLobby. It may wait for the client.
	Connect(server string)
	// Kick takes the player off the network. It does not wait.
	Kick(reason text.Text)
}

// Stay is the network's side of a visit.
type Stay interface {
	// Command is given what the player types after a slash, and reports whether
	// that is for the network and not for the server. It does not wait.
	Command(line string) (taken bool)
	// Leave ends the stay, without waiting.
	Leave()
}

// Taken offers a stay, which may be nil, the command in a frame, and reports whether it
// took it. The command must not be signed: the server would miss it in its chain.
func Taken(stay Stay, v *mc.Version, f mc.Frame) bool {
	if stay == nil {
		return false
	}
	action, err := mc.DecodeAction(v, f)
	command, ok := action.(mc.Command)
	return ok && err == nil && stay.Command(command.Line)
}
