package builtin

import "github.com/roundhouse-mc/roundhouse/internal/wire/mc"

// An event loop calls these for a player's sleeping goroutines. It serves hundreds of
// players, so they never wait: they return false, and the goroutine takes over, at a lock
// that may be held during a write, a socket that is full, or a frame that costs much.

// heavy is the weight of about 4 KiB.
const heavy = 16

// passOn relays what the client has sent.
func (u *upstream) passOn(input []byte) bool {
	u.proxy.Metrics.Received.Add(float64(len(input)))
	free := u.toServer.TryLock()
	if free {
		defer u.toServer.Unlock()
	}
	all := u.client.conn.Feed(input, func(f mc.Frame) bool {
		if !free || f.Weight() > heavy {
			return false
		}
		u.failed = u.pass(f)
		return u.failed == nil
	})
	if !free || !all || u.unflushed != nil && !u.unflushed.conn.TryFlush() {
		return false
	}
	u.unflushed = nil
	return true
}

// passOn relays what the server has sent, up to a frame that relay acts on.
func (d *downstream) passOn(input []byte) bool {
	c := &d.client
	free := c.mu.TryLock()
	if free {
		defer c.mu.Unlock()
		free = !c.gone && c.broken == nil
	}
	ids := &c.version.Control(mc.Play).ToClient
	return d.on.conn.Feed(input, func(f mc.Frame) bool {
		switch f.ID {
		case ids.KeepAlive, ids.Plugin, ids.Bundle, ids.JoinGame, ids.Disconnect, ids.Leave, ids.PackPush:
			return false
		}
		if !free || f.Weight() > heavy {
			return false
		}
		raw, err := d.on.forClient(f)
		c.conn.WriteFrames(raw)
		return err == nil
	}) && free && c.conn.FlushNow(c.socket.writeNow)
}
