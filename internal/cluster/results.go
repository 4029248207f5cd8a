package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// Delivery is a result that waits on the stream.
type Delivery struct {
	// Entry is its id in the stream.
	Entry  string
	Match  string
	Result stats.Result
	// Err says why the result can never be stored, if it cannot.
	Err error
}

// Waiting returns up to limit results, oldest first, and waits for at most wait
// if there are none. They stay on the stream until an [Archivist] confirms them.
func (s ResultStore) Waiting(ctx context.Context, limit int, wait time.Duration) ([]Delivery, error) {
	ctx, cancel := context.WithTimeout(ctx, wait+s.timing.call)
	defer cancel()
	if wait < time.Millisecond {
		wait = -1 // To Redis, 0 is for ever.
	}
	streams, err := s.rdb.XRead(ctx, &redis.XReadArgs{Streams: []string{s.key("results"), "0"}, Count: int64(limit), Block: wait}).Result()
	if err != nil && !errors.Is(err, redis.Nil) {
		return nil, fmt.Errorf("reading the results stream: %w", err)
	}
	var deliveries []Delivery
	for _, stream := range streams {
		for _, m := range stream.Messages {
			d := Delivery{Entry: m.ID}
			d.Match, _ = m.Values["match"].(string)
			doc, _ := m.Values["result"].(string)
			if d.Err = json.Unmarshal([]byte(doc), &d.Result); d.Err == nil {
				d.Err = d.Result.Validate()
			}
			deliveries = append(deliveries, d)
		}
	}
	return deliveries, nil
}

// Reads results. Returns {its length, the id of its oldest entry, the time}.
var backlogScript = newScript(`
local oldest = call('XRANGE', key('results'), '-', '+', 'COUNT', 1)[1]
return {call('XLEN', key('results')), oldest and oldest[1] or '', now()}
`)

// Backlog returns how many results wait on the stream, and for how long the
// oldest has.
func (s ResultStore) Backlog(ctx context.Context) (results int, age time.Duration, err error) {
	reply, err := s.run(ctx, backlogScript).Slice()
	if err != nil {
		return 0, 0, fmt.Errorf("measuring the results stream: %w", err)
	}
	length, _ := reply[0].(int64)
	oldest, _ := reply[1].(string)
	now, _ := reply[2].(int64)
	millis, _, _ := strings.Cut(oldest, "-")
	if added, err := strconv.ParseInt(millis, 10, 64); err == nil {
		age = time.Duration(max(now-added, 0)) * time.Millisecond
	}
	return int(length), age, nil
}

// Tries a write that changes nothing. Returns 1 if Redis refuses it for want of memory.
var fullScript = newScript(luaRefusal + `
return refusedAsFull(redis.pcall('SET', key('nothing'), '', 'XX')) and 1 or 0
`)

// Full reports whether Redis is at its maxmemory. It then refuses every lease,
// ticket and result, and serves only the api, which makes room.
func (s ResultStore) Full(ctx context.Context) (bool, error) {
	full, err := s.run(ctx, fullScript).Bool()
	if err != nil {
		return false, fmt.Errorf("asking whether Redis is full: %w", err)
	}
	return full, nil
}

// confirmationLife is how long a confirmation is kept. A shard that misses one
// reports again, and is confirmed again.
const confirmationLife = time.Minute

// Confirmed reports whether the archive has just stored the result of a match,
// or found that it had.
func (s ResultStore) Confirmed(ctx context.Context, match string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	err := s.rdb.ZScore(ctx, s.key("archive", "confirmed"), match).Err()
	if errors.Is(err, redis.Nil) {
		return false, nil
	}
	return err == nil, err
}
