package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// Refusal says why a player's request changed nothing.
type Refusal struct {
	Cause string
	// Player names whom it is about, where that is someone else.
	Player string
}

// The refusals. [errors.Is] compares only their causes.
var (
	// ErrStale says that Redis does not know the connection as the account's one.
	ErrStale = Refusal{Cause: "stale"}

	ErrAlreadyQueued = Refusal{Cause: "already-queued"}
	ErrInMatch       = Refusal{Cause: "in-match"}
	ErrStillPlaying  = Refusal{Cause: "still-playing"}
	ErrTooMany       = Refusal{Cause: "too-many"}
	ErrNotPlaying    = Refusal{Cause: "not-playing"}
	ErrPrivate       = Refusal{Cause: "private"}
	ErrPartyQueued   = Refusal{Cause: "party-queued"}

	ErrUnknownPlayer  = Refusal{Cause: "unknown-player"}
	ErrSelf           = Refusal{Cause: "self"}
	ErrNoParty        = Refusal{Cause: "no-party"}
	ErrInParty        = Refusal{Cause: "in-party"}
	ErrNotLeader      = Refusal{Cause: "not-leader"}
	ErrNotMember      = Refusal{Cause: "not-member"}
	ErrAlreadyMember  = Refusal{Cause: "already-member"}
	ErrAlreadyInvited = Refusal{Cause: "already-invited"}
	ErrNotInvited     = Refusal{Cause: "not-invited"}
	ErrPartyFull      = Refusal{Cause: "party-full"}

	ErrNobodyWrote    = Refusal{Cause: "nobody-wrote"}
	ErrIgnoring       = Refusal{Cause: "ignoring"}
	ErrNotIgnoring    = Refusal{Cause: "not-ignoring"}
	ErrTooManyIgnored = Refusal{Cause: "too-many-ignored"}
)

func (r Refusal) Error() string { return strings.TrimSpace("refused: " + r.Cause + " " + r.Player) }

// Is reports whether target is a refusal for the same cause.
func (r Refusal) Is(target error) bool {
	other, ok := errors.AsType[Refusal](target)
	return ok && other.Cause == r.Cause
}

// luaCaller starts a script that [Visit.ask] runs: me is the record of the player who asks.
const luaCaller = `
local me = record('player', ARGV[2])
if me.conn ~= ARGV[3] then return 'stale' end
`

// ask runs a script on the player's behalf, with args from ARGV[4] on. The script
// returns "", or the cause of a refusal and perhaps a name.
func (v *Visit) ask(ctx context.Context, script *redis.Script, args ...any) error {
	defer v.node.touch(v.guest.ID)
	reply, err := v.node.store.transition(ctx, script, append([]any{v.guest.ID.String(), v.conn}, args...)...).Text()
	if err != nil {
		return fmt.Errorf("asking Redis: %w", err)
	}
	if cause, player, _ := strings.Cut(reply, " "); cause != "" {
		return Refusal{Cause: cause, Player: player}
	}
	return nil
}
