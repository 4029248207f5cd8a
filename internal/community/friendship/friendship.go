// Package friendship has the rules of asking, accepting and ending a friendship, as
// pure functions. The api stores what they decide.
package friendship

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// Version is that of a [State].
const Version = 1

// rememberWithdrawn is how long a withdrawn request is kept, so that asking again does not tell the other again.
const rememberWithdrawn = 10 * time.Minute

// State is how far two players have come. Its JSON is stored.
type State struct {
	Version int `json:"version"`
	// At is when the request was made, or accepted.
	At       time.Time `json:"at"`
	Accepted bool      `json:"accepted,omitempty"`
	// A Denied request still seems open to its sender, and a Withdrawn one to nobody.
	Denied    bool `json:"denied,omitempty"`
	Withdrawn bool `json:"withdrawn,omitempty"`
}

// Link is all that there is between two players: a request, or a friendship.
type Link struct {
	Asker, Asked cluster.Account
	Expires      time.Time // zero for a friendship
	State
}

// Contact returns the link as one of its players sees it. It has no bond if they see none.
func (l Link) Contact(of uuid.UUID) cluster.Contact {
	c := cluster.Contact{Account: l.Asked}
	if l.Asked.ID == of {
		c.Account = l.Asker
	}
	switch {
	case l.Accepted:
		c.Bond = cluster.Friends
	case l.Withdrawn:
	case l.Asker.ID == of:
		c.Bond, c.Expires = cluster.Outgoing, l.Expires.UnixMilli()
	case !l.Denied:
		c.Bond, c.Expires = cluster.Incoming, l.Expires.UnixMilli()
	}
	return c
}

// Side is one of the two players, with all their links.
type Side struct {
	cluster.Account
	Links []Link
	// Closed says that they take no requests.
	Closed bool
}

func (s Side) count(bond cluster.Bond) (n int) {
	for _, l := range s.Links {
		if l.Contact(s.ID).Bond == bond {
			n++
		}
	}
	return n
}

// Decision is what a request comes to.
type Decision struct {
	// Link takes the place of any between the two. If it is nil, there is to be none.
	Link *Link
	// Note is for the other player, unless it is empty.
	Note cluster.NoteKind
}

// Decide applies a player's wish about another. Its error is a [cluster.Refusal].
func Decide(do cluster.FriendChange, me, other Side, limits cluster.FriendLimits, now time.Time) (Decision, error) {
	var link Link
	var bond cluster.Bond
	if i := slices.IndexFunc(me.Links, func(l Link) bool { return l.Contact(me.ID).ID == other.ID }); i >= 0 {
		link, bond = me.Links[i], me.Links[i].Contact(me.ID).Bond
	}
	theyAsked := link.Asker.ID == other.ID && !link.Withdrawn
	switch {
	case me.Is(other.Account):
		return refuse(cluster.ErrSelf, me)
	case do == cluster.DropFriend:
		return drop(link, bond, other, now)
	case bond == cluster.Friends:
		return refuse(cluster.ErrAlreadyFriends, other)
	case bond == cluster.Outgoing && do == cluster.AskFriend:
		return refuse(cluster.ErrAlreadyAsked, other)
	case !theyAsked && do != cluster.AskFriend:
		return refuse(cluster.ErrNotAsked, other)
	case me.count(cluster.Friends) >= limits.MaxFriends:
		return refuse(cluster.ErrFriendsFull, me)
	case !theyAsked:
		return ask(link, me, other, limits, now)
	case other.count(cluster.Friends) >= limits.MaxFriends:
		return refuse(cluster.ErrFriendsFull, other)
	}
	return Decision{&Link{Asker: other.Account, Asked: me.Account, State: State{Version: Version, At: now, Accepted: true}}, cluster.FriendAccepted}, nil
}

func refuse(cause cluster.Refusal, about Side) (Decision, error) {
	cause.Player = about.Name
	return Decision{}, cause
}

// ask makes a request. The old link is zero, or one that was withdrawn.
func ask(old Link, me, other Side, limits cluster.FriendLimits, now time.Time) (Decision, error) {
	again, sent := old.Asker.ID == me.ID, 0
	for _, l := range me.Links {
		if l.Asker.ID == me.ID && !l.Accepted {
			sent++
		}
	}
	switch {
	case other.Closed || other.count(cluster.Incoming) >= limits.MaxRequests:
		return refuse(cluster.ErrNoRequests, other)
	case me.count(cluster.Outgoing) >= limits.MaxRequests:
		return refuse(cluster.ErrTooManyAsked, me)
	case sent >= 2*limits.MaxRequests && !again:
		return refuse(cluster.ErrAskingTooFast, me)
	}
	link := &Link{Asker: me.Account, Asked: other.Account, Expires: now.Add(limits.RequestExpiry), State: State{Version: Version, At: now, Denied: again && old.Denied}}
	if again {
		return Decision{Link: link}, nil
	}
	return Decision{link, cluster.FriendAsked}, nil
}

func drop(link Link, bond cluster.Bond, other Side, now time.Time) (Decision, error) {
	switch bond {
	case cluster.Friends:
		return Decision{}, nil
	case cluster.Incoming:
		link.Denied = true
	case cluster.Outgoing:
		if link.Withdrawn = true; !link.Denied {
			link.Expires = now.Add(rememberWithdrawn)
		}
	default:
		return refuse(cluster.ErrNotFriends, other)
	}
	return Decision{Link: &link}, nil
}
