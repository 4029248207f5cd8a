package backend

import (
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Messages holds the reasons for which a lobby or a shard ends a connection.
type Messages struct {
	Direct      text.Template `doc:"To a player who connects straight to a lobby or shard."`
	WrongSecret text.Template `doc:"When the proxy and the lobby or shard have different secrets."`
	Version     text.Template `doc:"To a client whose release is not supported."`
	CorePack    text.Template `doc:"To a client that speaks a supported protocol, but lacks the data of its releases."`
	Malformed   text.Template `doc:"To a client that sends a packet which cannot be read."`
	TooFast     text.Template `doc:"To a client that sends too many packets."`
	TimedOut    text.Template `doc:"To a client that stops answering."`
	Stopping    text.Template `doc:"When the lobby or shard stops."`
}

// Section is the part of the config that holds Messages.
var Section = config.Define("messages.connection", Messages{
	Direct:      "&cThis server can only be joined through its proxy. Connect to the network's address.",
	WrongSecret: "&cThe proxy and this server have different secrets. Give both the same ROUNDHOUSE_SECRET.",
	Version:     "&cThis server needs Minecraft {versions}.",
	CorePack:    "&cYour game lacks the data of the releases that this server knows. In the launcher, choose a release from {versions}, without mods that change its version.",
	Malformed:   "&cYour client sent a packet that could not be read.",
	TooFast:     "&cYour client sent too many packets.",
	TimedOut:    "&cTimed out.",
	Stopping:    "&eThis server is stopping.",
})
