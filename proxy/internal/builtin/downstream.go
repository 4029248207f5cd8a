package builtin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

const (
	// answerTimeout is how long a client may take to follow a change of state.
	answerTimeout = 30 * time.Second
	// maxHeld bounds a server's configuration, which is some tens of KiB.
	maxHeld = 8 << 20
	// maxKeepAlives bounds the unanswered keep-alives that are remembered. Paper sends
	// one a second, and disconnects a player who skips one.
	maxKeepAlives = 64
)

// downstream is a player's time on one server, as the goroutine that reads the server
// sees it.
type downstream struct {
	*player

	on *link
	// arrived is called when the server's world begins, and then set to nil.
	arrived func()
}

// run attaches the client to the server, and relays the server's packets until
// the link ends. It returns why it ended.
func (d *downstream) run() error {
	d.proxy.roster.count(d.on.server.Name, 1)
	defer d.proxy.roster.count(d.on.server.Name, -1)
	defer d.detach()
	if err := d.attach(); err != nil {
		return err
	}
	for {
		if err := d.configure(); err != nil {
			return err
		}
		if err := d.relay(); err != nil {
			return err
		}
	}
}

// attach brings the client to a clean configuration state, and only then lets
// it speak to the server. Whatever it sent until then was for the last server.
func (d *downstream) attach() error {
	d.mu.Lock()
	d.link = d.on
	d.mu.Unlock()
	if err := d.settle(); err != nil {
		return err
	}
	if d.client.playing() {
		if err := d.changeState(); err != nil {
			return err
		}
		if err := d.settle(); err != nil {
			return err
		}
	}
	if d.hasPacks {
		d.hasPacks = false
		d.client.queueMessage(&mc.DropPacks{State: mc.Configuration})
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	ids := d.client.version.Control(mc.Configuration).ToServer
	if d.brand != nil {
		d.on.conn.WritePacket(ids.Plugin, d.brand)
	}
	if d.settings != nil {
		d.on.conn.WritePacket(ids.Settings, d.settings)
	}
	d.attached = true
	// If this fails so will reading, but only after the server's last words.
	_ = d.on.conn.Flush()
	return nil
}

func (d *downstream) detach() {
	d.on.close()
	if d.on.server.Foreign && d.transferred.Load() != nil {
		<-d.ctx.Done() // The next proxy reads from the stay where to take them.
	}
	if d.on.stay != nil {
		d.on.stay.Leave()
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.link, d.attached, d.on.ended = nil, false, true
	d.owed.keepAlives, d.owed.prompted, d.owed.reconfiguring = nil, false, false
}

// settle waits for the answers that the client owes, which must not reach a
// server that did not ask.
func (pl *player) settle() error {
	timeout := time.NewTimer(answerTimeout)
	defer timeout.Stop()
	for {
		pl.mu.Lock()
		settled := !pl.owed.stateChange && pl.owed.knownPacks == 0
		pl.mu.Unlock()
		if settled {
			return nil
		}
		select {
		case <-pl.answered:
		case <-timeout.C:
			pl.leave(errors.New("the client did not follow a change of state"))
		case <-pl.ctx.Done():
			return context.Cause(pl.ctx)
		}
	}
}

func (d *downstream) changeState() error {
	d.expect(func(o *owed) { o.stateChange = true })
	return d.sent(d.client.changeState())
}

// sent ends the player's visit if a write to the client failed.
func (pl *player) sent(err error) error {
	if err != nil {
		pl.leave(err)
	}
	return err
}

// configure relays the configuration state. Registries are held back until the
// server has sent them all: a client adds a second server's to the first's, so
// it could not recover from a server that died half-way.
func (d *downstream) configure() error {
	ids := d.client.version.Control(mc.Configuration).ToClient
	var held []byte
	for {
		f, err := d.on.read()
		if err != nil {
			return err
		}
		switch f.ID {
		case ids.Leave:
			d.client.queue(held)
			d.expect(func(o *owed) { o.prompted = false })
			return d.changeState()
		case ids.KnownPacks:
			d.expect(func(o *owed) { o.knownPacks++ })
			d.client.queue(append(held, f.Raw...))
			held = nil
		case ids.KeepAlive:
			err = d.keepAlive(f)
		case ids.Disconnect:
			return readKick(f)
		default:
			if d.on.server.Foreign && f.ID != ids.Registry && f.ID != ids.Tags { // It may wait for an answer.
				d.noteForeign(mc.Configuration, f.ID)
				d.client.queue(f.Raw)
			} else if held = append(held, f.Raw...); len(held) > maxHeld {
				return fmt.Errorf("the server's configuration is over %d bytes", maxHeld)
			}
		}
		if err != nil {
			return err
		}
		if err := d.sent(d.client.flush()); err != nil {
			return err
		}
	}
}

// relay passes on the play state, with one write for each read. It returns nil if
// the server configures the player again.
func (d *downstream) relay() error {
	ids := d.client.version.Control(mc.Play).ToClient
	for {
		f, err := d.on.read()
		if err != nil {
			return err
		}
		switch f.ID { // A new case belongs in passOn too.
		case ids.KeepAlive:
			err = d.keepAlive(f)
		case ids.Plugin:
			err = d.plugin(f)
		case ids.Bundle:
			d.client.queueBundle(f.Raw)
		case ids.JoinGame:
			d.client.queueJoin(f.Raw)
			d.mu.Lock()
			d.on.joined = true
			d.mu.Unlock()
			if d.on.server.Foreign {
				d.listenForOrders()
			}
			if d.arrived != nil {
				d.arrived()
				d.arrived = nil
			}
		case ids.Disconnect:
			err = readKick(f)
		case ids.Leave:
			if d.on.server.Foreign {
				d.expect(func(o *owed) { o.reconfiguring = true })
				return d.changeState()
			}
			err = errors.New("the server started a configuration, which is the proxy's to do")
		case ids.PackPush:
			d.noteForeign(mc.Play, f.ID)
			d.client.queue(f.Raw)
		default:
			d.client.queue(f.Raw)
		}
		if err != nil {
			return err
		}
		if d.on.conn.Pending() {
			continue
		}
		if err := d.sent(d.client.flush()); err != nil {
			return err
		}
		d.on.conn.Lend(d.passOn)
		if err := d.sent(d.client.flush()); err != nil {
			return err
		}
	}
}

func readKick(f mc.Frame) error {
	reason, err := f.Body()
	if err != nil {
		return err
	}
	return &serverKick{bytes.Clone(reason)}
}

func (d *downstream) keepAlive(f mc.Frame) error {
	var question mc.KeepAlive
	if err := f.Decode(d.client.version, &question); err != nil {
		return err
	}
	d.expect(func(o *owed) {
		if o.keepAlives = append(o.keepAlives, question.Number); len(o.keepAlives) > maxKeepAlives {
			o.keepAlives = slices.Delete(o.keepAlives, 0, 1)
		}
	})
	d.client.queue(f.Raw)
	return nil
}

// plugin obeys a message on the proxy's channel, and passes on any other.
func (d *downstream) plugin(f mc.Frame) error {
	var message mc.Plugin
	if err := f.Decode(d.client.version, &message); err != nil {
		return err
	}
	if message.Channel != mc.BungeeChannel {
		d.client.queue(f.Raw)
		return nil
	}
	order, err := mc.ParseBungee(message.Data)
	switch {
	case err != nil && d.on.server.Foreign: // A plugin's slip costs the player nothing.
	case err != nil:
		return err
	case order.Verb == mc.BungeeConnect:
		d.connect(d.on, order.Target)
	case order.Verb == mc.BungeeConnectOther:
		if other := d.proxy.roster.named(order.Player); other != nil {
			if on := other.current(); on != nil {
				other.connect(on, order.Target)
			}
		}
	case order.Verb != mc.BungeeKick:
	case strings.EqualFold(order.Target, d.profile.Name):
		// The name may by now belong to a newer connection, which is not meant.
		d.kick(kickReason(order.Reason))
	default:
		if target := d.proxy.roster.named(order.Target); target != nil {
			target.kick(kickReason(order.Reason))
		}
	}
	return nil
}
