package view

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

const (
	// PingEvery is how often, in ticks, the tab list's pings are brought up to date.
	PingEvery = 40
	// pingJitter is the change that is not worth telling everyone of. A client draws one bar less at 150 ms.
	pingJitter = 25 * time.Millisecond
)

// pinged is a [Client] that knows its round trip, or 0 until it does.
type pinged interface{ Ping() time.Duration }

// showPings tells everyone, in one packet, of the pings that have changed.
func (s *Scene) showPings() {
	var changed []mc.PlayerPing
	for _, v := range s.viewers {
		client, ok := v.client.(pinged)
		if !ok || v.unseen {
			continue
		}
		if was, now := v.hud.ping, client.Ping(); now > 0 && (was == 0 || (now-was).Abs() > pingJitter) {
			v.hud.ping = now
			changed = append(changed, mc.PlayerPing{ID: v.UUID, Ping: now})
		}
	}
	if changed != nil {
		s.broadcast(&mc.Pings{Players: changed})
	}
}
