package cluster

import (
	"cmp"
	"context"
	"slices"
	"time"
)

const (
	// spareRounds is how many round numbers exhibitions leave for people.
	spareRounds = 250
	// minExhibitionBots is the fewest bots that make a match worth watching.
	minExhibitionBots = 4
)

// Reads leases and exhibitions:*. Returns a Match for each exhibition.
var exhibitionsScript = newScript(luaDescribe + `
local list = {}
for _, node in ipairs(call('ZRANGE', key('leases'), 0, -1)) do
	for _, id in ipairs(call('SMEMBERS', key('exhibitions', node))) do list[#list + 1] = describe(id) end
end
return list
`)

// Starts an exhibition on the shard with most empty slots, unless the number of
// bots in exhibitions is no longer what the caller saw.
// ARGV: that number, the game, its bots, their offset, spare rounds, a random string.
// Writes match:<id>, matches, hosted:* and exhibitions:*. Returns 1 if it did, 0 if
// no shard with an empty slot has the game, and -1 if no other game would do better.
var exhibitScript = newScript(luaRules + luaOpening + `
local game, playing, best, most, room = ARGV[3], 0, nil, 0, false
for _, node in ipairs(call('ZRANGE', key('leases'), 0, -1)) do
	for _, id in ipairs(call('SMEMBERS', key('exhibitions', node))) do
		playing = playing + call('HGET', key('match', id), 'bots')
	end
	local empty = (call('HGET', key('node', node), 'capacity') or 0) - call('SCARD', key('hosted', node))
	if empty > 0 and call('HGET', key('node', node), 'state') == 'ready' then room = true end
	if empty > most and usable(node, game) then best, most = node, empty end
end
if room and not best then return 0 end
local round = best and playing == tonumber(ARGV[2]) and takeRound(tonumber(ARGV[6]))
if not round then return -1 end
local id = open(game, round, best, ARGV[7], 'arena', '', 'private', 'false', 'size', ARGV[4], 'bots', ARGV[4],
	'exhibition', 'true', 'offset', ARGV[5])
call('SADD', key('exhibitions', best), id)
call('PUBLISH', key('to', best), 'match ' .. id)
return 1
`)

// KeepBots keeps so many bots playing across the network until ctx ends, in
// matches of their own that are spread over the games. These exhibitions use
// only empty slots, and end when people need one. The node must have Rules.
func (n *Node) KeepBots(ctx context.Context, bots int, games []string) {
	games = slices.Clone(games)
	ticker := time.NewTicker(n.store.timing.beat)
	defer ticker.Stop()
	for {
		if err := n.exhibit(ctx, bots, games); err != nil && ctx.Err() == nil && n.Ready() == nil {
			n.log.Warn("cannot start a match of bots; trying again", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// exhibit starts exhibitions while bots are missing and one fits. The game with
// fewest goes first, and then to the back of games, so that each has its turn.
func (n *Node) exhibit(ctx context.Context, bots int, games []string) error {
next:
	for {
		running, err := decodeMatches(n.store.run(ctx, exhibitionsScript))
		if err != nil {
			return err
		}
		running = slices.DeleteFunc(running, isReplay)
		playing, perGame := 0, map[string]int{}
		for _, m := range running {
			playing += m.Bots
			perGame[m.Game]++
		}
		byNeed := slices.SortedStableFunc(slices.Values(games), func(a, b string) int { return cmp.Compare(perGame[a], perGame[b]) })
		for _, game := range byNeed {
			rule, known := n.o.Rules(game)
			size := exhibitionSize(bots, playing, len(games), rule)
			if !known || size == 0 {
				continue
			}
			started, err := n.store.transition(ctx, exhibitScript, playing, game, size, freeOffset(running, size), spareRounds, randomID(16)).Int()
			if err != nil || started < 0 {
				return err
			}
			if started == 1 {
				i := slices.Index(games, game)
				copy(games[i:], games[i+1:])
				games[len(games)-1] = game
				continue next
			}
		}
		return nil
	}
}

// exhibitionSize returns how many bots a game's next exhibition gets, or 0 if it must wait.
func exhibitionSize(wanted, playing, games int, r Rule) int {
	missing, least := wanted-playing, max(r.MinPlayers, min(2, r.MaxPlayers))
	if missing < least {
		if playing == 0 && wanted > 0 { // A few too many are better than none.
			return least
		}
		return 0
	}
	size := min(max(wanted/games, minExhibitionBots, least), r.MaxPlayers, missing)
	switch {
	case missing-size >= least:
	case missing <= r.MaxPlayers: // The rest would be too few for a match.
		size = missing
	case missing-least >= least:
		size = missing - least
	}
	return size
}

// freeOffset returns the lowest offset at which so many bots have names that none in running has.
func freeOffset(running []Match, bots int) (offset int) {
	for _, m := range slices.SortedFunc(slices.Values(running), func(a, b Match) int { return cmp.Compare(a.BotOffset, b.BotOffset) }) {
		if offset+bots <= m.BotOffset {
			break
		}
		offset = m.BotOffset + m.Bots
	}
	return offset
}
