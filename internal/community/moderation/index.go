package moderation

import (
	"iter"
	"net/netip"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// index finds the actions on a player or an address without reading all the others.
type index struct {
	actions   []Action
	byID      map[uuid.UUID][]int
	byName    map[string][]int
	byAddress map[netip.Addr][]int
}

func newIndex(lists ...[]Action) *index {
	x := &index{byID: map[uuid.UUID][]int{}, byName: map[string][]int{}, byAddress: map[netip.Addr][]int{}}
	for _, list := range lists {
		for _, a := range list {
			x.add(a)
		}
	}
	return x
}

func (x *index) add(a Action) {
	at := len(x.actions)
	x.actions = append(x.actions, a)
	if a.Player.ID != uuid.Nil {
		x.byID[a.Player.ID] = append(x.byID[a.Player.ID], at)
	}
	if name := strings.ToLower(a.Player.Name); name != "" {
		x.byName[name] = append(x.byName[name], at)
	}
	if a.Address.IsValid() {
		x.byAddress[a.Address] = append(x.byAddress[a.Address], at)
	}
}

// on gives the actions on a player or on an address, in the order in which they were added.
func (x *index) on(who Account, address netip.Addr) iter.Seq[Action] {
	found := slices.Concat(x.byID[who.ID], x.byName[strings.ToLower(who.Name)], x.byAddress[address])
	slices.Sort(found)
	return func(yield func(Action) bool) {
		for _, at := range slices.Compact(found) {
			if a := x.actions[at]; a.concerns(who, address) && !yield(a) {
				return
			}
		}
	}
}
