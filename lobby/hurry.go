package lobby

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/community/control"
)

// hurryFor outlasts two passes of the matchmaker.
const hurryFor = 3 * time.Second

// hurry ends the waits of a queue, for an admin's /round start.
func (l *lobby) hurry(call control.Call) {
	if _, known := l.games().Named(call.Hurry); known {
		l.hurried.Store(call.Hurry, time.Now().Add(hurryFor))
	}
}

// waits returns how long a game's queue waits for players now.
func (l *lobby) waits(game string) matchmaking {
	waits := matchmakingKey.In(l.env.Config())
	if until, ok := l.hurried.Load(game); ok && time.Now().Before(until.(time.Time)) {
		return matchmaking{BotFillAfter: min(waits.BotFillAfter, time.Millisecond)}
	}
	return waits
}
