package gamesrv

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/replays"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/internal/maps/editor"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that a shard reads, beside its games' own.
var Sections = slices.Concat([]config.Section{recoveryKey, watchdog.Section, messagesKey, backend.Section, replays.Section, editor.Section}, console.Sections, social.Sections)

type recovery struct {
	Enabled       bool `doc:"Whether shards take over the matches of one that dies or migrates. If not, a dead shard's matches are aborted."`
	MigrateOnStop bool `doc:"Whether a shard that gets SIGTERM hands its matches to shards that have room. If not, it plays them to their end."`
}

var recoveryKey = config.Define("recovery", recovery{Enabled: true, MigrateOnStop: true})

type messages struct {
	NoSeat            text.Template `doc:"To a player who reaches a shard that holds no seat for them."`
	Unavailable       text.Template `doc:"To a player whom a shard cannot admit because Redis does not answer."`
	LoggedInElsewhere text.Template `doc:"To the older of an account's two connections."`
	Crashed           text.Template `doc:"To the players of a match that a fault has ended."`
	Stopped           text.Template `doc:"To the players of a shard that is stopped in mid-match."`
	NoLobby           text.Template `doc:"To a player who could not be moved to a lobby after a match."`
	OutMark           text.Template `doc:"Starts the chat of a player who is out or watches, until the round has its result."`
	TeamMark          text.Template `doc:"Starts the chat of a player who is on a team."`
	TeamChat          text.Template `doc:"A line of /team, which only team mates read."`
	NoTeam            text.Template `doc:"The answer to /team from a player who is on none."`
	TeamHelp          text.Template `doc:"What /help says of /team."`
	WhichGame         text.Template `doc:"The answer to /play in a match, when it names no game."`
	LeaveHelp         text.Template `doc:"What /help says of /leave in a match."`
	PlayHelp          text.Template `doc:"What /help says of /play in a match."`
}

var messagesKey = config.Define("messages.shard", messages{
	NoSeat:            "&cYour seat in that match is gone.",
	Unavailable:       "&cThat match cannot be joined just now. Try again in a moment.",
	LoggedInElsewhere: "&cYou logged in from another location.",
	Crashed:           "&cSomething went wrong, and the match was stopped. It does not count.",
	Stopped:           "&cThe server that ran your match was stopped.",
	NoLobby:           "&cYour match is over, and no lobby answered.",
	OutMark:           "&7[Spectator] ",
	TeamMark:          "&8[{team}&8] ",
	TeamChat:          "&8[{team}&8] &7{player} to the team: &f{message}",
	NoTeam:            "&cYou are on no team.",
	TeamHelp:          "Talk to your team alone",
	WhichGame:         "&cTo leave this match for another, type /play and one of: &e{games}",
	LeaveHelp:         "Give up the match and go to the lobby",
	PlayHelp:          "Give up the match and queue for a game",
})
