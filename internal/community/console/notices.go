package console

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// notices are what moderation says to those whom it affects.
type notices struct {
	Kicked               text.Template `vars:"by"`
	Banned               text.Template `doc:"Ends a connection, or refuses a login. {time} is what is left." vars:"by,until"`
	BannedForever        text.Template `vars:"by"`
	AddressBanned        text.Template `doc:"The same, for a player whose address is banned." vars:"by,until"`
	AddressBannedForever text.Template `vars:"by"`
	Muted                text.Template `doc:"Shown at a mute, and for each line that is then held back." vars:"by,until"`
	MutedForever         text.Template `vars:"by"`
	Unmuted              text.Template `vars:"by"`
	NotListed            text.Template `doc:"Refuses a player who is not on the whitelist."`
	Maintenance          text.Template `doc:"Refuses all but staff during maintenance."`
	NameOnline           text.Template `doc:"In offline mode, refuses a name that is online in other letter case."`
	NameSpelling         text.Template `doc:"In offline mode, refuses a name that has played only in other letter case."`
	NoReason             text.Template `doc:"Stands for a reason that was left out."`
	Announcement         text.Template `vars:"by"`
	ToStaff              text.Template `doc:"Shows staff a report, or what another of them did."`
	Action               text.Template `doc:"An entry of the log. The three below are added to it where they apply."`
	ActionPlayer         text.Template
	ActionTime           text.Template
	ActionReason         text.Template
}

var noticesKey = config.Define("messages.moderation", notices{
	Kicked:               "&cYou were kicked.\n&7Reason: &f{reason}",
	Banned:               "&cYou are banned for {time}.\n&7Reason: &f{reason}",
	BannedForever:        "&cYou are banned permanently.\n&7Reason: &f{reason}",
	AddressBanned:        "&cYour address is banned for {time}.\n&7Reason: &f{reason}",
	AddressBannedForever: "&cYour address is banned permanently.\n&7Reason: &f{reason}",
	Muted:                "&cYou are muted for {time}. &7Reason: &f{reason}",
	MutedForever:         "&cYou are muted permanently. &7Reason: &f{reason}",
	Unmuted:              "&aYou are no longer muted.",
	NotListed:            "&cYou are not on this network's whitelist.",
	Maintenance:          "&cThe network is closed for maintenance. Try again later.\n&7{reason}",
	NameOnline:           "&c{name} is already online.\n&7Capital letters do not make another name.",
	NameSpelling:         "&cThat name is spelled {name} here.\n&7Log in as {name}, or choose another name.",
	NoReason:             "none given",
	Announcement:         "&6&l[Announcement] &e{message}",
	ToStaff:              "&3[Staff] {action}",
	Action:               "&f{by}&7: &e{kind}",
	ActionPlayer:         " &f{player}",
	ActionTime:           " &7for {time}",
	ActionReason:         " &7({reason})",
})

// explain tells a player of an action against them. It is never empty, which
// would let them through.
func explain(cfg *config.Config, a moderation.Action) text.Text {
	say, reason := noticesKey.In(cfg), text.Plain(a.Reason)
	if a.Reason == "" && a.Kind != moderation.MaintenanceOn {
		reason = say.NoReason.With()
	}
	line := say.Kicked
	switch forever := a.Until.IsZero(); {
	case a.Kind == moderation.Ban && forever:
		line = say.BannedForever
	case a.Kind == moderation.Ban:
		line = say.Banned
	case a.Kind == moderation.BanAddress && forever:
		line = say.AddressBannedForever
	case a.Kind == moderation.BanAddress:
		line = say.AddressBanned
	case a.Kind == moderation.Mute && forever:
		line = say.MutedForever
	case a.Kind == moderation.Mute:
		line = say.Muted
	case a.Kind == moderation.WhitelistOn:
		line = say.NotListed
	case a.Kind == moderation.MaintenanceOn:
		line = say.Maintenance
	}
	t := line.With("reason", reason, "by", actor(a.By), "time", language.Duration(cfg, time.Until(a.Until)), "until", date(a.Until))
	if len(t) == 0 {
		return text.Plain(" ")
	}
	return t
}

// describe gives an action as staff read it, which is never with its address.
func describe(cfg *config.Config, a moderation.Action) text.Text {
	say := noticesKey.In(cfg)
	parts := []text.Text{say.Action.With("by", actor(a.By), "kind", string(a.Kind))}
	if player := a.Player.String(); player != "" {
		parts = append(parts, say.ActionPlayer.With("player", player))
	}
	if a.Group != "" {
		parts = append(parts, groupsKey.In(cfg).InLog.With("group", a.Group))
	}
	if !a.Until.IsZero() {
		parts = append(parts, say.ActionTime.With("time", language.Duration(cfg, a.Until.Sub(a.At))))
	}
	if a.Report != 0 {
		parts = append(parts, staffToolsKey.In(cfg).ActionReport.With("number", a.Report))
	}
	if a.Kind == moderation.Warn && a.Read.IsZero() && a.Player != (moderation.Account{}) && time.Since(a.At) > 2*readAfter {
		parts = append(parts, staffToolsKey.In(cfg).ActionUnread.With())
	}
	if a.Reason != "" {
		parts = append(parts, say.ActionReason.With("reason", a.Reason))
	}
	return text.Join(parts...)
}

// actor names who took an action. Only the two that are no name are put in the reader's language.
func actor(by string) text.Text {
	if by == moderation.Automatic || by == moderation.Operator {
		return text.Word(by)
	}
	return text.Plain(by)
}

func date(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

func ago(cfg *config.Config, t time.Time) text.Text { return language.Duration(cfg, time.Since(t)) }
