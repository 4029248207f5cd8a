// Package moderation owns what staff do to players, and the record of it.
//
// Every [Action] goes into a log in the archive. The [Standing], which says who
// is banned, muted or whitelisted, is what that log adds up to. A [Client] takes
// actions from any process. The [Server], in the api, stores them and keeps
// a copy of the standing in Redis. Each lobby and shard has a [Replica] of that,
// so the rules hold while Redis is down. All are safe for any goroutine.
package moderation

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Kind is what an action does. The names are stored: add, never rename.
type Kind string

// The kinds of action on a player.
const (
	Kick            Kind = "kick"
	Ban             Kind = "ban"
	Unban           Kind = "unban"
	Mute            Kind = "mute"
	Unmute          Kind = "unmute"
	Warn            Kind = "warn"
	Report          Kind = "report"
	ReportClose     Kind = "report-close"
	WhitelistAdd    Kind = "whitelist-add"
	WhitelistRemove Kind = "whitelist-remove"
	AdminAdd        Kind = "admin-add"
	AdminRemove     Kind = "admin-remove"
)

// The kinds of action on an address, which is typed or else is that of a player.
const (
	BanAddress   Kind = "ban-address"
	UnbanAddress Kind = "unban-address"
)

// The kinds of action on the network.
const (
	WhitelistOn    Kind = "whitelist-on"
	WhitelistOff   Kind = "whitelist-off"
	MaintenanceOn  Kind = "maintenance-on"
	MaintenanceOff Kind = "maintenance-off"
	Announce       Kind = "announce"
)

// The kinds that only record what was done by other means. The Reason says to what.
const (
	Reload     Kind = "reload"
	RoundStart Kind = "round-start"
	RoundStop  Kind = "round-stop"
)

var (
	kindsOnPlayer = []Kind{
		Kick, Ban, Unban, Mute, Unmute, Warn, Report, WhitelistAdd, WhitelistRemove, AdminAdd, AdminRemove, GroupAdd, GroupRemove, GroupEnd, SignInRevoke,
	}
	// Kinds lists every kind of action.
	Kinds = slices.Concat(kindsOnPlayer, []Kind{
		WhitelistOn, WhitelistOff, MaintenanceOn, MaintenanceOff, Announce, Reload, RoundStart, RoundStop, BanAddress, UnbanAddress, ReportClose,
		KeyAdd, KeyRevoke, SignIn, Drain,
	})
)

// traits says whether a kind is done to a player, and whether it exists.
func (k Kind) traits() (onPlayer, known bool) {
	return slices.Contains(kindsOnPlayer, k), slices.Contains(Kinds, k)
}

var (
	// anyName is what a few old accounts are called, and so what a record may hold.
	anyName = regexp.MustCompile(`^[!-+\--~]{1,16}$`)
	// likelyName is what staff may call a stranger. Bridges from other editions put a mark first.
	likelyName = regexp.MustCompile(`^[.*]?[\w-]+$`)
)

// Account names a player. One who has never been seen has only the name, or
// only the id, that staff gave.
type Account struct {
	Name string    `json:"name,omitempty"`
	ID   uuid.UUID `json:"uuid,omitzero"`
}

// String returns the name, or else the id.
func (a Account) String() string {
	if a.Name == "" && a.ID != uuid.Nil {
		return a.ID.String()
	}
	return a.Name
}

// Is reports whether both are the same player. Names change hands, so they count
// only where an id is missing, or is an offline one that follows the name's letter case.
func (a Account) Is(b Account) bool {
	const randomUUID = 4
	if a.ID == b.ID && a.ID != uuid.Nil {
		return true
	}
	bothOnline := a.ID.Version() == randomUUID && b.ID.Version() == randomUUID
	return !bothOnline && a.Name != "" && strings.EqualFold(a.Name, b.Name)
}

// Action is an entry of the log. Its JSON is part of the archive's format.
type Action struct {
	// Number counts from 1. It is 0 for an action that could not be logged.
	Number int64     `json:"number"`
	At     time.Time `json:"at"`
	Kind   Kind      `json:"kind"`
	By     string    `json:"by"`
	Player Account   `json:"player,omitzero"`
	// Address is for operators alone: no player, staff included, may be shown it.
	// One that was banned by naming its player is only in the [Standing].
	Address netip.Addr `json:"address,omitzero"`
	// Reason is also the text of an announcement or a report.
	Reason string `json:"reason,omitempty"`
	// Until is when a ban or a mute ends; zero is never.
	Until time.Time `json:"until,omitzero"`
	// Imported says that it was done on another server, and that At is from there.
	Imported bool `json:"imported,omitempty"`
	// Group is the one that the player was put in, or left.
	Group string `json:"group,omitempty"`
	// Scene is where a reported player was.
	Scene
	// Report is the number of the report that this closes.
	Report int64 `json:"report,omitempty"`
	// Read is when a warning was shown to its player.
	Read time.Time `json:"read,omitzero"`
}

// concerns reports whether the action is on this player or this address.
func (a Action) concerns(who Account, address netip.Addr) bool {
	return a.Player.Is(who) || a.Address.IsValid() && a.Address == address
}

// involves reports whether the action is on a player or by them. The zero account is anyone.
func (a Action) involves(who Account) bool {
	return who == Account{} || who.Is(a.Player) || who.Name != "" && strings.EqualFold(who.Name, a.By)
}

func (a Action) over(now time.Time) bool { return !a.Until.IsZero() && !now.Before(a.Until) }

// Refusal is an error that says why an order changed nothing.
type Refusal string

// Error returns the refusal's text.
func (r Refusal) Error() string { return string(r) }

// The refusals. Their texts cross Redis, and so must stay as they are.
const (
	ErrKind             Refusal = "there is no such kind of action"
	ErrName             Refusal = "that is neither a player's name nor a UUID"
	ErrTerm             Refusal = "only a ban or a mute lasts for a time, which is from 1s to 100 years"
	ErrNoText           Refusal = "a report or an announcement needs a text"
	ErrNoReason         Refusal = "a warning needs a reason"
	ErrTooLong          Refusal = "the text is longer than 256 characters"
	ErrUnknown          Refusal = "no such player is online or has played"
	ErrOffline          Refusal = "the player is not online"
	ErrNotBanned        Refusal = "the player is not banned"
	ErrNotMuted         Refusal = "the player is not muted"
	ErrNotListed        Refusal = "the player is not on the whitelist"
	ErrNotAdmin         Refusal = "the player was not made an admin by ctl; the config's admins are changed in the config"
	ErrAddress          Refusal = "that is not an IP address"
	ErrAddressNotBanned Refusal = "the address is not banned"
	ErrNoAddress        Refusal = "the player has not been seen lately, so their address is not known"
	ErrSharedAddress    Refusal = "so many players are online at that address that it may be a whole school's, or the network's own proxy's"
	ErrBannedByAddress  Refusal = "the player is banned by address, which is lifted as that"
	ErrNoReport         Refusal = "there is no report of that number"
	ErrReportClosed     Refusal = "the report is closed already"
	ErrTooSoon          Refusal = "the last report by this player was too recent"
	ErrNoArchive        Refusal = "no api holds the archive, so nothing was changed"
	ErrNotWritten       Refusal = "the archive could not be written, so nothing was changed"
)
