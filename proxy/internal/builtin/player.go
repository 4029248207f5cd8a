package builtin

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// player is a client that has logged in.
type player struct {
	proxy   *Proxy
	client  client
	profile mc.Profile
	hello   mc.Handshake

	// ctx ends when the player leaves. If its cause is a disconnectReason, the client is
	// told why.
	ctx   context.Context
	leave context.CancelCauseFunc
	// detached is closed once the player has no server, for good.
	detached chan struct{}
	// answered is signalled whenever owed shrinks.
	answered chan struct{}

	// transferred is set once the player has been handed over. It ends the wait for them to arrive.
	transferred atomic.Pointer[time.Timer]
	// hasPacks says that a server has sent resource packs. Only the goroutine that reads servers uses it.
	hasPacks bool
	// toServer guards writing to a link once it is attached.
	toServer sync.Mutex

	// mu guards what the two goroutines share.
	mu   sync.Mutex
	link *link // the server that the player is on, or about to be on
	// attached says that what the client sends is meant for link.
	attached bool
	owed     owed
	// settings and brand are the bodies of what a client says only once, and
	// every server must hear.
	settings, brand []byte
}

// owed is the answers that the client has yet to give.
type owed struct {
	stateChange bool
	// reconfiguring says that the server asked for the change, from play, and so hears the answer.
	reconfiguring bool
	// prompted says that the server has asked the player something during configuration.
	prompted   bool
	knownPacks int
	keepAlives []int64 // of link, oldest first
}

// disconnectReason is the reason, in NBT, that a player is disconnected with.
type disconnectReason []byte

func (disconnectReason) Error() string { return "disconnected with a message" }

func newPlayer(p *Proxy, s *clientSocket, conn *mc.Conn, v *mc.Version, profile mc.Profile, hello mc.Handshake) *player {
	pl := &player{
		proxy: p, profile: profile, hello: hello,
		client:   client{socket: s, conn: conn, version: v, reader: door.Reader{Languages: p.Languages}},
		detached: make(chan struct{}), answered: make(chan struct{}, 1),
	}
	pl.ctx, pl.leave = context.WithCancelCause(context.Background())
	return pl
}

// play runs the player's connection to its end.
func (pl *player) play() {
	p, s := pl.proxy, pl.client.socket
	// A write to a client that does not read must not hold up its leaving.
	context.AfterFunc(pl.ctx, func() { time.AfterFunc(lingerTimeout, func() { _ = s.Close() }) })
	var upstream sync.WaitGroup
	upstream.Go(func() {
		if err := pl.readClient(); pl.transferred.Load() == nil {
			pl.leave(err)
		}
	})

	if older, ok := p.roster.add(pl); !ok {
		pl.sendOn()
	} else {
		p.Log.Info("player joined", "player", pl.profile.Name, "id", pl.profile.ID, "address", s.addr, "version", pl.client.version.Name())
		if older != nil {
			older.kick(p.Messages().LoggedInElsewhere.With())
			<-older.detached
		}
		pl.leave(pl.travel())
		p.roster.remove(pl)
		p.Log.Info("player left", "player", pl.profile.Name, "cause", context.Cause(pl.ctx))
	}
	close(pl.detached)

	if reason, ok := errors.AsType[disconnectReason](context.Cause(pl.ctx)); ok && pl.client.disconnect(reason) == nil {
		s.linger()
	}
	_ = s.Close()
	upstream.Wait()
}

// kick disconnects the player. It may be called from any goroutine.
func (pl *player) kick(reason text.Text) { pl.leave(pl.kickError(reason)) }

func (pl *player) kickError(reason text.Text) error {
	return fmt.Errorf("%w: %s", disconnectReason(pl.nbt(reason)), reason)
}

func (pl *player) nbt(t text.Text) []byte {
	return mc.TextNBT(pl.client.version, pl.client.reader.Translate(t))
}

// current returns the player's link, or nil while they are between servers.
func (pl *player) current() *link {
	pl.mu.Lock()
	defer pl.mu.Unlock()
	return pl.link
}

// expect notes an answer that the client will owe. Call it before asking.
func (pl *player) expect(note func(*owed)) {
	pl.mu.Lock()
	defer pl.mu.Unlock()
	note(&pl.owed)
}
