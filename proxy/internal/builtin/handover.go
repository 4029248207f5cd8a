package builtin

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// A proxy that stops sends its players a Transfer to the address that they came by,
// where a load balancer gives them to another. It keeps each one's link to their
// server open until the new login displaces it. So no server sees them leave, and
// they keep their ticket, or their seat even in a countdown.

const (
	// transferWait is how long a link is kept for a player who has been transferred.
	transferWait = 15 * time.Second
	// transfersAtOnce is how many are sent for each call of Drain. Each asks the session server anew.
	transfersAtOnce = 10
	// maxReturns is how often a player whom the balancer gives back to us is sent on again.
	maxReturns  = 5
	arrivalPoll = 500 * time.Millisecond
)

var errHandedOver = errors.New("handed over to another proxy")

// handOver is how far a proxy that stops has got with that.
type handOver struct {
	mu        sync.Mutex
	began     time.Time
	addresses map[mc.Transfer]*trial
	returns   map[uuid.UUID]int
}

// trial is what has become of the players who were sent to one address. Nothing else
// tells whether another proxy is behind it.
type trial struct{ underWay, arrived, lost int }

// Drain hands players over if there is another proxy. Those whom it cannot hand over
// are disconnected unless they are in a match. It returns the number who are left.
func (p *Proxy) Drain(context.Context) (left int) {
	players, h := p.roster.close(), &p.handOver
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.began.IsZero() {
		h.began, h.addresses = time.Now(), map[mc.Transfer]*trial{}
	}
	budget := transfersAtOnce
	if time.Since(h.began) < p.Settings().HandOverDelay {
		budget = 0
	}
	var playing []*player
	for _, pl := range players {
		l := pl.current()
		switch to, possible := pl.wayOut(); {
		case pl.transferred.Load() != nil || pl.ctx.Err() != nil:
		case l == nil || !l.server.Lobby && !l.server.ToVisit:
			playing = append(playing, pl)
		case !possible || h.trial(to).failed():
			pl.kick(p.Messages().Stopping.With())
			continue
		case budget > 0:
			budget--
			h.send(pl, to)
		}
		left++
	}
	// They have a match to lose, so they wait until somebody has got through.
	for _, pl := range playing {
		to, possible := pl.wayOut()
		if t := h.trial(to); possible && budget > 0 && (t.arrived > 0 || *t == (trial{})) {
			budget--
			h.send(pl, to)
		}
	}
	return left
}

func (h *handOver) trial(to mc.Transfer) *trial {
	if h.addresses[to] == nil {
		h.addresses[to] = &trial{}
	}
	return h.addresses[to]
}

func (t *trial) failed() bool { return t.lost > 0 && t.arrived == 0 }

// canHandOver reports whether there is another proxy, and the config lets us use it.
func (p *Proxy) canHandOver() bool {
	return p.Settings().HandOver && p.OtherProxy != nil && p.OtherProxy()
}

// wayOut returns the address at which the player may find another proxy.
func (pl *player) wayOut() (to mc.Transfer, possible bool) {
	to, possible = pl.client.socket.shared(pl.hello)
	return to, possible && pl.proxy.canHandOver()
}

// shared returns the address that a client dialled, unless that is this very socket's.
func (s *clientSocket) shared(hello mc.Handshake) (to mc.Transfer, ok bool) {
	host, _, _ := strings.Cut(hello.Host, "\x00") // Forge adds its name.
	host, _, _ = strings.Cut(host, "///")         // Some balancers add the player's address.
	local, _ := s.LocalAddr().(*net.TCPAddr)
	ip, _ := netip.ParseAddr(strings.Trim(host, "[]"))
	own := ip.Unmap() == addrOf(local) || strings.EqualFold(host, "localhost") && local.IP.IsLoopback()
	return mc.Transfer{Host: host, Port: hello.Port}, host != "" && hello.Port != 0 && (!own || int(hello.Port) != local.Port)
}

// send transfers a player, without waiting. One who is between servers is left for a later call: their
// login there could displace the one through the next proxy. The caller holds mu.
func (h *handOver) send(pl *player, to mc.Transfer) {
	pl.mu.Lock()
	defer pl.mu.Unlock()
	l := pl.link
	if !pl.attached || !l.joined || l.move != nil && !l.move.failed() {
		return
	}
	p, t := pl.proxy, h.trial(to)
	t.underWay++
	timeout := time.AfterFunc(transferWait, func() { pl.leave(errors.Join(context.DeadlineExceeded, pl.kickError(p.Messages().Stopping.With()))) })
	pl.transferred.Store(timeout)
	context.AfterFunc(pl.ctx, func() {
		timeout.Stop()
		h.mu.Lock()
		defer h.mu.Unlock()
		if t.underWay--; !errors.Is(context.Cause(pl.ctx), context.DeadlineExceeded) {
			t.arrived++
			p.Metrics.HandOvers.WithLabelValues(door.Arrived).Inc()
			return
		}
		t.lost++
		p.Metrics.HandOvers.WithLabelValues(door.Failed).Inc()
		p.Log.Warn("a player who was handed over did not reach another proxy", "player", pl.profile.Name,
			"address", net.JoinHostPort(to.Host, strconv.Itoa(int(to.Port))))
	})
	if l.server.Foreign {
		go pl.transferOffForeign(l, to)
	} else {
		go func() { _ = pl.client.transfer(to) }() // If the client has gone, its time runs out.
	}
}

// sendOn deals with a player who has logged in although we are stopping, because the
// balancer has not noticed yet. It transfers them after a pause, or disconnects them.
func (pl *player) sendOn() {
	p, h := pl.proxy, &pl.proxy.handOver
	h.mu.Lock()
	if h.returns == nil {
		h.returns = map[uuid.UUID]int{}
	}
	h.returns[pl.profile.ID]++
	returns := h.returns[pl.profile.ID]
	h.mu.Unlock()
	to, possible := pl.wayOut()
	if !possible || returns > maxReturns {
		pl.kick(p.Messages().Stopping.With())
		return
	}
	pause := p.Settings().HandOverDelay
	if older := p.roster.find(pl.profile.ID); older != nil && older.transferred.Load() != nil {
		older.transferred.Load().Reset(pause + transferWait)
	}
	select {
	case <-pl.ctx.Done():
	case <-p.stopped: // Nothing can bring them back here now.
	case <-time.After(pause):
	}
	if pl.client.transfer(to) == nil {
		select { // for the client to hang up
		case <-pl.ctx.Done():
		case <-time.After(lingerTimeout):
		}
	}
	pl.kick(p.Messages().Stopping.With())
}

// resume logs a player whom another proxy has handed over in to the server that
// they were on. It returns nil if that is a lobby, or does not take them.
func (pl *player) resume() *link {
	p := pl.proxy
	if pl.hello.Intent != mc.IntentTransfer {
		return nil
	}
	name, _ := p.Locate(pl.ctx, pl.profile.ID)
	server, known := door.Find(p.Registry.Servers(), name)
	if !known {
		return nil
	}
	l, err := pl.dial(server)
	if err != nil {
		p.Log.Info("a player who was handed over goes to a lobby", "player", pl.profile.Name, "server", server.Name, "error", err)
	} else if server.Foreign { // It need not tell anyone of the login.
		go p.Announce(pl.ctx, pl.profile.ID)
	}
	return l
}

// TakenOver lets go of a player whom we have transferred, now that another proxy has them.
func (p *Proxy) TakenOver(id uuid.UUID) {
	if pl := p.roster.find(id); pl != nil && pl.transferred.Load() != nil {
		pl.leave(errHandedOver)
	}
}

// transferOffForeign is the transfer of a player whose server is not ours. That may
// refuse someone who is there already, so their link closes at once, and only
// Redis tells of their arrival: by a new login, or through [Proxy.TakenOver].
func (pl *player) transferOffForeign(l *link, to mc.Transfer) {
	_, before := pl.proxy.Locate(pl.ctx, pl.profile.ID)
	_ = pl.client.transfer(to) // If the client has gone, its time runs out.
	l.close()
	for poll := time.Tick(arrivalPoll); ; {
		select {
		case <-pl.ctx.Done():
			return
		case <-poll:
		}
		if _, now := pl.proxy.Locate(pl.ctx, pl.profile.ID); now != "" && now != before {
			pl.leave(errHandedOver)
		}
	}
}
