package cluster

import (
	"context"
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/matchmaker"
)

// step is one part of a plan, as commitScript takes it: its tickets are dropped
// with a notice, or join a match, or else make a new one.
type step struct {
	// IDs and Rosters are the tickets, and who was on each when the queue was read.
	IDs     []string       `json:"ids"`
	Rosters []string       `json:"rosters"`
	Private bool           `json:"private,string"`
	Notice  Notice         `json:"notice,omitempty"`
	Match   string         `json:"match,omitempty"`
	Players int            `json:"players"`
	Bots    int            `json:"bots"`
	Since   int64          `json:"since,string"` // when the longest wait began, in Unix milliseconds
	Votes   map[string]int `json:"votes,omitempty"`
	// Teams has the team of each player, in the order of Rosters. Before has those of the people in Match.
	Teams  []int  `json:"teams,omitempty"`
	Before string `json:"before,omitempty"`
	// Pool is the protocols of the foreign shard that a new match must be on.
	Pool string `json:"pool,omitempty"`

	tickets []matchmaker.Ticket
}

var faultNotices = map[matchmaker.Fault]Notice{
	matchmaker.TooLarge: PartyTooLarge, matchmaker.TooSmall: PartyTooSmall,
	matchmaker.NoSuchTeam: NoSuchTeam, matchmaker.TeamOverfull: TeamOverfull, matchmaker.OneSided: PartyOneSided,
}

func (q snapshot) steps(plan matchmaker.Plan) (steps []step) {
	add := func(p matchmaker.Proposal, notice Notice) {
		s := step{Private: p.Tickets[0].Private, Notice: notice, Match: p.Match, Players: p.Players(), Bots: p.Bots, Votes: p.Votes(), Pool: p.Pool, tickets: p.Tickets}
		s.Since, s.Teams, s.Before = p.WaitingSince().UnixMilli(), slices.Concat(p.Teams...), q.teams[p.Match]
		for _, t := range p.Tickets {
			s.IDs, s.Rosters = append(s.IDs, t.ID), append(s.Rosters, q.rosters[t.ID])
		}
		steps = append(steps, s)
	}
	for _, refused := range plan.Refusals {
		add(matchmaker.Proposal{Tickets: []matchmaker.Ticket{refused.Ticket}}, q.notice(refused))
	}
	for _, p := range plan.Proposals {
		add(p, "")
	}
	return steps
}

// What commitScript answers, beside [ForRoom] and [ForRounds].
const (
	committed Wait = "committed" // every step
	stale     Wait = "stale"     // a step's tickets or match have changed since they were read
)

// Carries out steps in order, up to the first that it must refuse. A new match goes
// to the shard with most room, after any orphans, on the most voted arena that the shard has.
// ARGV: game, most players, a random string, the steps, how many tickets were read.
// Takes numbers from rounds; writes queue:<game>, ticket:*, match:*, seats:*, hosted:*, matches, player:* and deadlines.
// Returns {"committed", "stale", "room" or "rounds"; steps carried out; players left waiting}.
var commitScript = newScript(luaRules + luaOpening + luaTeams + luaReassign + luaForeign + luaHolding + `
local game, most = ARGV[2], ARGV[3]
local queue, ticketPrefix, playerPrefix = key('queue', game), key('ticket', ''), key('player', '')
local listed = {}
for _, id in ipairs(call('ZRANGE', queue, 0, ARGV[6])) do listed[id] = true end

-- Reads a step's players into s.seats and s.read. Only a party's ticket can change
-- and still be held by all who were on it, so no other is read again.
local function unchanged(s)
	local seats, read, n = {}, {}, 0
	s.seats, s.read, s.keys = seats, read, {}
	for i, id in ipairs(s.ids) do
		if not listed[id] then return false end
		s.keys[i] = ticketPrefix .. id
		for _, player in ipairs(words(s.rosters[i])) do
			local p = call('HMGET', playerPrefix .. player, 'name', 'server', 'ticket', 'party')
			if p[3] ~= id then return false end
			if p[4] or s.private == 'true' then
				local t = call('HMGET', s.keys[i], 'players', 'private')
				if t[1] ~= s.rosters[i] or t[2] ~= s.private then return false end
			end
			n = n + 1
			seats[n], read[n] = {player = player, ticket = id, name = p[1], team = s.teams and s.teams[n]}, p
		end
	end
	return true
end

local function admit(s, match, shard, free)
	local seats = s.seats
	for i = 1, #seats do call('HDEL', playerPrefix .. seats[i].player, 'ticket') end
	call('ZREM', queue, unpack(s.ids))
	call('DEL', unpack(s.keys))
	countQueued(game, -#seats)
	seat(match, 'moving', seats, s.read)
	if #seats < free then offer(match) else call('ZREM', key('open', game), match) end
	call('PUBLISH', key('to', shard), 'match ' .. match)
end

local function carryOut(s)
	if not unchanged(s) then return 'stale' end
	if s.notice then
		for _, player in ipairs(words(s.rosters[1])) do
			call('HSET', playerPrefix .. player, 'notice', s.notice)
			dequeue(player)
		end
	elseif s.match then
		if not call('ZSCORE', key('open', game), s.match) then return 'stale' end
		local m = record('match', s.match)
		local teams = teamsOf(m.id)
		local free = m.size - #teams
		if free < s.players or not usable(m.shard, game) then return 'stale' end
		if s.teams and table.concat(teams, ' ') ~= (s.before or '') then return 'stale' end
		call('HSET', key('match', m.id), 'bots', math.min(tonumber(m.bots), free - s.players))
		admit(s, m.id, m.shard, free)
	else
		local shard, arenas
		if s.pool then shard, arenas = roomiestIn(s.pool, game) else shard, arenas = roomiest(game) end
		if not shard then return 'room' end
		local round = takeRound(0)
		if not round then return 'rounds' end
		local votes, best = s.votes or {}, ''
		for _, arena in ipairs(s.votes and cjson.decode(arenas) or {}) do
			if (votes[arena] or 0) > (votes[best] or 0) then best = arena end
		end
		local id = open(game, round, shard, ARGV[4], 'arena', best, 'private', s.private, 'size', most, 'bots', s.bots, 'since', s.since)
		measure(shard)
		if s.pool then call('HSET', key('match', id), 'foreign', 'true', 'closed', 'true') end
		admit(s, id, shard, tonumber(most))
		if s.pool then hold(id) end
	end
end

adoptAll()
local done, refusal = 0, nil
for _, s in ipairs(cjson.decode(ARGV[5])) do
	refusal = carryOut(s)
	if refusal then break end
	done = done + 1
end
return {refusal or 'committed', tostring(done), call('HGET', key('queued'), game) or '0'}
`)

// commit returns the steps that it carried out, and how the queue stands. Its Wait says why not all were.
func (s *client) commit(ctx context.Context, game string, r Rule, steps []step, read int) ([]step, Queue, error) {
	reply, err := s.transition(ctx, commitScript, game, r.MaxPlayers, randomID(16), asJSON(steps), read).StringSlice()
	if err != nil {
		return nil, Queue{}, fmt.Errorf("placing the queue of %s: %w", game, err)
	}
	return steps[:atoi(reply[1])], Queue{Wait: Wait(reply[0]), Players: atoi(reply[2])}, nil
}
