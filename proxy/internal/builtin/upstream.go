package builtin

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// maxRemembered bounds the settings and the brand that are kept for a player.
const maxRemembered = 1 << 10

// upstream is the state of the goroutine that reads a client.
type upstream struct {
	*player

	state  mc.State // that of the next packet
	ids    *mc.ControlIDs
	budget packetBudget
	// unflushed has frames queued, and failed is why the client is read no further.
	unflushed *link
	failed    error
}

// readClient passes what the client sends to its server, with one write for
// each read, until the connection ends.
func (pl *player) readClient() error {
	u := upstream{
		player: pl,
		ids:    pl.client.version.Control(mc.Configuration),
		budget: newPacketBudget(pl.proxy.Settings().Limits.PacketsPerSecond),
	}
	conn, s := pl.client.conn, pl.client.socket
	for u.failed == nil {
		f, err := conn.ReadFrame()
		if err == nil {
			pl.toServer.Lock()
			err = u.pass(f)
			pl.toServer.Unlock()
		}
		if u.failed = err; err == nil && !conn.Pending() {
			if u.flush(); len(s.early) == 0 {
				s.Lend(u.passOn)
				u.flush()
			}
		}
	}
	if errors.Is(u.failed, mc.ErrMalformed) {
		return fmt.Errorf("%w (%w)", pl.kickError(pl.proxy.Messages().BadPacket.With()), u.failed)
	}
	return u.failed
}

// pass queues a frame for the server, if it is meant for one. The caller holds toServer.
func (u *upstream) pass(f mc.Frame) error {
	to, err := u.route(f)
	if err == nil && to != nil {
		err, u.unflushed = to.queue(f), to
	}
	if err == nil && !u.budget.spend(f.Weight()) {
		return u.kickError(u.proxy.Messages().TooManyPackets.With())
	}
	return err
}

func (u *upstream) flush() {
	if u.unflushed != nil && u.failed == nil {
		u.toServer.Lock()
		defer u.toServer.Unlock()
		u.unflushed.conn.FlushOrClose()
		u.unflushed = nil
	}
}

// route returns the link that a frame is for, or nil to drop it.
func (u *upstream) route(f mc.Frame) (*link, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	var pass bool
	var err error
	foreign := u.attached && u.link.server.Foreign
	switch ids := &u.ids.ToServer; f.ID {
	case ids.KeepAlive:
		pass, err = u.keepAlive(f)
	case ids.Plugin:
		pass, err = u.plugin(f)
	case ids.Settings:
		pass, err = true, u.remember(f)
	case ids.KnownPacks:
		if pass = u.owed.knownPacks > 0; pass {
			u.owed.knownPacks--
			u.signal()
		}
	case ids.Cookie:
		pass = true
	case ids.TickEnd:
		// No server of ours reads it, and without it a player who stands still costs no write.
		pass = foreign
	case ids.Pong, ids.PackStatus:
		pass = foreign || u.state == mc.Play
	case ids.Command:
		pass = u.attached && !door.Taken(u.link.stay, u.client.version, f)
	case ids.Leave:
		// The server asked for the end of configuration. Mostly it was we who asked for the end of play.
		pass, u.owed.reconfiguring = u.state == mc.Configuration || u.owed.reconfiguring, false
		err = u.changeState(foreign)
	default:
		// Unless the server has asked for something else in configuration, this is
		// a late packet of the play state, such as a chat session's.
		pass = u.state == mc.Play || u.owed.prompted
	}
	if !pass || !u.attached {
		return nil, err
	}
	return u.link, err
}

// keepAlive reports whether the present server sent the keep-alive that f answers.
func (u *upstream) keepAlive(f mc.Frame) (bool, error) {
	var answer mc.KeepAlive
	if err := f.Decode(u.client.version, &answer); err != nil {
		return false, err
	}
	i := slices.Index(u.owed.keepAlives, answer.Number)
	u.owed.keepAlives = slices.Delete(u.owed.keepAlives, 0, i+1)
	return i >= 0, nil
}

// plugin reports whether a plugin message may pass. Only servers may speak on
// the channel that moves and kicks players.
func (u *upstream) plugin(f mc.Frame) (bool, error) {
	body, err := f.Body()
	if err != nil {
		return false, err
	}
	r := mc.NewReader(body)
	channel := r.String(mc.MaxString)
	if channel == mc.BrandChannel && len(body) <= maxRemembered {
		u.brand = bytes.Clone(body)
	}
	return channel != mc.BungeeChannel && channel != "BungeeCord", r.Err()
}

func (u *upstream) remember(f mc.Frame) error {
	body, err := f.Body()
	if err != nil {
		return err
	}
	if len(body) > maxRemembered {
		return fmt.Errorf("%w: settings of %d bytes", mc.ErrMalformed, len(body))
	}
	u.settings = bytes.Clone(body)
	u.client.reader.NoteSettings(u.client.version, f)
	return nil
}

func (u *upstream) changeState(foreign bool) error {
	if !u.owed.stateChange {
		return fmt.Errorf("%w: a change of state that nobody asked for", mc.ErrMalformed)
	}
	u.owed.stateChange = false
	u.state = u.state.Other()
	if u.client.conn.SetLimits(mc.ClientLimits); foreign {
		u.client.conn.SetLimits(mc.ForeignClientLimits)
	}
	u.ids = u.client.version.Control(u.state)
	u.signal()
	return nil
}

func (u *upstream) signal() {
	select {
	case u.answered <- struct{}{}:
	default:
	}
}
