package bot

import (
	"net"
	"strconv"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
)

// Transferred is a server's order to leave, and to log in at an address. To
// follow it as the game does, dial that with Options.Transferred.
type Transferred struct{ Addr string }

func (t *Transferred) Error() string { return "transferred to " + t.Addr }

func (c *client) onTransfer(r *wire.Reader) {
	host, port := r.Str(), r.VarInt()
	if host == "" || port < 1 || port > 65535 {
		wire.Failf("%q and %d are not a host and a port", host, port)
	}
	if c.bundled > 0 {
		wire.Failf("it is in a bundle that is never closed")
	}
	c.ended = &Transferred{net.JoinHostPort(host, strconv.Itoa(port))}
}

// onPackPushed answers as a player who accepts the pack does. Nothing is downloaded.
func (c *client) onPackPushed(r *wire.Reader) {
	id, url := r.UUID(), r.Str()
	r.Limited("hash", 40)
	if r.Bool(); r.Bool() { // whether it is required, and has a prompt
		c.release.Text(r)
	}
	c.ResourcePacks[id] = url
	const accepted, downloaded, loaded = 3, 4, 0
	for _, status := range [...]int{accepted, downloaded, loaded} {
		c.send(c.packet("resource_pack").Raw(id[:]).VarInt(status))
	}
}

func (c *client) onPackPopped(r *wire.Reader) {
	if r.Bool() {
		delete(c.ResourcePacks, r.UUID())
	} else {
		clear(c.ResourcePacks)
	}
}
