package console

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type groupMessages struct {
	Joined        text.Template `doc:"To a player who is put in a group for a time, or whose time is extended." vars:"until"`
	JoinedForever text.Template
	Left          text.Template `doc:"To a player who is taken out of a group, or whose time runs out."`
	Title         text.Template `doc:"Starts the list of a player's groups."`
	Line          text.Template `vars:"until"`
	LineForever   text.Template
	None          text.Template
	All           text.Template `doc:"Answers /group list."`
	Added         text.Template `vars:"until"`
	AddedForever  text.Template
	Removed       text.Template
	NotIn         text.Template
	StillIn       text.Template
	Unknown       text.Template
	Default       text.Template
	Lacking       text.Template
	InLog         text.Template `doc:"Is added to an entry of the moderation log that is about a group."`
	Link          text.Template `doc:"Answers /console."`
	HelpGroups    text.Template
	HelpAdd       text.Template
	HelpRemove    text.Template
	HelpInfo      text.Template
	HelpList      text.Template
	HelpConsole   text.Template
}

var groupsKey = config.Define("messages.groups", groupMessages{
	Joined:        "&aYou are in the group &e{group} &afor the next &e{time}&a.",
	JoinedForever: "&aYou are now in the group &e{group}&a.",
	Left:          "&7You are no longer in the group &e{group}&7.",
	Title:         "&6&lGroups of {player}",
	Line:          "&e{group} &7for another &f{time}",
	LineForever:   "&e{group}",
	None:          "&7{player} is in no group.",
	All:           "&7Groups: &e{groups}",
	Added:         "&a{player} is in &e{group} &afor the next {time}.",
	AddedForever:  "&a{player} is in &e{group} &afor good.",
	Removed:       "&aTook {player} out of &e{group}&a.",
	NotIn:         "&c{player} was not put in {group}.",
	StillIn:       "&e{player} is still in {group}, through the config or another group.",
	Unknown:       "&cThere is no group called {group}. &7Try: &e{groups}",
	Default:       "&cEvery player is in the default group, always.",
	Lacking:       "&cYou may not change who is in {group}: you lack the permission {permission}.",
	InLog:         " &e{group}",
	Link:          "&aClick to open the staff console: &b{link}\n&7It works once, within {time}. Show it to nobody.",
	HelpGroups:    "Show your groups, and how long each lasts",
	HelpAdd:       "Put a player in a group, for a time or for good",
	HelpRemove:    "Take a player out of a group",
	HelpInfo:      "Show a player's groups",
	HelpList:      "List the groups",
	HelpConsole:   "Get a link that signs you in to the staff console",
})

func (m builder[P]) groups() []command.Command[P] {
	var all []command.Command[P]
	add := func(needed permission.Permission, usage string, run handler[P], pick func(groupMessages) text.Template) {
		c := command.Command[P]{
			Usage: usage, Permission: needed, Timeout: orderTimeout, Help: help(groupsKey, pick),
			Run: func(ctx context.Context, call *command.Call[P]) error { return refuse(call, run(ctx, call)) },
		}
		if strings.Contains(usage, "player") {
			c.Suggest = m.suggestGrant
		}
		all = append(all, c)
	}
	add(permission.OwnGroups, "groups", m.showGroups, func(g groupMessages) text.Template { return g.HelpGroups })
	add(permission.GrantGroup.Any(), "group add <player> <group> [time] [reason...]", m.changeGroup(false), func(g groupMessages) text.Template { return g.HelpAdd })
	add(permission.GrantGroup.Any(), "group remove <player> <group> [reason...]", m.changeGroup(true), func(g groupMessages) text.Template { return g.HelpRemove })
	add(permission.ViewGroups, "group info <player>", m.showGroups, func(g groupMessages) text.Template { return g.HelpInfo })
	add(permission.ViewGroups, "group list", m.listGroups, func(g groupMessages) text.Template { return g.HelpList })
	add(permission.Console, "console", m.signInLink, func(g groupMessages) text.Template { return g.HelpConsole })
	return all
}

func (m builder[P]) suggestGrant(p P, argument string) []string {
	if argument != "group" {
		return m.suggestPlayers(p, argument)
	}
	all, mine := permission.GroupsIn(m.env.Config()), command.RightsOf(m.env, p)
	return slices.DeleteFunc(groupNames(all), func(name string) bool { return groups.MayGrant(all, mine, name) != nil })
}

// groupNames lists the groups that a player can be put in.
func groupNames(all *permission.Groups) (names []string) {
	for _, g := range all.All() {
		if g.Name != permission.DefaultGroup {
			names = append(names, g.Name)
		}
	}
	return names
}

func (m builder[P]) listGroups(_ context.Context, call *command.Call[P]) error {
	call.Reply(groupsKey.In(call.Config).All.With("groups", strings.Join(groupNames(permission.GroupsIn(call.Config)), ", ")))
	return nil
}

// timed fills the one of two lines that fits a grant.
func timed(cfg *config.Config, g groups.Grant, forTime, forever text.Template) text.Text {
	if g.Until.IsZero() {
		return forever.With("player", g.Player.String(), "group", g.Group)
	}
	return forTime.With("player", g.Player.String(), "group", g.Group, "time", language.Duration(cfg, time.Until(g.Until)), "until", date(g.Until))
}

func tellOfGrants(cfg *config.Config, p command.Player, before, after []groups.Grant) {
	say := groupsKey.In(cfg)
	for _, g := range after {
		if !slices.ContainsFunc(before, func(old groups.Grant) bool { return old.Group == g.Group && old.Until.Equal(g.Until) }) {
			command.Tell(p, timed(cfg, g, say.Joined, say.JoinedForever))
		}
	}
	for _, old := range before {
		if !slices.ContainsFunc(after, func(g groups.Grant) bool { return g.Group == old.Group }) {
			command.Tell(p, say.Left.With("group", old.Group))
		}
	}
}

// groupsOf names an account's groups, with those that the config gives and those that they inherit.
func (c *Console) groupsOf(who moderation.Account) []string {
	return permission.OfAccount(c.env.Config(), permission.Player{Name: who.Name, ID: who.ID, Granted: c.Granted(who.Name, who.ID)}).Groups()
}

func (m builder[P]) showGroups(ctx context.Context, call *command.Call[P]) (err error) {
	say, who := groupsKey.In(call.Config), account(call.Player)
	if player := call.Arg("player"); player != "" {
		if who, _, err = m.moderator.Resolve(ctx, player); err != nil {
			return err
		}
	}
	names := slices.DeleteFunc(m.groupsOf(who), func(name string) bool { return name == permission.DefaultGroup })
	if len(names) == 0 {
		call.Reply(say.None.With("player", who.String()))
		return nil
	}
	call.Reply(say.Title.With("player", who.String()))
	grants := m.membership.grants.Of(who, time.Now())
	for _, name := range names {
		shown := groups.Grant{Group: name}
		if i := slices.IndexFunc(grants, func(g groups.Grant) bool { return g.Group == name }); i >= 0 {
			shown = grants[i]
		}
		call.Reply(timed(call.Config, shown, say.Line, say.LineForever))
	}
	return nil
}

// groupOrder reads the order that a command gives. It answers a player who may not give it, or who slipped.
func (m builder[P]) groupOrder(ctx context.Context, call *command.Call[P], remove bool) (o groups.Order, good bool, err error) {
	say, all, mine := groupsKey.In(call.Config), permission.GroupsIn(call.Config), command.RightsOf(m.env, call.Player)
	o = groups.Order{Grant: groups.Grant{Group: strings.ToLower(call.Arg("group")), By: call.Player.Profile().Name, Reason: call.Arg("reason")}, Remove: remove}
	if o.Player, _, err = m.moderator.Resolve(ctx, call.Arg("player")); err != nil {
		return o, false, err
	}
	var badTime error
	if typed := call.Arg("time"); typed != "" { // A slip must not make it permanent, so a reason needs a time before it.
		typed, o.Reason = moderation.JoinDate(typed, o.Reason)
		o.For, o.Until, badTime = moderation.ParseEnd(typed, time.Now())
	}
	_, unknown := all.Named(o.Group)
	lacking, lacks := errors.AsType[groups.Lacking](groups.MayGrant(all, mine, o.Group))
	switch {
	case o.Group == permission.DefaultGroup:
		call.Reply(say.Default.With())
	case unknown != nil && (!remove || !slices.Contains(m.Granted(o.Player.Name, o.Player.ID), o.Group)):
		call.Reply(say.Unknown.With("group", o.Group, "groups", strings.Join(groupNames(all), ", ")))
	case lacks:
		call.Reply(say.Lacking.With("group", o.Group, "permission", lacking.Permission))
	case !mine.Has(permission.Outrank) && command.IsStaff(m.env, o.Player.Name, o.Player.ID):
		call.Reply(answersKey.In(call.Config).Outranked.With())
	case badTime != nil:
		call.Reply(answersKey.In(call.Config).BadTime.With("time", call.Arg("time")))
	default:
		return o, true, nil
	}
	return o, false, nil
}

func (m builder[P]) changeGroup(remove bool) handler[P] {
	return func(ctx context.Context, call *command.Call[P]) error {
		o, good, err := m.groupOrder(ctx, call, remove)
		if !good {
			return err
		}
		outcomes, err := groups.NewClient(m.store).Change(ctx, o)
		if err != nil {
			return err
		}
		say, out := groupsKey.In(call.Config), outcomes[0]
		values := []any{"player", out.Player.String(), "group", out.Group}
		if !remove {
			call.Reply(timed(call.Config, out.Grant, say.Added, say.AddedForever))
			if out.Player.ID == uuid.Nil {
				call.Reply(answersKey.In(call.Config).Stranger.With(values...))
			}
			return nil
		}
		if out.Changed {
			call.Reply(say.Removed.With(values...))
		} else {
			call.Reply(say.NotIn.With(values...))
		}
		if m.refreshGrants(ctx); m.replica.Refresh(ctx, m.store.Standing) == nil && slices.Contains(m.groupsOf(out.Player), out.Group) {
			call.Reply(say.StillIn.With(values...))
		}
		return nil
	}
}

func (m builder[P]) signInLink(ctx context.Context, call *command.Call[P]) error {
	link, err := groups.NewClient(m.store).SignInLink(ctx, account(call.Player))
	if err == nil {
		left := language.Duration(call.Config, time.Until(link.Expires).Round(time.Minute))
		call.Reply(groupsKey.In(call.Config).Link.With("time", left, "link", text.Text{{Text: link.URL, Link: link.URL, Underlined: true}}))
	}
	return err
}
