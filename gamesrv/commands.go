package gamesrv

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/command"
	"github.com/roundhouse-mc/roundhouse/internal/config"
	"github.com/roundhouse-mc/roundhouse/internal/match"
	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type call = command.Call[*player]

// commandsOf returns what players can type in a game's matches.
func (s *shard) commandsOf(game match.Info, titles map[string]string) *command.Set[*player] {
	commands := []command.Command[*player]{
		{
			Usage: "leave", Aliases: []string{"lobby", "hub"},
			Help: func(cfg *config.Config) text.Template { return messagesKey.In(cfg).LeaveHelp },
			Run:  always(func(c *call) { c.Player.host.post(c.Player, leave{}) }),
		},
		{
			Usage:   "play [game...]",
			Help:    func(cfg *config.Config) text.Template { return messagesKey.In(cfg).PlayHelp },
			Suggest: func(*player, string) []string { return slices.Collect(maps.Keys(titles)) },
			Run: always(func(c *call) {
				if next, ok := s.games.find(c.Arg("game")); ok {
					c.Player.host.post(c.Player, leave{next})
				} else {
					c.Reply(messagesKey.In(c.Config).WhichGame.With("games", strings.Join(slices.Sorted(maps.Keys(titles)), ", ")))
				}
			}),
		},
		command.Stats(s.store, titles, func(p *player) (names []string) {
			for _, other := range p.host.present() {
				names = append(names, other.Profile().Name)
			}
			return names
		}),
		{
			Usage: "round start", Admin: true,
			Help: func(cfg *config.Config) text.Template { return messagesKey.In(cfg).RoundStartHelp },
			Run:  always(func(c *call) { c.Player.host.post(nil, match.Begin{}) }),
		},
		{
			Usage: "round stop", Admin: true,
			Help: func(cfg *config.Config) text.Template { return messagesKey.In(cfg).RoundStopHelp },
			Run: always(func(c *call) {
				c.Player.host.post(nil, match.Abort{Reason: "stopped by " + c.Player.Profile().Name})
			}),
		},
	}
	for _, own := range game.Commands {
		commands = append(commands, command.Command[*player]{
			Usage: own.Name + " [arguments...]", Admin: own.Admin,
			Run: always(func(c *call) { c.Player.act(mc.Command{Line: c.Line}) }),
		})
	}
	return command.NewSet(s.env, commands...)
}

// always makes a handler of something that cannot fail.
func always(do func(*call)) func(context.Context, *call) error {
	return func(_ context.Context, c *call) error {
		do(c)
		return nil
	}
}
