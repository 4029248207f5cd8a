package console

import (
	"context"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// checkSpelling refuses an offline player whose name is another's in other letter
// case. The proxy makes an id of each spelling, so they would be two players with one name.
// What cannot be read refuses nobody.
func (c *Console) checkSpelling(ctx context.Context, p command.Player) text.Text {
	me := cluster.Account{ID: p.Profile().ID, Name: p.Profile().Name}
	if !me.Offline() {
		return nil
	}
	say := noticesKey.In(c.env.Config())
	rival := func(other cluster.Account) bool { return other.ID != me.ID && other.Is(me) }
	if online, err := c.store.Presence.Find(ctx, me.Name); err == nil {
		if rival(cluster.Account{ID: online.ID, Name: online.Name}) {
			return say.NameOnline.With("name", online.Name)
		}
		return nil // They are on their way from another server.
	}
	holder, found, _ := c.store.Profiles.ProfileByName(ctx, me.Name)
	if !found || !rival(cluster.Account{ID: holder.ID, Name: holder.Name}) {
		return nil
	}
	// An archive may hold rounds of both spellings, and each keeps its own.
	if own, err := c.store.Profiles.Profile(ctx, me.ID); err != nil || own.Name != "" {
		return nil
	}
	return say.NameSpelling.With("name", holder.Name)
}
