// Package bot is a strict Minecraft client, for tests and for load. It logs in,
// keeps what a player would see, and moves as an honest client does, twenty
// times a second.
//
// Whatever would disconnect a vanilla client, hang it or leave it showing the
// wrong thing ends the bot with a *Fault. So does a packet that it has no
// decoder for: nothing passes unchecked.
//
// Any goroutine may call a Bot's methods.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/socket"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Options describe a client. Only Name is required.
type Options struct {
	Name string
	// Version is a release such as "1.21.11". The default is "26.1".
	Version string
	// ViewDistance is in chunks. The default is 8.
	ViewDistance int
	// Locale is the client's language. The default is "en_us".
	Locale string
	// Authenticate tells a session server that the player is joining the server
	// with the given hash. Without it, the bot can join only in offline mode.
	Authenticate func(ctx context.Context, serverHash string) error
	// Connect opens the connection, in place of plain TCP.
	Connect func(ctx context.Context, addr string) (net.Conn, error)
	// Transferred tells the server that another one sent the player there.
	Transferred bool
	// SkipChunks neither checks nor keeps the contents of chunks. Such a bot
	// sees no blocks, so it stays where the server puts it.
	SkipChunks bool
	// Sway has a walking player's view wander a little in every tick, as a hand on
	// a mouse does. Others are then sent two packets a tick about them, not one.
	Sway bool
	// Patience bounds a silence, a loading screen and the wait for a block
	// acknowledgement. The default is vanilla's 30 s.
	Patience time.Duration
}

// Fault is something that the server sent, or failed to send, and that a
// vanilla client would not have put up with.
type Fault struct {
	Packet string // Mojang's name, if a packet was at fault
	Reason string
}

func (f *Fault) Error() string {
	if f.Packet == "" {
		return "protocol fault: " + f.Reason
	}
	return "protocol fault in " + f.Packet + ": " + f.Reason
}

// Kicked is a disconnection that the server gave a reason for.
type Kicked struct{ Reason text.Text }

func (k *Kicked) Error() string { return "disconnected: " + k.Reason.String() }

// Bot is one player's connection.
type Bot struct {
	options Options
	conn    net.Conn
	done    chan struct{}
	running sync.WaitGroup

	mu       sync.Mutex
	client   *client
	received int
	waiters  map[*waiter]struct{}
	err      error
}

// patient is a connection whose reads and writes wait only so long.
type patient struct {
	*socket.Conn
	patience time.Duration
}

func (p patient) Read(b []byte) (int, error) {
	_ = p.SetReadDeadline(time.Now().Add(p.patience)) // if closed, the read says so
	return p.Conn.Read(b)
}

func (p patient) Write(b []byte) (int, error) { return p.WriteWithin(b, p.patience) }

type waiter struct {
	holds func(*View) bool
	met   chan struct{}
}

// Dial joins the server at addr, and returns once the loading screen has gone.
// The context bounds only that.
func Dial(ctx context.Context, addr string, o Options) (*Bot, error) {
	o.Version = cmp.Or(o.Version, "26.1")
	o.ViewDistance = cmp.Or(o.ViewDistance, 8)
	o.Patience = cmp.Or(o.Patience, 30*time.Second)
	rel, err := release.Named(o.Version)
	if err != nil {
		return nil, err
	}
	var conn net.Conn
	if o.Connect != nil {
		conn, err = o.Connect(ctx, addr)
	} else {
		conn, err = new(net.Dialer).DialContext(ctx, "tcp", addr)
	}
	if err != nil {
		return nil, err
	}
	conn = patient{socket.New(conn), o.Patience}
	b := &Bot{options: o, conn: conn, done: make(chan struct{}), waiters: map[*waiter]struct{}{}}
	b.client = newClient(rel, o, wire.NewIn(conn), wire.NewOut(conn))
	if o.Authenticate != nil {
		b.client.authenticate = func(hash string) error { return o.Authenticate(ctx, hash) }
	}
	b.do(func(c *client) { c.greet(addr) })
	b.running.Go(b.read)
	b.running.Go(b.tick)
	if err := b.Wait(ctx, func(v *View) bool { return v.Loaded }); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Name returns the name that the bot was given.
func (b *Bot) Name() string { return b.options.Name }

// ID returns the UUID that the server gave the player.
func (b *Bot) ID() (id uuid.UUID) {
	b.See(func(v *View) { id = v.Self.UUID })
	return id
}

// Received returns how many packets the bot has been sent.
func (b *Bot) Received() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.received
}

// See calls f with what the player sees. The bot waits meanwhile, so f must not
// call its methods, change the View or keep any part of it but plain values.
func (b *Bot) See(f func(*View)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	f(&b.client.View)
}

// Wait returns once the condition holds, the bot ends or the context does. The
// condition is tried after each burst of packets and each tick, on any
// goroutine, under the rules of See.
func (b *Bot) Wait(ctx context.Context, condition func(*View) bool) error {
	w := &waiter{condition, make(chan struct{})}
	b.mu.Lock()
	if condition(&b.client.View) {
		b.mu.Unlock()
		return nil
	}
	b.waiters[w] = struct{}{}
	b.mu.Unlock()
	select {
	case <-w.met:
	case <-b.done:
	case <-ctx.Done():
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, waiting := b.waiters[w]; !waiting {
		return nil
	}
	delete(b.waiters, w)
	return cmp.Or(b.err, ctx.Err())
}

// Done is closed when the bot has ended.
func (b *Bot) Done() <-chan struct{} { return b.done }

// Err returns why the bot ended: a *Fault, a *Kicked, a *Transferred,
// net.ErrClosed after Close, or the connection's error. It is nil while the bot runs.
func (b *Bot) Err() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.err
}

// Close disconnects, and waits for the bot's goroutines.
func (b *Bot) Close() {
	b.mu.Lock()
	b.end(net.ErrClosed)
	b.mu.Unlock()
	b.running.Wait()
}

// end needs the lock. The first cause stands.
func (b *Bot) end(cause error) {
	if b.err == nil {
		b.err = cause
		b.wake()
		_ = b.conn.Close()
		close(b.done)
	}
}

// do runs f on a live client and sends what it wrote.
func (b *Bot) do(f func(*client)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err == nil {
		f(b.client)
		b.flush()
	}
}

// flush leaves a broken connection for read to report, which may first find the
// server's reason in what has already arrived.
func (b *Bot) flush() {
	if !b.client.out.Pending() {
		return
	}
	if err := b.client.out.Flush(); errors.Is(err, os.ErrDeadlineExceeded) {
		b.end(fmt.Errorf("the server stopped reading: %w", err))
	}
}

func (b *Bot) wake() {
	for w := range b.waiters {
		if w.holds(&b.client.View) {
			delete(b.waiters, w)
			close(w.met)
		}
	}
}

func (b *Bot) read() {
	in := b.client.in
	for err := error(nil); err == nil; {
		var packet []byte
		packet, err = in.Next()
		b.mu.Lock()
		if err = cmp.Or(b.err, b.explain(err)); err == nil {
			b.received++
			err = b.client.receive(packet)
		}
		if err != nil {
			b.end(err)
		} else if !in.Buffered() {
			b.flush()
			b.wake()
		}
		b.mu.Unlock()
	}
}

func (b *Bot) explain(err error) error {
	if err == nil {
		return nil
	}
	if v, ok := errors.AsType[wire.Violation](err); ok {
		return &Fault{Reason: string(v)}
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return &Fault{Reason: fmt.Sprintf("nothing arrived for %v", b.options.Patience)}
	}
	return fmt.Errorf("connection lost: %w", err)
}

func (b *Bot) tick() {
	ticker := time.NewTicker(tickTime)
	defer ticker.Stop()
	for {
		select {
		case <-b.done:
			return
		case <-ticker.C:
			b.do(func(c *client) {
				if err := c.tick(); err != nil {
					b.end(err)
				}
				b.wake()
			})
		}
	}
}
