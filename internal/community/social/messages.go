package social

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that this package reads.
var Sections = []config.Section{settingsKey, perksKey, leavingKey, queueKey, partyKey, privateKey, spectateKey, helpKey, teamsKey, duelSettingsKey, duelKey,
	friendLimitsKey, friendsKey, privacyKey, observeKey}

type settings struct {
	MaxSize      int           `doc:"Most players in a party." min:"2" max:"100"`
	InviteExpiry time.Duration `doc:"How long an invitation to a party may be accepted." min:"1" max:"1h"`
}

var settingsKey = config.Define("parties", settings{MaxSize: 24, InviteExpiry: time.Minute})

type leaving struct {
	LeaverWait time.Duration `doc:"How long a player cannot queue after walking out of a third countdown. Each further one adds as much, until ten minutes pass without one; 0 turns this off." max:"10m"`
}

var leavingKey = config.Define("matchmaking", leaving{LeaverWait: 30 * time.Second})

// LeaverWait returns a function that reads matchmaking.leaver-wait from the config in force.
func LeaverWait(current func() *config.Config) func() time.Duration {
	return func() time.Duration { return leavingKey.In(current()).LeaverWait }
}

type queueMessages struct {
	Joined             text.Template
	AlreadyQueued      text.Template
	AlreadySeated      text.Template
	KeepsLeaving       text.Template `doc:"To a player who must wait before queueing again." vars:"player"`
	MemberKeepsLeaving text.Template `doc:"To the leader of that player's party."`
	UnknownGame        text.Template
	UnknownMode        text.Template
	UnknownMap         text.Template
	Vote               text.Template `doc:"Starts the line that offers a game's maps."`
	VoteMap            text.Template `doc:"Follows it for each map; a click on it votes."`
	Voted              text.Template
	NoVote             text.Template `doc:"The answer to /vote from a player who is not in a queue."`
}

var queueKey = config.Define("messages.queue", queueMessages{
	Joined:             "&aYou are in the queue for {game}. &7Type &e/leave &7to leave it.",
	AlreadyQueued:      "&7You are already in the queue for {game}.",
	AlreadySeated:      "&7You already have a seat in a match. Type &e/leave &7to give it up.",
	KeepsLeaving:       "&cYou keep leaving matches before they start. &7You can queue again in {seconds}s.",
	MemberKeepsLeaving: "&c{player} keeps leaving matches before they start. &7Your party can queue again in {seconds}s.",
	UnknownGame:        "&cThere is no game called {name}. &7Try: &e{games}",
	UnknownMode:        "&c{game} has no mode or map called {name}. &7Try: &e{modes}",
	UnknownMap:         "&cThat game has no map called {name}. &7Try: &e{maps}",
	Vote:               "&7Click a map to vote for it:",
	VoteMap:            " &e[{map}]",
	Voted:              "&aYou voted for {map}.",
	NoVote:             "&7You can vote for a map only while you are in a queue.",
})

type partyMessages struct {
	Invitation      text.Template `doc:"A click on it accepts."`
	Invited         text.Template
	Chat            text.Template
	Joined          text.Template
	YouJoined       text.Template
	Left            text.Template
	YouLeft         text.Template
	Kicked          text.Template
	YouWereKicked   text.Template
	TimedOut        text.Template `doc:"When a member has been offline for two minutes."`
	Leads           text.Template
	YouLead         text.Template
	Disbanded       text.Template
	Private         text.Template
	Public          text.Template
	Queued          text.Template `doc:"To the members of a party that its leader has queued."`
	Withdrawn       text.Template
	Unqueued        text.Template `doc:"When someone who is in a match joins a party that was in a queue."`
	YouWereUnqueued text.Template `doc:"To someone who was in a queue, and joins a party that is not."`

	List         text.Template `doc:"Heads the answer to /party list."`
	ListPrivate  text.Template
	ListInLobby  text.Template
	ListInMatch  text.Template
	ListVisiting text.Template `doc:"For a member who is on one of the servers to visit."`
	ListOffline  text.Template

	NoParty        text.Template
	InParty        text.Template
	NotLeader      text.Template
	NotMember      text.Template
	AlreadyMember  text.Template
	AlreadyInvited text.Template
	NotInvited     text.Template
	Full           text.Template
	TooLarge       text.Template
	StillPlaying   text.Template
}

var partyKey = config.Define("messages.party", partyMessages{
	Invitation:      "&b{player} &7invites you to a party. &a&l[Accept] &7or type &e/party accept {player} &7within {seconds}s.",
	Invited:         "&7Invited &b{player} &7to the party. They have {seconds}s to accept.",
	Chat:            "&9Party &8> &b{player}&7: &f{message}",
	Joined:          "&b{player} &ajoined the party.",
	YouJoined:       "&aYou joined the party. &7Talk to it with &e/pc&7.",
	Left:            "&b{player} &7left the party.",
	YouLeft:         "&7You left the party.",
	Kicked:          "&b{player} &7was removed from the party.",
	YouWereKicked:   "&cYou were removed from the party.",
	TimedOut:        "&b{player} &7was offline too long, and is out of the party.",
	Leads:           "&b{player} &7now leads the party.",
	YouLead:         "&aYou now lead the party.",
	Disbanded:       "&7The party was disbanded.",
	Private:         "&7The party's matches are now private. They earn no experience or ranking.",
	Public:          "&7The party's matches are now open to everyone.",
	Queued:          "&b{player} &aqueued your party for {game}.",
	Withdrawn:       "&b{player} &7took your party out of the queue for {game}.",
	Unqueued:        "&7Your party left the queue for {game}, since &b{player} &7is in a match.",
	YouWereUnqueued: "&7You left the queue for {game}: your party's leader chooses the game.",

	List:         "&6&lParty of {players}&7, led by &b{player}",
	ListPrivate:  "&6&lPrivate party of {players}&7, led by &b{player}",
	ListInLobby:  "&8 » &b{player} &7in a lobby",
	ListInMatch:  "&8 » &b{player} &7in a match",
	ListVisiting: "&8 » &b{player} &7on {server}",
	ListOffline:  "&8 » &b{player} &coffline",

	NoParty:        "&cYou are not in a party. &7Start one with &e/party invite <player>&7.",
	InParty:        "&cYou are already in a party. &7Type &e/party leave &7first.",
	NotLeader:      "&cOnly your party's leader, {player}, can do that. &7To go your own way, type &e/party leave&7.",
	NotMember:      "&cNobody called {player} is in your party. &7See &e/party list&7.",
	AlreadyMember:  "&7{player} is already in your party.",
	AlreadyInvited: "&7You have already invited {player}.",
	NotInvited:     "&cYou have no such invitation. &7It may have expired: ask for another.",
	Full:           "&cThe party is full: it holds at most {size} players.",
	TooLarge:       "&cYour party is too large for {game}, which takes at most {max} players.",
	StillPlaying:   "&c{player} is still in a round. &7Wait for it to end, or ask them to &e/leave&7.",
})

type privateMessages struct {
	From           text.Template
	To             text.Template
	UnknownPlayer  text.Template `doc:"For any of /msg, /ignore, /party invite and /spectate."`
	Self           text.Template
	StillInRound   text.Template `doc:"To one who is out or watches, for writing to a player who is still in that round."`
	NobodyWrote    text.Template
	Ignoring       text.Template
	Unignoring     text.Template
	Ignored        text.Template
	NobodyIgnored  text.Template
	YouIgnore      text.Template `doc:"For writing to, or inviting, someone whom one ignores."`
	NotIgnored     text.Template
	TooManyIgnored text.Template
}

var privateKey = config.Define("messages.private", privateMessages{
	From:           "&dFrom {player}&7: &f{message}",
	To:             "&dTo {player}&7: &f{message}",
	UnknownPlayer:  "&cNobody called {player} is online.",
	Self:           "&cThat is you. &7Name another player.",
	StillInRound:   "&c{player} is still in the round, and cannot hear you until it is over.",
	NobodyWrote:    "&cThere is nobody to reply to. &7Use &e/msg <player> <message>&7.",
	Ignoring:       "&7You now ignore {player}. Undo it with &e/unignore {player}&7.",
	Unignoring:     "&7You no longer ignore {player}.",
	Ignored:        "&7You ignore: &f{players}",
	NobodyIgnored:  "&7You ignore nobody.",
	YouIgnore:      "&cYou ignore {player}. &7Type &e/unignore {player} &7first.",
	NotIgnored:     "&cYou ignore nobody called {player}. &7Type &e/ignore &7for the list.",
	TooManyIgnored: "&cYou can ignore at most {limit} players.",
})

type spectateMessages struct {
	List         text.Template
	Match        text.Template `doc:"A line of that list; a click on it watches the match."`
	None         text.Template
	NotPlaying   text.Template
	Over         text.Template
	Private      text.Template
	PartyQueued  text.Template
	NoSpectators text.Template `doc:"For a match on other software."`
}

var spectateKey = config.Define("messages.spectate", spectateMessages{
	List:         "&7Click a match to watch it:",
	Match:        "&8 » &e{game} &7#{round} (players: {players}, bots: {bots})",
	None:         "&7No match is being played just now.",
	NotPlaying:   "&c{player} is not in a match. &7Type &e/spectate &7for those that you can watch.",
	Over:         "&cThat match is not being played now. &7Type &e/spectate &7for those that are.",
	Private:      "&cThat match is private.",
	NoSpectators: "&cMatches of that game cannot be watched.",
	PartyQueued:  "&cYour party is in a queue. &7Type &e/leave &7to take it out first.",
})

type helpMessages struct {
	Vote, Spectate, Msg, Reply, Ignore, Unignore                     text.Template
	PartyInvite, PartyAccept, PartyList, PartyChat, PartyLeave       text.Template
	PartyKick, PartyPromote, PartyPrivate, PartyPublic, PartyDisband text.Template
	PartyTeam, Duel, DuelAccept                                      text.Template
}

var helpKey = config.Define("messages.help", helpMessages{
	Vote:         "Vote for a map of the game that you queue for",
	Spectate:     "Watch a player's match, or list the matches",
	Msg:          "Write to one player",
	Reply:        "Answer your last private message",
	Ignore:       "Hide a player's chat and invitations",
	Unignore:     "Hear from a player again",
	PartyInvite:  "Invite a player to your party",
	PartyAccept:  "Accept an invitation",
	PartyList:    "Show who is in your party",
	PartyChat:    "Write to your party",
	PartyLeave:   "Leave your party",
	PartyKick:    "Remove a member",
	PartyPromote: "Hand over the lead",
	PartyPrivate: "Keep your party's matches to itself",
	PartyPublic:  "Play with everyone again",
	PartyDisband: "End your party",
	PartyTeam:    "Pick a team for your party's private matches",
	Duel:         "Challenge a player to an unrated duel",
	DuelAccept:   "Accept a challenge",
})
