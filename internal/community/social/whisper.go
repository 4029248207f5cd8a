package social

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func (s Service[P]) messageCommands() []command.Command[P] {
	msg := handle(permission.Message, "msg <player> <message...>", func(h helpMessages) text.Template { return h.Msg }, whisper[P])
	reply := handle(permission.Message, "r <message...>", func(h helpMessages) text.Template { return h.Reply }, whisper[P])
	ignore := handle(permission.Ignore, "ignore [player]", func(h helpMessages) text.Template { return h.Ignore }, s.ignore)
	unignore := handle(permission.Ignore, "unignore <player>", func(h helpMessages) text.Template { return h.Unignore },
		func(ctx context.Context, c *command.Call[P]) error {
			return c.Player.Visit().Unignore(ctx, c.Arg("player"))
		})
	msg.Aliases, reply.Aliases = []string{"tell", "w"}, []string{"reply"}
	msg.Suggest, ignore.Suggest = s.suggestPlayers, s.suggestPlayers
	unignore.Suggest = func(p P, _ string) []string { return ignoredNames(p) }
	return []command.Command[P]{msg, reply, ignore, unignore}
}

func whisper[P Player](ctx context.Context, c *command.Call[P]) error {
	message, refusal := c.Player.Vet(c.Config, c.Arg("message"))
	if c.Reply(refusal); message == "" {
		return nil
	}
	send := c.Player.Visit().Whisper
	if c.Has(mayMessageAnyone) {
		send = c.Player.Visit().WhisperAsStaff
	}
	var unreachable []uuid.UUID
	if !c.Player.Visit().Claim().Seat.Unseen { // Staff who observe have no side to help, and may need a word with a player.
		unreachable = c.Player.Unreachable()
	}
	return send(ctx, c.Arg("player"), message, unreachable...)
}

func ignoredNames(p Player) (names []string) {
	for _, a := range p.Visit().Ignored() {
		names = append(names, a.Name)
	}
	slices.Sort(names)
	return names
}

func (s Service[P]) ignore(ctx context.Context, c *command.Call[P]) error {
	if name := c.Arg("player"); name != "" {
		other, err := s.account(ctx, name)
		if err != nil {
			return err
		}
		return c.Player.Visit().Ignore(ctx, other)
	}
	if say, names := privateKey.In(c.Config), ignoredNames(c.Player); len(names) == 0 {
		c.Reply(say.NobodyIgnored.With())
	} else {
		c.Reply(say.Ignored.With("players", strings.Join(names, ", ")))
	}
	return nil
}

// account finds someone who is online, or has ever played a round.
func (s Service[P]) account(ctx context.Context, name string) (cluster.Account, error) {
	online, err := s.Presence.Find(ctx, name)
	if !errors.Is(err, cluster.ErrOffline) {
		return cluster.Account{ID: online.ID, Name: online.Name}, err
	}
	profile, found, err := s.Profiles.ProfileByName(ctx, name)
	if !found && err == nil {
		err = unknown(name)
	}
	return cluster.Account{ID: profile.ID, Name: profile.Name}, err
}

func unknown(name string) error {
	return cluster.Refusal{Cause: cluster.ErrUnknownPlayer.Cause, Player: name}
}
