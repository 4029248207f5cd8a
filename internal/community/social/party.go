package social

import (
	"context"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/places"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// partyCommands do not confirm what they did: the whole party gets a note of it.
func (s Service[P]) partyCommands() []command.Command[P] {
	invite := handle(permission.PartyInvite, "party invite <player>", func(h helpMessages) text.Template { return h.PartyInvite },
		func(ctx context.Context, c *command.Call[P]) error {
			return c.Player.Visit().Invite(ctx, c.Arg("player"), settingsKey.In(c.Config).InviteExpiry, s.partySize(c.Config, c.Player))
		})
	accept := handle(permission.PartyJoin, "party accept [player]", func(h helpMessages) text.Template { return h.PartyAccept },
		func(ctx context.Context, c *command.Call[P]) error {
			return c.Player.Visit().Accept(ctx, c.Arg("player"), settingsKey.In(c.Config).MaxSize)
		})
	list := handle(permission.PartyJoin, "party list", func(h helpMessages) text.Template { return h.PartyList }, s.listParty)
	chat := handle(permission.PartyChat, "party chat <message...>", func(h helpMessages) text.Template { return h.PartyChat }, tellParty[P])
	leave := handle(permission.PartyJoin, "party leave", func(h helpMessages) text.Template { return h.PartyLeave },
		func(ctx context.Context, c *command.Call[P]) error { return c.Player.Visit().LeaveParty(ctx) })
	kick := handle(permission.PartyManage, "party kick <player>", func(h helpMessages) text.Template { return h.PartyKick },
		func(ctx context.Context, c *command.Call[P]) error {
			return c.Player.Visit().Kick(ctx, c.Arg("player"))
		})
	promote := handle(permission.PartyManage, "party promote <player>", func(h helpMessages) text.Template { return h.PartyPromote },
		func(ctx context.Context, c *command.Call[P]) error {
			return c.Player.Visit().Promote(ctx, c.Arg("player"))
		})
	private := handle(permission.PartyPrivate, "party private", func(h helpMessages) text.Template { return h.PartyPrivate },
		func(ctx context.Context, c *command.Call[P]) error { return c.Player.Visit().SetPrivate(ctx, true) })
	public := handle(permission.PartyManage, "party public", func(h helpMessages) text.Template { return h.PartyPublic },
		func(ctx context.Context, c *command.Call[P]) error { return c.Player.Visit().SetPrivate(ctx, false) })
	disband := handle(permission.PartyManage, "party disband", func(h helpMessages) text.Template { return h.PartyDisband },
		func(ctx context.Context, c *command.Call[P]) error { return c.Player.Visit().Disband(ctx) })

	invite.Suggest, kick.Suggest, promote.Suggest = s.suggestPlayers, suggestMembers[P], suggestMembers[P]
	commands := []command.Command[P]{invite, accept, list, chat, leave, kick, promote, private, public, s.teamCommand(), disband}
	for i := range commands {
		commands[i].Aliases = []string{"p"}
	}
	chat.Usage = "pc <message...>"
	return append(commands, chat)
}

func suggestMembers[P Player](p P, _ string) (names []string) {
	if party := p.Visit().Player().Party; party != nil {
		for _, m := range party.Members {
			if m.ID != p.Profile().ID {
				names = append(names, m.Name)
			}
		}
	}
	return names
}

func (s Service[P]) suggestPlayers(p P, argument string) []string {
	if argument != "player" {
		return nil
	}
	return append(suggestMembers(p, argument), s.Nearby(p)...)
}

func tellParty[P Player](ctx context.Context, c *command.Call[P]) error {
	message, refusal := c.Player.Vet(c.Config, c.Arg("message"))
	if c.Reply(refusal); message == "" {
		return nil
	}
	unreachable := c.Player.Unreachable()
	if party := c.Player.Visit().Player().Party; party != nil {
		for _, m := range party.Members {
			if slices.Contains(unreachable, m.ID) {
				c.Reply(privateKey.In(c.Config).StillInRound.With("player", m.Name))
			}
		}
	}
	return c.Player.Visit().TellParty(ctx, message, unreachable...)
}

func (s Service[P]) listParty(ctx context.Context, c *command.Call[P]) error {
	me, err := s.current(ctx, c.Player)
	if err != nil {
		return err
	}
	if me.Party == nil {
		return cluster.ErrNoParty
	}
	say := partyKey.In(c.Config)
	title := say.List
	if me.Party.Private {
		title = say.ListPrivate
	}
	c.Reply(title.With("player", me.Party.Members[0].Name, "players", len(me.Party.Members)))
	for _, m := range me.Party.Members {
		line := say.ListInLobby
		if !m.Online {
			line = say.ListOffline
		} else if m.InMatch {
			line = say.ListInMatch
		} else if m.Visiting != "" {
			line = say.ListVisiting
		}
		var team text.Text
		if m.Team > 0 && me.Party.Private {
			team = teamsKey.In(c.Config).ListTeam.With("team", m.Team)
		}
		c.Reply(text.Join(line.With("player", m.Name, "server", places.Title(c.Config, m.Visiting)), team))
	}
	return nil
}
