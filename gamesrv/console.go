package gamesrv

import (
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// consoleCommands returns the commands that every server has, for a game's matches.
func (s *shard) consoleCommands(game string) []command.Command[*player] {
	return console.Commands(s.console, console.Place[*player]{
		Nearby: (*player).neighbours,
		Game:   game,
		Mode:   func(p *player) string { return p.handle.mode },
		Begin: func(p *player) int64 {
			p.handle.post(nil, match.Begin{})
			return p.handle.round
		},
		Stop: func(p *player) int64 {
			p.handle.stop(p.Profile().Name)
			return p.handle.round
		},
	})
}

func (h *matchHandle) stop(by string) { h.post(nil, match.Abort{Reason: "stopped by " + by}) }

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
			p.handle.post(p, leave{}) // Their seat is not kept for a rejoin.
			p.Kick(reason)
		},
		Show: func(record *stats.Profile, _ bool) { p.Post(experience(record)) },
		TellOthers: func(line text.Text) {
			for _, other := range p.handle.players() {
				if other != p {
					command.Tell(other, line)
				}
			}
		},
	})
}
