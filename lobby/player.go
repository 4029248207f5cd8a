package lobby

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/backend"
	"github.com/roundhouse-mc/roundhouse/internal/chat"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/command"
	"github.com/roundhouse-mc/roundhouse/internal/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/internal/stats"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// inboxSize is the most that a player does in one tick. Beyond it their
	// connection is not read, so a flood slows only its sender.
	inboxSize = 64
	// profileTimeout bounds how long an arrival waits for its level and rank.
	profileTimeout = time.Second
	// profileRetry is when a profile is read again. A player may be back from a
	// match before the archive has stored its result.
	profileRetry = 5 * time.Second
)

// player is one connection to the lobby.
type player struct {
	*backend.Session
	visit   *cluster.Visit
	speaker chat.Speaker // belongs to the connection's goroutine
	// inbox carries each mc.Action and chat line to the hall. It is closed when they leave.
	inbox   chan any
	removed chan struct{} // closed when the hall is done with them
	record  atomic.Pointer[stats.Profile]
	// movingUntil is when, in Unix nanoseconds, a move to another lobby is taken to have failed.
	movingUntil atomic.Int64

	// Only the hall uses these.
	body        *engine.Player // nil once a newer connection of the account has taken it
	shownRecord *stats.Profile
	showsStatus bool
}

// Visit returns the player's presence in Redis.
func (p *player) Visit() *cluster.Visit { return p.visit }

// Vet applies the rules of chat to a private or a party's message.
func (p *player) Vet(cfg *config.Config, typed string) (message string, refusal text.Text) {
	return p.speaker.Check(cfg, time.Now(), typed)
}

// host runs a player's connection from their arrival to its end.
func (l *lobby) host(ctx context.Context, s *backend.Session) {
	select {
	case <-s.Done():
		return // a login that died half-way must not displace a live one
	default:
	}
	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	p := &player{Session: s, inbox: make(chan any, inboxSize), removed: make(chan struct{})}
	p.record.Store(&stats.Profile{})
	l.readProfile(ctx, p)
	prompt := l.commands.Prompt(p)
	p.Post(prompt.Tree())
	command.Tell(p, l.say().Welcome.With("player", s.Profile().Name))
	l.listGames(p)

	var err error
	p.visit, err = l.node.Arrive(ctx, cluster.Guest{
		ID:        s.Profile().ID,
		Name:      s.Profile().Name,
		Connect:   s.Connect,
		Displaced: func() { s.Kick(l.say().Displaced.With()) },
		Deliver:   func(n cluster.Note) { l.desk.Deliver(l.env.Config(), p, n) },
		Notify:    func(n cluster.Notice) { command.Tell(p, noticeText(l.env.Config(), n)) },
	})
	if err != nil {
		l.env.Log.Warn("cannot take in a player", "player", s.Profile().Name, "error", err)
		s.Close(l.say().Fault.With())
		return
	}
	defer l.spread(ctx, p)()
	l.hall.enter(p)
	defer func() {
		p.visit.Leave()
		close(p.inbox)
		<-p.removed
	}()
	background.Go(func() { l.refreshProfile(ctx, p) })
	l.listen(ctx, p, prompt)
}

// listen handles what a player sends until their connection ends.
func (l *lobby) listen(ctx context.Context, p *player, prompt *command.Prompt[*player]) {
	for {
		action, err := p.Read()
		if err != nil {
			return
		}
		if say, ok := action.(mc.Say); ok {
			line, refusal := p.speaker.Say(l.env.Config(), time.Now(), p.Profile().Name, p.record.Load().Level(), say.Text)
			command.Tell(p, refusal)
			if len(line) > 0 {
				p.inbox <- &mc.Chat{Text: line}
			}
		} else if !prompt.Handle(ctx, action) {
			p.inbox <- action
		}
	}
}

// readProfile reports whether it could read the player's record. Until then they count as new.
func (l *lobby) readProfile(ctx context.Context, p *player) bool {
	ctx, cancel := context.WithTimeout(ctx, profileTimeout)
	defer cancel()
	record, err := l.store.Profile(ctx, p.Profile().ID)
	if err == nil {
		p.record.Store(&record)
	}
	return err == nil
}

func (l *lobby) refreshProfile(ctx context.Context, p *player) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(profileRetry):
			if l.readProfile(ctx, p) {
				return
			}
		}
	}
}
