package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/stats"
)

// shownLife is how long a player may stay away and still hear of a level that they reached as they left.
const shownLife = 7 * 24 * time.Hour

// Reads archive:profiles, and raises shown:<player> to the profile's experience.
// A visitor with no experience and no seat cannot rise, and leaves no key.
// While the copy is not whole it raises nothing. ARGV: the player, the key's
// life, the position of a copy that is not whole. Returns {profile, what shown
// was or "", the copy's position}.
var progressScript = newScript(`
local profile = call('HGET', key('archive', 'profiles'), ARGV[1]) or ''
local position = call('GET', key('archive', 'position')) or ''
if position == '' or position == ARGV[3] then return {profile, '', position} end
local experience = string.match(profile, '"experience":(%d+)') or '0'
local shown = call('GET', key('shown', ARGV[1]))
if shown and tonumber(shown) > tonumber(experience) then experience = shown end
if experience ~= '0' or call('HEXISTS', key('player', ARGV[1]), 'match') == 1 then
	call('SET', key('shown', ARGV[1]), experience, 'PX', ARGV[2])
end
return {profile, shown or '', position}
`)

// Progress returns a player's profile, and the level that they had at the last
// call on any server. So of all callers, exactly one sees each rise.
func (s *Store) Progress(ctx context.Context, player uuid.UUID) (p stats.Profile, before int, err error) {
	reply, err := s.run(ctx, progressScript, player.String(), shownLife.Milliseconds(), Rebuilding).StringSlice()
	if err != nil {
		return p, 0, fmt.Errorf("reading a profile from Redis: %w", err)
	}
	p.ID = player
	switch {
	case reply[0] != "":
		err = json.Unmarshal([]byte(reply[0]), &p)
	case reply[2] == Rebuilding:
		err = ErrRebuilding
	}
	if before = p.Level(); reply[1] != "" {
		before, _ = stats.Level(atoi(reply[1]))
	}
	return p, before, err
}

// ProfilesChanged is the kind of a [Message] whose body lists, with spaces, the
// ids of players whose profiles have changed.
const ProfilesChanged = "profiles"

// RoundTopic is the topic on which the api answers a round's number with its
// result as JSON, or null if the archive does not hold it.
const RoundTopic = "round"

// Round asks the api for a stored round.
func (s *Store) Round(ctx context.Context, round int64) (r stats.Result, found bool, err error) {
	answer, err := s.AskOne(ctx, RoundTopic, fmt.Sprint(round))
	if err != nil {
		return r, false, err
	}
	if answer == "" {
		return r, false, fmt.Errorf("no api could read round %d from the archive", round)
	}
	err = json.Unmarshal([]byte(answer), &r)
	return r, r.Round == round, err
}
