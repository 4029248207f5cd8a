package cluster

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/matchmaker"
)

// A foreign shard is other software with an agent beside it. Its node lists queues as
// offer:<queue> rather than game:<queue>, so it is given no bots, replays, editors or
// orphans, and nothing by a lobby that does not know of protocols.

// agentLeases is how many ordinary leases an agent's lasts, so that it can be restarted
// under running matches. It is given new ones only while an ordinary lease would hold.
const agentLeases = 4

// PlayerSentBack is the kind of message that has proxies move a player to a lobby,
// if they are on the shard that its body names.
const PlayerSentBack = "player-sent-back"

// The notices about foreign shards.
const (
	// MatchNotStarted says that their match never began, and that they are at the front of the queue.
	MatchNotStarted Notice = "match-not-started"
	// MatchStopped says that an operator ended their match.
	MatchStopped Notice = "match-stopped"
	// OtherProtocol and PartyOtherProtocol say that their ticket was dropped because no
	// server of the game speaks to all on it. See [Notice.Protocols].
	OtherProtocol      Notice = "other-protocol"
	PartyOtherProtocol Notice = "party-other-protocol"
)

// ErrNoSpectators says that a match is on a foreign shard, which seats only its players.
var ErrNoSpectators = Refusal{Cause: "no-spectators"}

// Protocols splits a notice from the protocols that it lists, if any.
func (n Notice) Protocols() (Notice, []int) {
	kind, list, _ := strings.Cut(string(n), " ")
	return Notice(kind), numbers(list)
}

// Offer is what an agent's server takes just now.
type Offer struct {
	State     ServerState
	Capacity  int
	Protocols []int
	// Queues has the arenas of each queue that it hosts.
	Queues map[string][]string
}

func (o Offer) fields(t timing) []any {
	fields, games := []any{"protocols", joinNumbers(o.Protocols), "fresh", t.lease.Milliseconds()}, map[string]bool{}
	for queue, arenas := range o.Queues {
		game, _ := stats.SplitQueue(queue)
		fields, games[game] = append(fields, "offer:"+queue, asJSON(append([]string{}, arenas...))), true
	}
	return append(fields, "games", strings.Join(slices.Sorted(maps.Keys(games)), " "))
}

// joinNumbers spells a set of numbers in one way.
func joinNumbers(all []int) string {
	var words []string
	for _, n := range slices.Compact(slices.Sorted(slices.Values(all))) {
		words = append(words, strconv.Itoa(n))
	}
	return strings.Join(words, " ")
}

// AgentID returns the id that every run of the agent has for the server at an address.
func AgentID(address string) string {
	sum := sha256.Sum256([]byte(address))
	return fmt.Sprintf("%s-%x", Shard, sum[:6])
}

// OfferChanged has an agent's node report its Offer without waiting for the next beat.
func (n *Node) OfferChanged() { n.beatDue.raise() }

// Renew reports it now.
func (n *Node) Renew(ctx context.Context) error {
	_, err := n.beat(ctx)
	return err
}

// Reads node:<id>. ARGV: the node, a time in ms. Returns 1 if it listens, and has beaten within that time.
var runningScript = newScript(`
local beat = tonumber(call('HGET', key('node', ARGV[1]), 'beat') or 0)
if now() - beat < tonumber(ARGV[2]) and call('PUBLISH', key('to', ARGV[1]), 'ping') > 0 then return 1 end
return 0
`)

// Running reports whether some process is the node with an id just now.
func (s Registry) Running(ctx context.Context, id string) (bool, error) {
	return s.run(ctx, runningScript, id, (3 * s.timing.beat).Milliseconds()).Bool()
}

// HostedBy returns the matches that are placed on a shard.
func (s MatchStore) HostedBy(ctx context.Context, shard string) ([]Match, error) {
	return s.matchesIn(ctx, s.key("hosted", shard))
}

// Reads sent:<id> and archive:confirmed. ARGV: a match. Returns 1 if either has it.
var sentScript = newScript(`
if call('EXISTS', key('sent', ARGV[1])) == 1 or call('ZSCORE', key('archive', 'confirmed'), ARGV[1]) then return 1 end
return 0
`)

// Sent reports whether a match's result waits on the stream, or has just been stored.
func (s ResultStore) Sent(ctx context.Context, match string) (bool, error) {
	return s.run(ctx, sentScript, match).Bool()
}

// luaForeign finds foreign shards.
const luaForeign = `
-- A shard's protocols and arenas for a queue, if it offers that; and whether it may be given work.
local function offered(shard, game)
	local n = call('HMGET', key('node', shard), 'protocols', 'offer:' .. game, 'state', 'beat', 'fresh')
	if not n[2] then return end
	return n[1], n[2], n[3] == 'ready' and n[4] + n[5] > now()
end

-- The usable shard of a pool with most room, and its arenas for the game.
local function roomiestIn(pool, game)
	for _, shard in ipairs(call('ZREVRANGE', key('room'), 0, -1)) do
		local protocols, arenas, open = offered(shard, game)
		if open and protocols == pool then return shard, arenas end
	end
end
`

// luaHolding is for a match on a foreign shard. While it is held, no lobby sends its
// players there, and they have no deadline. It needs luaRules.
const luaHolding = `
local function hold(id)
	call('HSET', key('match', id), 'held', 'true')
	for _, player in ipairs(call('HKEYS', key('seats', id))) do call('ZREM', key('deadlines'), player) end
end

local function saveForeign(m)
	call('HSET', key('match', m.id), 'foreign', 'true', 'memo', m.memo or '')
	if m.held == 'true' then
		hold(m.id)
	elseif call('HDEL', key('match', m.id), 'held') == 1 then
		for _, player in ipairs(call('HKEYS', key('seats', m.id))) do
			if call('HGET', key('player', player), 'seat') == 'moving' then
				expect(player)
				wake(player)
			end
		end
	end
end
`

// Reads leases, node:*, hosted:* and player:*. ARGV: a queue, then the roster of each ticket.
// Returns {the protocols of each ticket's players, then the protocols and free slots of each shard that offers the queue}.
var poolsScript = newScript(luaForeign + `
local reply = {}
for i = 2, #ARGV do
	local protocols = ''
	for player in string.gmatch(ARGV[i], '[^ ]+') do
		protocols = protocols .. ' ' .. (call('HGET', key('player', player), 'protocol') or '0')
	end
	reply[#reply + 1] = protocols
end
for _, shard in ipairs(call('ZRANGE', key('leases'), 0, -1)) do
	local protocols, _, open = offered(shard, ARGV[1])
	if protocols then
		local free = 0
		if open then free = call('HGET', key('node', shard), 'capacity') - call('SCARD', key('hosted', shard)) end
		reply[#reply + 1] = protocols
		reply[#reply + 1] = tostring(math.max(free, 0))
	end
end
return reply
`)

// addPools reads what the servers of a foreign game speak, and what its tickets do.
// A server that is down or draining counts, so that its players wait for it to return.
func (s *client) addPools(ctx context.Context, game string, q *snapshot) error {
	args := []any{game}
	for _, t := range q.Tickets {
		args = append(args, q.rosters[t.ID])
	}
	reply, err := s.run(ctx, poolsScript, args...).StringSlice()
	if err != nil {
		return fmt.Errorf("reading the servers of %s: %w", game, err)
	}
	for i := range q.Tickets {
		q.Tickets[i].Protocols = numbers(reply[i])
	}
	for shard := range slices.Chunk(reply[len(q.Tickets):], 2) {
		i := slices.IndexFunc(q.Pools, func(p matchmaker.Pool) bool { return p.Name == shard[0] })
		if i < 0 {
			i, q.Pools = len(q.Pools), append(q.Pools, matchmaker.Pool{Name: shard[0], Protocols: numbers(shard[0])})
		}
		q.Pools[i].Free += atoi(shard[1])
	}
	return nil
}

// notice returns what the players of a refused ticket are told.
func (q snapshot) notice(r matchmaker.Refusal) Notice {
	if r.Fault != matchmaker.OtherProtocol {
		return faultNotices[r.Fault]
	}
	var spoken []int
	for _, pool := range q.Pools {
		spoken = append(spoken, pool.Protocols...)
	}
	kind := OtherProtocol
	if r.Ticket.Players > 1 {
		kind = PartyOtherProtocol
	}
	return kind + " " + Notice(joinNumbers(spoken))
}
