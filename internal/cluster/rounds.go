package cluster

import (
	"context"
	"fmt"
)

// Numbers are the round numbers that placement may still take, Next to Last.
// They were reserved in the archive before Redis heard of them, so a Redis that
// comes back empty can lose some, but never hands one out again.
type Numbers struct{ Next, Last int64 }

// Left returns how many there are.
func (n Numbers) Left() int64 {
	if n.Next < 1 {
		return 0
	}
	return max(n.Last-n.Next+1, 0)
}

// Adds numbers to those on offer if they follow on, or else replaces those.
// Numbers that were offered before are ignored. ARGV: first, last.
// Writes rounds. Returns 1.
var offerRoundsScript = newScript(luaEvenIfFull + `
local last = tonumber(call('HGET', key('rounds'), 'last') or '-1')
if tonumber(ARGV[2]) <= last then return 1 end
if tonumber(ARGV[1]) > last + 1 then call('HSET', key('rounds'), 'next', ARGV[1]) end
call('HSET', key('rounds'), 'last', ARGV[2])
return 1
`)

// OfferRounds lets placement take the round numbers first to last, which the
// archive must have reserved. After an error, offer other numbers: these may
// have been used.
func (s ResultStore) OfferRounds(ctx context.Context, first, last int64) error {
	if err := s.run(ctx, offerRoundsScript, first, last).Err(); err != nil {
		return fmt.Errorf("offering round numbers: %w", err)
	}
	return s.wakeMatchmakers(ctx)
}

// Takes every number off offer. Writes rounds. Returns {next, last} as they were.
var withdrawRoundsScript = newScript(luaEvenIfFull + `
local was = call('HMGET', key('rounds'), 'next', 'last')
if not was[1] or not was[2] then return {'0', '0'} end
call('HSET', key('rounds'), 'next', was[2])
call('HINCRBY', key('rounds'), 'next', 1)
return was
`)

// WithdrawRounds takes back the numbers that placement has not used.
func (s ResultStore) WithdrawRounds(ctx context.Context) (Numbers, error) {
	was, err := s.run(ctx, withdrawRoundsScript).Int64Slice()
	if err != nil {
		return Numbers{}, fmt.Errorf("withdrawing round numbers: %w", err)
	}
	return Numbers{Next: was[0], Last: was[1]}, nil
}
