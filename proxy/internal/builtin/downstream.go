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
	// maxKeepAlives bounds the unanswered keep-alives that are remembered.
	maxKeepAlives = 8
)

// stay is a player's time on one server, as the goroutine that reads the server
// sees it.
type stay struct {
	*player

	on *link
	// arrived is called when the server's world begins, and then set to nil.
	arrived func()
	move    *move // the last one that the server asked for
}

// run attaches the client to the server, and relays the server's packets until
// the link ends. It returns why it ended.
func (s *stay) run() error {
	s.proxy.roster.count(s.on.server.Name, 1)
	defer s.proxy.roster.count(s.on.server.Name, -1)
	defer s.detach()
	if err := s.attach(); err != nil {
		return err
	}
	if err := s.configure(); err != nil {
		return err
	}
	return s.relay()
}

// attach brings the client to a clean configuration state, and only then lets
// it speak to the server. Whatever it sent until then was for the last server.
func (s *stay) attach() error {
	s.mu.Lock()
	s.link = s.on
	s.mu.Unlock()
	if err := s.settle(); err != nil {
		return err
	}
	if s.client.playing() {
		if err := s.changeState(); err != nil {
			return err
		}
		if err := s.settle(); err != nil {
			return err
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	ids := s.client.version.Control(mc.Configuration).ToServer
	if s.brand != nil {
		s.on.conn.WritePacket(ids.Plugin, s.brand)
	}
	if s.settings != nil {
		s.on.conn.WritePacket(ids.Settings, s.settings)
	}
	s.attached = true
	// If this fails so will reading, but only after the server's last words.
	_ = s.on.conn.Flush()
	return nil
}

func (s *stay) detach() {
	s.on.close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.link, s.attached, s.owed.keepAlives = nil, false, nil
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

func (s *stay) changeState() error {
	s.expect(func(o *owed) { o.stateChange = true })
	return s.sent(s.client.changeState())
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
func (s *stay) configure() error {
	ids := s.client.version.Control(mc.Configuration).ToClient
	var held []byte
	for {
		f, err := s.on.conn.ReadFrame()
		if err != nil {
			return err
		}
		switch f.ID {
		case ids.Leave:
			s.client.queue(held)
			return s.changeState()
		case ids.KnownPacks:
			s.expect(func(o *owed) { o.knownPacks++ })
			s.client.queue(append(held, f.Raw...))
			held = nil
		case ids.KeepAlive:
			err = s.keepAlive(f)
		case ids.Disconnect:
			return dismissed(f)
		default:
			if held = append(held, f.Raw...); len(held) > maxHeld {
				return fmt.Errorf("the server's configuration is over %d bytes", maxHeld)
			}
		}
		if err != nil {
			return err
		}
		if err := s.sent(s.client.flush()); err != nil {
			return err
		}
	}
}

// relay passes on the play state, with one write for each read.
func (s *stay) relay() error {
	ids := s.client.version.Control(mc.Play).ToClient
	for {
		f, err := s.on.conn.ReadFrame()
		if err != nil {
			return err
		}
		switch f.ID {
		case ids.KeepAlive:
			err = s.keepAlive(f)
		case ids.Plugin:
			err = s.plugin(f)
		case ids.Bundle:
			s.client.queueBundle(f.Raw)
		case ids.JoinGame:
			s.client.queueJoin(f.Raw)
			if s.arrived != nil {
				s.arrived()
				s.arrived = nil
			}
		case ids.Disconnect:
			err = dismissed(f)
		case ids.Leave:
			err = errors.New("the server started a configuration, which is the proxy's to do")
		default:
			s.client.queue(f.Raw)
		}
		if err != nil {
			return err
		}
		if !s.on.conn.Pending() {
			if err := s.sent(s.client.flush()); err != nil {
				return err
			}
		}
	}
}

func dismissed(f mc.Frame) error {
	reason, err := f.Body()
	if err != nil {
		return err
	}
	return &dismissal{bytes.Clone(reason)}
}

func (s *stay) keepAlive(f mc.Frame) error {
	var question mc.KeepAlive
	if err := f.Decode(s.client.version, &question); err != nil {
		return err
	}
	s.expect(func(o *owed) {
		if o.keepAlives = append(o.keepAlives, question.Number); len(o.keepAlives) > maxKeepAlives {
			o.keepAlives = slices.Delete(o.keepAlives, 0, 1)
		}
	})
	s.client.queue(f.Raw)
	return nil
}

// plugin obeys a message on the proxy's channel, and passes on any other.
func (s *stay) plugin(f mc.Frame) error {
	var message mc.Plugin
	if err := f.Decode(s.client.version, &message); err != nil {
		return err
	}
	if message.Channel != mc.BungeeChannel {
		s.client.queue(f.Raw)
		return nil
	}
	order, err := mc.ParseBungee(message.Data)
	switch {
	case err != nil:
		return err
	case order.Verb == mc.BungeeConnect:
		s.connect(order.Target)
	case order.Verb != mc.BungeeKick:
	case strings.EqualFold(order.Target, s.profile.Name):
		// The name may by now belong to a newer connection, which is not meant.
		s.kick(kickReason(order.Reason))
	default:
		if target := s.proxy.roster.named(order.Target); target != nil {
			target.kick(kickReason(order.Reason))
		}
	}
	return nil
}
