package console

import (
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// answers are the replies to /report and to staff's commands.
type answers struct {
	Done       text.Template
	Stranger   text.Template `doc:"Follows an action on a name that nobody online or in the archive has."`
	Unlogged   text.Template `doc:"Follows a kick or an announcement while no api answers."`
	Reported   text.Template
	Self       text.Template
	Outranked  text.Template `doc:"To a moderator who acts on staff."`
	BadTime    text.Template
	BadName    text.Template
	NoText     text.Template
	TooLong    text.Template
	Unknown    text.Template
	Offline    text.Template
	NotBanned  text.Template
	NotMuted   text.Template
	NotListed  text.Template
	TooSoon    text.Template
	NoArchive  text.Template
	NotWritten text.Template
	Entry      text.Template `doc:"A line of /modlog, /reports, /bans or /mutes." vars:"number,date"`
	NoEntries  text.Template
	More       text.Template `doc:"Ends a list that is too long for chat."`
	ListOn     text.Template `doc:"The answer to /whitelist list."`
	ListOff    text.Template

	Reloaded     text.Template
	ReloadSilent text.Template
	ReloadDiffer text.Template
	ReloadFailed text.Template
	ReloadFault  text.Template

	HelpReport, HelpKick, HelpBan, HelpUnban, HelpMute, HelpUnmute text.Template
	HelpBans, HelpMutes, HelpReports, HelpModlog, HelpAnnounce     text.Template
	HelpWhitelist, HelpMaintenance, HelpReload                     text.Template
}

var answersKey = config.Define("messages.staff", answers{
	Done:       "&aDone. {action}",
	Stranger:   "&7Nobody called {player} is online or has played here. It applies to whoever joins as that.",
	Unlogged:   "&7The stats service did not answer, so this is not in the log.",
	Reported:   "&aThank you. Your report of {player} has gone to the staff.",
	Self:       "&cYou cannot do that to yourself.",
	Outranked:  "&cOnly an admin may do that to a member of staff.",
	BadTime:    "&c{time} is not a time. &7Write it like &e30m&7, &e12h&7, &e7d&7, &eforever &7or a date to come, as in &e2030-01-31&7.",
	BadName:    "&c{player} is neither a player's name nor a UUID.",
	NoText:     "&cThat needs some text.",
	TooLong:    "&cThat text is too long.",
	Unknown:    "&cNobody called {player} is online or has played here.",
	Offline:    "&c{player} is not online.",
	NotBanned:  "&c{player} is not banned.",
	NotMuted:   "&c{player} is not muted.",
	NotListed:  "&c{player} is not on the whitelist.",
	TooSoon:    "&cYou have only just sent a report. Wait half a minute.",
	NoArchive:  "&cThe stats service, which keeps the log, is down. Nothing was changed.",
	NotWritten: "&cThe log could not be written, so nothing was changed.",
	Entry:      "&8{ago} ago {action}",
	NoEntries:  "&7There are none.",
	More:       "&7...and {count} more.",
	ListOn:     "&7The whitelist is &aon&7, with {count}: &f{players}",
	ListOff:    "&7The whitelist is &coff&7, with {count}: &f{players}",

	Reloaded:     "&aReloaded the config. &7Processes reached: {count}. Games change from their next round.",
	ReloadSilent: "&eProcesses that did not answer: {count}. &7They reload when they are back.",
	ReloadDiffer: "&eThe hosts read {count} different files. &7Copy yours to each, and reload again.",
	ReloadFailed: "&cThe config was not reloaded, and nothing has changed:",
	ReloadFault:  "&7{fault}",

	HelpReport:      "Tell the staff about a player",
	HelpKick:        "Disconnect a player",
	HelpBan:         "Keep a player off the network, for a time such as 7d or for good",
	HelpUnban:       "Lift a ban",
	HelpMute:        "Keep a player from chat and messages",
	HelpUnmute:      "Lift a mute",
	HelpBans:        "List the bans in force",
	HelpMutes:       "List the mutes in force",
	HelpReports:     "Show the latest reports",
	HelpModlog:      "Show who did what",
	HelpAnnounce:    "Tell everyone on the network",
	HelpWhitelist:   "Let in only listed players; also add, remove, on and off",
	HelpMaintenance: "Close the network to all but staff, until /maintenance off",
	HelpReload:      "Read the config again, on every server",
})

// to returns the answer to a refusal, and false for one that no command can cause.
func (say answers) to(r moderation.Refusal) (text.Template, bool) {
	line, known := map[moderation.Refusal]text.Template{
		moderation.ErrName:       say.BadName,
		moderation.ErrNoText:     say.NoText,
		moderation.ErrTooLong:    say.TooLong,
		moderation.ErrUnknown:    say.Unknown,
		moderation.ErrOffline:    say.Offline,
		moderation.ErrNotBanned:  say.NotBanned,
		moderation.ErrNotMuted:   say.NotMuted,
		moderation.ErrNotListed:  say.NotListed,
		moderation.ErrTooSoon:    say.TooSoon,
		moderation.ErrNoArchive:  say.NoArchive,
		moderation.ErrNotWritten: say.NotWritten,
	}[r]
	return line, known
}
