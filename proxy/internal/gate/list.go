package gate

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// Gate sends a player who has no server to the first of a list of names, which
// is fixed at its start. So each lobby is listed twice: under its own name, and
// in one of these slots.
const (
	slots      = 8
	slotPrefix = "try-"
)

func slotNames() []string {
	names := make([]string, slots)
	for i := range names {
		names[i] = slotPrefix + strconv.Itoa(i+1)
	}
	return names
}

func isSlot(name string) bool { return strings.HasPrefix(name, slotPrefix) }

// plan is the calls that make Gate's list true, in the order to make them.
type plan struct {
	// evacuate are the entries among remove whose players must be moved.
	evacuate, remove []string
	add              []listed
	// open says that a live lobby will be in a slot.
	open bool
}

// makePlan compares Gate's list with the live servers, the lobbies that belong
// in slots, and the names of the servers that have lost their lease or cannot be reached.
//
// Gate forgets who is on an entry that is removed. So a lobby never changes its
// slot, and a server that is merely missing, as all are when Redis comes back
// empty, stays listed while it has players.
func makePlan(have []listed, live, try []door.Server, lost map[string]bool) plan {
	var p plan
	lostAddrs, liveAddrs := map[string]bool{}, map[string]bool{}
	for _, s := range live {
		liveAddrs[s.Addr] = true
	}
	for _, entry := range have {
		if _, back := door.Find(live, entry.Name); lost[entry.Name] && !back {
			lostAddrs[entry.Address] = true
		}
	}

	kept := map[string]bool{}
	try = slices.Clone(try)
	for _, entry := range have {
		server, wanted := door.Find(live, entry.Name)
		wanted = wanted && server.Addr == entry.Address
		missing := !wanted
		if isSlot(entry.Name) {
			i := slices.IndexFunc(try, func(s door.Server) bool { return s.Addr == entry.Address })
			if wanted, missing = i >= 0, !liveAddrs[entry.Address]; wanted {
				try, p.open = slices.Delete(try, i, i+1), true
			}
		}
		switch {
		case wanted:
			kept[entry.Name] = true
		case missing && lostAddrs[entry.Address]:
			p.evacuate, p.remove = append(p.evacuate, entry.Name), append(p.remove, entry.Name)
		case missing && entry.Players > 0 && server.Name == "":
			kept[entry.Name] = true
		default:
			p.remove = append(p.remove, entry.Name)
		}
	}

	for _, s := range live {
		if !kept[s.Name] {
			p.add = append(p.add, listed{Name: s.Name, Address: s.Addr})
		}
	}
	for _, slot := range slotNames() {
		if !kept[slot] && len(try) > 0 {
			p.add, p.open = append(p.add, listed{Name: slot, Address: try[0].Addr}), true
			try = try[1:]
		}
	}
	return p
}

func (s *Supervisor) isDraining() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.draining
}

// lobbiesToTry returns the lobbies that belong in slots: none while we drain.
func lobbiesToTry(live []door.Server, draining bool) []door.Server {
	if draining {
		return nil
	}
	return door.Lobbies(live)
}

// sync makes Gate's list true, and reports whether Gate has a lobby to try.
func (s *Supervisor) sync(ctx context.Context, a *api, rescues *sync.WaitGroup) (open bool, err error) {
	have, err := a.servers(ctx)
	if err != nil {
		return false, err
	}
	players := 0
	for _, entry := range have {
		players += entry.Players
	}
	s.Metrics.Players.Set(float64(players))

	s.mu.Lock()
	lost := maps.Clone(s.lost)
	s.mu.Unlock()
	live, err := s.relays.front(s.Registry.Servers())
	if err != nil {
		return false, err
	}
	s.relays.prune(have, live)
	draining := s.isDraining()
	if have, err = s.listClosed(ctx, a, have, draining); err != nil {
		return false, err
	}
	reachable := slices.DeleteFunc(slices.Clone(live), func(server door.Server) bool { return server.Unreachable })
	severing := false
	for _, server := range live {
		if server.Unreachable {
			lost[server.Name] = true
			severing = severing || slices.ContainsFunc(have, func(entry listed) bool { return entry.Name == server.Name })
		}
	}
	p := makePlan(have, reachable, lobbiesToTry(live, draining), lost)
	stranded, err := a.playersOn(ctx, p.evacuate)
	if err != nil {
		return false, err
	}
	if len(stranded) > 0 {
		// Whatever fails below, these players may no longer be found by a later sync.
		defer rescues.Go(func() { s.rescue(ctx, a, stranded, severing) })
	}
	for _, name := range p.remove {
		if err := a.unregister(ctx, name); err != nil {
			return false, err
		}
	}
	for _, entry := range p.add {
		if err := a.register(ctx, entry.Name, entry.Address); err != nil {
			return false, err
		}
	}
	s.relays.follow(live) // last, so that Gate's failover finds the list true
	s.mu.Lock()
	maps.DeleteFunc(s.lost, func(name string, _ bool) bool { return lost[name] })
	s.mu.Unlock()
	return p.open, nil
}
