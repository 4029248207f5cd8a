package lobby

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type settings struct {
	VisiblePlayers int           `doc:"Most other players that each one sees, nearest first. The cost of a crowd grows with it." min:"1" max:"1000"`
	SpreadMargin   int           `doc:"A newcomer is sent on to the emptiest lobby if this one has at least this many more players; 0 turns this off." min:"0"`
	BoardTurn      time.Duration `doc:"How long the floating leaderboards show each period: all time, the month, the week." min:"2" max:"1h"`
}

var settingsKey = config.Define("lobby", settings{VisiblePlayers: 50, SpreadMargin: 10, BoardTurn: 10 * time.Second})

type matchmaking struct {
	FillWait         time.Duration `doc:"How long to wait for more players once a game's minimum is there." max:"1h"`
	BotFillAfter     time.Duration `doc:"How long too few players wait before bots take the empty seats; 0 turns this off." max:"1h"`
	BotsBelow        int           `doc:"A public match of fewer people than this gets bots in its empty seats, even if they are enough to play. It needs bot-fill-after." min:"0" max:"100"`
	FillWhenQuiet    bool          `doc:"Whether a match is made at once when nobody else who is online could join it. It needs bot-fill-after."`
	RatingGap        int           `doc:"How far from a player's rating their opponents may be at first, in a rated mode." min:"1" max:"1600"`
	RatingGapDoubles time.Duration `doc:"How long they wait for that gap to double. From 1600, any rating will do; with 0, it does at once." max:"1h"`
}

var matchmakingKey = config.Define("matchmaking", matchmaking{
	FillWait: 10 * time.Second, BotFillAfter: 30 * time.Second, BotsBelow: 4, FillWhenQuiet: true,
	RatingGap: 25, RatingGapDoubles: 10 * time.Second,
})

type messages struct {
	Welcome     text.Template `doc:"Shown on each arrival, before the list of games."`
	Games       text.Template `doc:"Shown by /play without a game, before the list."`
	Game        text.Template `doc:"A line of that list; a click on it queues."`
	Mode        text.Template `doc:"Follows it for each mode of a game that has several." vars:"name"`
	TabHeader   text.Template `vars:"online,here"`
	TabFooter   text.Template `vars:"online,here"`
	BridgeChat  text.Template `doc:"A line that a bridge has posted from outside the game."`
	AlreadyHere text.Template `doc:"The answer to /lobby."`
	Moving      text.Template `doc:"For a player who queues while being moved to another lobby."`
	Displaced   text.Template `doc:"Ends a connection when its account logs in again."`
	Fault       text.Template `doc:"Ends a connection after a fault in the lobby."`
	HelpPlay    text.Template `doc:"What /help says of /play."`
	HelpLeave   text.Template
	HelpLobby   text.Template
}

var messagesKey = config.Define("messages.lobby", messages{
	Welcome:     "&6&lWelcome, {player}! &7Click a game, or type its command:",
	Games:       "&7Click a game, or type its command:",
	Game:        "&8 » &e{game} &7/play {name}",
	Mode:        " &8[&a{mode}&8]",
	TabHeader:   "&6&lRoundhouse",
	TabFooter:   "&7{online} online. Type &e/play &7to join a game.",
	BridgeChat:  "&9[{source}] &f{name}&7: &f{message}",
	AlreadyHere: "&7You are already in the lobby.",
	Moving:      "&7You are being moved to another lobby. Try again when you are there.",
	Displaced:   "&cYou logged in from somewhere else.",
	Fault:       "&cSomething went wrong in the lobby. Please join again.",
	HelpPlay:    "Queue for a game, or list the games",
	HelpLeave:   "Leave the queue",
	HelpLobby:   "Return to the lobby",
})

type queueMessages struct {
	Left      text.Template
	NotQueued text.Template
	Closed    text.Template `doc:"To those who wait for a game or a mode that a reload turns off."`

	ForPlayers text.Template `doc:"On the action bar, while there are too few players." vars:"max"`
	ForBots    text.Template `doc:"The same, when bots will take the empty seats." vars:"max"`
	ForFill    text.Template `doc:"On the action bar, while more may still join." vars:"min"`
	ForRoom    text.Template `doc:"On the action bar, while no shard has room." vars:"players"`
	ForRounds  text.Template `doc:"On the action bar, while the archive has given out no round numbers." vars:"players"`
	ForParty   text.Template `doc:"On the action bar, while a member of the party is not in a lobby."`
	ForNetwork text.Template `doc:"On the action bar, while Redis is unreachable."`
	Placed     text.Template `doc:"On the action bar, on the way to a match."`

	ForOpponents    text.Template `doc:"On the action bar, while those who wait would all be on one team." vars:"players"`
	ForOpponentBots text.Template `doc:"The same, when bots will take the empty seats." vars:"players"`
	ForRating       text.Template `doc:"On the action bar in a rated mode." vars:"players"`
	ForAnyRating    text.Template `doc:"The same, once the gap has widened all the way." vars:"players,rating"`

	NoRoom        text.Template
	NoRounds      text.Template
	MatchLost     text.Template
	MatchMoving   text.Template
	MatchCrashed  text.Template `doc:"To the players of a match that brought its shards down, or failed on the way to another."`
	MoveFailed    text.Template
	PartyTooLarge text.Template
	PartyTooSmall text.Template `doc:"For a private party that is too small for the game, when bots are turned off."`
	PartyOneSided text.Template `doc:"Likewise, when all of it has picked the same team."`
	NoSuchTeam    text.Template
	TeamOverfull  text.Template
	DuelOff       text.Template

	MatchNotStarted   text.Template `doc:"To the players of a match that a server beside an agent never began."`
	MatchStopped      text.Template `doc:"To the players of such a match that an operator has stopped."`
	OtherVersion      text.Template `doc:"To a player whose release no server of the game speaks."`
	PartyOtherVersion text.Template `doc:"To a party that no one server of the game speaks to."`
}

var queueMessagesKey = config.Define("messages.queue", queueMessages{
	Left:      "&7You left the queue for {game}.",
	NotQueued: "&7You are not in a queue.",
	Closed:    "&cThe queue for {game} has closed. &7Type &e/play &7to choose another game.",

	ForPlayers: "&e{game} &7- waiting for players &f({players}/{min})",
	ForBots:    "&e{game} &7- waiting for players &f({players}/{min})&7, bots join in &f{seconds}s",
	ForFill:    "&e{game} &7- starting in &f{seconds}s ({players}/{max})",
	ForRoom:    "&e{game} &7- waiting for a server with room",
	ForRounds:  "&e{game} &7- waiting for the stats service",
	ForParty:   "&e{game} &7- waiting for the rest of your party",
	ForNetwork: "&e{game} &7- matchmaking is interrupted; you keep your place",
	Placed:     "&aSending you to your match...",

	ForOpponents:    "&e{game} &7- waiting for opponents",
	ForOpponentBots: "&e{game} &7- waiting for opponents, bots join in &f{seconds}s",
	ForRating:       "&e{game} &7- seeking opponents rated &f{rating} ±{gap}&7, widening",
	ForAnyRating:    "&e{game} &7- seeking opponents of &fany rating",

	NoRoom:        "&7No server has room for your match yet. You keep your place, and will be sent as soon as one has.",
	NoRounds:      "&7Your match is waiting for the stats service. You keep your place.",
	MatchMoving:   "&eYour match is moving to another server. &7You will be back in it in a moment.",
	MatchLost:     "&cYour match's server was lost. &7You are at the front of the queue.",
	MatchCrashed:  "&cSomething went wrong, and your match was stopped. It does not count.",
	MoveFailed:    "&cYou could not be sent to your match. &7Type &e/play &7to queue again.",
	PartyTooLarge: "&cYour party is too large for that game, and has left the queue.",
	PartyTooSmall: "&cYour party is too small for a private match of that game. &7Invite more, or type &e/party public&7.",
	PartyOneSided: "&cYour party is all on one team, with nobody to play against. &7Move someone with &e/party team&7.",
	NoSuchTeam:    "&cSomeone in your party picked a team that this game does not have. &7See &e/party list&7, and pick a lower number with &e/party team&7.",
	TeamOverfull:  "&cMore of your party picked one team than it holds. &7See &e/party list&7, and move someone with &e/party team&7.",
	DuelOff:       "&7Your opponent has left, so the duel is off.",

	MatchNotStarted:   "&cYour match could not start. &7You are at the front of the queue.",
	MatchStopped:      "&cThe round was stopped, and does not count.",
	OtherVersion:      "&cNo server of that game runs your version of Minecraft, so you have left the queue. &7It needs &e{versions}&7.",
	PartyOtherVersion: "&cNo server of that game runs the versions of Minecraft in your party, so it has left the queue. &7It needs &e{versions}&7.",
})

// say returns the lobby's messages in the config now in force.
func (l *lobby) say() messages { return messagesKey.In(l.env.Config()) }
