package console

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// chatPage is how many lines of a list fit in chat, and maxNames how many names.
	chatPage, maxNames = 10, 100
	// orderTimeout leaves room for the api to sync its disk.
	orderTimeout = 8 * time.Second
)

type handler[P command.Player] = func(context.Context, *command.Call[P]) error

// staff returns the commands of moderation.
func (m builder[P]) staff() []command.Command[P] {
	var all []command.Command[P]
	add := func(needed permission.Permission, usage string, run handler[P], pick func(answers) text.Template) {
		c := command.Command[P]{
			Usage: usage, Permission: needed,
			Timeout: orderTimeout, Hidden: pick == nil,
			Run: func(ctx context.Context, call *command.Call[P]) error { return refuse(call, run(ctx, call)) },
		}
		if pick != nil {
			c.Help = help(answersKey, pick)
		}
		if strings.Contains(usage, "player") {
			c.Suggest = m.suggestPlayers
		}
		all = append(all, c)
	}
	add(permission.Report, "report <player> <reason...>", m.order(moderation.Report), func(a answers) text.Template { return a.HelpReport })
	add(permission.Kick, "kick <player> [reason...]", m.order(moderation.Kick), func(a answers) text.Template { return a.HelpKick })
	add(permission.Ban, "ban <player> [time] [reason...]", m.order(moderation.Ban), func(a answers) text.Template { return a.HelpBan })
	add(permission.Unban, "unban <player> [reason...]", m.order(moderation.Unban), func(a answers) text.Template { return a.HelpUnban })
	add(permission.Mute, "mute <player> [time] [reason...]", m.order(moderation.Mute), func(a answers) text.Template { return a.HelpMute })
	add(permission.Unmute, "unmute <player> [reason...]", m.order(moderation.Unmute), func(a answers) text.Template { return a.HelpUnmute })
	add(permission.ReadLog, "bans", m.inForce(moderation.Ban), func(a answers) text.Template { return a.HelpBans })
	add(permission.ReadLog, "mutes", m.inForce(moderation.Mute), func(a answers) text.Template { return a.HelpMutes })
	add(permission.ReadLog, "reports [player]", m.reports, func(a answers) text.Template { return a.HelpReports })
	add(permission.ReadLog, "modlog [player]", m.log, func(a answers) text.Template { return a.HelpModlog })
	add(permission.Announce, "announce <message...>", m.order(moderation.Announce), func(a answers) text.Template { return a.HelpAnnounce })
	add(permission.Whitelist, "whitelist list", m.whitelist, func(a answers) text.Template { return a.HelpWhitelist })
	add(permission.Whitelist, "whitelist add <player>", m.order(moderation.WhitelistAdd), nil)
	add(permission.Whitelist, "whitelist remove <player>", m.order(moderation.WhitelistRemove), nil)
	add(permission.Whitelist, "whitelist on", m.order(moderation.WhitelistOn), nil)
	add(permission.Whitelist, "whitelist off", m.order(moderation.WhitelistOff), nil)
	add(permission.Maintenance, "maintenance on [reason...]", m.order(moderation.MaintenanceOn), func(a answers) text.Template { return a.HelpMaintenance })
	add(permission.Maintenance, "maintenance off", m.order(moderation.MaintenanceOff), nil)
	return all
}

// refuse answers an error that is a refusal, and returns any other.
func refuse[P command.Player](call *command.Call[P], err error) error {
	if r, refused := errors.AsType[moderation.Refusal](err); refused {
		line, known := answersKey.In(call.Config).to(r)
		if !known {
			line, known = staffToolsKey.In(call.Config).to(r)
		}
		if known {
			call.Reply(line.With("player", call.Arg("player")))
			return nil
		}
	}
	return err
}

func (m builder[P]) order(kind moderation.Kind) handler[P] {
	return func(ctx context.Context, call *command.Call[P]) error {
		say := answersKey.In(call.Config)
		o := moderation.Order{Kind: kind, By: call.Player.Profile().Name, Player: call.Arg("player"), Reason: call.Arg("reason") + call.Arg("message")}
		if typed := call.Arg("time"); typed != "" {
			var err error
			typed, o.Reason = moderation.JoinDate(typed, o.Reason)
			if o.For, o.Until, err = moderation.ParseEnd(typed, time.Now()); err != nil {
				if unicode.IsDigit(rune(typed[0])) || typed[0] == '-' { // A slip must not make it permanent.
					call.Reply(say.BadTime.With("time", typed))
					return nil
				}
				o.Reason = typed + " " + o.Reason
			}
		}
		if allowed, err := m.mayOrder(ctx, call, kind); !allowed {
			return err
		}
		a, err := m.moderator.Do(ctx, o)
		if err != nil {
			return err
		}
		if kind == moderation.Report {
			call.Reply(say.Reported.With("player", a.Player.String()))
			return nil
		}
		call.Reply(say.Done.With("action", describe(call.Config, a)))
		if kind == moderation.Warn {
			m.sayIfOffline(ctx, call, a.Player)
		}
		if a.Number == 0 {
			call.Reply(say.Unlogged.With())
		}
		if (kind == moderation.Ban || kind == moderation.Mute) && a.Player.ID == uuid.Nil {
			call.Reply(say.Stranger.With("player", a.Player.Name))
		}
		return nil
	}
}

// mayOrder keeps players from acting against themselves, and moderators from
// acting on staff. It answers them if it does.
func (m builder[P]) mayOrder(ctx context.Context, call *command.Call[P], kind moderation.Kind) (bool, error) {
	if call.Arg("player") == "" {
		return true, nil
	}
	who, _, err := m.moderator.Resolve(ctx, call.Arg("player"))
	switch say := answersKey.In(call.Config); {
	case err != nil:
	case kind.Hostile() && who.Is(account(call.Player)):
		call.Reply(say.Self.With())
	case kind != moderation.Report && !command.Has(m.env, call.Player, permission.Outrank) && command.IsStaff(m.env, who.Name, who.ID):
		call.Reply(say.Outranked.With())
	default:
		return true, nil
	}
	return false, err
}

func (m builder[P]) log(ctx context.Context, call *command.Call[P]) (err error) {
	q := moderation.Query{Limit: chatPage}
	if player := call.Arg("player"); player != "" {
		if q.Player, _, err = m.moderator.Resolve(ctx, player); err != nil {
			return err
		}
	}
	actions, err := m.moderator.Log(ctx, q)
	if err == nil {
		slices.Reverse(actions)
		list(call, actions)
	}
	return err
}

func (m builder[P]) inForce(kind moderation.Kind) handler[P] {
	return func(ctx context.Context, call *command.Call[P]) error {
		s, err := m.moderator.Standing(ctx)
		switch {
		case err != nil:
		case kind == moderation.Ban:
			bans := slices.Concat(s.Bans, slices.DeleteFunc(s.AddressBans, func(a moderation.Action) bool { return a.Player == moderation.Account{} }))
			slices.SortFunc(bans, func(a, b moderation.Action) int { return cmp.Compare(a.Number, b.Number) })
			list(call, bans)
		default:
			list(call, s.Mutes)
		}
		return err
	}
}

// list shows the last of some actions, the newest at the bottom.
func list[P command.Player](call *command.Call[P], actions []moderation.Action) {
	say, hidden := answersKey.In(call.Config), max(len(actions)-chatPage, 0)
	for _, a := range actions[hidden:] {
		call.Reply(entry(call.Config, a))
	}
	if hidden > 0 {
		call.Reply(say.More.With("count", hidden))
	}
	if len(actions) == 0 {
		call.Reply(say.NoEntries.With())
	}
}

func (m builder[P]) whitelist(ctx context.Context, call *command.Call[P]) error {
	s, err := m.moderator.Standing(ctx)
	if err != nil {
		return err
	}
	say := answersKey.In(call.Config)
	line := say.ListOff
	if s.Whitelisting != nil {
		line = say.ListOn
	}
	var names []string
	for _, a := range s.Whitelist[:min(len(s.Whitelist), maxNames)] {
		names = append(names, a.Player.String())
	}
	call.Reply(line.With("count", len(s.Whitelist), "players", strings.Join(names, ", ")))
	if hidden := len(s.Whitelist) - len(names); hidden > 0 {
		call.Reply(say.More.With("count", hidden))
	}
	return nil
}

func (m builder[P]) reload() command.Command[P] {
	return command.Command[P]{
		Usage: "reload", Permission: permission.Reload, Timeout: control.ReloadTimeout,
		Help: help(answersKey, func(a answers) text.Template { return a.HelpReload }),
		Run: func(ctx context.Context, call *command.Call[P]) error {
			say := answersKey.In(call.Config)
			done, err := control.Reload(ctx, m.store.Bus)
			if faults, bad := errors.AsType[control.BadConfig](err); bad {
				call.Reply(say.ReloadFailed.With())
				for _, fault := range faults[:min(len(faults), chatPage)] {
					call.Reply(say.ReloadFault.With("fault", fault))
				}
				if hidden := len(faults) - chatPage; hidden > 0 {
					call.Reply(say.More.With("count", hidden))
				}
				return nil
			} else if err != nil {
				return err
			}
			call.Reply(say.Reloaded.With("count", done.Processes))
			if done.Silent > 0 {
				call.Reply(say.ReloadSilent.With("count", done.Silent))
			}
			if done.Versions > 1 {
				call.Reply(say.ReloadDiffer.With("count", done.Versions))
			}
			m.note(ctx, call.Player, moderation.Reload, "")
			return nil
		},
	}
}

// note logs what an admin has already done.
func (c *Console) note(ctx context.Context, by command.Player, kind moderation.Kind, what string) {
	if _, err := c.moderator.Do(ctx, moderation.Order{Kind: kind, By: by.Profile().Name, Reason: what}); err != nil {
		c.env.Log.Warn("an action is missing from the moderation log", "action", kind, "by", by.Profile().Name, "error", err)
	}
}
