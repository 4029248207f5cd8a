package moderation

import (
	"context"
	"encoding/json"
	"fmt"
	"net/netip"
	"time"

	"github.com/google/uuid"
)

// The log is kept for good, so what must expire, or be erased with a player, is in records beside it.
// These are their kinds. A sighting's key is the name in lower case, a space and the id. The
// key of the others is the number of their action.
const (
	sightingKind      = "sighting"
	warningKind       = "warning" // and the player and reason of every other entry that is erasable
	bannedAddressKind = "banned-address"
	reportChatKind    = "report-chat"
)

const recordVersion = 1

// Record is a document in the archive, which goes when it expires or when its player is erased.
type Record struct {
	Kind, Key string
	Player    Account
	Expires   time.Time // zero for never
	Value     json.RawMessage
}

// RecordQuery chooses records of a kind, in the order of their keys. Each other field that is set narrows the choice.
type RecordQuery struct {
	Kind          string
	Player        uuid.UUID
	Prefix, After string
	Limit         int
}

// Records is where they last.
type Records interface {
	List(ctx context.Context, q RecordQuery) ([]Record, error)
	Put(ctx context.Context, records ...Record) error
	Delete(ctx context.Context, kind, key string) error
	// Revision rises with each change to the records of a kind.
	Revision(ctx context.Context, kind string) (int64, error)
}

// details is the value of a record. Each kind uses some of its fields.
type details struct {
	Version int        `json:"version"`
	At      time.Time  `json:"at"`
	Address netip.Addr `json:"address,omitzero"`
	Reason  string     `json:"reason,omitempty"`
	Read    time.Time  `json:"read,omitzero"`
	Chat    []ChatLine `json:"chat,omitempty"`
}

// stored is a record whose value has been read.
type stored struct {
	Record
	details
}

func newRecord(kind, key string, player Account, expires time.Time, d details) Record {
	d.Version = recordVersion
	return Record{Kind: kind, Key: key, Player: player, Expires: expires, Value: json.RawMessage(encode(d))}
}

func actionKey(number int64) string { return fmt.Sprintf("%012d", number) }

func readRecords(ctx context.Context, from Records, q RecordQuery) ([]stored, error) {
	records, err := from.List(ctx, q)
	if err != nil {
		return nil, err
	}
	all := make([]stored, len(records))
	for i, r := range records {
		all[i].Record = r
		if err := json.Unmarshal(r.Value, &all[i].details); err != nil {
			return nil, fmt.Errorf("the %s record %q: %w", r.Kind, r.Key, err)
		} else if all[i].Version != recordVersion {
			return nil, fmt.Errorf("the %s record %q has version %d, and this build reads version %d", r.Kind, r.Key, all[i].Version, recordVersion)
		}
	}
	return all, nil
}

// shorten has the records of a kind expire no later than a time after they were made.
func shorten(ctx context.Context, records Records, kind string, life time.Duration) error {
	const page = 200
	for q := (RecordQuery{Kind: kind, Limit: page}); ; {
		found, err := readRecords(ctx, records, q)
		if err != nil || len(found) == 0 {
			return err
		}
		var changed []Record
		for _, r := range found {
			if due := r.At.Add(life); r.Expires.After(due) {
				r.Expires = due
				changed = append(changed, r.Record)
			}
		}
		if len(changed) > 0 {
			if err := records.Put(ctx, changed...); err != nil {
				return err
			}
		}
		q.After = found[len(found)-1].Key
	}
}
