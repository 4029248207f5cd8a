package cluster

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/matchmaker"
)

// Reads as much of a queue as there is room to seat, and the matches that take late joiners.
// ARGV: game, the tickets that one match needs read, the tickets that each further match does, most matches,
// 1 to find out whether the network is quiet.
// Reads queue:<game>, queued, ticket:*, open:<game>, match:*, seats:*, room, names and player:*.
// Returns {the time, players waiting, 1 if tickets were left unread, 1 if it is quiet, how many open matches,
// the id, free seats, bots and people's teams of each of those, then the id, players, since, private, arena
// and first of each ticket}. In place of "true", a private ticket has the team that each of its players picked.
var readQueueScript = newScript(luaRules + luaOpening + luaTeams + `
local game, slots = ARGV[2], 0

-- Whether everyone online is in a queue or plays in a match. Too many to look through are not quiet.
local function quiet()
	if call('HLEN', key('names')) > 100 then return false end
	for _, player in ipairs(call('HVALS', key('names'))) do
		local p = call('HMGET', key('player', player), 'ticket', 'match', 'lobby')
		if p[1] then -- With a ticket for this game and no lobby, they are on their way.
			if not p[3] and call('HGET', key('ticket', p[1]), 'game') == game then return false end
		elseif not p[2] or not plays(p[2], player) or call('HGET', key('match', p[2]), 'state') == 'FINISHED' then
			return false
		end
	end
	return true
end

local room = call('ZREVRANGE', key('room'), 0, ARGV[5] - 1, 'WITHSCORES')
for i = 2, #room, 2 do slots = slots + math.ceil(tonumber(room[i])) end
local wanted = ARGV[3] + ARGV[4] * (math.max(math.min(slots, tonumber(ARGV[5])), 1) - 1)
local ids = call('ZRANGE', key('queue', game), 0, wanted)
local reply, n = {string.format('%d', now()), call('HGET', key('queued'), game) or '0', #ids > wanted and '1' or '0', '0', ''}, 5
if ARGV[6] == '1' and #ids > 0 and quiet() then reply[4] = '1' end
for _, id in ipairs(#ids > 0 and call('ZRANGE', key('open', game), 0, 15) or {}) do
	local m = call('HMGET', key('match', id), 'shard', 'size', 'bots')
	if m[1] and usable(m[1], game) then
		local teams = teamsOf(id)
		reply[n + 1], reply[n + 2], reply[n + 3], reply[n + 4], n = id, tostring(m[2] - #teams), m[3], table.concat(teams, ' '), n + 4
	end
end
reply[5] = tostring((n - 5) / 4)
local prefix = key('ticket', '')
for i = 1, math.min(#ids, wanted) do
	local t = call('HMGET', prefix .. ids[i], 'players', 'since', 'private', 'arena', 'first', 'extra')
	reply[n + 1], reply[n + 2], reply[n + 3], reply[n + 4], reply[n + 5] = ids[i], t[1] or '', t[2] or '0', t[3] == 'true' and picksOf(ids[i], t[1]) or '', t[4] or ''
	reply[n + 6], reply[n + 7], n = t[5] or '', t[6] or '', n + 7
end
return reply
`)

// snapshot is a queue at one moment, which is by Redis's clock.
type snapshot struct {
	matchmaker.Queue
	now     time.Time
	players int
	rosters map[string]string // by ticket, as Redis spells them
	teams   map[string]string // of the people in each open match, likewise
}

func (s *client) readQueue(ctx context.Context, game string, r Rule) (snapshot, error) {
	reply, err := s.transition(ctx, readQueueScript, game, r.Depth(), r.MaxPlayers, matchmaker.MostMatches, r.FillWhenQuiet).StringSlice()
	if err != nil {
		return snapshot{}, fmt.Errorf("reading the queue of %s: %w", game, err)
	}
	open, tickets := reply[5:5+4*atoi(reply[4])], reply[5+4*atoi(reply[4]):]
	q := snapshot{now: millis(reply[0]), players: atoi(reply[1]), rosters: make(map[string]string, len(tickets)/7), teams: map[string]string{}}
	q.Longer, q.Quiet, q.Tickets = reply[2] == "1", reply[3] == "1", make([]matchmaker.Ticket, 0, len(tickets)/7)
	for m := range slices.Chunk(open, 4) {
		if people, fits := countTeams(r, m[3]); fits {
			q.Open, q.teams[m[0]] = append(q.Open, matchmaker.OpenMatch{ID: m[0], Free: atoi(m[1]), Bots: atoi(m[2]), People: people}), m[3]
		}
	}
	for t := range slices.Chunk(tickets, 7) {
		if q.rosters[t[0]] = t[1]; t[1] != "" {
			ticket := matchmaker.Ticket{ID: t[0], Players: 1 + strings.Count(t[1], " "), Since: millis(t[2]), Private: t[3] != "", Picks: numbers(t[3]), Arena: t[4]}
			if t[6] != "" {
				ticket.ExtraVotes = atoi(t[6])
			}
			if t[5] != "" {
				ticket.FirstSince = millis(t[5])
			}
			q.Tickets = append(q.Tickets, ticket)
		}
	}
	if r.Rated {
		s.addRatings(ctx, game, q)
	}
	if r.Foreign && len(q.Tickets) > 0 {
		err = s.addPools(ctx, game, &q)
	}
	return q, err
}

func millis(unix string) time.Time {
	ms, _ := strconv.ParseInt(unix, 10, 64) // The scripts write nothing else.
	return time.UnixMilli(ms)
}
