package match

import (
	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// Input is one thing that happened to a match from outside.
type Input struct {
	Player uuid.UUID // zero for Begin, Abort and Resume
	// Action is an mc.Action, a Permit, or one of this file's inputs by value. Chat is
	// the host's business, and never comes here.
	Action any
}

// Client receives what a player is shown. The packet is valid during the call.
type Client interface {
	Send(*mc.Outgoing)
}

// Reserve adds a seat to a match that has not begun, if need be in place of a
// bot's. Where it has begun, or is full, the answer is Released, with Requeue.
type Reserve struct {
	Name  string
	Bot   bool
	Party string // as in a Seat
	Team  int    // likewise
}

// Join connects a player to their seat, for the first time or again; it takes
// over from an earlier connection. With no seat and no Spectator, the answer is
// Released. The match sends everything from JoinGame on.
type Join struct {
	Profile   mc.Profile
	Settings  mc.Settings
	Spectator bool
	Unseen    bool   // a spectator of whom the other clients are not told
	Client    Client // nil when nobody watches, as in a re-run
}

// Recall gives the match what its game has remembered of a player, ahead of their first Join.
type Recall struct{ Values []Preference }

// Preference is one thing that a game remembers of a player.
type Preference struct{ Key, Value string }

// Drop says that the player's connection is gone. Once play has begun, the seat
// stays theirs until Released.
type Drop struct{}

// Forfeit says that the player has left for good. The answer is Released.
type Forfeit struct{}

// Begin starts play at once with whoever is there.
type Begin struct{}

// Abort ends the round with no winner.
type Abort struct {
	Reason  string // stored with the round
	Requeue bool   // whether the players should queue again
}

// Resume says that the match has moved to a new host. Every connection is gone,
// which counts against nobody: play waits for the players to Join.
type Resume struct{}

// Event is something that the host must act on: one of the types below, by value.
type Event any

// Changed says that the round has entered a state.
type Changed struct{ State State }

// Ended carries the round's one result. The host fills in Started and Ended,
// since a match has no clock.
type Ended struct{ Result stats.Result }

// Suspected says that a player may be cheating. The host tells the staff, and does nothing to the player.
type Suspected struct {
	Player       uuid.UUID
	Name, Reason string
}

// Remembered asks the host to keep a value for a player's later matches of the game. An empty one is forgotten.
type Remembered struct {
	Player     uuid.UUID
	Key, Value string
}

// Released says that the match is done with a player, and sends their client
// nothing more. The host frees the seat and sends them, if connected, to a lobby.
// It comes once for each person's seat and each spectator.
type Released struct {
	Player  uuid.UUID
	Requeue bool // they never got to play: queue them again, at the front
}
