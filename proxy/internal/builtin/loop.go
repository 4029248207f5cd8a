package builtin

import "github.com/roundhouse-mc/roundhouse/internal/wire/mc"

// An event loop calls these for a player's sleeping goroutines. It serves hundreds of
// players, so they never wait: they return false, and the goroutine takes over, at a lock
// that may be held during a write, a socket that is full, or a frame that costs much.

// heavy is the weight of about 4 KiB.
const heavy = 16

// passOn relays what the client has sent.
func (u *upstream) passOn() bool {
	conn := u.client.conn
	if conn.Fill(u.client.socket.readNow) != nil || !u.toServer.TryLock() {
		return false
	}
	defer u.toServer.Unlock()
	all := conn.TakeWhile(func(f mc.Frame) bool {
		if f.Weight() > heavy {
			return false
		}
		u.failed = u.pass(f)
		return u.failed == nil
	})
	if !all || u.unflushed != nil && !u.unflushed.conn.TryFlush() {
		return false
	}
	u.unflushed = nil
	return true
}

// passOn relays what the server has sent, up to a frame that relay acts on.
func (d *downstream) passOn() bool {
	c := d.client
	if !c.mu.TryLock() {
		return false
	}
	defer c.mu.Unlock()
	if c.gone || c.broken != nil {
		return false
	}
	ids := &c.version.Control(mc.Play).ToClient
	return d.on.conn.TakeWhile(func(f mc.Frame) bool {
		switch f.ID {
		case ids.KeepAlive, ids.Plugin, ids.Bundle, ids.JoinGame, ids.Disconnect, ids.Leave, ids.PackPush:
			return false
		}
		if f.Weight() > heavy {
			return false
		}
		raw, err := d.on.forClient(f)
		c.conn.WriteFrames(raw)
		return err == nil
	}) && c.conn.FlushNow(c.socket.writeNow)
}
