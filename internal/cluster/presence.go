package cluster

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
)

// ErrNoSeat says that a shard holds no seat for a player who came to it.
var ErrNoSeat = errors.New("no seat is held for the player on this shard")

// ErrNameTaken says that an offline player is online under another spelling of the name.
var ErrNameTaken = errors.New("another spelling of the name is online")

// SeatState is how a player stands to their seat.
type SeatState string

// The states of a seat.
const (
	Moving SeatState = "moving" // on the way to it, with a deadline
	Seated SeatState = "seated"
	Away   SeatState = "away" // dropped out, and may come back
)

// Player is where an account is, and what it holds: a ticket, a seat or neither.
type Player struct {
	ID     uuid.UUID `json:"id"`
	Name   string    `json:"name"`
	Server string    `json:"server"` // the node that it is connected to; empty if none
	Ticket *Ticket   `json:"queued"`
	Match  string    `json:"match"`
	Shard  string    `json:"shard"` // that hosts Match, once it is ready for them
	Seat   SeatState `json:"seat"`
	Party  *Party    `json:"with"` // nil if they are in none
	// Visiting names the server to visit that they are on. Server is then their proxy.
	Visiting string `json:"visiting"`
	// Unseen says that they only watch Match, and that other players must not learn of it: see [Player.Shown].
	Unseen bool `json:"unseen,string"`
}

// playerRecord is a Player with what only its own node needs.
type playerRecord struct {
	Player
	Conn    string    `json:"conn"`
	Since   int64     `json:"since,string"` // when Conn logged in
	Notice  Notice    `json:"notice"`
	Notes   []Note    `json:"notes"`
	Ignored []Account `json:"ignored"`
}

// Reads player:*, ticket:*, match:*, party:* and ignored:*. ARGV: pairs of a
// player and a connection, which a space and the number of its read may follow.
// A notice is handed out once, to the player's own connection in a lobby. So are
// notes, anywhere but on a server that they are leaving. Both stay in handed:<player>
// until a read with another number shows that the reply arrived.
// Returns a playerRecord for each pair.
var playersScript = newScript(`
local list = {}
for i = 1, #ARGV, 2 do
	local p = record('player', ARGV[i])
	local own = p.conn == string.match(ARGV[i + 1], '^[^ ]*')
	-- Most players have none of these.
	local more = own and call('EXISTS', key('handed', p.id), key('ignored', p.id), key('notes', p.id)) > 0
	local handed = more and call('GET', key('handed', p.id))
	if p.ticket then
		p.queued = record('ticket', p.ticket)
		p.queued.parked = not call('ZSCORE', key('queue', p.queued.game), p.ticket)
	end
	if p.party then
		local party = record('party', p.party)
		p.with = {id = party.id, private = party.private, members = {}}
		for id in string.gmatch(party.members, '[^ ]+') do
			local m = call('HMGET', key('player', id), 'name', 'server', 'match', 'team', 'visiting', 'unseen')
			table.insert(p.with.members, {id = id, name = m[1], online = m[2] and true, inMatch = (m[3] or false) and not m[6], team = m[4] or nil, visiting = m[5] or nil})
		end
	end
	local unseen = {}
	if handed then
		call('DEL', key('handed', p.id))
		handed = cjson.decode(handed)
		if handed.read == ARGV[i + 1] then unseen = handed end
	end
	if more then
		p.notes = unseen.notes
		local ignored = call('HGETALL', key('ignored', p.id))
		for j = 1, #ignored, 2 do
			p.ignored = p.ignored or {}
			table.insert(p.ignored, {id = ignored[j], name = ignored[j + 1]})
		end
		local staying = p.lobby and p.seat ~= 'moving' or not p.lobby and p.match or p.visiting
		for _, note in ipairs(staying and call('LRANGE', key('notes', p.id), 0, -1) or {}) do
			p.notes = p.notes or {}
			table.insert(p.notes, cjson.decode(note))
		end
		if p.notes and staying then call('DEL', key('notes', p.id)) end
	end
	if p.match then
		local m = call('HMGET', key('match', p.match), 'shard', 'held')
		if m[1] and not m[2] then p.shard = m[1] end
	end
	if p.notice and p.lobby and own then
		call('HDEL', key('player', p.id), 'notice')
	else
		p.notice = unseen.notice
	end
	if p.notes or p.notice then
		call('SET', key('handed', p.id), cjson.encode({read = ARGV[i + 1], notes = p.notes, notice = p.notice}), 'EX', 30)
	end
	list[#list + 1] = cjson.encode(p)
end
return list
`)

// Players looks up accounts, in the order given. One that is offline and holds
// nothing has only its ID.
func (s PresenceStore) Players(ctx context.Context, ids ...uuid.UUID) ([]Player, error) {
	args := make([]any, 0, 2*len(ids))
	for _, id := range ids {
		args = append(args, id.String(), "")
	}
	return decodeReply[Player](s.run(ctx, playersScript, args...))
}

// Find looks up an online player by name, in any letter case, or returns [ErrOffline].
func (s PresenceStore) Find(ctx context.Context, name string) (Player, error) {
	var id uuid.UUID
	text, err := s.rdb.HGet(ctx, s.key("names"), strings.ToLower(name)).Result()
	if errors.Is(err, redis.Nil) {
		return Player{}, ErrOffline
	}
	if err == nil {
		id, err = uuid.Parse(text)
	}
	if err != nil {
		return Player{}, err
	}
	players, err := s.Players(ctx, id)
	if err != nil {
		return Player{}, err
	}
	return players[0], nil
}

// Makes a connection the account's one. ARGV: player, name, connection, node,
// role, how, the lease in ms that is left to a shard that seems dead, when
// the connection logged in or 0 if that is not known, its age in ms, its
// protocol, the server that it visits or "", and the time by which its caller gives up or 0.
// With how "login" it takes over from any other, and a shard must hold a seat;
// with "again" it yields to a newer one. Writes player:<id>, visitors:*, names and events.
// Returns {"late"} after that time, {"taken"} if another spelling of an offline name is online, or {} if it
// did not for another reason, else {the match, ms spent moving, the seat, when it
// logged in} on a shard that has a seat, else {"", when it logged in}.
var arriveScript = newScript(luaRules + luaEvents + `
local player, name, conn, node, lobby, login = ARGV[2], ARGV[3], ARGV[4], ARGV[5], ARGV[6] == 'lobby', ARGV[7] == 'login'
if ARGV[13] ~= '0' and now() > tonumber(ARGV[13]) then return {'late'} end
local p = record('player', player)
local shard = p.match and call('HGET', key('match', p.match), 'shard')
if login and ARGV[6] == 'shard' and shard ~= node then return {} end
local namesake = call('HGET', key('names'), string.lower(name))
if namesake and namesake ~= player and offline(namesake) and offline(player) then return {'taken'} end
local since = ARGV[9]
if since == '0' then since = string.format('%.0f', now() - ARGV[10]) end
if not login and p.conn and p.conn ~= conn then
	local newerBy = tonumber(p.since or 0) - tonumber(since)
	if newerBy > 0 or newerBy == 0 and ARGV[9] ~= '0' then return {} end
end

wake(player)
vacate(player, true)
noteArrival(player, name, since, ARGV[9] == '0')
call('HSET', key('player', player), 'name', name, 'conn', conn, 'server', node, 'since', since, 'protocol', ARGV[11])
if ARGV[12] ~= '' then call('HSET', key('player', player), 'visiting', ARGV[12]) end
if lobby then call('HSET', key('player', player), 'lobby', 1) end
call('SADD', key('visitors', node), player)
call('HSET', key('names'), string.lower(name), player)
call('ZREM', key('absent'), player)
if lobby or not login then call('PUBLISH', key('ignores'), player) end
if p.ticket then review(p.ticket) elseif lobby then follow(player) end

if shard == node then
	retract(player, 'match-moving')
	if p.unseen then call('SADD', key('unseen', node), player) end
	local deadline = call('ZSCORE', key('deadlines'), player)
	call('ZREM', key('deadlines'), player)
	call('HSET', key('player', player), 'seat', 'seated', 'holder', conn)
	return {p.match, tostring(deadline and now() + ARGV[1] - deadline or 0), call('HGET', key('seats', p.match), player), since}
end
recall(player)
-- A player who fell out of a shard that no longer listens need not wait out its whole lease.
-- A foreign one may be playing on while its agent restarts, until the last player has fallen out.
if shard and p.seat == 'seated' and call('PUBLISH', key('to', shard), 'match ' .. p.match) == 0
	and (call('HEXISTS', key('match', p.match), 'foreign') == 0 or call('SCARD', key('visitors', shard)) == 0) then
	local soon = now() + ARGV[8]
	if tonumber(call('ZSCORE', key('leases'), shard) or 0) > soon then call('ZADD', key('leases'), soon, shard) end
end
return {'', since}
`)

// claimKind says whether a claim takes the account from any other connection, or only from an older one.
type claimKind string

const (
	asLogin    claimKind = "login"
	asRestored claimKind = "again"
)

// claim runs arriveScript for a visit, and notes when that logged in.
//
// A call that is held up on a bad link still reaches Redis after it has been given up,
// when the player may have moved on. So it carries its deadline, by Redis's clock.
func (n *Node) claim(ctx context.Context, v *Visit, how claimKind) ([]string, error) {
	t := n.store.timing
	run := func(deadline int64) ([]string, error) {
		var age time.Duration
		if how == asRestored {
			age = time.Since(v.began)
		}
		return n.store.transition(ctx, arriveScript,
			v.guest.ID.String(), v.guest.Name, v.conn, n.id, string(n.o.Role), string(how), (t.beat * 3 / 2).Milliseconds(),
			v.since, age.Milliseconds(), v.guest.Protocol, v.guest.Visiting, deadline).StringSlice()
	}
	reply, err := run(n.clock.at(time.Now().Add(t.call)))
	if slices.Equal(reply, []string{"late"}) { // The answer is in time, so Redis's clock has jumped.
		reply, err = run(0)
	}
	if len(reply) == 1 {
		return nil, ErrNameTaken
	}
	if len(reply) > 0 {
		v.since = int64(atoi(reply[len(reply)-1]))
	}
	return reply, err
}

// departure is a closed connection that Redis has yet to hear of.
type departure struct {
	player     uuid.UUID
	conn       string
	keepTicket bool
}

// Clears what closed connections held, and nothing that a newer one has taken.
// ARGV: triples of a player, a connection, and 1 to keep the ticket. Returns 1.
var departScript = newScript(luaRules + luaEvents + `
settleLeaves()
for i = 2, #ARGV, 3 do
	local player, conn = ARGV[i], ARGV[i + 1]
	local p = record('player', player)
	if p.conn == conn then vacate(player, ARGV[i + 2] == '1') end
	if p.holder == conn then
		call('HSET', key('player', player), 'seat', 'away')
		call('HDEL', key('player', player), 'holder')
		recall(player)
	end
	forget(player)
end
return 1
`)

// batch is the most players that one script handles, so that it holds Redis briefly.
const batch = 256

// depart tells Redis of the connections that have closed.
func (n *Node) depart(ctx context.Context) error {
	n.mu.Lock()
	pending := slices.Clone(n.departures)
	n.mu.Unlock()
	for some := range slices.Chunk(pending, batch) {
		var args []any
		for _, d := range some {
			args = append(args, d.player.String(), d.conn, d.keepTicket)
		}
		if err := n.store.transition(ctx, departScript, args...).Err(); err != nil {
			return err
		}
		n.mu.Lock()
		n.departures = n.departures[len(some):]
		n.mu.Unlock()
	}
	return nil
}

// refresh reads the records of the players that were touched, and has their
// visits act on them.
func (n *Node) refresh(ctx context.Context) error {
	var visits []*Visit
	n.mu.Lock()
	for player := range n.stale {
		visits = append(visits, n.visits[player]...)
	}
	clear(n.stale)
	n.mu.Unlock()
	for some := range slices.Chunk(visits, batch) {
		if err := n.refreshSome(ctx, some); err != nil {
			n.mu.Lock()
			for _, v := range visits {
				n.stale[v.guest.ID] = true
			}
			n.mu.Unlock()
			return err
		}
	}
	return nil
}

func (n *Node) refreshSome(ctx context.Context, visits []*Visit) error {
	var args []any
	for _, v := range visits {
		args = append(args, v.guest.ID.String(), v.conn+" "+strconv.Itoa(v.reads))
	}
	records, err := decodeReply[playerRecord](n.store.run(ctx, playersScript, args...))
	if err != nil {
		return err
	}
	for i, v := range visits {
		if err := v.update(ctx, records[i]); err != nil {
			return err
		}
	}
	return nil
}
