package gamesrv

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// maxBacklog is the most packets of one player that a tick reads, and the most
// actions that wait for it. A client sends two or three; the rest stay unread.
const maxBacklog = 64

// player is one connection to a seat.
type player struct {
	*backend.Session
	*hosting.Member
	handle     *matchHandle
	settings   mc.Settings // at login; changes come as actions
	remembered match.Recall
	permit     atomic.Pointer[match.Permit]
	backlog    chan struct{} // holds a token for each action in the match's inbox
	seat       *seat         // belongs to the match's goroutine
}

// Leave implements hosting.Connection.
func (p *player) Leave() { p.handle.post(p, leave{}) }

// admit claims the player's seat during login, or refuses them.
func (s *shard) admit(ctx context.Context, session *backend.Session) text.Text {
	who, say := session.Profile(), hosting.Section.In(s.env.Config())
	visit, err := s.node.Arrive(ctx, cluster.Guest{
		ID: who.ID, Name: who.Name, Protocol: session.Version().Protocol, Connect: session.Connect,
		Deliver:   func(n cluster.Note) { s.services.Social.Deliver(s.env.Config(), session, n) },
		Displaced: func() { session.Kick(say.LoggedInElsewhere.With()) },
	})
	var h *matchHandle
	if err == nil {
		if h, err = s.open(ctx, visit.Claim().Match); h == nil {
			visit.Leave()
			err = cmp.Or(err, cluster.ErrNoSeat)
		}
	}
	if err != nil {
		s.metrics.FailedMoves.WithLabelValues(hosting.ToShard).Inc()
		if errors.Is(err, cluster.ErrNoSeat) {
			return refusal(say.NoSeat)
		}
		s.log.Warn("cannot admit a player", "player", who.Name, "error", err)
		return refusal(say.Unavailable)
	}
	s.metrics.MoveTime.WithLabelValues(hosting.ToShard).Observe(visit.Claim().Moved.Seconds())
	p := &player{Session: session, handle: h, backlog: make(chan struct{}, maxBacklog)}
	p.Member = hosting.NewMember(s.env, p, h, visit)
	if !visit.Claim().Seat.Spectator {
		p.remembered = s.remembered(ctx, h, who.ID)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.players[session] = p
	return nil
}

// refusal is never empty, which would admit the player.
func refusal(t text.Template) text.Text {
	if line := t.With(); len(line) > 0 {
		return line
	}
	return text.Plain(" ")
}

// play reads a player's connection until it closes.
func (s *shard) play(session *backend.Session) {
	s.mu.Lock()
	p := s.players[session]
	s.mu.Unlock()
	defer func() {
		p.handle.post(p, match.Drop{})
		p.Visit().Leave()
		s.mu.Lock()
		delete(s.players, session)
		s.mu.Unlock()
		s.changed.raise()
	}()
	if closed(p.Done()) {
		return
	}

	commands := p.handle.commands
	if commands == nil {
		commands = s.games.commands[p.handle.game]()
	}
	prompt := commands.Prompt(p)
	p.Post(prompt.Tree())
	p.settings = p.Settings()
	p.Enter(s.life, s.services.Console, p)
	defer p.Guest().Leave()
	defer s.services.Console.FollowRights(p, func(rights *permission.Rights) {
		prompt.Refresh()
		p.takeRights(rights)
	})()
	if p.handle.game != noGame {
		p.Out.Store(true) // until their first tick
		p.Lend()
	}
	if !p.handle.post(p, arrival{}) {
		s.turnAway(p)
	}
	p.handle.arrived.raise()

	for {
		action, err := p.Read()
		if err != nil {
			return
		}
		if said, ok := action.(mc.Say); ok {
			p.Say(said.Text)
		} else if !prompt.Handle(s.life, action) {
			p.act(action)
		}
	}
}

// act queues an mc.Action or a spokenCommand for the match's next tick, and waits while the player has too many there.
func (p *player) act(action any) {
	select {
	case p.backlog <- struct{}{}:
		p.handle.post(p, action)
	case <-p.handle.over:
	case <-p.Done():
	}
}
