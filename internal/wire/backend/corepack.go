package backend

import (
	"sync"
	"time"

	"github.com/google/uuid"
)

// owedFor is how long a refusal waits for its player to come back: time enough
// to click twice, and hardly enough to start another release of the game.
const owedFor = 30 * time.Second

// owedRefusals holds the players who were refused for lack of the core pack, and
// not told why. Gate replaces any reason given during configuration with "Try again
// later", but passes on one given at login, so they are told when they do try again.
type owedRefusals struct{ players sync.Map }

type refusedClient struct {
	id       uuid.UUID
	protocol int32
}

func (o *owedRefusals) add(s *Session) {
	client := refusedClient{s.profile.ID, s.Version().Protocol}
	o.players.Store(client, nil)
	time.AfterFunc(owedFor, func() { o.players.Delete(client) })
}

// take reports whether a session's player is owed a refusal, and forgets it.
func (o *owedRefusals) take(s *Session) bool {
	_, owed := o.players.LoadAndDelete(refusedClient{s.profile.ID, s.Version().Protocol})
	return owed
}
