package cluster

// luaOpening holds what it takes to start a match.
const luaOpening = `
-- The arenas that a shard has for the game, if it may be given work.
local function usable(shard, game)
	local n = call('HMGET', key('node', shard), 'state', 'game:' .. game)
	return n[1] == 'ready' and tonumber(call('ZSCORE', key('leases'), shard) or 0) > now() and n[2]
end

-- The usable shard with most room, and its arenas for the game.
local function roomiest(game)
	local from = 0
	repeat
		local page = call('ZREVRANGE', key('room'), from, from + 7)
		for _, shard in ipairs(page) do
			local arenas = usable(shard, game)
			if arenas then return shard, arenas end
		end
		from = from + 8
	until #page < 8
end

-- Takes a round number, unless that would leave fewer than spare.
local function takeRound(spare)
	local r = call('HMGET', key('rounds'), 'next', 'last')
	if r[1] and r[2] and r[1] + spare <= tonumber(r[2]) then return call('HINCRBY', key('rounds'), 'next', 1) - 1 end
end

-- Records a match, with any further fields and values, and returns its id.
local function open(game, round, shard, secret, ...)
	local hash = redis.sha1hex(secret .. round)
	local id = string.sub(hash, 1, 20)
	call('HSET', key('match', id), 'game', game, 'round', round, 'seed', string.sub(hash, 25), 'placed', now(),
		'state', 'LOBBY', 'shard', shard, 'fence', 1, ...)
	call('SADD', key('matches'), id)
	call('SADD', key('hosted', shard), id)
	return id
end
`
