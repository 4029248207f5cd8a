package gamesrv

import (
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// consoleCommands returns the commands that every server has, for a game's matches.
func (s *shard) consoleCommands(game string) []command.Command[*player] {
	return console.Commands(s.console, console.Place[*player]{
		Nearby: (*player).neighbours,
		Game:   game,
		Begin: func(p *player) int64 {
			p.host.post(nil, match.Begin{})
			return p.host.round
		},
		Stop: func(p *player) int64 {
			p.host.stop(p.Profile().Name)
			return p.host.round
		},
	})
}

func (h *host) stop(by string) { h.post(nil, match.Abort{Reason: "stopped by " + by}) }

// called acts on a call about a round from elsewhere in the network.
func (s *shard) called(call control.Call) {
	s.mu.Lock()
	begin, stop := s.matches[call.Begin], s.matches[call.Stop]
	s.mu.Unlock()
	if begin != nil {
		begin.post(nil, match.Begin{})
	}
	if stop != nil {
		stop.stop(call.By)
	}
}

// enterConsole puts a player under moderation, and has their level followed.
func (s *shard) enterConsole(p *player) {
	p.guest = s.console.Enter(s.life, p, console.Host{
		Expel: func(reason text.Text) {
			p.host.post(p, leave{}) // Their seat is not kept for a rejoin.
			p.Kick(reason)
		},
		Show: func(record *stats.Profile, _ bool) { p.Post(experience(record)) },
		TellOthers: func(line text.Text) {
			for _, other := range p.host.present() {
				if other != p {
					command.Tell(other, line)
				}
			}
		},
	})
}

func experience(record *stats.Profile) *mc.Experience {
	return &mc.Experience{Level: record.Level(), Progress: record.Progress()}
}

// screen is a player's client as a match sees it. A level is no part of a match,
// which sends only an empty experience bar, so the real one is put in here.
type screen struct{ *player }

// Send implements match.Client.
func (s screen) Send(o *mc.Outgoing) {
	s.host.watch.Check() // A game that has been given up as hung may still be sending.
	if _, bar := o.Packet().(*mc.Experience); bar {
		o = new(mc.Outgoing)
		o.Reset(experience(s.guest.Record()))
	}
	s.Session.Send(o)
}
