package gamesrv

import (
	"context"

	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

type call = command.Call[*player]

// commandsOf returns what players can type in a game's matches.
func (s *shard) commandsOf(game match.Info) *command.Set[*player] {
	var commands []command.Command[*player]
	for _, own := range game.Commands {
		commands = append(commands, command.Command[*player]{
			Usage: own.Name + " [" + own.Argument + "...]", Permission: command.OfGame(game.Name, own.Name, own.Admin), Help: own.Help,
			Run: always(func(c *call) { passOn(own, c) }),
		})
	}
	return s.services.Commands(game.Name, commands...)
}

// always makes a handler of something that cannot fail.
func always(do func(*call)) func(context.Context, *call) error {
	return func(_ context.Context, c *call) error {
		do(c)
		return nil
	}
}
