package command

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/rating"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that this package reads, chat's included.
var Sections = slices.Concat([]config.Section{messagesKey, customKey, language.TimeSection, statsMessagesKey}, permission.Sections, chat.Sections, rating.Sections)

type messages struct {
	Unknown    text.Template `doc:"For a command that is like none."`
	Misspelt   text.Template `doc:"For a command that is nearly one."`
	Usage      text.Template `doc:"For a command with the wrong arguments."`
	AdminsOnly text.Template
	StaffOnly  text.Template
	NotAllowed text.Template `doc:"For any other command whose permission the player lacks." vars:"permission"`
	TooFast    text.Template
	Failed     text.Template `doc:"When a command fails through no fault of the player's."`
	HelpTitle  text.Template
	HelpLine   text.Template
	HelpHelp   text.Template `doc:"What /help says of itself."`
}

var messagesKey = config.Define("messages.commands", messages{
	Unknown:    "&cThere is no /{command} here. &7Type &e/help &7for a list.",
	Misspelt:   "&cThere is no /{command} here. &7Did you mean &e/{nearest}&7?",
	Usage:      "&cUsage: &e{usage}",
	AdminsOnly: "&cOnly admins may do that.",
	StaffOnly:  "&cOnly moderators may do that.",
	NotAllowed: "&cYou do not have permission to do that.",
	TooFast:    "&cYou are sending commands too fast. Wait a moment.",
	Failed:     "&cThat did not work just now. Try again in a moment.",
	HelpTitle:  "&6&lCommands",
	HelpLine:   "&e{usage} &7{description}",
	HelpHelp:   "Show this list",
})

type statsMessages struct {
	Help          text.Template `doc:"What /help says of /stats."`
	UnknownPlayer text.Template
	Title         text.Template `vars:"experience"`
	Total         text.Template `doc:"Totals over all games." vars:"score,objectives"`
	Game          text.Template `doc:"Totals in one game." vars:"dealt,taken,score,objectives"`
	OwnStat       text.Template `doc:"Is added to that line, and to a line of /round, for each stat of the game's own."`
	Detail        text.Template `doc:"Follows that line when the command names the game, as /hg stats does." vars:"score,objectives"`
}

var statsMessagesKey = config.Define("messages.stats", statsMessages{
	Help:          "Show your lifetime stats, or anyone's",
	UnknownPlayer: "&cNobody called {player} has played a round here.",
	Title:         "&6&lStats of {player} &7({rank}&7, level {level})",
	Total: "&7Rounds: &f{rounds}  &7Wins: &f{wins}\n" +
		"&7Kills: &f{kills}  &7Deaths: &f{deaths}  &7K/D: &f{kd}\n" +
		"&7Damage dealt: &f{dealt}  &7Damage taken: &f{taken}",
	Game:    "&e{game}&7: rounds &f{rounds}&7, wins &f{wins}&7, kills &f{kills}&7, deaths &f{deaths}&7, K/D &f{kd}",
	OwnStat: "&7, {stat} &f{value}",
	Detail:  "&7Damage dealt &f{dealt}&7, taken &f{taken}",
})
