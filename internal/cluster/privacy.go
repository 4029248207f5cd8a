package cluster

// A player's privacy is among their preferences: under PrivacyPrefix and a [Privacy] is an
// [Audience], or nothing for the widest.

// PrivacyPrefix starts the keys of those preferences.
const PrivacyPrefix = "privacy/"

// Privacy is something that a player may keep from others. The names are stored.
type Privacy string

// What a player may keep from others.
const (
	Messages Privacy = "messages"
	Invites  Privacy = "invites" // to a party or a duel
	Requests Privacy = "requests"
	// Status is whether they are online, and where, as their friends see it.
	Status Privacy = "status"
	// Alerts is whose logins they are told of.
	Alerts Privacy = "alerts"
)

// Audience says who. The names are stored.
type Audience string

// The audiences.
const (
	Everyone    Audience = "everyone"
	OnlyFriends Audience = "friends"
	Nobody      Audience = "nobody"
)

// The refusals that another player's privacy causes.
var (
	ErrNoMessages = Refusal{Cause: "no-messages"}
	ErrNoInvites  = Refusal{Cause: "no-invites"}
)

// luaPrivacy follows luaNotes.
const luaPrivacy = `
local function audience(player, privacy) return call('HGET', key('preferences', player), '` + PrivacyPrefix + `' .. privacy) end

-- Whether a player who is online lets another do something to them.
local function admits(player, other, privacy)
	local who = audience(player, privacy)
	if who ~= 'friends' then return who ~= 'nobody' end
	local contact = call('HGET', key('friends', player), other)
	return contact and cjson.decode(contact).bond == 'friends'
end

local function showsStatus(player, friend) return audience(player, 'status') ~= 'nobody' and not ignores(player, friend) end
`
