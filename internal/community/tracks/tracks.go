// Package tracks has a shard make the web page's track of a round, for an api
// that lacks the round's game. Its functions wait for Redis, so no tick may call them.
package tracks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
)

const (
	// The api first asks all shards who has the rules, and then one of them for the track.
	rulesTopic, trackTopic = "rules", "track:"

	findWithin = 2 * time.Second
	makeWithin = time.Minute
)

// ErrNoShard says that no shard made the track this time, though one may later.
var ErrNoShard = errors.New("no shard with the round's rules has answered")

// Request asks for a round's track.
type Request struct {
	Round int64 `json:"round"`
	// Pictures are the digests of the maps that the archive has no picture of.
	Pictures []uint64 `json:"pictures,omitempty"`
}

// Made is a track as it is stored, and the pictures that were asked for.
type Made struct {
	Track    []byte            `json:"track,omitempty"`
	Pictures map[uint64][]byte `json:"pictures,omitempty"`
}

// answer is a shard's. An empty one means that it could not try.
type answer struct {
	Made
	Error string `json:"error,omitempty"`
	// Other is "rules" or "map" if the error is that the round had another.
	Other string `json:"other,omitempty"`
}

var others = map[string]error{"rules": journal.ErrOtherRules, "map": journal.ErrOtherMap}

// Ask has one shard that hosts a game under a rules version make a track.
func Ask(ctx context.Context, bus cluster.Bus, game, rules string, r Request) (Made, error) {
	finding, stopFinding := context.WithTimeout(ctx, findWithin)
	defer stopFinding()
	shard, _ := bus.AskOne(finding, rulesTopic, game+" "+rules) // Whatever the cause, the caller tries again.
	if shard == "" {
		return Made{}, ErrNoShard
	}
	ctx, cancel := context.WithTimeout(ctx, makeWithin+findWithin)
	defer cancel()
	question, _ := json.Marshal(r) // Numbers always encode.
	reply, _ := bus.AskOne(ctx, trackTopic+shard, string(question))
	if reply == "" {
		return Made{}, ErrNoShard
	}
	var a answer
	switch err := json.Unmarshal([]byte(reply), &a); {
	case err != nil:
		return Made{}, fmt.Errorf("reading the answer of %s: %w", shard, err)
	case others[a.Other] != nil:
		return Made{}, fmt.Errorf("%w (%s says: %s)", others[a.Other], shard, a.Error)
	case len(a.Track) == 0:
		return Made{}, fmt.Errorf("%s made no track: %s", shard, a.Error)
	}
	return a.Made, nil
}

// Maker is a shard's side.
type Maker struct {
	Shard string
	// Rules has the rules version of each game that it hosts.
	Rules map[string]string
	// Make returns [ErrNoShard] for a failure that may pass.
	Make func(context.Context, Request) (Made, error)
}

// Serve makes tracks until ctx ends: one at a time, and each for a minute at most.
func (m Maker) Serve(ctx context.Context, bus cluster.Bus) {
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() {
		bus.Answer(ctx, rulesTopic, func() {}, func(_ context.Context, wanted string) string {
			for game, rules := range m.Rules {
				if wanted == game+" "+rules {
					return m.Shard
				}
			}
			return ""
		})
	})
	var busy sync.Mutex
	bus.Answer(ctx, trackTopic+m.Shard, func() {}, func(ctx context.Context, question string) string {
		if !busy.TryLock() {
			return ""
		}
		defer busy.Unlock()
		made, err := m.attempt(ctx, question)
		if errors.Is(err, ErrNoShard) || ctx.Err() != nil {
			return ""
		}
		a := answer{Made: made}
		if err != nil {
			a = answer{Error: err.Error()}
		}
		for name, other := range others {
			if errors.Is(err, other) {
				a.Other = name
			}
		}
		reply, _ := json.Marshal(a) // Bytes and strings always encode.
		return string(reply)
	})
}

func (m Maker) attempt(ctx context.Context, question string) (made Made, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%w: %v", journal.ErrCrashed, fault)
		}
	}()
	var r Request
	if err := json.Unmarshal([]byte(question), &r); err != nil {
		return Made{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, makeWithin)
	defer cancel()
	return m.Make(ctx, r)
}
