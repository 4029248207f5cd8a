package social

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var friendLimitsKey = config.Define("friends", cluster.FriendLimits{MaxFriends: 200, MaxRequests: 30, RequestExpiry: 7 * 24 * time.Hour})

type friendMessages struct {
	Asked      text.Template `doc:"To a player who is asked. The buttons to accept and deny follow."`
	Sent       text.Template
	NowFriends text.Template `doc:"To both players."`
	Denied     text.Template
	Withdrawn  text.Template
	Removed    text.Template
	Online     text.Template `doc:"When a friend joins the network. The button to invite follows."`
	Waiting    text.Template `doc:"At a login; a click on it lists the requests."`

	List       text.Template `doc:"Heads the answer to /friend list."`
	Empty      text.Template
	InLobby    text.Template
	InQueue    text.Template
	Playing    text.Template
	Watching   text.Template
	InPrivate  text.Template
	Visiting   text.Template
	Offline    text.Template
	NextPage   text.Template `doc:"A click on it shows that page."`
	Incoming   text.Template `doc:"A line of /friend requests."`
	Outgoing   text.Template
	NoRequests text.Template

	AcceptButton, DenyButton, WithdrawButton, InviteButton, WatchButton text.Template

	NeverSeen      text.Template
	AlreadyFriends text.Template
	AlreadyAsked   text.Template
	NotAsked       text.Template
	NotFriends     text.Template
	YouAreFull     text.Template
	TheyAreFull    text.Template
	TooManyAsked   text.Template
	AskingTooFast  text.Template
	TakesNone      text.Template `doc:"For asking someone whose privacy forbids it, or who has too many requests waiting."`
	Down           text.Template

	HelpAdd, HelpAccept, HelpDeny, HelpRemove, HelpList, HelpRequests text.Template
}

var friendsKey = config.Define("messages.friends", friendMessages{
	Asked:      "&b{player} &7wants to be your friend.",
	Sent:       "&7You asked &b{player} &7to be your friend.",
	NowFriends: "&aYou and {player} are now friends.",
	Denied:     "&7You denied the request of {player}. They are not told.",
	Withdrawn:  "&7You withdrew your request to {player}.",
	Removed:    "&7{player} is no longer your friend.",
	Online:     "&aFriend &8> &b{player} &7is online.",
	Waiting:    "&7You have &e{count} &7friend {count|request|requests}. &a[Show]",

	List:       "&6&lFriends &7({online} of {count} online)",
	Empty:      "&7Your list of friends is empty. Ask someone with &e/friend add <player>&7.",
	InLobby:    "&8 » &b{player} &7in a lobby",
	InQueue:    "&8 » &b{player} &7in the queue for &e{game}",
	Playing:    "&8 » &b{player} &7playing &e{game}",
	Watching:   "&8 » &b{player} &7watching &e{game}",
	InPrivate:  "&8 » &b{player} &7in a private match",
	Visiting:   "&8 » &b{player} &7on &e{server}",
	Offline:    "&8 » &7{player} &coffline",
	NextPage:   "&e[Page {page} of {pages}]",
	Incoming:   "&8 » &b{player} &7asks you",
	Outgoing:   "&8 » &7You asked &b{player}",
	NoRequests: "&7You have no friend requests.",

	AcceptButton: " &a[Accept]", DenyButton: " &c[Deny]", WithdrawButton: " &c[Withdraw]", InviteButton: " &a[Invite]", WatchButton: " &e[Watch]",

	NeverSeen:      "&cNobody called {player} has been here.",
	AlreadyFriends: "&7You and {player} are friends already.",
	AlreadyAsked:   "&7You have already asked {player}.",
	NotAsked:       "&cYou have no such request. &7Type &e/friend requests &7for those that wait.",
	NotFriends:     "&cYou have no friend called {player}. &7Type &e/friend list &7for those that you have.",
	YouAreFull:     "&cYou can have at most {limit} {limit|friend|friends}. &7Make room with &e/friend remove <player>&7.",
	TheyAreFull:    "&c{player} cannot have any more friends.",
	TooManyAsked:   "&cToo many of your requests are unanswered. &7Withdraw some under &e/friend requests&7.",
	AskingTooFast:  "&cYou have sent too many requests lately. Try again later.",
	TakesNone:      "&c{player} takes no friend requests just now.",
	Down:           "&cThe stats service, which keeps friends, is down. Try again later.",

	HelpAdd:      "Ask a player to be your friend",
	HelpAccept:   "Accept a friend request",
	HelpDeny:     "Deny a friend request",
	HelpRemove:   "End a friendship, or withdraw a request",
	HelpList:     "Show where your friends are",
	HelpRequests: "Show the requests that wait",
})

// friendRefusal words a refusal about friends or privacy, and returns false for any other.
func friendRefusal(cfg *config.Config, me string, r cluster.Refusal) (text.Text, bool) {
	say, privacy := friendsKey.In(cfg), privacyKey.In(cfg)
	full := say.TheyAreFull
	if r.Player == me {
		full = say.YouAreFull
	}
	line, known := map[cluster.Refusal]text.Template{
		cluster.ErrNeverSeen:      say.NeverSeen,
		cluster.ErrAlreadyFriends: say.AlreadyFriends,
		cluster.ErrAlreadyAsked:   say.AlreadyAsked,
		cluster.ErrNotAsked:       say.NotAsked,
		cluster.ErrNotFriends:     say.NotFriends,
		cluster.ErrFriendsFull:    full,
		cluster.ErrTooManyAsked:   say.TooManyAsked,
		cluster.ErrAskingTooFast:  say.AskingTooFast,
		cluster.ErrNoRequests:     say.TakesNone,
		cluster.ErrFriendsDown:    say.Down,
		cluster.ErrNoMessages:     privacy.NoMessages,
		cluster.ErrNoInvites:      privacy.NoInvites,
	}[cluster.Refusal{Cause: r.Cause}]
	return line.With("player", r.Player, "limit", friendLimitsKey.In(cfg).MaxFriends), known
}

// answerButtons returns those that accept and deny a player's request.
func (say friendMessages) answerButtons(player string) text.Text {
	return text.Join(say.AcceptButton.With().Clickable("/friend accept "+player), say.DenyButton.With().Clickable("/friend deny "+player))
}

func (say friendMessages) inviteButton(player string) text.Text {
	return say.InviteButton.With().Clickable("/party invite " + player)
}

func (say friendMessages) waiting(count any) text.Text {
	return say.Waiting.With("count", count).Clickable("/friend requests")
}

// friendNote words a note about friends. It is empty for any other.
func friendNote(cfg *config.Config, n cluster.Note) text.Text {
	say := friendsKey.In(cfg)
	with := func(line text.Template, buttons text.Text) text.Text {
		if shown := line.With("player", n.Player); len(shown) > 0 {
			return text.Join(shown, buttons)
		}
		return nil
	}
	switch n.Kind {
	case cluster.FriendAsked:
		return with(say.Asked, say.answerButtons(n.Player))
	case cluster.FriendAccepted:
		return with(say.NowFriends, nil)
	case cluster.FriendOnline:
		return with(say.Online, say.inviteButton(n.Player))
	case cluster.FriendsWaiting:
		return say.waiting(n.Text)
	}
	return nil
}
