package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// Friendships are kept in the archive, and only the api changes them. friends:<player> is a
// copy that it writes at each login and each change, and that expires.

// FriendsTopic is what the api answers a [FriendRequest] on, with a [FriendAnswer].
const FriendsTopic = "friends"

// Bond is how another player stands to one.
type Bond string

// The bonds.
const (
	Friends  Bond = "friends"
	Incoming Bond = "incoming" // the other has asked to be friends
	Outgoing Bond = "outgoing" // the other has been asked
)

// The notes about friends.
const (
	FriendAsked    NoteKind = "friend-asked"
	FriendAccepted NoteKind = "friend-accepted"
	FriendOnline   NoteKind = "friend-online"
	// FriendsWaiting has the number of requests that wait at a login as its Text.
	FriendsWaiting NoteKind = "friends-waiting"
)

// The refusals about friends.
var (
	ErrNeverSeen      = Refusal{Cause: "never-seen"}
	ErrAlreadyFriends = Refusal{Cause: "already-friends"}
	ErrAlreadyAsked   = Refusal{Cause: "already-asked"}
	ErrNotAsked       = Refusal{Cause: "not-asked"}
	ErrNotFriends     = Refusal{Cause: "not-friends"}
	// ErrFriendsFull names whichever of the two has too many.
	ErrFriendsFull   = Refusal{Cause: "friends-full"}
	ErrTooManyAsked  = Refusal{Cause: "too-many-asked"}
	ErrAskingTooFast = Refusal{Cause: "asking-too-fast"}
	// ErrNoRequests says that the other takes none, or has too many waiting.
	ErrNoRequests = Refusal{Cause: "no-requests"}
	// ErrFriendsDown says that no api answered.
	ErrFriendsDown = Refusal{Cause: "friends-down"}
)

// Contact is a friend, or someone with whom a request is open.
type Contact struct {
	Account
	Bond Bond `json:"bond"`
	// Expires is when a request does, in Unix milliseconds.
	Expires int64 `json:"expires,string,omitempty"`
}

// Whereabouts is a contact, with as much of where they are as the player may know.
type Whereabouts struct {
	Contact
	Online bool `json:"online"`
	// Queue is what they wait for or, with InMatch, what their match is of.
	Queue    string `json:"queue"`
	InMatch  bool   `json:"inMatch"`
	Watching bool   `json:"watching"`
	Private  bool   `json:"private"`
	// Foreign says that their match runs on other software, which takes no spectators.
	Foreign  bool   `json:"foreign"`
	Visiting string `json:"visiting"`
}

// Reads friends:<player>, and where each friend is. A friend who ignores the player, or hides
// their status, seems offline, and one who watches unseen seems to be in a lobby.
// ARGV from 2: the player; for how many ms one who has left may only be changing servers. Returns Whereabouts.
var contactsScript = newScript(luaRules + luaNotes + luaPrivacy + `
local me, list = ARGV[2], {}
for _, doc in ipairs(call('HVALS', key('friends', me))) do
	local c = cjson.decode(doc)
	local p = c.bond == 'friends' and record('player', c.id) or {}
	local left = c.bond == 'friends' and not p.server and call('ZSCORE', key('leaving'), c.id .. ' ' .. c.name)
	if (p.server or left and now() - left < tonumber(ARGV[3])) and showsStatus(c.id, me) then
		c.online, c.name, c.visiting = true, p.name or c.name, p.visiting
		if p.match and not p.unseen then
			local m = record('match', p.match)
			c.inMatch, c.queue, c.watching = true, m.game, not plays(m.id, c.id)
			c.private, c.foreign = m.private == 'true', m.foreign ~= nil
		elseif p.ticket then
			c.queue = call('HGET', key('ticket', p.ticket), 'game') or nil
		end
	end
	local gone = c.expires and tonumber(c.expires) <= now()
	if not gone and not (c.bond == 'incoming' and ignores(me, c.id)) then list[#list + 1] = cjson.encode(c) end
end
return list
`)

// Contacts lists the player's friends and open requests, in no order. It leaves out the
// requests of those whom they ignore. It may return [ErrFriendsDown].
func (v *Visit) Contacts(ctx context.Context) ([]Whereabouts, error) {
	read := func() ([]Whereabouts, error) {
		return decodeReply[Whereabouts](v.node.store.transition(ctx, contactsScript, v.guest.ID.String(), LeaveAfter.Milliseconds()))
	}
	if found, err := read(); len(found) > 0 || err != nil {
		return found, err
	}
	// An empty list has no key, and neither has one that is yet to be copied.
	if _, err := v.ChangeFriends(ctx, FriendRequest{Do: CopyFriends}); err != nil {
		return nil, err
	}
	return read()
}

// FriendChange is what a [FriendRequest] asks for.
type FriendChange string

// The changes.
const (
	// AskFriend accepts instead, if the other has asked.
	AskFriend    FriendChange = "ask"
	AcceptFriend FriendChange = "accept"
	// DropFriend ends a friendship, denies a request or withdraws one.
	DropFriend FriendChange = "drop"
	// CopyFriends only has the player's list copied to Redis.
	CopyFriends FriendChange = "copy"
)

// FriendLimits bound one player's friendships.
type FriendLimits struct {
	MaxFriends    int           `doc:"Most friends that a player may have." min:"1" max:"1000"`
	MaxRequests   int           `doc:"Most requests that a player may have sent and unanswered, and most that may wait for one." min:"1" max:"200"`
	RequestExpiry time.Duration `doc:"How long a request may be accepted." min:"1" max:"365d"`
}

// FriendRequest is a player's wish to change a friendship.
type FriendRequest struct {
	Do     FriendChange `json:"do"`
	Player Account      `json:"player"`
	// Other needs only a name, for AskFriend.
	Other  Account      `json:"other"`
	Limits FriendLimits `json:"limits"`
}

// FriendAnswer has the other player and their new bond, which is empty for none, or else a refusal.
type FriendAnswer struct {
	Contact Contact `json:"contact"`
	Refusal Refusal `json:"refusal"`
}

// ChangeFriends has the api carry out a request of this player's. The change is stored when it returns.
func (v *Visit) ChangeFriends(ctx context.Context, r FriendRequest) (Contact, error) {
	r.Player = v.Account()
	reply, err := Bus{v.node.store}.AskOne(ctx, FriendsTopic, asJSON(r))
	if err != nil {
		return Contact{}, fmt.Errorf("waiting for the api: %w", err)
	} else if reply == "" {
		return Contact{}, ErrFriendsDown
	}
	var a FriendAnswer
	if err := json.Unmarshal([]byte(reply), &a); err != nil {
		return Contact{}, fmt.Errorf("reading the api's answer: %w", err)
	} else if a.Refusal.Cause != "" {
		return Contact{}, a.Refusal
	}
	return a.Contact, nil
}
