package moderation

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// mostSharing is how many others may be online at an address that is banned by naming a player.
// More than that is a school, or a tunnel through which the whole network plays.
const mostSharing = 8

// Sightings knows each player's last name and address, for as long as the [Retention] says.
type Sightings struct {
	Records   Records
	Presence  cluster.PresenceStore
	Lease     *cluster.Archivist
	Retention func() Retention

	mu      sync.Mutex // held while records are changed
	applied Retention  // to the records that were there before
}

// Store moves the sightings that wait in Redis into the archive.
func (s *Sightings) Store(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Lease.DrainSightings(ctx, func(sightings []cluster.Sighting) error {
		keep := s.Retention()
		var changed []Record
		for _, seen := range sightings {
			key, address := strings.ToLower(seen.Name)+" "+seen.ID.String(), plainAddress(seen.Address)
			old, err := readRecords(ctx, s.Records, RecordQuery{Kind: sightingKind, Prefix: key})
			if err != nil {
				return err
			}
			// Each change of server is a sighting, and is not worth a write.
			if len(old) == 0 || old[0].Address != address || seen.At.Sub(old[0].At) >= keep.SightEvery() {
				changed = append(changed, newRecord(sightingKind, key, Account{seen.Name, seen.ID}, seen.At.Add(keep.Addresses), details{At: seen.At, Address: address}))
			}
		}
		if len(changed) == 0 {
			return nil
		}
		return s.Records.Put(ctx, changed...)
	})
}

// ApplyRetention brings the records into line with times that have been lowered. It reads them
// only if the times have changed since its last call.
func (s *Sightings) ApplyRetention(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	keep := s.Retention()
	if keep == s.applied {
		return nil
	}
	err := errors.Join(shorten(ctx, s.Records, sightingKind, keep.Addresses), shorten(ctx, s.Records, reportChatKind, keep.ReportChat))
	if err == nil {
		s.applied = keep
	}
	return err
}

// last returns the latest sighting of a player, who is known by their id if they have one.
func (s *Sightings) last(ctx context.Context, who Account) (seen stored, found bool, err error) {
	q := RecordQuery{Kind: sightingKind, Player: who.ID}
	if who.ID == uuid.Nil {
		q.Prefix = strings.ToLower(who.Name) + " "
	}
	all, err := readRecords(ctx, s.Records, q)
	if len(all) == 0 {
		return seen, false, err
	}
	return slices.MaxFunc(all, func(a, b stored) int { return a.At.Compare(b.At) }), true, nil
}

// find is last, with the sightings that still wait in Redis.
func (s *Sightings) find(ctx context.Context, who Account) (seen stored, found bool, err error) {
	if seen, found, err = s.last(ctx, who); found || err != nil {
		return seen, found, err
	}
	if err := s.Store(ctx); err != nil {
		return seen, false, err
	}
	return s.last(ctx, who)
}

// addressToBan returns the address that a ban on a player's would be on, or a [Refusal].
func (s *Sightings) addressToBan(ctx context.Context, who Account) (netip.Addr, error) {
	if err := s.Store(ctx); err != nil {
		return netip.Addr{}, err
	}
	seen, found, err := s.last(ctx, who)
	if err != nil {
		return netip.Addr{}, err
	} else if !found || !seen.Address.IsValid() {
		return netip.Addr{}, ErrNoAddress
	}
	online, err := s.Presence.Online(ctx)
	address, sharing := household(seen.Address), 0
	for _, p := range online {
		other, found, err := s.last(ctx, Account{ID: p.ID})
		if err != nil {
			return netip.Addr{}, err
		}
		if found && p.ID != who.ID && household(other.Address) == address {
			if sharing++; sharing > mostSharing {
				return netip.Addr{}, ErrSharedAddress
			}
		}
	}
	return address, err
}

// household returns an IPv4 address as it is, and of an IPv6 one the start of its /64, within which a computer changes its own daily.
func household(a netip.Addr) netip.Addr {
	if a = plainAddress(a); a.Is6() {
		return netip.PrefixFrom(a, 64).Masked().Addr()
	}
	return a
}
