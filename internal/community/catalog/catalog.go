// Package catalog knows the network's games by their descriptions, so that a
// role needs no game's code to list it, queue for it or show its stats.
//
// A [Catalog] may be used from any goroutine, a tick's too: only Watch and
// Publish wait for Redis.
package catalog

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// reloadLag is how long shards may take to describe their games again after a reload.
const reloadLag = 3 * time.Second

// Catalog is the games that shards have described, and those of this build.
type Catalog struct {
	env      node.Env
	compiled []match.Game

	mu        sync.Mutex
	config    *config.Config
	reloaded  time.Time
	own       Games                // compiled, under config
	documents map[string]string    // own, as JSON
	published map[string]published // by name
	refused   map[string]string    // the documents that have been logged as unreadable
	games     Games
	revision  int
}

// published is a description that a shard wrote.
type published struct {
	Game
	live bool
}

// New returns a catalog that starts with the games of this build, which may be none.
func New(env node.Env, compiled []match.Game) (*Catalog, error) {
	c := &Catalog{env: env, compiled: compiled, config: env.Config(), published: map[string]published{}, refused: map[string]string{}}
	return c, c.describeOwn()
}

// Games returns the games as they are described now.
func (c *Catalog) Games() Games {
	defer c.lock()()
	return c.games
}

// Revision rises whenever Games would return something else.
func (c *Catalog) Revision() int {
	defer c.lock()()
	return c.revision
}

// CheckRules returns nil if a game is known under a rules version, and else an
// error that wraps [journal.ErrOtherRules].
func (c *Catalog) CheckRules(name, rules string) error {
	defer c.lock()()
	g, known := c.games.Named(name)
	switch own, compiled := c.own.Named(name); {
	case !known:
		return fmt.Errorf("%w: this network has no game %s", journal.ErrOtherRules, name)
	case g.Rules == rules, compiled && own.Rules == rules:
		return nil
	}
	return fmt.Errorf("%w: %s %s, where this network has %s", journal.ErrOtherRules, name, rules, g.Rules)
}

// Publish keeps this build's games described in Redis, in a shard's name, until ctx ends.
func (c *Catalog) Publish(ctx context.Context, store cluster.GameStore, shard string) {
	store.Keep(ctx, shard, func() map[string]string {
		defer c.lock()()
		return c.documents
	})
}

// Watch follows what shards describe until ctx ends. It calls changed, which may
// be nil, when that has changed the games.
func (c *Catalog) Watch(ctx context.Context, store cluster.GameStore, changed func()) {
	store.Watch(ctx, func(all []cluster.Description) {
		if c.update(all) && changed != nil {
			changed()
		}
	})
}

// Read takes in what shards have described so far, for a role that is starting.
func (c *Catalog) Read(ctx context.Context, store cluster.GameStore) {
	if all, err := store.Read(ctx); err == nil { // Watch tries again.
		c.update(all)
	}
}

// lock also takes up a config that has been reloaded.
func (c *Catalog) lock() (unlock func()) {
	c.mu.Lock()
	if now := c.env.Config(); now != c.config {
		c.config, c.reloaded = now, time.Now()
		if err := c.describeOwn(); err != nil {
			c.env.Log.Error("the games keep their previous descriptions", "error", err)
		}
	}
	return c.mu.Unlock
}

func (c *Catalog) describeOwn() error {
	own, err := Describe(c.compiled, c.config)
	if err == nil {
		c.own, c.documents = own, own.documents()
		c.merge()
	}
	return err
}

// update takes in a reading of Redis. A game that is missing there stays as it
// was, since Redis may have come back empty while the game's shards are down.
func (c *Catalog) update(all []cluster.Description) (changed bool) {
	defer c.lock()()
	for name, p := range c.published {
		c.published[name] = published{Game: p.Game}
	}
	for _, d := range all {
		switch g, err := parse(d.Game, d.Document); {
		case d.Document == "":
			delete(c.published, d.Game)
		case err == nil:
			c.published[d.Game] = published{g, d.Live}
		case c.refused[d.Game] != d.Document:
			c.refused[d.Game] = d.Document
			c.env.Log.Warn("a game's description in Redis is ignored", "game", d.Game, "error", err)
		}
	}
	return c.merge()
}

// merge lists this build's games in their order, and then the others. A running
// shard's description replaces this build's, unless it may predate a reload.
func (c *Catalog) merge() (changed bool) {
	games := slices.Clone(c.own)
	for _, p := range c.published {
		i := slices.IndexFunc(c.own, func(g Game) bool { return g.Name == p.Name })
		if i < 0 {
			games = append(games, p.Game)
		} else if lagging := p.Rules == c.own[i].Rules && time.Since(c.reloaded) < reloadLag; p.live && !lagging {
			games[i] = p.Game
			games[i].Order = i
		}
	}
	slices.SortFunc(games[len(c.own):], func(a, b Game) int { return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Name, b.Name)) })
	if reflect.DeepEqual(games, c.games) {
		return false
	}
	c.games = games
	c.revision++
	return true
}
