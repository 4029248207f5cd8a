package gamesrv

import (
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// matchClient is a player's client as a match sees it. A level is no part of a match,
// which sends only an empty experience bar, so the real one is put in here.
type matchClient struct {
	*player
	watch  *watchdog.Watch
	spoken *[]spokenCommand // those of the tick under way; nil in a replay
}

// Send implements match.Client.
func (c matchClient) Send(o *mc.Outgoing) {
	c.watch.Check() // A game that has been given up as hung may still be sending.
	if _, bar := o.Packet().(*mc.Experience); bar {
		o = new(mc.Outgoing)
		o.Reset(hosting.ExperienceBar(c.Guest().Record()))
	}
	if c.spoken != nil && len(*c.spoken) > 0 {
		if o = screen(o, c.player, *c.spoken); o == nil {
			return
		}
	}
	c.Session.Send(o)
}
