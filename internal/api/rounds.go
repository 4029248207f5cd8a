package api

import (
	"context"
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// roundBlock is how many round numbers are reserved at once. Another block
// follows when half are left, so at least that many matches can start while the
// api is down.
const roundBlock = 1000

// roundSupply keeps Redis supplied with round numbers that nobody has used.
type roundSupply struct {
	// seen is the highest next number that Redis has shown. It falls only if
	// Redis has gone back to an older copy of its data.
	seen int64
	// doubted says that Redis was out of sight, and may have done so unnoticed.
	doubted bool
}

func (s *roundSupply) doubt() { s.doubted = s.seen > 0 }

func (s *roundSupply) topUp(ctx context.Context, store *cluster.Stores, a *archive.Archive, offered cluster.Numbers) error {
	reserved, stored, err := a.Reserved(ctx)
	if err != nil {
		return diskError{err}
	}
	sound := !s.doubted && offered.Last == reserved && offered.Next > stored && offered.Next >= s.seen
	s.seen = max(s.seen, offered.Next)
	if sound && offered.Left() > roundBlock/2 {
		return nil
	}
	first, last, err := a.Reserve(ctx, roundBlock, offered.Last)
	if err != nil {
		return diskError{fmt.Errorf("reserve round numbers: %w", err)}
	}
	if !sound {
		if _, err := store.Results.WithdrawRounds(ctx); err != nil {
			return err
		}
		s.seen, s.doubted = first, false
	}
	return store.Results.OfferRounds(ctx, first, last)
}

// giveBack returns the unused numbers to the archive. It is for a Redis that is
// about to go for good: one that lives on could be rolled back to offer them again.
func (s *roundSupply) giveBack(ctx context.Context, store *cluster.Stores, a *archive.Archive) error {
	unused, err := store.Results.WithdrawRounds(ctx)
	if err != nil || unused.Left() == 0 {
		return err
	}
	return a.Release(ctx, unused.Next, unused.Last)
}
