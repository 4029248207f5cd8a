package hosting

import (
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Messages are what a shard says to its players.
type Messages struct {
	NoSeat            text.Template `doc:"To a player who reaches a shard that holds no seat for them."`
	Unavailable       text.Template `doc:"To a player whom a shard cannot admit because Redis does not answer."`
	LoggedInElsewhere text.Template `doc:"To the older of an account's two connections."`
	Crashed           text.Template `doc:"To the players of a match that a fault has ended."`
	Stopped           text.Template `doc:"To the players of a shard that is stopped in mid-match."`
	NoLobby           text.Template `doc:"To a player who could not be moved to a lobby after a match."`
	OutMark           text.Template `doc:"Starts the chat of a player who is out or watches, until the round has its result."`
	Unseen            text.Template `doc:"To a member of staff who has come with /observe."`
	UnseenChat        text.Template `doc:"The answer to their chat, which would give them away."`
	TeamMark          text.Template `doc:"Starts the chat of a player who is on a team."`
	TeamChat          text.Template `doc:"A line of /team, which only team mates read."`
	NoTeam            text.Template `doc:"The answer to /team from a player who is on none."`
	TeamHelp          text.Template `doc:"What /help says of /team."`
	WhichGame         text.Template `doc:"The answer to /play in a match, when it names no game."`
	LeaveHelp         text.Template `doc:"What /help says of /leave in a match."`
	PlayHelp          text.Template `doc:"What /help says of /play in a match."`
}

// Section is the part of the config that holds Messages.
var Section = config.Define("messages.shard", Messages{
	NoSeat:            "&cYour seat in that match is gone.",
	Unavailable:       "&cThat match cannot be joined just now. Try again in a moment.",
	LoggedInElsewhere: "&cYou logged in from another location.",
	Crashed:           "&cSomething went wrong, and the match was stopped. It does not count.",
	Stopped:           "&cThe server that ran your match was stopped.",
	NoLobby:           "&cYour match is over, and no lobby answered.",
	OutMark:           "&7[Spectator] ",
	Unseen:            "&3Nobody can see you here, or find that you watch. &7Type &e/leave &7to go back.",
	UnseenChat:        "&cYou are watching unseen, so nobody got that. &7Use &e/sc &7or &e/msg&7.",
	TeamMark:          "&8[{team}&8] ",
	TeamChat:          "&8[{team}&8] &7{player} to the team: &f{message}",
	NoTeam:            "&cYou are on no team.",
	TeamHelp:          "Talk to your team alone",
	WhichGame:         "&cTo leave this match for another, type /play and one of: &e{games}",
	LeaveHelp:         "Give up the match and go to the lobby",
	PlayHelp:          "Give up the match and queue for a game",
})
