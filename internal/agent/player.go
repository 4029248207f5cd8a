package agent

import (
	"context"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/locale"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// A move to a lobby is asked for this often, and then the server is told to close the connection.
	lobbyTries, lobbyRetry = 4, 2 * time.Second
	// releaseWait bounds how long a player is kept for Redis to free their seat.
	releaseWait = 2 * time.Second
)

// login is what a server says of a connection.
type login struct {
	Connection string `json:"connection"`
	Address    string `json:"address"`
	Locale     string `json:"locale"`

	addr netip.Addr
}

// player is one connection to a seat.
type player struct {
	*hosting.Member
	agent   *agent
	match   *hostedMatch
	seat    *seat
	profile mc.Profile
	login   atomic.Pointer[login] // nil while their arrival is only presumed
	locales atomic.Pointer[backend.Locales]
	kicked  atomic.Bool
	gone    chan struct{}

	typing sync.Mutex // held through a line of chat or a command, before the agent's mutex
	prompt *command.Prompt[*player]

	missed bool // they have been seen elsewhere; under the agent's mutex
}

// admit claims a player's seat, or returns [cluster.ErrNoSeat]. A login that is nil is
// presumed. One for the connection that the seat has only updates it.
func (m *hostedMatch) admit(ctx context.Context, id uuid.UUID, l *login) (*player, error) {
	m.arriving.Lock()
	defer m.arriving.Unlock()
	a := m.agent
	a.mu.Lock()
	s := m.seatOf(id)
	old, freed := s.player, s.Freed
	a.mu.Unlock()
	switch {
	case freed:
		return nil, cluster.ErrNoSeat
	case old == nil:
	case l == nil:
		return old, nil
	case !old.elsewhere() && (old.login.Load() == nil || old.login.Load().Connection == l.Connection):
		old.login.Store(l)
		return old, nil
	}

	p := &player{agent: a, match: m, seat: s, profile: mc.Profile{ID: id, Name: s.Name}, gone: make(chan struct{})}
	p.login.Store(l)
	p.locales.Store(new(locale.Remembered(ctx, a.store.Profiles, id)))
	visit, err := a.node.Arrive(ctx, cluster.Guest{
		ID: id, Name: s.Name, Displaced: p.displaced,
		Deliver: func(n cluster.Note) { a.services.Social.Deliver(a.env.Config(), p, n) },
	})
	if err != nil {
		return nil, err
	}
	p.Member = hosting.NewMember(a.env, p, m, visit)
	p.Team.Store(m.teams[s.Team])
	p.prompt = a.commandsOf(m.placed.Game).Prompt(p)
	p.Enter(a.life, a.services.Console, p)

	a.mu.Lock()
	defer a.mu.Unlock()
	if s.Freed || a.stopped || visit.Claim().Match != m.placed.ID {
		visit.Leave()
		go p.Guest().Leave()
		return nil, cluster.ErrNoSeat
	}
	if s.Came && !s.inherited {
		a.metrics.Rejoins.Inc()
	} else if !s.Came && m.memo.Rated && !m.placed.Private {
		command.Tell(p, messagesKey.In(a.env.Config()).Rated.With())
	}
	if !s.inherited {
		a.metrics.MoveTime.WithLabelValues(hosting.ToShard).Observe(visit.Claim().Moved.Seconds())
	}
	old = a.players[id]
	a.players[id], s.player, s.Came, s.inherited, s.since = p, p, true, false, time.Now()
	if old != nil {
		old.drop()
	}
	p.Out.Store(s.Out && !m.over())
	m.touch()
	return p, nil
}

// drop ends the connection's visit. The caller holds the agent's mutex.
func (p *player) drop() {
	select {
	case <-p.gone:
		return
	default:
		close(p.gone)
	}
	if p.agent.players[p.profile.ID] == p {
		delete(p.agent.players, p.profile.ID)
	}
	if p.seat.player == p {
		p.match.vacate(p.seat)
	}
	// A seat that has just been freed must be so in Redis first, or a lobby would send them back to it.
	saved, freed := p.match.saved, p.seat.Freed && len(p.match.releases) > 0
	if freed {
		p.match.touch()
	}
	p.agent.spawnLocked(func() {
		if freed {
			p.awaitRelease(saved)
		}
		p.Visit().Leave()
		p.Guest().Leave()
	})
}

func (p *player) awaitRelease(saved <-chan struct{}) {
	select {
	case <-saved:
	case <-time.After(releaseWait):
	case <-p.agent.life.Done():
	}
}

// elsewhere reports whether Redis has a newer connection of the account.
func (p *player) elsewhere() bool { return p.Visit().Player().Server == "" }

// displaced ends a connection whose account has logged in again. No proxy is told, since it would find the newer one.
func (p *player) displaced() {
	p.agent.mu.Lock()
	defer p.agent.mu.Unlock()
	if p.seat.player != p && p.agent.players[p.profile.ID] != p {
		return
	}
	if !p.seat.Freed && p.login.Load() != nil {
		p.disconnect(hosting.Section.In(p.agent.env.Config()).LoggedInElsewhere.With())
	}
	p.drop()
}

// sendToLobby sees a released player off the server. The server is asked first, since that
// needs no Redis. The proxies are asked if it does not listen, or has not done it.
func (p *player) sendToLobby(saved <-chan struct{}) {
	a := p.agent
	p.awaitRelease(saved)
	a.mu.Lock()
	listens := p.login.Load() != nil && a.server.alive()
	a.mu.Unlock()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	next := time.Now()
	if p.kicked.Load() { // A move must not overtake the kick.
		next = next.Add(lobbyRetry)
	}
	for try := 0; !p.elsewhere(); {
		if time.Now().Before(next) {
			select {
			case <-p.gone:
				return
			case <-ticker.C:
				continue
			}
		}
		if try == lobbyTries {
			a.metrics.FailedMoves.WithLabelValues(hosting.ToLobby).Inc()
			p.tell(event{Type: "disconnect", Text: p.show(hosting.Section.In(a.env.Config()).NoLobby.With())})
			break
		}
		if p.Visit().Connect(cluster.AnyLobby); listens {
			p.instruct(mc.Bungee{Verb: mc.BungeeConnect, Target: cluster.AnyLobby})
		}
		if !listens || try > 0 {
			p.tellProxies(cluster.PlayerSentBack, a.node.ID())
		}
		try, next = try+1, time.Now().Add(lobbyRetry)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	p.drop()
}

func (p *player) tellProxies(kind, body string) {
	ctx, cancel := context.WithTimeout(p.agent.life, time.Second)
	defer cancel()
	_ = p.agent.store.Bus.Broadcast(ctx, cluster.Message{Kind: kind, Player: p.profile.ID, Body: body}) // The server is told too.
}

// Profile implements command.Player.
func (p *player) Profile() mc.Profile { return p.profile }

// Addr implements command.Player. It is the zero Addr unless the server has given one.
func (p *player) Addr() netip.Addr { return valueOf(p.login.Load()).addr }

// Post implements command.Player. The server draws all but lines of chat itself.
func (p *player) Post(packet mc.Packet) {
	if line, ok := unshared(packet).(*mc.Chat); ok {
		p.tell(event{Type: "message", Text: p.show(line.Text)})
	}
}

func unshared(packet mc.Packet) mc.Packet {
	var o mc.Outgoing
	o.Reset(packet)
	return o.Packet()
}

// Leave implements hosting.Connection.
func (p *player) Leave() {
	p.agent.mu.Lock()
	defer p.agent.mu.Unlock()
	p.match.free(p.seat, cluster.Release{WalkedOut: !p.match.begun() && !p.match.over()})
}

// Kick implements hosting.Connection.
func (p *player) Kick(reason text.Text) {
	p.kicked.Store(true)
	p.disconnect(reason)
	p.agent.mu.Lock()
	defer p.agent.mu.Unlock()
	p.agent.spawnLocked(func() {
		p.tellProxies(cluster.PlayerKicked, p.profile.Name+" "+string(mc.TextJSON(p.Translate(reason))))
	})
}

// disconnect has the server take this connection off the network.
func (p *player) disconnect(reason text.Text) {
	shown := p.show(reason)
	p.instruct(mc.Bungee{Verb: mc.BungeeKick, Target: p.profile.Name, Reason: shown.Legacy})
	p.tell(event{Type: "disconnect", Text: shown})
}

func (p *player) instruct(b mc.Bungee) {
	p.tell(event{Type: "plugin-message", Channel: mc.BungeeChannel, Data: b.Data()})
}

func (p *player) tell(e event) {
	e.Player, e.Connection = p.profile.ID, valueOf(p.login.Load()).Connection
	p.agent.events.add(e)
}
