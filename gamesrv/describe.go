package gamesrv

import (
	"context"
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/community/tracks"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/replay"
)

// describeGames does for the roles that lack a shard's games what takes their
// code: it keeps them described, and makes the tracks of their rounds. It also
// follows what other shards describe. It returns when the shard stops.
func (s *shard) describeGames(hosted []match.Game) {
	s.workers.Go(func() { s.described.Publish(s.life, s.store.Games, s.node.ID()) })
	s.workers.Go(func() { s.described.Watch(s.life, s.store.Games, nil) })
	maker := tracks.Maker{Shard: s.node.ID(), Rules: map[string]string{}, Make: s.makeTrack}
	for _, g := range hosted {
		maker.Rules[g.Info().Name] = g.Info().Version
	}
	maker.Serve(s.life, s.store.Bus)
}

func (s *shard) makeTrack(ctx context.Context, r tracks.Request) (made tracks.Made, err error) {
	data, err := s.store.Journals.Archived(ctx, r.Round)
	if err != nil {
		return made, fmt.Errorf("%w: %w", tracks.ErrNoShard, err)
	}
	j, err := journal.Parse(data)
	if err != nil {
		return made, err
	}
	book := s.games.current()[j.Game]
	if book == nil {
		return made, fmt.Errorf("%w: this build has no game %s", journal.ErrOtherRules, j.Game)
	}
	made.Track, made.Pictures, err = replay.Render(ctx, book, j, r.Pictures)
	return made, err
}
