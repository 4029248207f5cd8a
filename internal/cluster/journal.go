package cluster

import (
	"context"
	"fmt"
	"slices"

	"github.com/redis/go-redis/v9"
)

// A journal goes to and from Redis in pieces, so that a long one holds it briefly.
const (
	framesPerCall = 128
	bytesPerCall  = 1 << 20
)

// luaAppendFrames adds ARGV from 4 to the list journal, after its first before. It returns 0 if there are fewer.
const luaAppendFrames = `
local held = call('LLEN', journal)
if held < before or before == 0 then call('DEL', journal) end
if held < before then return 0 end
if held > before then call('LTRIM', journal, 0, before - 1) end
if #ARGV > 3 then
	call('RPUSH', journal, unpack(ARGV, 4))
	call('EXPIRE', journal, 86400)
end
`

// Adds frames to a match's journal under its fence. ARGV: the match, its fence,
// how many frames come before these, then the frames. Writes journal:<id>, which
// lasts a day, and match:<id>. Returns -1 if fenced, else how many frames Redis
// has: 0 if it had lost any. A round that is archived needs no more.
var appendScript = newScript(`
local id, before = ARGV[1], tonumber(ARGV[3])
local m, journal = call('HMGET', key('match', id), 'fence', 'reported'), key('journal', id)
if m[1] and m[1] ~= ARGV[2] and m[2] ~= ARGV[2] then return -1 end
if call('ZSCORE', key('archive', 'confirmed'), id) then return before + #ARGV - 3 end
` + luaAppendFrames + `
if m[1] and #ARGV > 3 then call('HSET', key('match', id), 'journaled', now()) end
return before + #ARGV - 3
`)

// Append adds frames to a match's journal on the main Redis, which is thought to have the
// first held. It returns how many Redis has now, even with an error, which may be
// [ErrFenced]. If Redis had lost any, that is 0, and all must be sent again.
func (s JournalStore) Append(ctx context.Context, m Match, held int, frames [][]byte) (int, error) {
	return s.appendFrames(ctx, appendScript, m, held, frames)
}

func (s *client) appendFrames(ctx context.Context, script *redis.Script, m Match, held int, frames [][]byte) (int, error) {
	for {
		args, size, sent := []any{m.ID, m.Fence, held}, 0, 0
		for ; sent < min(len(frames), framesPerCall) && size < bytesPerCall; sent++ {
			args, size = append(args, frames[sent]), size+len(frames[sent])
		}
		has, err := s.run(ctx, script, args...).Int()
		switch {
		case err != nil:
			return held, fmt.Errorf("adding to the journal of round %d: %w", m.Round, err)
		case has < 0:
			return held, ErrFenced
		case has == 0 || sent == len(frames):
			return has, nil
		}
		held, frames = has, frames[sent:]
	}
}

// readFrames returns what this server has of a journal.
func (s *client) readFrames(ctx context.Context, match string) ([]byte, error) {
	var all []string
	for from := int64(0); ; from += framesPerCall {
		frames, err := s.frames(ctx, match, from).Result()
		if err != nil {
			return nil, fmt.Errorf("reading the journal of match %s: %w", match, err)
		}
		if all = append(all, frames...); len(frames) < framesPerCall {
			return concat(all), nil
		}
	}
}

// concat allocates once, where appending would copy a long journal several times. With no frames it returns nil.
func concat(frames []string) []byte {
	size := 0
	for _, frame := range frames {
		size += len(frame)
	}
	journal := slices.Grow([]byte(nil), size)
	for _, frame := range frames {
		journal = append(journal, frame...)
	}
	return journal
}

func (s *client) frames(ctx context.Context, match string, from int64) *redis.StringSliceCmd {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	return s.rdb.LRange(ctx, s.key("journal", match), from, from+framesPerCall-1)
}
