package lobby

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/community/control"
)

// skipWaitFor outlasts two passes of the matchmaker.
const skipWaitFor = 3 * time.Second

// skipWait ends the waits of a queue, for an admin's /round start.
func (l *lobby) skipWait(call control.Call) {
	if _, known := l.games().Queue(call.SkipWait); known {
		l.skipUntil.Store(call.SkipWait, time.Now().Add(skipWaitFor))
	}
}

// waits returns how long a game's queue waits for players now.
func (l *lobby) waits(game string) matchmaking {
	waits := matchmakingKey.In(l.env.Config())
	if until, ok := l.skipUntil.Load(game); ok && time.Now().Before(until.(time.Time)) {
		waits.FillWait, waits.RatingGapDoubles, waits.BotFillAfter = 0, 0, min(waits.BotFillAfter, time.Millisecond)
	}
	return waits
}
