package builtin

import (
	"errors"
	"os"
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// client is the sending side of a player's connection. It knows which state the
// client will be in when it reads the next packet, and spells ours accordingly.
type client struct {
	socket  *clientSocket
	conn    *mc.Conn
	version *mc.Version
	reader  door.Reader

	mu       sync.Mutex
	state    mc.State
	inWorld  bool // JoinGame has been sent since the last configuration
	inBundle bool
	notice   []byte      // a chat line that waits for a world
	waiting  []mc.Packet // posts that do so
	gone     bool        // it has been transferred
	broken   error       // a write failed, perhaps in the middle of a frame
}

// queue adds frames that change no state.
func (c *client) queue(frames []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn.WriteFrames(frames)
}

// queueBundle adds a bundle's delimiter.
func (c *client) queueBundle(frame []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn.WriteFrames(frame)
	c.inBundle = !c.inBundle
}

// queueJoin adds JoinGame, and the line that was waiting for it.
func (c *client) queueJoin(frame []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn.WriteFrames(frame)
	c.inWorld = true
	c.queueNotice()
}

func (c *client) queueNotice() {
	if c.inWorld && c.notice != nil {
		const notOverlay = 0
		c.conn.WritePacket(c.version.Control(mc.Play).ToClient.Chat, append(c.notice, notOverlay))
		c.notice = nil
	}
	if c.inWorld {
		for _, p := range c.waiting {
			c.conn.Show(c.version, c.reader.Language(), p)
		}
		c.waiting = nil
	}
}

// post shows a packet: now, or as soon as there is a world.
func (c *client) post(p mc.Packet) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.waiting) < door.MaxWaiting {
		c.waiting = append(c.waiting, p)
	}
	c.queueNotice()
	return c.write()
}

// queueMessage adds a message that changes no state.
func (c *client) queueMessage(m mc.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn.Write(c.version, m)
}

// tellOnArrival keeps a line, in NBT, for the chat of the next world.
func (c *client) tellOnArrival(line []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.notice, c.inWorld = line, false
}

// tell shows a line, in NBT, in chat: now, or as soon as there is a world.
func (c *client) tell(line []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.notice = line
	c.queueNotice()
	return c.write()
}

func (c *client) playing() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state == mc.Play
}

// changeState sends the client from play to configuration, or back.
func (c *client) changeState() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closeBundle()
	c.conn.Write(c.version, &mc.Leave{State: c.state})
	c.state, c.inWorld = c.state.Other(), false
	return c.write()
}

// closeBundle ends a bundle that a server left open. Inside one, a client acts
// on nothing, and takes a change of state for an error.
func (c *client) closeBundle() {
	if c.inBundle {
		c.conn.Write(c.version, &mc.Bundle{})
		c.inBundle = false
	}
}

// keepAlive stops a client that has no server from timing out.
func (c *client) keepAlive() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closeBundle()
	c.conn.Write(c.version, &mc.KeepAlive{State: c.state})
	return c.write()
}

// disconnect sends the last packet, whose reason is in NBT.
func (c *client) disconnect(reason []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.gone { // It may be a bot, which stays where it is.
		c.conn.Discard()
		c.gone, c.inBundle = false, false
	}
	c.closeBundle()
	c.conn.WritePacket(c.version.Control(c.state).ToClient.Disconnect, reason)
	return c.write()
}

// transfer sends the client to an address. It is sent nothing more, but for a disconnection.
func (c *client) transfer(to mc.Transfer) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closeBundle()
	to.State = c.state
	c.conn.Write(c.version, &to)
	err := c.write()
	c.gone = true
	return err
}

func (c *client) flush() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.write()
}

func (c *client) write() error {
	if c.gone {
		c.conn.Discard()
		return nil
	}
	if c.broken != nil {
		return c.broken
	}
	if c.broken = c.conn.Flush(); errors.Is(c.broken, os.ErrDeadlineExceeded) {
		c.socket.metrics.SlowClients.Inc()
	}
	return c.broken
}
