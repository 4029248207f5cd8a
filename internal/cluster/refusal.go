package cluster

import (
	"errors"
	"strings"
)

// Refusal says why a player's request changed nothing.
type Refusal struct {
	Cause string
	// Player names whom it is about, where that is someone else.
	Player string
	// Seconds is how long it holds, where that is known.
	Seconds int
	// Size is the limit of a party that is full.
	Size int
}

// The refusals. [errors.Is] compares only their causes.
var (
	// ErrStale says that Redis does not know the connection as the account's one.
	ErrStale = Refusal{Cause: "stale"}

	ErrAlreadyQueued = Refusal{Cause: "already-queued"}
	ErrInMatch       = Refusal{Cause: "in-match"}
	ErrStillPlaying  = Refusal{Cause: "still-playing"}
	ErrTooMany       = Refusal{Cause: "too-many"}
	ErrKeepsLeaving  = Refusal{Cause: "keeps-leaving"}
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
	ErrNotPrivate     = Refusal{Cause: "not-private"}

	ErrNobodyWrote    = Refusal{Cause: "nobody-wrote"}
	ErrStillInRound   = Refusal{Cause: "still-in-round"}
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
