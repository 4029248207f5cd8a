package lobby

import (
	"context"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// rule tells the node, which does the placing, how a queue's tickets become matches.
func (l *lobby) rule(name string) (cluster.Rule, bool) {
	game, known := l.games().Queue(name)
	if !known || game.Disabled {
		return cluster.Rule{}, false
	}
	waits := l.waits(name)
	return cluster.Rule{
		MinPlayers:    game.MinPlayers,
		MaxPlayers:    game.MaxPlayers,
		FillWait:      waits.FillWait,
		BotFillAfter:  waits.BotFillAfter,
		BotsBelow:     waits.BotsBelow,
		FillWhenQuiet: waits.FillWhenQuiet,
	}, true
}

func (l *lobby) playCommand() command.Command[*player] {
	return command.Command[*player]{
		Usage:   "play [game...]",
		Help:    func(cfg *config.Config) text.Template { return messagesKey.In(cfg).HelpPlay },
		Suggest: func(*player, string) []string { return l.games().Names() },
		Run: func(ctx context.Context, c *command.Call[*player]) error {
			if typed := c.Arg("game"); typed != "" {
				return l.enqueue(ctx, c.Player, typed)
			}
			c.Reply(messagesKey.In(c.Config).Games.With())
			l.listGames(c.Player)
			return nil
		},
	}
}

func (l *lobby) listGames(p *player) {
	for _, info := range l.games() {
		command.Tell(p, l.say().Game.With("game", info.Title, "name", info.Name).Clickable("/play "+info.Name))
	}
}

// enqueue queues a player and their party for a game, which may be followed by a
// map, and tells them how that went.
func (l *lobby) enqueue(ctx context.Context, p *player, game string) error {
	if p.isMoving() { // their ticket would be dropped when this connection closes
		command.Tell(p, l.say().Moving.With())
		return nil
	}
	_, err := l.social.Play(ctx, l.env.Config(), p, game)
	return err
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
				c.Reply(say.Left.With("game", l.games().Title(game)))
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
		cluster.MatchMoving:   say.MatchMoving,
		cluster.MatchCrashed:  say.MatchCrashed,
		cluster.MoveFailed:    say.MoveFailed,
		cluster.PartyTooLarge: say.PartyTooLarge,
		cluster.PartyTooSmall: say.PartyTooSmall,
		cluster.NoRoom:        say.NoRoom,
		cluster.NoRounds:      say.NoRounds,
	}[n].With()
}
