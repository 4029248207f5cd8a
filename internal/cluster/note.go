package cluster

import (
	"context"
	"strings"

	"github.com/google/uuid"
)

// Note is something that a player should read, wherever they are. One that comes
// while they are between servers waits for them.
type Note struct {
	Kind NoteKind `json:"kind"`
	// Player names whom it is from or about.
	Player string `json:"player"`
	// Text is what they wrote, or the name of a game.
	Text string `json:"text"`
}

// NoteKind says what a note tells of. A node ignores kinds that it does not know.
type NoteKind string

// The kinds of note.
const (
	Whisper     NoteKind = "whisper"
	WhisperSent NoteKind = "whisper-sent"
	Ignoring    NoteKind = "ignoring"
	Unignoring  NoteKind = "unignoring"

	Invitation     NoteKind = "invitation"
	InvitationSent NoteKind = "invitation-sent"
	PartyChat      NoteKind = "party-chat"
	MemberJoined   NoteKind = "joined"
	MemberLeft     NoteKind = "left"
	MemberKicked   NoteKind = "kicked"
	MemberTimedOut NoteKind = "timed-out"
	NewLeader      NoteKind = "leader"
	Disbanded      NoteKind = "disbanded"
	MadePrivate    NoteKind = "private"
	MadePublic     NoteKind = "public"
	PartyQueued    NoteKind = "queued"
	PartyWithdrawn NoteKind = "withdrawn"
	// TeamPicked has the number of Player's team as its Text, or "0" for none.
	TeamPicked NoteKind = "team-picked"
	// TicketDropped says that the reader is out of a queue because Player joined a party.
	TicketDropped NoteKind = "dropped"
)

// Account names a player.
type Account struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name"`
}

// Offline reports whether the account's id was made from its name, as in offline mode.
func (a Account) Offline() bool { return a.ID.Version() == 3 }

// Is reports whether two accounts are one player. In offline mode each spelling
// of a name has an id of its own, so the name decides.
func (a Account) Is(b Account) bool {
	return a.ID == b.ID || a.Offline() && b.Offline() && strings.EqualFold(a.Name, b.Name)
}

// luaNotes follows luaRules. A player's last 50 unread notes are kept, for twice
// as long as a move may take.
const luaNotes = `
local function nameOf(player) return call('HGET', key('player', player), 'name') end

local function online(name) return call('HGET', key('names'), string.lower(name)) end

local function ignores(player, other)
	if call('HEXISTS', key('ignored', player), other) == 1 then return true end
	local list = offline(other) and call('HGETALL', key('ignored', player)) or {}
	for i = 1, #list, 2 do
		if offline(list[i]) and string.lower(list[i + 1]) == string.lower(nameOf(other) or '') then return true end
	end
	return false
end

local function note(player, kind, name, text)
	call('RPUSH', key('notes', player), cjson.encode({kind = kind, player = name, text = text}))
	call('LTRIM', key('notes', player), -50, -1)
	call('PEXPIRE', key('notes', player), 2 * ARGV[1])
	wake(player)
end
`

// Sends a private message. ARGV after the caller: a name, or "" for the last
// correspondent; the text; those who may not be written to; 1 to disregard privacy.
// Writes notes:*, reply:* and wrote:*. Returns "" or a refusal.
var whisperScript = newRequest(luaRules + luaNotes + luaPrivacy + luaCaller + `
local name = ARGV[4] ~= '' and ARGV[4] or call('GET', key('reply', me.id))
if not name then return 'nobody-wrote' end
local other = online(name)
if not other then return 'unknown-player ' .. name end
if other == me.id then return 'self' end
name = nameOf(other)
if ignores(me.id, other) then return 'ignoring ' .. name end
if string.find(ARGV[6], other, 1, true) then return 'still-in-round ' .. name end
-- Whoever keeps messages away can still be answered, for a while, by those whom they write to.
local welcome = ARGV[7] == '1' or admits(other, me.id, 'messages') or call('EXISTS', key('wrote', other .. ':' .. me.id)) == 1
if not welcome then return 'no-messages ' .. name end
if audience(me.id, 'messages') then call('SET', key('wrote', me.id .. ':' .. other), 1, 'EX', 300) end
note(me.id, 'whisper-sent', name, ARGV[5])
call('SET', key('reply', me.id), name, 'EX', 3600)
if not ignores(other, me.id) then
	note(other, 'whisper', me.name, ARGV[5])
	call('SET', key('reply', other), me.name, 'EX', 3600)
end
return ''
`)

// Whisper sends a private message to an online player. An empty name stands for
// the last one written to or heard from. A sender who is ignored cannot tell.
// For a reader who is among stillIn, it returns [ErrStillInRound].
func (v *Visit) Whisper(ctx context.Context, name, message string, stillIn ...uuid.UUID) error {
	return v.ask(ctx, whisperScript, name, message, Roster(stillIn).text(), false)
}

// WhisperAsStaff is Whisper, which may return [ErrNoMessages], whatever the reader's privacy says.
func (v *Visit) WhisperAsStaff(ctx context.Context, name, message string, stillIn ...uuid.UUID) error {
	return v.ask(ctx, whisperScript, name, message, Roster(stillIn).text(), true)
}
