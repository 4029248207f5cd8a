package console

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// reviewEvery is how soon a server acts on a grant that has run out, or on a reload. No check waits for that.
	reviewEvery = time.Second
	// seenRetry is when a grant that lacks a player's id is next reported to the api.
	seenRetry = 30 * time.Second
)

// membership follows the groups of one server's players.
type membership struct {
	grants groups.Replica

	mu      sync.Mutex
	members map[*member]struct{}
}

// member is what was last known of a player's groups.
type member struct {
	player  command.Player
	changed func(*permission.Rights)

	rights   *permission.Rights
	grants   []groups.Grant
	reported time.Time
}

// Granted is for the server's [node.Env]. It does not wait.
func (c *Console) Granted(name string, id uuid.UUID) []string {
	who := moderation.Account{Name: name, ID: id}
	return groups.Names(c.membership.grants.Of(who, time.Now()), c.replica.Standing(), who)
}

// FollowRights calls changed with a player's rights, now and whenever they change, until stop
// is called. It tells the player when they join or leave a group. Changed must not block.
func (c *Console) FollowRights(p command.Player, changed func(*permission.Rights)) (stop func()) {
	all := &c.membership
	m := &member{player: p, changed: changed, grants: all.grants.Of(account(p), time.Now()), rights: command.RightsOf(c.env, p)}
	changed(m.rights)
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.members == nil {
		all.members = map[*member]struct{}{}
	}
	all.members[m] = struct{}{}
	return func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		delete(all.members, m)
	}
}

func (c *Console) refreshGrants(ctx context.Context) {
	_ = c.membership.grants.Refresh(ctx, c.store.Standing) // The last that were read stay in force.
}

// followGrants keeps the grants and what comes of them up to date, until ctx ends.
func (c *Console) followGrants(ctx context.Context) {
	var wg sync.WaitGroup
	defer wg.Wait()
	read := make(chan struct{}, 1)
	wg.Go(func() {
		c.store.Standing.WatchGrants(ctx, func() {
			c.refreshGrants(ctx)
			select {
			case read <- struct{}{}:
			default:
			}
		})
	})
	for tick := time.Tick(reviewEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-read:
		case <-tick:
		}
		c.membership.mu.Lock()
		members := slices.Collect(maps.Keys(c.membership.members))
		c.membership.mu.Unlock()
		for _, m := range members {
			if c.review(m, time.Now()) {
				wg.Go(func() { _ = groups.NewClient(c.store).Seen(ctx, account(m.player)) }) // It is tried again.
			}
		}
	}
}

// review acts on any change in a player's groups, and reports whether to tell the api who they are.
func (c *Console) review(m *member, now time.Time) (report bool) {
	who := account(m.player)
	grants := c.membership.grants.Of(who, now)
	if rights := command.RightsOf(c.env, m.player); rights != m.rights {
		m.rights = rights
		m.changed(rights)
		if refusal := c.bar(m.player); len(refusal) > 0 { // It was their group that let them in.
			c.expel(m.player, refusal)
		}
	}
	if !slices.Equal(grants, m.grants) {
		tellOfGrants(c.env.Config(), m.player, m.grants, grants)
		m.grants = grants
	}
	incomplete := slices.ContainsFunc(grants, func(g groups.Grant) bool { return groups.Completes(who, g.Player) })
	if report = incomplete && now.Sub(m.reported) >= seenRetry; report {
		m.reported = now
	}
	return report
}

func (c *Console) expel(p command.Player, reason text.Text) {
	for _, g := range c.present() {
		if g.player == p {
			g.Expel(reason)
		}
	}
}
