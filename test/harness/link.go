package harness

import (
	"context"
	"net"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
)

// link is a player's connection, on which what they send can be held up.
type link struct {
	net.Conn

	mu      sync.Mutex
	stalled bool
	held    []byte
}

func (l *link) connect(ctx context.Context, addr string) (conn net.Conn, err error) {
	l.Conn, err = new(net.Dialer).DialContext(ctx, "tcp", addr)
	return l, err
}

func (l *link) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stalled {
		l.held = append(l.held, p...)
		return len(p), nil
	}
	return l.Conn.Write(p)
}

// Stall holds up all that the player sends, as a lag spike does, until resume
// is called. The player must not have been given a Connect option.
func (p *Player) Stall() (resume func()) {
	l := p.link
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stalled = true
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		_, _ = l.Conn.Write(l.held) // The bot's reader reports a broken connection.
		l.stalled, l.held = false, nil
	}
}

// KillShard kills the shard that hosts the players' match.
//
// Gate v0.65.0 hangs a player's failover if a packet of theirs is what tells it
// that the server is dead. So behind Gate they send none until it has noticed.
func (n *Network) KillShard(shard *Process, players ...*Player) {
	n.t.Helper()
	if n.door == BuiltIn {
		shard.Kill()
		return
	}
	resume, joins := make([]func(), len(players)), make([]int, len(players))
	for i, p := range players {
		joins[i] = Read(p, func(v *bot.View) int { return v.Joins })
		p.Say("going quiet, says " + p.Name())
		resume[i] = p.Stall()
		p.Hear("going quiet, says " + p.Name()) // Gate has passed on all before it.
	}
	shard.Kill()
	for i, p := range players {
		p.Await("Gate to notice", func(v *bot.View) bool { return !v.Loaded || v.Joins > joins[i] })
		resume[i]()
	}
}
