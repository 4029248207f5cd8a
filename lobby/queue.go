package lobby

import (
	"context"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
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
	if game.Foreign {
		waits.BotFillAfter = 0
	}
	return cluster.Rule{
		MinPlayers:    game.MinPlayers,
		MaxPlayers:    game.MaxPlayers,
		FillWait:      waits.FillWait,
		BotFillAfter:  waits.BotFillAfter,
		BotsBelow:     waits.BotsBelow,
		FillWhenQuiet: waits.FillWhenQuiet,
		TeamSize:      game.TeamSize,
		Rated:         game.Rated,
		FirstGap:      waits.RatingGap,
		GapDoubles:    waits.RatingGapDoubles,
		Foreign:       game.Foreign,
	}, true
}

func (l *lobby) playCommand() command.Command[*player] {
	return command.Command[*player]{
		Usage: "play [game...]", Permission: permission.Queue,
		Help:         func(cfg *config.Config) text.Template { return messagesKey.In(cfg).HelpPlay },
		SuggestAfter: func(p *player, typed string) []string { return l.social.SuggestQueue(p, typed) },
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
	say := l.say()
	for _, game := range l.games().Offered() {
		line := say.Game.With("game", game.Title, "name", game.Name).Clickable("/play " + game.Name)
		if queues := game.Offered(); len(queues) > 1 {
			for _, q := range queues {
				line = text.Join(line, say.Mode.With("mode", q.Mode.Title, "name", q.Name).Clickable("/play "+q.Typed()))
			}
		}
		command.Tell(p, line)
	}
}

// enqueue queues a player and their party for a game, which may be followed by a
// mode and a map, and tells them how that went.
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
		Usage: "leave", Permission: permission.Leave,
		Help: func(cfg *config.Config) text.Template { return messagesKey.In(cfg).HelpLeave },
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

// closed reports whether a reload has taken a queue away. Nothing is known of a game that is not described.
func (l *lobby) closed(id string) bool {
	games := l.games()
	name, _ := stats.SplitQueue(id)
	_, described := games.Named(name)
	queue, known := games.Queue(id)
	return described && (!known || queue.Disabled)
}

// leaveClosed takes a player out of their queue if it is closed. After an error, the hub asks again.
func (l *lobby) leaveClosed(ctx context.Context, p *player) {
	if t := p.visit.Player().Ticket; t == nil || !l.closed(t.Game) {
		return
	}
	if id, err := p.visit.Withdraw(ctx); err == nil && id != "" {
		command.Tell(p, queueMessagesKey.In(l.env.Config()).Closed.With("game", l.games().Title(id)))
	}
}

// lobbyCommand answers a habit from matches.
func (l *lobby) lobbyCommand() command.Command[*player] {
	return command.Command[*player]{
		Usage: "lobby", Permission: permission.Leave,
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
	n, protocols := n.Protocols()
	return map[cluster.Notice]text.Template{
		cluster.MatchNotStarted:    say.MatchNotStarted,
		cluster.MatchStopped:       say.MatchStopped,
		cluster.OtherProtocol:      say.OtherVersion,
		cluster.PartyOtherProtocol: say.PartyOtherVersion,

		cluster.MatchLost:     say.MatchLost,
		cluster.MatchMoving:   say.MatchMoving,
		cluster.MatchCrashed:  say.MatchCrashed,
		cluster.MoveFailed:    say.MoveFailed,
		cluster.PartyTooLarge: say.PartyTooLarge,
		cluster.PartyTooSmall: say.PartyTooSmall,
		cluster.PartyOneSided: say.PartyOneSided,
		cluster.NoSuchTeam:    say.NoSuchTeam,
		cluster.TeamOverfull:  say.TeamOverfull,
		cluster.DuelOff:       say.DuelOff,
		cluster.NoRoom:        say.NoRoom,
		cluster.NoRounds:      say.NoRounds,
	}[n].With("versions", releasesOf(protocols))
}
