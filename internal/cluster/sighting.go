package cluster

import (
	"context"
	"encoding/json"
	"net/netip"
	"time"
)

// Sighting says that a player was connected from an address. It waits in
// seen:pending until the api has stored it.
type Sighting struct {
	Account
	Address netip.Addr `json:"address"`
	At      time.Time  `json:"at"`
}

// Adds to seen:pending, which does not outlast its newest entry's life.
// ARGV: that life in ms, then pairs of a player and a Sighting. Returns 1.
var sightScript = newScript(`
for i = 2, #ARGV, 2 do call('HSET', key('seen', 'pending'), ARGV[i], ARGV[i + 1]) end
call('PEXPIRE', key('seen', 'pending'), ARGV[1])
return 1
`)

// Sight hands sightings to the api. They are of no use after life.
func (s PresenceStore) Sight(ctx context.Context, life time.Duration, sightings ...Sighting) error {
	args := []any{life.Milliseconds()}
	for _, seen := range sightings {
		args = append(args, seen.ID.String(), asJSON(seen))
	}
	return s.run(ctx, sightScript, args...).Err()
}

// DrainSightings gives those that wait to store, a batch at a time, and drops those
// that it has stored. It may return [ErrNotArchivist].
func (a *Archivist) DrainSightings(ctx context.Context, store func([]Sighting) error) error {
	return a.drain(ctx, "seen", func(fieldsAndValues []string) error {
		var sightings []Sighting
		for i := 1; i < len(fieldsAndValues); i += 2 {
			var seen Sighting
			if json.Unmarshal([]byte(fieldsAndValues[i]), &seen) == nil { // No script writes any other.
				sightings = append(sightings, seen)
			}
		}
		return store(sightings)
	})
}
