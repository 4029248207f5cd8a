package api

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// drainPreferences is a part of drain.
func (s *settingsSyncer) drainPreferences(ctx context.Context) error {
	return s.lease.DrainPreferences(ctx, func(pending []cluster.Preference) error {
		changes := make([]archive.Preference, len(pending))
		for i, c := range pending {
			changes[i] = archive.Preference(c)
		}
		for some := range slices.Chunk(changes, resultBatch) { // Each may be a file, and results wait meanwhile.
			if err := s.archive.ChangePreferences(ctx, some); err != nil {
				return diskError{err}
			}
		}
		return nil
	})
}

// copyPreferences is a part of copy.
func (s *settingsSyncer) copyPreferences(ctx context.Context, players []uuid.UUID) (err error) {
	stored := make(map[uuid.UUID]map[string]string, len(players))
	for _, player := range players {
		if stored[player], err = s.archive.Preferences(ctx, player); err != nil {
			return diskError{err}
		}
	}
	return s.lease.PutPreferences(ctx, stored)
}
