package cluster

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"
	"strings"
)

// luaTeams follows luaRules.
const luaTeams = `
-- The team of each person who plays in a match, lowest first. It is 0 without teams.
local function teamsOf(match)
	local teams = {}
	for _, seat in ipairs(call('HVALS', key('seats', match))) do
		local s = cjson.decode(seat)
		if not s.spectator then teams[#teams + 1] = s.team or 0 end
	end
	table.sort(teams)
	-- Strings, because the embedded store's table.concat returns a lone number as it is.
	for i, team in ipairs(teams) do teams[i] = tostring(team) end
	return teams
end

-- The team that each player of a ticket has picked, or 0, with spaces between. Nobody picks in a duel.
local function picksOf(ticket, roster)
	if isDuel(ticket) then return '0' end
	local picks = words(roster)
	for i, player in ipairs(picks) do picks[i] = call('HGET', key('player', player), 'team') or '0' end
	return table.concat(picks, ' ')
end
`

func numbers(list string) (all []int) {
	for word := range strings.FieldsSeq(list) {
		all = append(all, atoi(word))
	}
	return all
}

// countTeams counts the people on each team, from the list of their teams. It reports false
// for a match that was made with other teams than the rule's, before a reload.
func countTeams(r Rule, list string) (people []int, fits bool) {
	people = make([]int, r.Teams())
	for _, team := range numbers(list) {
		if team == 0 && r.TeamSize == 0 {
			continue
		}
		if team < 1 || team > len(people) || people[team-1] == r.TeamSize {
			return nil, false
		}
		people[team-1]++
	}
	return people, true
}

// Lineup returns the seats of those who play, in an order that the match's seed draws,
// so that no name is always given the first spawn. A party's seats are side by side.
func (m Match) Lineup() []Seat {
	draw := func(s Seat) []byte {
		party, player := sha256.Sum256([]byte(m.Seed+s.Ticket)), sha256.Sum256([]byte(m.Seed+s.Player.String()))
		return append(party[:], player[:]...)
	}
	seats := slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return s.Spectator })
	slices.SortFunc(seats, func(a, b Seat) int { return bytes.Compare(draw(a), draw(b)) })
	return seats
}

// ARGV after the caller: a member's name, or "" for the caller; the team, or 0 for none.
// Writes player:<member>. Returns "" or a refusal.
var pickTeamScript = newRequest(luaAsMember + `
if call('HGET', key('party', me.party), 'private') ~= 'true' then return 'not-private' end
local member = ARGV[4] == '' and me.id
for _, id in ipairs(party) do
	if string.lower(nameOf(id)) == string.lower(ARGV[4]) then member = id end
end
if not member then return 'not-member ' .. ARGV[4] end
if member ~= me.id and party[1] ~= me.id then return 'not-leader ' .. nameOf(party[1]) end
if ARGV[5] == '0' then call('HDEL', key('player', member), 'team') else call('HSET', key('player', member), 'team', ARGV[5]) end
announce(party, 'team-picked', nameOf(member), ARGV[5])
return ''
`)

// PickTeam says which team a member of a private party plays on, from 1, or with 0 leaves
// that to the matchmaker. An empty name is the player's own; only the leader may give
// another. It may return [ErrNotPrivate].
func (v *Visit) PickTeam(ctx context.Context, name string, team int) error {
	return v.ask(ctx, pickTeamScript, name, team)
}
