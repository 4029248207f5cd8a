package builtin

import (
	"fmt"
	"net/netip"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// visitor implements door.Visitor.
type visitor struct {
	pl *player
	on *link
}

func (v visitor) Profile() mc.Profile        { return v.pl.profile }
func (v visitor) Addr() netip.Addr           { return v.pl.client.socket.addr }
func (v visitor) Version() *mc.Version       { return v.pl.client.version }
func (v visitor) ChooseLocale(locale string) { v.pl.client.reader.ChooseLocale(locale) }
func (v visitor) Post(p mc.Packet)           { _ = v.pl.sent(v.pl.client.post(p)) }
func (v visitor) Connect(server string)      { v.pl.connect(v.on, server) }
func (v visitor) Kick(reason text.Text)      { v.pl.kick(reason) }

// SendBack moves a player to a lobby, if they are on a foreign server with this name.
func (p *Proxy) SendBack(id uuid.UUID, server string) {
	if pl, on := p.onForeign(id); on != nil && on.server.Name == server {
		pl.connect(on, door.AnyLobby)
	}
}

// FinishKick disconnects a kicked player who is on a foreign server, which may not
// have done so. The reason is a JSON text component.
func (p *Proxy) FinishKick(id uuid.UUID, _ string, reason []byte) {
	if pl, on := p.onForeign(id); on != nil {
		pl.leave(fmt.Errorf("kicked: %w", disconnectReason(mc.ReasonNBT(reason))))
	}
}

// onForeign returns a player and their link, or no link unless they are on a foreign server.
func (p *Proxy) onForeign(id uuid.UUID) (*player, *link) {
	if pl := p.roster.find(id); pl != nil {
		if on := pl.current(); on != nil && on.server.Foreign {
			return pl, on
		}
	}
	return nil, nil
}

// noteForeign keeps track of what a foreign server starts, and we must see through or undo.
func (d *downstream) noteForeign(state mc.State, id int32) {
	switch ids := &d.client.version.Control(state).ToClient; id {
	case ids.PackPush:
		d.hasPacks = true
	case ids.Dialog, ids.Conduct:
		d.expect(func(o *owed) { o.prompted = state == mc.Configuration })
	}
}

// listenForOrders tells a foreign server that the player listens on the proxy's
// channel. Bukkit drops what a plugin sends on any other.
func (d *downstream) listenForOrders() {
	d.toServer.Lock()
	defer d.toServer.Unlock()
	d.on.conn.Write(d.client.version, &mc.Plugin{State: mc.Play, ToServer: true, Channel: mc.RegisterChannel, Data: []byte(mc.BungeeChannel)})
	_ = d.on.conn.Flush() // If this fails so will reading.
}
