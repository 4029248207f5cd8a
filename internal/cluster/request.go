package cluster

import (
	"context"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// luaCaller starts a script that [Visit.ask] runs: me is the record of the player who asks.
const luaCaller = `
local me = record('player', ARGV[2])
if me.conn ~= ARGV[3] then return 'stale' end
`

// requestScript is a script that acts once for each request of a player. The
// client sends a call again if its reply is lost, and the first may even arrive last.
type requestScript struct{ script *redis.Script }

// newRequest returns a script whose body returns a string. ARGV[2] is the player,
// ARGV[3] the connection, and the last is the request's number on that connection.
// The player's record keeps the latest number and its reply.
func newRequest(body string) requestScript {
	return requestScript{newScript(`
local function act()
` + body + `
end
local caller, number = key('player', ARGV[2]), ARGV[#ARGV]
local last = call('HMGET', caller, 'conn', 'requester', 'request', 'response')
if last[1] ~= ARGV[3] then return act() end
if last[2] == ARGV[3] and tonumber(last[3]) >= tonumber(number) then return last[4] end
local response = act()
call('HSET', caller, 'requester', ARGV[3], 'request', number, 'response', response)
return response
`)}
}

// request runs a script on the player's behalf, with args from ARGV[4] on.
func (v *Visit) request(ctx context.Context, r requestScript, args ...any) (string, error) {
	defer v.node.touch(v.guest.ID)
	v.requesting.Lock()
	defer v.requesting.Unlock()
	v.requests++
	args = append([]any{v.guest.ID.String(), v.conn}, args...)
	return v.node.store.transition(ctx, r.script, append(args, v.requests)...).Text()
}

// ask is request for a script that returns "", or the cause of a refusal and perhaps a name and seconds.
func (v *Visit) ask(ctx context.Context, r requestScript, args ...any) error {
	reply, err := v.request(ctx, r, args...)
	if err != nil {
		return fmt.Errorf("asking Redis: %w", err)
	}
	if cause, player, _ := strings.Cut(reply, " "); cause != "" {
		player, seconds, _ := strings.Cut(player, " ")
		return Refusal{Cause: cause, Player: player, Seconds: atoi(seconds)}
	}
	return nil
}
