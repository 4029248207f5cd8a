package builtin

import (
	"errors"
	"time"

	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// move is an attempt to log in to another server while the player plays on.
type move struct {
	began time.Time
	done  chan struct{}
	link  *link // once done: nil if the attempt failed
}

// connect starts a move. Servers repeat Connect until the player is gone, so it
// does nothing while an earlier move may yet succeed.
func (d *downstream) connect(name string) {
	if name == d.on.server.Name {
		return
	}
	if d.move != nil {
		select {
		case <-d.move.done:
			if d.move.link != nil {
				return
			}
		default:
			return
		}
	}
	m := &move{began: time.Now(), done: make(chan struct{})}
	d.move = m
	go func() {
		var line []byte
		if m.link, line = d.reach(name); m.link != nil {
			d.on.close()
		}
		// Done comes first, so that a Connect that follows the line is obeyed.
		close(m.done)
		if line != nil {
			_ = d.sent(d.client.tell(line))
		}
	}()
}

// reach logs in to a server. If it cannot, it returns what to tell the player.
func (pl *player) reach(name string) (l *link, line []byte) {
	p := pl.proxy
	server, known := door.Find(p.Registry.Servers(), name)
	if !known {
		server, known = door.Find(p.Registry.Refresh(pl.ctx), name)
	}
	err := errors.New("no such server")
	if known {
		if l, err = pl.dial(pl.ctx, server); err == nil {
			return l, nil
		}
		line = pl.nbt(p.Messages().MoveFailed.With())
	}
	if pl.ctx.Err() != nil {
		return nil, nil
	}
	p.Log.Warn("cannot move a player", "player", pl.profile.Name, "server", name, "error", err)
	p.Metrics.Moves.WithLabelValues(door.Failed).Inc()
	if refused, ok := errors.AsType[*serverKick](err); ok {
		line = refused.reason
	}
	return nil, line
}
