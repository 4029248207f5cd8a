package moderation

import (
	"slices"
	"time"
)

// Standing is the actions that are in force, oldest first. Its JSON is the copy in Redis.
type Standing struct {
	Bans      []Action `json:"bans"`
	Mutes     []Action `json:"mutes"`
	Whitelist []Action `json:"whitelist"`
	// Whitelisting and Maintenance are the actions that turned each on, or nil while it is off.
	Whitelisting *Action `json:"whitelisting"`
	Maintenance  *Action `json:"maintenance"`
}

// Barring returns the action that keeps a player off the network, if one does:
// a Ban, MaintenanceOn or WhitelistOn. Only a ban applies to staff.
func (s *Standing) Barring(who Account, staff bool, now time.Time) (Action, bool) {
	if ban, banned := find(s.Bans, who, now); banned || staff {
		return ban, banned
	}
	if s.Maintenance != nil {
		return *s.Maintenance, true
	}
	if s.Whitelisting != nil {
		if _, listed := find(s.Whitelist, who, now); !listed {
			return *s.Whitelisting, true
		}
	}
	return Action{}, false
}

// Muting returns the mute that a player is under, if any.
func (s *Standing) Muting(who Account, now time.Time) (Action, bool) { return find(s.Mutes, who, now) }

func find(actions []Action, who Account, now time.Time) (Action, bool) {
	for _, a := range actions {
		if a.Player.Is(who) && !a.over(now) {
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
	}
	return nil, ""
}

// apply adds an action. A new ban or mute replaces the player's old one.
func (s *Standing) apply(a Action) {
	if list, missing := s.list(a.Kind); list != nil {
		*list = slices.DeleteFunc(*list, func(old Action) bool { return old.Player.Is(a.Player) || old.over(a.At) })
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
	for _, list := range []*[]Action{&s.Bans, &s.Mutes, &s.Whitelist} {
		*list = slices.DeleteFunc(append([]Action{}, *list...), func(a Action) bool { return a.over(now) })
	}
	return s
}
