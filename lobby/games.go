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

// games returns those on offer now.
func (l *lobby) games() catalog.Games { return l.catalog.Games() }

// keepBots keeps so many bots playing the games on offer, until ctx ends.
func (l *lobby) keepBots(ctx context.Context, bots int) {
	for ctx.Err() == nil {
		names := l.games().Names()
		keeping, stop := context.WithCancel(ctx)
		var wg sync.WaitGroup
		wg.Go(func() { l.node.KeepBots(keeping, bots, names) })
		for ctx.Err() == nil && slices.Equal(names, l.games().Names()) {
			select {
			case <-ctx.Done():
			case <-time.After(gamesCheck):
			}
		}
		stop()
		wg.Wait()
	}
}
