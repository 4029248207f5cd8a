package cluster

import (
	"context"
	"errors"
	"fmt"
)

// The api answers a round's number on these topics: with JournalFound and then
// the round's journal, or just its header, or else with JournalMissing.
const (
	JournalTopic = "journal"
	HeaderTopic  = "journal-header"

	JournalFound, JournalMissing = "+", "-"
)

// ErrNoJournal says that the archive has no journal of a round.
var ErrNoJournal = errors.New("the round's journal is not kept")

// ErrNoSlot says that no shard with the game's rules has an empty slot.
var ErrNoSlot = Refusal{Cause: "no-slot"}

// Archived asks the api for a stored round's journal. It may return [ErrNoJournal].
func (s JournalStore) Archived(ctx context.Context, round int64) ([]byte, error) {
	return s.askForJournal(ctx, JournalTopic, round)
}

// ArchivedHeader is ArchivedJournal for the first frame alone.
func (s JournalStore) ArchivedHeader(ctx context.Context, round int64) ([]byte, error) {
	return s.askForJournal(ctx, HeaderTopic, round)
}

func (s *client) askForJournal(ctx context.Context, topic string, round int64) ([]byte, error) {
	switch answer, err := (Bus{s}).AskOne(ctx, topic, fmt.Sprint(round)); {
	case err != nil:
		return nil, err
	case answer == "":
		return nil, fmt.Errorf("no api could read the journal of round %d from the archive", round)
	case answer == JournalMissing:
		return nil, ErrNoJournal
	default:
		return []byte(answer[len(JournalFound):]), nil
	}
}

// Opens a replay on the shard with most empty slots, and seats the caller in it.
// It is an exhibition, so it gives its slot up to people, and counts as reported,
// so that nothing stores a result for it. It takes no round number.
// ARGV from 4: the round, its game, its rules version, a random string, a ticket.
// Writes match:<id>, seats:<id>, matches, hosted:*, exhibitions:* and player:*.
var replayScript = newRequest(luaRules + luaOpening + luaCaller + `
if me.match or not me.lobby then return 'in-match' end
if me.party and me.ticket then return 'party-queued' end
local game, best, most = ARGV[5], nil, 0
for _, shard in ipairs(call('ZRANGE', key('room'), 0, -1)) do
	local rules = call('HGET', key('node', shard), 'rules:' .. game) or ARGV[6]
	if rules == ARGV[6] and usable(shard, game) then
		local empty = call('HGET', key('node', shard), 'capacity') - call('SCARD', key('hosted', shard))
		if empty > most then best, most = shard, empty end
	end
end
if not best then return 'no-slot' end
local id = open(game, ARGV[4], best, ARGV[7], 'arena', '', 'private', 'true', 'size', 0, 'bots', 0,
	'exhibition', 'true', 'replay', 'true', 'reported', 1)
call('SADD', key('exhibitions', best), id)
dequeue(me.id)
seat(id, 'moving', {{player = me.id, ticket = ARGV[8], spectator = true}})
call('PUBLISH', key('to', best), 'match ' .. id)
return ''
`)

// Replay sends a player in a lobby to watch a stored round of a game. It may
// return [ErrNoSlot], [ErrInMatch] or [ErrPartyQueued].
func (v *Visit) Replay(ctx context.Context, round int64, game, rules string) error {
	return v.ask(ctx, replayScript, round, game, rules, randomID(16), randomID(8))
}

func isReplay(m Match) bool { return m.Replay }
