package lobby

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/places"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// inboxSize is the most that a player does in one tick. Beyond it their
	// connection is not read, so a flood slows only its sender.
	inboxSize = 64
)

// player is one connection to the lobby.
type player struct {
	*backend.Session
	visit   *cluster.Visit
	speaker chat.Speaker // belongs to the connection's goroutine
	// inbox carries each mc.Action and chat line to the hub. It is closed when they leave.
	inbox   chan any
	removed chan struct{}     // closed when the hub is done with them
	choices chan string       // the commands that their clicks stand for
	sentOff chan cluster.Note // to a server to visit
	shutOut chan struct{}     // their queue may have closed
	guest   *console.Guest
	rights  atomic.Pointer[permission.Rights]
	rose    atomic.Bool // their level has, and the hub has yet to sound it
	// movingUntil is when, in Unix nanoseconds, a move to another lobby is taken to have failed.
	movingUntil atomic.Int64

	// Only the hub uses these.
	body        *engine.Player // nil once a newer connection of the account has taken it
	shownRecord *stats.Profile
	shownConfig *config.Config
	shownRights *permission.Rights
	listed      text.Text // their name in the tab list, if it is not plain
	showsStatus bool
	nextClick   int // a tick
}

// Visit returns the player's presence in Redis.
func (p *player) Visit() *cluster.Visit { return p.visit }

// Vet applies the rules of chat and any mute to what the player writes to others.
func (p *player) Vet(cfg *config.Config, typed string) (message string, refusal text.Text) {
	if muted := p.guest.Muted(); len(muted) > 0 {
		return "", muted
	}
	return p.speaker.Check(cfg, time.Now(), typed)
}

// Unreachable returns nobody: in a lobby, no round can be given away.
func (p *player) Unreachable() []uuid.UUID { return nil }

// host runs a player's connection from their arrival to its end.
func (l *lobby) host(ctx context.Context, s *backend.Session) {
	select {
	case <-s.Done():
		return // a login that died half-way must not displace a live one
	default:
	}
	loggedIn := time.Now()
	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	p := &player{Session: s, inbox: make(chan any, inboxSize), removed: make(chan struct{}), choices: make(chan string, 1), shutOut: make(chan struct{}, 1), sentOff: make(chan cluster.Note, 1)}
	prompt := l.commands.Prompt(p)
	p.Post(prompt.Tree())
	command.Tell(p, l.say().Welcome.With("player", s.Profile().Name))
	l.listGames(p)
	p.guest = l.console.Enter(ctx, p, console.Host{
		Expel:      s.Kick,
		Show:       func(_ *stats.Profile, rose bool) { p.rose.CompareAndSwap(false, rose) },
		TellOthers: func(line text.Text) { l.hub.tell(line, cluster.Account{ID: s.Profile().ID, Name: s.Profile().Name}) },
	})
	defer p.guest.Leave()
	places.Offer(l.env.Config(), p, places.Open(l.env, p, l.places()))
	defer l.console.FollowRights(p, func(rights *permission.Rights) {
		prompt.Refresh()
		p.rights.Store(rights)
	})()

	var err error
	p.visit, err = l.node.Arrive(ctx, cluster.Guest{
		ID:        s.Profile().ID,
		Name:      s.Profile().Name,
		Protocol:  s.Version().Protocol,
		LoggedIn:  loggedIn,
		Connect:   s.Connect,
		Displaced: func() { s.Kick(l.say().Displaced.With()) },
		Deliver:   func(n cluster.Note) { l.deliver(p, n) },
		Notify:    func(n cluster.Notice) { command.Tell(p, noticeText(l.env.Config(), n)) },
	})
	if err != nil {
		l.env.Log.Warn("cannot take in a player", "player", s.Profile().Name, "error", err)
		s.Close(l.say().Fault.With())
		return
	}
	defer l.spread(ctx, p)()
	l.hub.enter(p)
	defer func() {
		p.visit.Leave()
		close(p.inbox)
		<-p.removed
	}()
	background.Go(func() { l.follow(ctx, p) })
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
			l.speak(p, say.Text)
		} else if !prompt.Handle(ctx, action) {
			p.inbox <- action
		}
	}
}

// follow treats each click as a command, sends the player on a visit, and takes them out of a queue that closes, until ctx ends.
func (l *lobby) follow(ctx context.Context, p *player) {
	prompt := l.commands.Prompt(p) // The connection's own is another goroutine's.
	for {
		select {
		case <-ctx.Done():
			return
		case line := <-p.choices:
			prompt.Handle(ctx, mc.Command{Line: line})
		case n := <-p.sentOff:
			places.Deliver(l.env, p, n)
		case <-p.shutOut:
			l.leaveClosed(ctx, p)
		}
	}
}
