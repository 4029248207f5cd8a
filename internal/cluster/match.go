package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// ErrFenced says that a match was taken from its shard, which must drop it.
var ErrFenced = errors.New("the match has passed to a higher fence")

// Match is the record of a live match.
type Match struct {
	ID    string `json:"id"`
	Round int64  `json:"round,string"`
	Game  string `json:"game"`
	Arena string `json:"arena"` // empty: the shard chooses
	// Seed is 16 hex digits. Whoever knows it can foretell the match, so it is not for players.
	Seed    string `json:"seed"`
	Private bool   `json:"private,string"`
	Size    int    `json:"size,string"`   // most players
	Bots    int    `json:"bots,string"`   // seats that bots take, beside Seats
	Placed  int64  `json:"placed,string"` // Unix milliseconds
	// State is the name of the round's state, from LOBBY to FINISHED.
	State string `json:"state"`
	Shard string `json:"shard"` // empty for an orphan
	// Fence rises each time that the match loses its owner.
	Fence int64 `json:"fence,string"`
	// Rules is the rules version that its journal needs; empty if it has none to go on from.
	Rules string `json:"rules"`
	// Deaths counts the shards that have died under it.
	Deaths int `json:"deaths,string"`
	// Crashes counts those that did so in a row. Its owner saves 0 once it has
	// played past the point at which the last one did.
	Crashes int `json:"crashes,string"`
	// Strikes sums the [Weight] of the deaths in a row that came while its code ran.
	Strikes int `json:"strikes,string"`
	// Blamed says that it is taken to be what kills them, and is given no other.
	Blamed bool `json:"blamed,string"`
	// Lost is when it lost its owner, in Unix milliseconds, until the next one saves it.
	Lost int64 `json:"lost,string"`
	// Migrated says that its last owner handed it over.
	Migrated bool `json:"migrated,string"`
	// Behind is how many milliseconds its last owner was heard from after its journal ended.
	Behind int64 `json:"behind,string"`
	// Opened says that its shard has begun to run it.
	Opened bool `json:"opened,string"`
	// Closed says that it takes no late joiner, though play has not begun.
	Closed bool `json:"closed,string"`
	// Exhibition marks a match of bots alone, which [Node.KeepBots] started.
	Exhibition bool `json:"exhibition,string"`
	// Yielding says that an exhibition must end now, to give up its slot.
	Yielding bool `json:"yielding,string"`
	// Replay marks an exhibition that shows a stored round to one spectator. It has no result.
	Replay bool `json:"replay,string"`
	// BotOffset is added to the numbers in its bots' names.
	BotOffset int    `json:"offset,string"`
	Seats     []Seat `json:"seats,omitempty"` // by name
	// Foreign says that it is on a foreign shard, and Held that its players may not be sent there yet.
	Foreign bool `json:"foreign,string,omitempty"`
	Held    bool `json:"held,string,omitempty"`
	// Memo is what an agent needs to pick the match up after a restart.
	Memo string `json:"memo,omitempty"`
}

// Seat is a place in a match that is held for a person.
type Seat struct {
	Player uuid.UUID `json:"player"`
	Name   string    `json:"name"`
	// Ticket is shared by a party. It also tells a player's seat from one that
	// they held earlier in the same match.
	Ticket    string `json:"ticket"`
	Spectator bool   `json:"spectator,omitempty"`
	// Unseen marks a spectator of whom other players must not learn.
	Unseen bool `json:"unseen,omitempty"`
	// Team counts from 1, and is 0 in a match without teams.
	Team int `json:"team,omitempty"`
}

// Begun reports whether play has begun. Until then a new owner starts the match afresh.
func (m Match) Begun() bool { return m.State != "LOBBY" && m.State != "COUNTDOWN" }

// Names returns the names of the people who play in the match. It is never nil.
func (m Match) Names() []string {
	names := []string{}
	for _, seat := range m.Seats {
		if !seat.Spectator {
			names = append(names, seat.Name)
		}
	}
	return names
}

// BotNames returns the names of the match's bots. No account's name has a hyphen.
func (m Match) BotNames() []string {
	names := make([]string, m.Bots)
	for i := range names {
		names[i] = fmt.Sprintf("Bot-%d", m.BotOffset+i+1)
	}
	return names
}

const luaDescribe = `
local function describe(id)
	local m = record('match', id)
	for i, s in ipairs(call('HVALS', key('seats', id))) do
		m.seats = m.seats or {}
		m.seats[i] = cjson.decode(s)
	end
	return cjson.encode(m)
end
`

// Reads match:* and seats:*. ARGV: ids. Returns a Match for each that exists.
var matchesScript = newScript(luaDescribe + `
local list = {}
for _, id in ipairs(ARGV) do
	if call('SISMEMBER', key('matches'), id) == 1 then list[#list + 1] = describe(id) end
end
return list
`)

func decodeMatches(cmd *redis.Cmd) ([]Match, error) {
	matches, err := decodeReply[Match](cmd)
	for _, m := range matches {
		slices.SortFunc(m.Seats, func(a, b Seat) int { return strings.Compare(a.Name, b.Name) })
	}
	return matches, err
}

// Get returns a live match, if there is one of that id.
func (s MatchStore) Get(ctx context.Context, id string) (Match, bool, error) {
	matches, err := decodeMatches(s.run(ctx, matchesScript, id))
	if len(matches) == 0 {
		return Match{}, false, err
	}
	return matches[0], true, nil
}

// Live returns the live matches, newest first. Replays are left out.
func (s MatchStore) Live(ctx context.Context) ([]Match, error) {
	matches, err := s.matchesIn(ctx, s.key("matches"))
	return slices.DeleteFunc(matches, isReplay), err
}

// Hosted returns the ids of the matches that are placed on this shard.
func (n *Node) Hosted(ctx context.Context) ([]string, error) {
	return n.store.members(ctx, n.store.key("hosted", n.id))
}

func (s *client) members(ctx context.Context, set string) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	return s.rdb.SMembers(ctx, set).Result()
}

func (s *client) matchesIn(ctx context.Context, set string) ([]Match, error) {
	ids, err := s.members(ctx, set)
	if err != nil {
		return nil, err
	}
	var all []Match
	for some := range slices.Chunk(ids, 32) {
		var args []any
		for _, id := range some {
			args = append(args, id)
		}
		matches, err := decodeMatches(s.run(ctx, matchesScript, args...))
		if err != nil {
			return nil, err
		}
		all = append(all, matches...)
	}
	slices.SortFunc(all, func(a, b Match) int { return cmp.Compare(b.Round, a.Round) })
	return all, nil
}

// Release is a seat that a match is done with.
type Release struct {
	Seat
	// Requeue puts the player at the front of the game's queue.
	Requeue bool `json:"requeue,omitempty"`
	// Unplayed says that the match had not begun. With Requeue, the player's wait
	// for bots carries over.
	Unplayed bool `json:"unplayed,omitempty"`
	// WalkedOut says that they came, and left before it began.
	WalkedOut bool `json:"walkedOut,omitempty"`
	// Notice, if set, is what they are told in the lobby.
	Notice Notice `json:"notice,omitempty"`
}

// Saves a match's state under its fence, and frees seats. A record that is
// missing is written again, with its seats. A new owner's first save sends for
// the players. ARGV: the Match, the Releases, the length of a lease.
// Writes match:<id>, seats:<id>, open:<game>, leases, walkouts:*, events and player:*.
// Returns {the Match as it now stands}, or {} if fenced.
var saveScript = newScript(luaRules + luaHolding + luaWalkouts + luaDescribe + luaEvents + `
local m = cjson.decode(ARGV[2])
local fence = call('HGET', key('match', m.id), 'fence')
if fence and fence ~= m.fence then return {} end
if not fence then
	call('HSET', key('match', m.id), 'game', m.game, 'round', m.round, 'seed', m.seed, 'placed', m.placed,
		'arena', m.arena, 'private', m.private, 'size', m.size, 'bots', m.bots, 'shard', m.shard, 'fence', m.fence,
		'deaths', m.deaths, 'strikes', m.strikes)
	call('SADD', key('matches'), m.id)
	call('SADD', key('hosted', m.shard), m.id)
	-- Should the shard die before its next beat, there must be a lease to expire.
	call('ZADD', key('leases'), 'NX', now() + ARGV[4], m.shard)
	if m.exhibition == 'true' then
		call('HSET', key('match', m.id), 'exhibition', 'true', 'offset', m.offset)
		call('SADD', key('exhibitions', m.shard), m.id)
	end
	measure(m.shard)
	for _, s in ipairs(m.seats or {}) do
		local p = record('player', s.player)
		-- A replica that lagged may still have them in the match that they played before.
		if p.match and tonumber(call('HGET', key('match', p.match), 'placed') or 0) < tonumber(m.placed) then
			unseat(p.id)
			p.match = nil
		end
		if not p.match then
			dequeue(p.id)
			seat(m.id, p.server == m.shard and 'seated' or 'away', {s})
			if p.server == m.shard then call('HSET', key('player', p.id), 'holder', p.conn) end
			recall(p.id)
		end
	end
end
noteState(m, call('HGET', key('match', m.id), 'state'))
call('HSET', key('match', m.id), 'state', m.state, 'opened', 'true', 'closed', m.closed, 'arena', m.arena, 'rules', m.rules,
	'crashes', m.crashes)
if m.foreign then saveForeign(m) end
for _, r in ipairs(cjson.decode(ARGV[3])) do
	local s = call('HGET', key('seats', m.id), r.player)
	if s and cjson.decode(s).ticket == r.ticket then
		if r.notice then call('HSET', key('player', r.player), 'notice', r.notice) end
		if r.walkedOut then countWalkout(r.player, m.id) end
		unseat(r.player, r.requeue, r.unplayed)
		forget(r.player)
	end
end
if call('HDEL', key('match', m.id), 'lost') == 1 then
	for _, player in ipairs(call('HKEYS', key('seats', m.id))) do recall(player) end
end
offer(m.id)
return {describe(m.id)}
`)

// Save records the state of a match that the caller owns and frees the seats
// released. It returns the record, with any seats that have come or gone since,
// or [ErrFenced]. If Redis has lost the record, it is restored from m.
func (s MatchStore) Save(ctx context.Context, m Match, released []Release) (Match, error) {
	saved, err := decodeMatches(s.transition(ctx, saveScript, asJSON(m), asJSON(append([]Release{}, released...)), s.timing.lease.Milliseconds()))
	if err != nil {
		return Match{}, fmt.Errorf("saving round %d: %w", m.Round, err)
	}
	if len(saved) == 0 {
		return Match{}, ErrFenced
	}
	return saved[0], nil
}

// Puts a result on the stream, unless the match was taken from the caller before
// it first did so. ARGV: the match, its fence, the result.
// Writes results, sent:<id> and match:<id>. Returns 0 if fenced, else 1.
var reportScript = newScript(`
local m = record('match', ARGV[1])
if m.fence and m.fence ~= ARGV[2] and m.reported ~= ARGV[2] then return 0 end
if m.fence then call('HSET', key('match', m.id), 'reported', ARGV[2]) end
-- A copy that still waits on the stream is enough, however long the archive is away.
local entry = call('GET', key('sent', m.id))
if not entry or #call('XRANGE', key('results'), entry, entry) == 0 then
	entry = call('XADD', key('results'), '*', 'match', m.id, 'result', ARGV[3])
end
call('SET', key('sent', m.id), entry, 'EX', 600)
return 1
`)

// Report sends a match's result to the archive, or returns [ErrFenced]. Repeat
// it until the archive has confirmed the result.
func (s ResultStore) Report(ctx context.Context, m Match, r stats.Result) error {
	result, err := json.Marshal(r)
	if err != nil {
		return fmt.Errorf("encoding the result of round %d: %w", m.Round, err)
	}
	sent, err := s.run(ctx, reportScript, m.ID, m.Fence, result).Bool()
	if err != nil {
		return fmt.Errorf("reporting round %d: %w", m.Round, err)
	}
	if !sent {
		return ErrFenced
	}
	return nil
}

// Removes a match, with its seats. Someone who was seated at the last moment goes
// back to the front of the queue. ARGV: the match, its fence. Returns 1.
var finishScript = newScript(luaRules + `
local m = record('match', ARGV[2])
if m.fence ~= ARGV[3] then return 1 end
call('HSET', key('match', m.id), 'state', 'FINISHED')
for _, player in ipairs(call('HKEYS', key('seats', m.id))) do
	unseat(player, call('HGET', key('player', player), 'seat') == 'moving')
	forget(player)
end
offer(m.id)
call('DEL', key('match', m.id))
call('SREM', key('matches'), m.id)
call('SREM', key('hosted', m.shard), m.id)
call('SREM', key('exhibitions', m.shard), m.id)
measure(m.shard)
return 1
`)

// Finish gives back the slot and the seats of a match whose result has been
// reported. It does nothing to a match that the caller has lost.
func (s MatchStore) Finish(ctx context.Context, m Match) error {
	return s.transition(ctx, finishScript, m.ID, m.Fence).Err()
}
