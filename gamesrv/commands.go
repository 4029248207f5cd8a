package gamesrv

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type call = command.Call[*player]

// commandsOf returns what players can type in a game's matches.
func (s *shard) commandsOf(game match.Info) *command.Set[*player] {
	commands := []command.Command[*player]{
		{
			Usage: "leave", Permission: permission.Leave, Aliases: []string{"lobby", "hub"},
			Help: func(cfg *config.Config) text.Template { return messagesKey.In(cfg).LeaveHelp },
			Run:  always(func(c *call) { c.Player.handle.post(c.Player, leave{}) }),
		},
		{
			Usage: "play [game...]", Permission: permission.Queue,
			Help:         func(cfg *config.Config) text.Template { return messagesKey.In(cfg).PlayHelp },
			SuggestAfter: s.social.SuggestQueue,
			Run:          s.playNext,
		},
		{
			Usage: "team <message...>", Permission: permission.TeamChat, Aliases: []string{"tc", "teammsg"}, Yields: true,
			Help: func(cfg *config.Config) text.Template { return messagesKey.In(cfg).TeamHelp },
			Run:  always(sayToTeam),
		},
		s.social.Vote(),
	}
	for _, own := range game.Commands {
		commands = append(commands, command.Command[*player]{
			Usage: own.Name + " [" + own.Argument + "...]", Permission: command.OfGame(game.Name, own.Name, own.Admin), Help: own.Help,
			Run: always(func(c *call) { passOn(own, c) }),
		})
	}
	return command.NewChangingSet(s.env, s.described.Revision, func() []command.Command[*player] {
		return slices.Concat(commands, s.social.Commands(), s.consoleCommands(game.Name))
	})
}

// playNext trades a player's seat, and their party's, for a ticket. The match
// lets the others go when it finds their seats gone from its record.
func (s *shard) playNext(ctx context.Context, c *call) error {
	p, typed := c.Player, c.Arg("game")
	if typed == "" {
		c.Reply(messagesKey.In(c.Config).WhichGame.With("games", strings.Join(s.social.GameNames(), ", ")))
		return nil
	}
	var out []uuid.UUID
	if p.visit.Player().Party != nil { // "Play again" can be clicked before Redis knows that the round is over.
		p.handle.awaitSaved(ctx)
		for _, other := range p.handle.players() {
			if other.out.Load() {
				out = append(out, other.Profile().ID)
			}
		}
	}
	queued, err := s.social.Play(ctx, c.Config, p, typed, out...)
	if queued {
		p.handle.post(p, leave{})
	}
	return err
}

// always makes a handler of something that cannot fail.
func always(do func(*call)) func(context.Context, *call) error {
	return func(_ context.Context, c *call) error {
		do(c)
		return nil
	}
}
