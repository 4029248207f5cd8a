package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// shownLife is how long a player may stay away and still hear of a level that they reached as they left.
const shownLife = 7 * 24 * time.Hour

// Raises shown:<player>. A visitor with no experience and no seat cannot rise, and leaves no
// key. ARGV: the player, the key's life, and their experience, or "" to take it from the cached profile.
// Returns {what shown was or "", that profile or ""}, or {} if it needs a profile and none is cached.
var progressScript = newScript(`
local experience, profile = ARGV[3], ''
if experience == '' then
	profile = call('HGET', key('archive', 'profiles'), ARGV[1])
	if not profile then return {} end
	call('ZADD', key('archive:used', 'profiles'), 'XX', now(), ARGV[1])
	experience = string.format('%.0f', cjson.decode(profile).experience or 0)
end
local shown = call('GET', key('shown', ARGV[1]))
if shown and tonumber(shown) > tonumber(experience) then experience = shown end
if experience ~= '0' or call('HEXISTS', key('player', ARGV[1]), 'match') == 1 then
	call('SET', key('shown', ARGV[1]), experience, 'PX', ARGV[2])
end
return {shown or '', profile}
`)

// Progress returns a player's profile, and the level that they had at the last
// call on any server. So of all callers, at most one sees each rise.
// It may return [ErrNoAPI].
func (s ProfileStore) Progress(ctx context.Context, player uuid.UUID) (p stats.Profile, before int, err error) {
	raise := func(experience any) []string {
		// If Redis refuses the write, the profile can still be read, and a later call sees the rise.
		reply, _ := s.run(ctx, progressScript, player.String(), shownLife.Milliseconds(), experience).StringSlice()
		return reply
	}
	p.ID = player
	reply := raise("")
	if len(reply) == 0 || json.Unmarshal([]byte(reply[1]), &p) != nil {
		if p, err = s.Profile(ctx, player); err != nil {
			return p, 0, err
		}
		reply = raise(p.Experience)
	}
	if before = p.Level(); len(reply) > 0 && reply[0] != "" {
		before, _ = stats.Level(atoi(reply[0]))
	}
	return p, before, nil
}

// ProfilesChanged is the kind of a [Message] whose body lists, with spaces, the
// ids of players whose profiles have changed.
const ProfilesChanged = "profiles"

// RoundTopic is the topic on which the api answers a round's number with its
// result as JSON, or null if the archive does not hold it.
const RoundTopic = "round"

// Round asks the api for a stored round.
func (s ProfileStore) Round(ctx context.Context, round int64) (r stats.Result, found bool, err error) {
	answer, err := Bus(s).AskOne(ctx, RoundTopic, fmt.Sprint(round))
	if err != nil {
		return r, false, err
	}
	if answer == "" {
		return r, false, fmt.Errorf("no api could read round %d from the archive", round)
	}
	err = json.Unmarshal([]byte(answer), &r)
	return r, r.Round == round, err
}
