// Package embedded is a Redis inside this process, for a network that runs as
// one. miniredis runs the commands. It was written for tests, so this package
// stands in front of it and adds what a long life needs: expiry whose cost does
// not grow with the keys, scripts that make little garbage, the release of what
// deleted keys leave behind, and a log on disk from which the next process starts.
//
// It knows nothing of what the keys mean. Any goroutine may use a [Store]. One
// goroutine of its own does all the writing to disk, and no command waits for it.
package embedded

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/alicebob/miniredis/v2"
	"github.com/alicebob/miniredis/v2/server"
	lua "github.com/yuin/gopher-lua"
)

// Durability says how hard a store tries to keep a key across a restart.
type Durability int

// The durabilities.
const (
	// Logged keys are written to the log.
	Logged Durability = iota
	// Volatile keys never reach the disk.
	Volatile
	// Reserved keys are logged streams. While the disk is full, their new entries
	// go to space that was set aside. After a restart, one that was deleted
	// meanwhile may be back.
	Reserved
)

// Options are what a store is started with. The zero value keeps nothing on disk.
type Options struct {
	// Dir is the folder of the store's files. Only one process may use it.
	Dir string
	// Durability classes a key. By default every key is [Logged].
	Durability func(key string) Durability
	// CollectAfter is the fewest writes between two collections of garbage; by default 20,000.
	CollectAfter int
	// Now is the store's clock; by default, the machine's.
	Now func() time.Time
	Log *slog.Logger
}

// Store is a running Redis. It listens on loopback, and wants a password.
type Store struct {
	o        Options
	redis    *miniredis.Miniredis
	server   *server.Server
	addr     string
	password string
	stopped  time.Time
	clients  sync.Map // *server.Peer to *client
	disk     *disk    // nil without a folder

	// mu is held through each command of a client, with all that its script calls.
	mu       sync.Mutex
	now      time.Time
	direct   *direct
	own      any // miniredis's state of a connection, for the store's own commands
	expiries expiries
	garbage  garbage
	scripts  scripts
	change   change // what the command under way has written, for the log
}

// Start starts a store on a free port, with what its folder holds.
func Start(o Options) (*Store, error) {
	if o.Now == nil {
		o.Now = time.Now
	}
	if o.Durability == nil {
		o.Durability = func(string) Durability { return Logged }
	}
	o.CollectAfter = cmp.Or(o.CollectAfter, 20_000)
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	s := &Store{o: o, redis: miniredis.NewMiniRedis(), password: rand.Text()}
	s.redis.RequireAuth(s.password)
	s.redis.SetError("LOADING the store is starting") // No connection may get past intercept.
	if err := s.redis.StartAddr("127.0.0.1:0"); err != nil {
		return nil, fmt.Errorf("starting the embedded Redis: %w", err)
	}
	s.server, s.addr = s.redis.Server(), s.redis.Addr()
	s.direct = newDirect(s.server)
	var err error
	s.mu.Lock()
	s.server.SetPreHook(s.intercept)
	s.own = s.direct.logIn(s.password)
	s.scripts.compiled = map[string]*lua.FunctionProto{}
	s.direct.run(s.own, "EVAL", "redis.call('PING')", "0") // intercept keeps the state that this call comes with.
	if o.Dir != "" {
		err = s.openDisk()
	}
	s.mu.Unlock()
	if err != nil {
		s.redis.Close()
		return nil, fmt.Errorf("opening the embedded store in %s: %w", o.Dir, err)
	}
	return s, nil
}

// Addr is where the store listens.
func (s *Store) Addr() string { return s.addr }

// URL is what a client connects to. It holds the password.
func (s *Store) URL() string { return "redis://:" + s.password + "@" + s.addr }

// Stopped returns when the store's last process last wrote to its folder. It is
// zero if the folder held nothing.
func (s *Store) Stopped() time.Time { return s.stopped }

// Close stops the store, and waits until all that it can keep is on disk.
func (s *Store) Close() {
	s.redis.Close()
	if s.disk != nil {
		s.disk.close()
	}
}

// setClock fixes the time of the command that follows.
func (s *Store) setClock(now time.Time) {
	s.now = now
	s.redis.SetTime(now)
}
