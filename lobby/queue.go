package lobby

import (
	"context"
	"errors"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/command"
	"github.com/roundhouse-mc/roundhouse/internal/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// rule tells the node, which does the placing, how a game's tickets become matches.
func (l *lobby) rule(name string) (cluster.Rule, bool) {
	game, cfg := l.games.named(name), l.env.Config()
	if game == nil {
		return cluster.Rule{}, false
	}
	rules, err := game.Load(cfg)
	if err != nil {
		return cluster.Rule{}, false
	}
	limits, waits := rules.Limits(), matchmakingKey.In(cfg)
	return cluster.Rule{
		MinPlayers:   limits.MinPlayers,
		MaxPlayers:   limits.MaxPlayers,
		FillWait:     waits.FillWait,
		BotFillAfter: waits.BotFillAfter,
	}, true
}

func (l *lobby) playCommand() command.Command[*player] {
	return command.Command[*player]{
		Usage:   "play [game...]",
		Help:    func(cfg *config.Config) text.Template { return messagesKey.In(cfg).HelpPlay },
		Suggest: func(*player, string) []string { return l.games.names() },
		Run: func(ctx context.Context, c *command.Call[*player]) error {
			typed := c.Arg("game")
			if game, ok := l.games.find(typed); ok {
				return l.enqueue(ctx, c.Player, game.Name)
			}
			if typed != "" {
				c.Reply(queueMessagesKey.In(c.Config).UnknownGame.With("name", typed, "games", strings.Join(l.games.names(), ", ")))
				return nil
			}
			c.Reply(messagesKey.In(c.Config).Games.With())
			l.listGames(c.Player)
			return nil
		},
	}
}

func (l *lobby) listGames(p *player) {
	for _, g := range l.games {
		info := g.Info()
		command.Tell(p, l.say().Game.With("game", info.Title, "name", info.Name).Clickable("/play "+info.Name))
	}
}

// enqueue queues a player, and tells them how that went.
func (l *lobby) enqueue(ctx context.Context, p *player, game string) error {
	if p.isMoving() { // their ticket would be dropped when this connection closes
		command.Tell(p, l.say().Moving.With())
		return nil
	}
	say := queueMessagesKey.In(l.env.Config())
	answer := say.Joined
	switch err := p.visit.Enqueue(ctx, cluster.Ticket{Game: game}); {
	case errors.Is(err, cluster.ErrAlreadyQueued):
		answer = say.AlreadyQueued
	case errors.Is(err, cluster.ErrInMatch):
		answer = say.AlreadySeated
	case err != nil:
		return err
	}
	command.Tell(p, answer.With("game", l.games.title(game)))
	return nil
}

func (l *lobby) leaveCommand() command.Command[*player] {
	return command.Command[*player]{
		Usage: "leave",
		Help:  func(cfg *config.Config) text.Template { return messagesKey.In(cfg).HelpLeave },
		Run: func(ctx context.Context, c *command.Call[*player]) error {
			say := queueMessagesKey.In(c.Config)
			game, err := c.Player.visit.Withdraw(ctx)
			switch {
			case err != nil:
				return err
			case game == "":
				c.Reply(say.NotQueued.With())
			default:
				c.Reply(say.Left.With("game", l.games.title(game)))
			}
			return nil
		},
	}
}

// lobbyCommand answers a habit from matches.
func (l *lobby) lobbyCommand() command.Command[*player] {
	return command.Command[*player]{
		Usage:   "lobby",
		Aliases: []string{"hub"},
		Help:    func(cfg *config.Config) text.Template { return messagesKey.In(cfg).HelpLobby },
		Run: func(_ context.Context, c *command.Call[*player]) error {
			c.Reply(messagesKey.In(c.Config).AlreadyHere.With())
			return nil
		},
	}
}

// noticeText is empty for a notice from a newer build.
func noticeText(cfg *config.Config, n cluster.Notice) text.Text {
	say := queueMessagesKey.In(cfg)
	return map[cluster.Notice]text.Template{
		cluster.MatchLost:     say.MatchLost,
		cluster.MoveFailed:    say.MoveFailed,
		cluster.PartyTooLarge: say.PartyTooLarge,
		cluster.NoRoom:        say.NoRoom,
		cluster.NoRounds:      say.NoRounds,
	}[n].With()
}
