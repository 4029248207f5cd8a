package moderation

import (
	"net/netip"
	"slices"
	"time"
)

// Standing is the actions that are in force, oldest first. Its JSON is the copy in Redis.
type Standing struct {
	Bans        []Action `json:"bans"`
	Mutes       []Action `json:"mutes"`
	Whitelist   []Action `json:"whitelist"`
	AddressBans []Action `json:"addressBans"`
	// Warnings are those that their players have yet to read.
	Warnings []Action `json:"warnings,omitempty"`
	// Admins are those beside the config's.
	Admins []Action `json:"admins"`
	// Whitelisting and Maintenance are the actions that turned each on, or nil while it is off.
	Whitelisting *Action `json:"whitelisting"`
	Maintenance  *Action `json:"maintenance"`

	index *index // set in a replica's
}

// indexed returns the index of a standing that no longer changes, or else a new one.
func (s *Standing) indexed() *index {
	if s.index != nil {
		return s.index
	}
	return newIndex(s.Bans, s.AddressBans, s.Mutes, s.Whitelist, s.Admins, s.Warnings)
}

// holding returns the action of a kind that holds longest for a player or an address, if any does.
func (s *Standing) holding(kind Kind, who Account, address netip.Addr, now time.Time) (longest Action, found bool) {
	for a := range s.indexed().on(who, address) {
		if a.Kind == kind && !a.over(now) && (!found || a.Until.IsZero() || longest.over(a.Until)) {
			longest, found = a, true
		}
	}
	return longest, found
}

// Barring returns the action that keeps a player off the network, if one does:
// a Ban, MaintenanceOn or WhitelistOn. Only a ban applies to staff.
func (s *Standing) Barring(who Account, staff bool, now time.Time) (Action, bool) {
	if ban, banned := s.holding(Ban, who, netip.Addr{}, now); banned || staff {
		return ban, banned
	}
	if s.Maintenance != nil {
		return *s.Maintenance, true
	}
	if s.Whitelisting != nil {
		if _, listed := s.holding(WhitelistAdd, who, netip.Addr{}, now); !listed {
			return *s.Whitelisting, true
		}
	}
	return Action{}, false
}

// BarringAddress returns the ban by address that a player at an address is under, if any. One
// that names a player holds for them anywhere, and for all at their address but staff.
func (s *Standing) BarringAddress(who Account, address netip.Addr, staff bool, now time.Time) (longest Action, found bool) {
	exact, shared := plainAddress(address), household(address)
	for _, a := range slices.AppendSeq(slices.Collect(s.indexed().on(who, exact)), s.indexed().on(Account{}, shared)) {
		applies := a.Address == exact
		if a.Player != (Account{}) {
			applies = a.Player.Is(who) || !staff && a.Address == shared
		}
		if applies && a.Kind == BanAddress && !a.over(now) && (!found || a.Until.IsZero() || longest.over(a.Until)) {
			longest, found = a, true
		}
	}
	return longest, found
}

// Unread returns the warnings that a player has yet to read, oldest first.
func (s *Standing) Unread(who Account) []Action {
	if len(s.Warnings) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(s.indexed().on(who, netip.Addr{})), func(a Action) bool { return a.Kind != Warn })
}

// Muting returns the mute that a player is under, if any.
func (s *Standing) Muting(who Account, now time.Time) (Action, bool) {
	return s.holding(Mute, who, netip.Addr{}, now)
}

// IsAdmin reports whether an operator has made a player an admin.
func (s *Standing) IsAdmin(who Account) bool {
	if len(s.Admins) == 0 {
		return false
	}
	_, is := s.holding(AdminAdd, who, netip.Addr{}, time.Time{})
	return is
}

// find returns the first of some actions that is in force on the same player or address as another.
func find(actions []Action, like Action, now time.Time) (Action, bool) {
	for _, a := range actions {
		if a.concerns(like.Player, like.Address) && !a.over(now) {
			return a, true
		}
	}
	return Action{}, false
}

// list returns the list that a kind changes, if any, and for a kind that takes
// players off it, the refusal for one who is not on it.
func (s *Standing) list(k Kind) (list *[]Action, missing Refusal) {
	switch k {
	case Ban:
		return &s.Bans, ""
	case Unban:
		return &s.Bans, ErrNotBanned
	case Mute:
		return &s.Mutes, ""
	case Unmute:
		return &s.Mutes, ErrNotMuted
	case WhitelistAdd:
		return &s.Whitelist, ""
	case WhitelistRemove:
		return &s.Whitelist, ErrNotListed
	case BanAddress:
		return &s.AddressBans, ""
	case UnbanAddress:
		return &s.AddressBans, ErrAddressNotBanned
	case AdminAdd:
		return &s.Admins, ""
	case AdminRemove:
		return &s.Admins, ErrNotAdmin
	}
	return nil, ""
}

// apply adds an action. A new ban or mute replaces the player's old one. An imported
// one joins it, so that a long list is not searched for each of its entries.
func (s *Standing) apply(a Action) {
	if list, missing := s.list(a.Kind); list != nil {
		if !a.Imported {
			*list = slices.DeleteFunc(*list, func(old Action) bool { return old.concerns(a.Player, a.Address) || old.over(a.At) })
		}
		if missing == "" {
			*list = append(*list, a)
		}
	}
	switch a.Kind {
	case WhitelistOn:
		s.Whitelisting = &a
	case WhitelistOff:
		s.Whitelisting = nil
	case MaintenanceOn:
		s.Maintenance = &a
	case MaintenanceOff:
		s.Maintenance = nil
	}
}

// at returns a copy without what has expired. Its lists are never nil.
func (s Standing) at(now time.Time) Standing {
	for _, list := range []*[]Action{&s.Bans, &s.Mutes, &s.Whitelist, &s.AddressBans, &s.Admins} {
		*list = slices.DeleteFunc(append([]Action{}, *list...), func(a Action) bool { return a.over(now) })
	}
	return s
}
