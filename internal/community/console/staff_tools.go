package console

import (
	"context"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// staffToolMessages are the lines of warnings, bans by address, staff chat and a report's chat.
type staffToolMessages struct {
	Warned        text.Template `doc:"To a player who is warned." vars:"by,date"`
	WarnedEarlier text.Template `doc:"The same, for a warning that waited for their login." vars:"by"`
	WarnedTitle   text.Template
	WarningWaits  text.Template `doc:"Follows a warning to a player who is offline."`
	NoAddress     text.Template
	SharedAddress text.Template
	ByAddress     text.Template `doc:"The answer to /unban for a player who was banned with /banip."`
	NotByAddress  text.Template
	Chat          text.Template `doc:"A line of staff chat."`

	ActionReport text.Template `doc:"Is added to the entry that closes a report."`
	ActionUnread text.Template `doc:"Is added to a warning that its player has yet to read."`
	ReportOpen   text.Template `doc:"Ends a line about a report; a click on it shows the report's chat."`
	ReportClosed text.Template `doc:"Is added to a report that has been closed."`
	ReportScene  text.Template `doc:"Says where the reported player was; a click on it starts the replay."`
	ReportLine   text.Template `doc:"A line that the reported player wrote." vars:"date"`
	LineScene    text.Template `doc:"Is added to a line that was written in a match."`
	LineFiltered text.Template `doc:"Is added to a line in which others saw stars."`
	NoLines      text.Template
	Close        text.Template `doc:"Follows an open report; a click on it closes the report."`
	NoReport     text.Template
	ClosedBefore text.Template

	HelpWarn, HelpBanip, HelpUnbanip, HelpChat, HelpClose text.Template
}

var staffToolsKey = config.Define("messages.staff-tools", staffToolMessages{
	Warned:        "&c&lYou are warned by the staff. &7Reason: &f{reason}",
	WarnedEarlier: "&c&lYou were warned by the staff &7on {date}. Reason: &f{reason}",
	WarnedTitle:   "&cWarning",
	WarningWaits:  "&7{player} is offline, and will read it at their next login.",
	NoAddress:     "&c{player} has not been here lately, so their address is not known. &7Use &e/ban&7.",
	SharedAddress: "&cToo many players share the address of {player}, so it was not banned. &7Use &e/ban&7.",
	ByAddress:     "&c{player} is banned by address. &7Type &e/unbanip {player}&7.",
	NotByAddress:  "&c{player} is not banned by address.",
	Chat:          "&3Staff &8> &b{player}&7: &f{message}",

	ActionReport: " &7#{number}",
	ActionUnread: " &6(unread)",
	ReportOpen:   " &e[#{number}]",
	ReportClosed: " &8closed by {by}",
	ReportScene:  "&7They were in round &e{round}&7, at &f{moment}&7. &e[Replay]",
	ReportLine:   "&8 » {ago} before: &f{message}",
	LineScene:    " &8(round {round}, {moment})",
	LineFiltered: " &8(filtered)",
	NoLines:      "&7No public chat of theirs is kept with it.",
	Close:        "&a[Close the report]",
	NoReport:     "&cThere is no report of that number. &7Type &e/reports &7for the latest.",
	ClosedBefore: "&7That report is closed already.",

	HelpWarn:    "Warn a player, now or at their next login",
	HelpBanip:   "Ban a player and everyone at their address",
	HelpUnbanip: "Lift a ban by address",
	HelpChat:    "Write to the staff who are online",
	HelpClose:   "Mark a report as dealt with",
})

// to is like [answers.to].
func (say staffToolMessages) to(r moderation.Refusal) (text.Template, bool) {
	line, known := map[moderation.Refusal]text.Template{
		moderation.ErrNoAddress:        say.NoAddress,
		moderation.ErrSharedAddress:    say.SharedAddress,
		moderation.ErrBannedByAddress:  say.ByAddress,
		moderation.ErrAddressNotBanned: say.NotByAddress,
		moderation.ErrNoReport:         say.NoReport,
		moderation.ErrReportClosed:     say.ClosedBefore,
	}[r]
	return line, known
}

// staffTools returns the commands that those lines are for.
func (m builder[P]) staffTools() (all []command.Command[P]) {
	type say = staffToolMessages
	add := func(needed permission.Permission, usage string, run handler[P], pick func(say) text.Template, aliases ...string) {
		all = append(all, command.Command[P]{
			Usage: usage, Aliases: aliases, Permission: needed, Timeout: orderTimeout, Help: help(staffToolsKey, pick), Suggest: m.suggestPlayers,
			Run: func(ctx context.Context, call *command.Call[P]) error { return refuse(call, run(ctx, call)) },
		})
	}
	add(moderation.MayWarn, "warn <player> <reason...>", m.order(moderation.Warn), func(s say) text.Template { return s.HelpWarn })
	add(moderation.MayBanByAddress, "banip <player> [time] [reason...]", m.order(moderation.BanAddress), func(s say) text.Template { return s.HelpBanip }, "ban-ip", "ipban")
	add(moderation.MayBanByAddress, "unbanip <player> [reason...]", m.order(moderation.UnbanAddress), func(s say) text.Template { return s.HelpUnbanip }, "pardon-ip")
	add(moderation.MayCloseReports, "reports close <number> [reason...]", m.closeReport, func(s say) text.Template { return s.HelpClose })
	add(mayChatWithStaff, "sc <message...>", m.tellStaff, func(s say) text.Template { return s.HelpChat }, "staffchat")
	return all
}
