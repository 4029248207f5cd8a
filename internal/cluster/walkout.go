package cluster

// luaWalkouts follows luaRules. walkouts:<player> counts the matches that a player
// has left to others before they began, and lasts ten minutes from the latest.
const luaWalkouts = `
-- Call it while the player still has their seat. Leaving only bots or their own party is not counted.
local function countWalkout(player, match)
	if not plays(match, player) then return end
	local own = cjson.decode(call('HGET', key('seats', match), player)).ticket
	for _, seat in ipairs(call('HVALS', key('seats', match))) do
		local s = cjson.decode(seat)
		if not s.spectator and s.ticket ~= own then
			call('HINCRBY', key('walkouts', player), 'count', 1)
			call('HSET', key('walkouts', player), 'at', now())
			call('EXPIRE', key('walkouts', player), 600)
			return
		end
	end
end

-- Frees a seat that its player gives up.
local function giveUp(player)
	local match = call('HGET', key('player', player), 'match')
	local state = match and call('HGET', key('match', match), 'state')
	if state == 'LOBBY' or state == 'COUNTDOWN' then countWalkout(player, match) end
	unseat(player)
end

-- A refusal if one of some players must still wait: step ms for each walk-out after their second.
local function heldBack(players, step)
	for _, player in ipairs(players) do
		local w = call('HMGET', key('walkouts', player), 'count', 'at')
		local left = w[1] and w[2] + math.min((w[1] - 2) * step, 600000) - now() or 0
		if left > 0 then return string.format('keeps-leaving %s %d', call('HGET', key('player', player), 'name'), math.ceil(left / 1000)) end
	end
end
`

// leaverWait returns the step of heldBack.
func (n *Node) leaverWait() (milliseconds int64) {
	if n.o.LeaverWait == nil {
		return 0
	}
	return n.o.LeaverWait().Milliseconds()
}
