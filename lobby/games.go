package lobby

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

// gamesCheck is how often the matches of bots follow a change in the list of games.
const gamesCheck = time.Second

// games returns those that are described now, whether or not they are on offer.
func (l *lobby) games() catalog.Games { return l.catalog.Games() }

// botQueues returns, for each game on offer, the first of its queues that takes bots.
func (l *lobby) botQueues() (ids []string) {
	for _, game := range l.games() {
		queues := game.Offered()
		if i := slices.IndexFunc(queues, func(q catalog.Queue) bool { return !q.Rated && !q.Foreign }); i >= 0 {
			ids = append(ids, queues[i].ID)
		}
	}
	return ids
}

// keepBots keeps so many bots playing the games on offer, until ctx ends.
func (l *lobby) keepBots(ctx context.Context, bots int) {
	for ctx.Err() == nil {
		names := l.botQueues()
		keeping, stop := context.WithCancel(ctx)
		var wg sync.WaitGroup
		wg.Go(func() { l.node.KeepBots(keeping, bots, names) })
		for ctx.Err() == nil && slices.Equal(names, l.botQueues()) {
			select {
			case <-ctx.Done():
			case <-time.After(gamesCheck):
			}
		}
		stop()
		wg.Wait()
	}
}
