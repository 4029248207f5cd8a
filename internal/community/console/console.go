// Package console is what a player finds on every lobby and shard alike: the
// check at login, mutes, announcements, their level, and the commands for
// stats and for staff. A [Console] is safe for any goroutine.
package console

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/community/locale"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that this package reads, those of commands and chat included.
var Sections = slices.Concat([]config.Section{noticesKey, answersKey, recordsKey, roundsKey, levelsKey, staffToolsKey, groupsKey, moderation.RetentionKey}, locale.Sections, command.Sections)

// admitTimeout bounds how long a login waits for Redis to confirm the bans that this server knows.
const admitTimeout = 500 * time.Millisecond

// actionBacklog is how many actions may wait for the bans to be read. Further ones are carried out at once.
const actionBacklog = 256

// Console belongs to one lobby or shard.
type Console struct {
	env        node.Env
	store      *cluster.Stores
	moderator  moderation.Client
	games      *catalog.Catalog
	called     func(control.Call)
	replica    moderation.Replica
	membership membership
	actions    chan moderation.Action
	said       chan saidLine
	arrivals   chan struct{} // a guest has come whose address has yet to be noted

	mu     sync.Mutex
	guests map[*Guest]struct{}
}

// New returns a console for a server that offers some games. Called is given
// each call about a round, and must not block.
func New(env node.Env, store *cluster.Stores, games *catalog.Catalog, called func(control.Call)) *Console {
	c := &Console{
		env: env, store: store, moderator: moderation.NewClient(store), games: games, called: called,
		actions: make(chan moderation.Action, actionBacklog), guests: map[*Guest]struct{}{},
		said: make(chan saidLine, chatBacklog), arrivals: make(chan struct{}, 1),
	}
	c.env.Granted = c.Granted
	return c
}

// Run keeps the bans up to date, and removes the players whom they bar, until ctx ends.
func (c *Console) Run(ctx context.Context) {
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { c.keepEvidence(ctx) })
	wg.Go(func() { c.followGrants(ctx) })
	wg.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case a := <-c.actions:
				_ = c.replica.Refresh(ctx, c.store.Standing) // So a player who is told of a mute is under it.
				c.carryOut(a)
			}
		}
	})
	c.store.Standing.Watch(ctx, func() {
		_ = c.replica.Refresh(ctx, c.store.Standing) // The last that was read stays in force.
		for _, g := range c.present() {
			if refusal := c.bar(g.player); len(refusal) > 0 {
				g.Expel(refusal)
			}
			g.showWarnings()
		}
	})
}

// Admit returns why a player who is logging in may not, or nothing.
func (c *Console) Admit(ctx context.Context, p command.Player) text.Text {
	ctx, cancel := context.WithTimeout(ctx, admitTimeout)
	defer cancel()
	_ = c.replica.Refresh(ctx, c.store.Standing) // The last that was read stays in force.
	c.refreshGrants(ctx)
	if refusal := c.bar(p); len(refusal) > 0 {
		return refusal
	}
	return c.checkSpelling(ctx, p)
}

func (c *Console) bar(p command.Player) text.Text {
	staff := command.Has(c.env, p, permission.JoinClosed)
	if a, barred := c.replica.Standing().Barring(account(p), staff, time.Now()); barred {
		return explain(c.env.Config(), a)
	}
	if a, barred := c.replica.Standing().BarringAddress(account(p), p.Addr(), staff, time.Now()); barred {
		return explain(c.env.Config(), a)
	}
	return nil
}

// Heard takes a message to the server's node. It does not block.
func (c *Console) Heard(m cluster.Message) {
	switch m.Kind {
	case moderation.Topic:
		var a moderation.Action
		if json.Unmarshal([]byte(m.Body), &a) != nil {
			return
		}
		select {
		case c.actions <- a:
		default:
			c.carryOut(a)
		}
	case staffChatKind:
		c.showStaffChat(m.Body)
	case control.Topic:
		var call control.Call
		if json.Unmarshal([]byte(m.Body), &call) == nil {
			c.called(call)
		}
	case cluster.ProfilesChanged:
		for _, g := range c.present() {
			if strings.Contains(m.Body, g.id) {
				g.touch()
			}
		}
	}
}

// carryOut does this server's part of an action, and tells whom it concerns.
func (c *Console) carryOut(a moderation.Action) {
	cfg := c.env.Config()
	say := noticesKey.In(cfg)
	for _, g := range c.present() {
		switch target := a.Player.Is(account(g.player)); {
		case a.Kind == moderation.Announce:
			command.Tell(g.player, say.Announcement.With("message", a.Reason, "by", actor(a.By)))
		case target && a.Kind == moderation.Kick:
			g.Expel(explain(cfg, a))
			go c.tellProxies(g.player.Profile(), locale.Translate(g.player, explain(cfg, a)))
		case target && a.Kind == moderation.Mute:
			command.Tell(g.player, explain(cfg, a))
		case target && a.Kind == moderation.Warn: // It is shown from the standing.
		case target && a.Group != "": // They are told once their groups have changed.
		case target && a.Kind == moderation.Unmute:
			command.Tell(g.player, say.Unmuted.With("by", actor(a.By)))
		case a.By != g.player.Profile().Name && command.Has(c.env, g.player, permission.Notices):
			command.Tell(g.player, staffNotice(cfg, a))
		}
	}
}

// tellProxies backs up a kick, which Gate drops if it has lost the player's name.
func (c *Console) tellProxies(kicked mc.Profile, reason text.Text) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	m := cluster.Message{Kind: cluster.PlayerKicked, Player: kicked.ID, Body: kicked.Name + " " + string(mc.TextJSON(reason))}
	_ = c.store.Bus.Broadcast(ctx, m) // The kick itself needs no Redis.
}

func (c *Console) present() []*Guest {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Keys(c.guests))
}

func account(p command.Player) moderation.Account {
	return moderation.Account{Name: p.Profile().Name, ID: p.Profile().ID}
}
