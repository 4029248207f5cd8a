package builtin

import (
	"errors"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// move is an attempt to log in to another server while the player plays on.
type move struct {
	began time.Time
	done  chan struct{}
	link  *link // once done: nil if the attempt failed
}

func (m *move) failed() bool {
	select {
	case <-m.done:
		return m.link == nil
	default:
		return false
	}
}

// connect starts a move away from a link. Servers repeat Connect until the player
// is gone, so it does nothing while an earlier move may yet succeed. Any goroutine may call it.
func (pl *player) connect(from *link, name string) {
	name = strings.ToLower(name)
	pl.mu.Lock()
	defer pl.mu.Unlock()
	there := name == from.server.Name || name == door.AnyLobby && from.server.Lobby
	if there || from.ended || pl.transferred.Load() != nil || from.move != nil && !from.move.failed() {
		return
	}
	m := &move{began: time.Now(), done: make(chan struct{})}
	from.move = m
	go func() {
		var line []byte
		if m.link, line = pl.reach(name); m.link != nil {
			from.close()
		}
		// Done comes first, so that a Connect that follows the line is obeyed.
		close(m.done)
		if line != nil {
			_ = pl.sent(pl.client.tell(line))
		}
	}()
}

// reach logs in to a server. If it cannot, it returns what to tell the player.
func (pl *player) reach(name string) (l *link, line []byte) {
	p := pl.proxy
	err := errors.New("no such server")
	for _, server := range pl.candidates(name) {
		if l, err = pl.dial(server); err == nil {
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
	} else if name == door.AnyLobby {
		line = pl.nbt(p.Messages().NoLobby.With())
	}
	return nil, line
}

// candidates returns the servers that a name may mean, in the order in which to try them.
func (pl *player) candidates(name string) []door.Server {
	p := pl.proxy
	if name == door.AnyLobby {
		return p.roster.lobbies(p.Registry.Servers())
	}
	server, known := door.Find(p.Registry.Servers(), name)
	if !known {
		server, known = door.Find(p.Registry.Refresh(pl.ctx), name)
	}
	if !known {
		return nil
	}
	return []door.Server{server}
}
