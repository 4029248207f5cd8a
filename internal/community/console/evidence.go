package console

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	// chatBacklog is how many lines wait for a slow Redis. Later ones are not kept.
	chatBacklog = 256
	// sightRetry is how often guests are looked at whose address may be due to be noted.
	sightRetry = 5 * time.Second
)

type saidLine struct {
	by uuid.UUID
	moderation.ChatLine
}

// Said keeps a line of public chat for a while, in case the player is reported. Shown is
// what others read of what was typed. It does not wait.
func (g *Guest) Said(typed, shown string, in moderation.Scene) {
	typed = chat.Clean(typed)
	line := moderation.ChatLine{At: time.Now().UTC().Truncate(time.Millisecond), Text: typed, Filtered: typed != shown, Scene: in}
	select {
	case g.console.said <- saidLine{g.player.Profile().ID, line}:
	default:
	}
}

// keepEvidence hands Redis what players say and where they connect from, until ctx ends.
func (c *Console) keepEvidence(ctx context.Context) {
	retry := time.NewTicker(sightRetry)
	defer retry.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case line := <-c.said:
			if life := moderation.RetentionKey.In(c.env.Config()).RecentChat - time.Since(line.At); life >= time.Millisecond {
				_ = c.moderator.Keep(ctx, line.by, line.ChatLine, life) // Chat is not worth a retry.
			}
		case <-c.arrivals:
			c.sight(ctx)
		case <-retry.C:
			c.sight(ctx)
		}
	}
}

// sight notes the addresses that are due.
func (c *Console) sight(ctx context.Context) {
	keep, now := moderation.RetentionKey.In(c.env.Config()), time.Now()
	var due []*Guest
	var sightings []cluster.Sighting
	for _, g := range c.present() {
		if who := g.player.Profile(); now.Sub(g.sighted) >= keep.SightEvery() {
			due = append(due, g)
			sightings = append(sightings, cluster.Sighting{Account: cluster.Account{ID: who.ID, Name: who.Name}, Address: g.player.Addr(), At: now.UTC()})
		}
	}
	if len(due) > 0 && c.store.Presence.Sight(ctx, keep.Addresses, sightings...) == nil {
		for _, g := range due {
			g.sighted = now
		}
	}
}
