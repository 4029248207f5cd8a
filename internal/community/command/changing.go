package command

import (
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/base/node"
)

// NewChangingSet is [NewSet] for commands that depend on something that changes,
// such as the network's games. Its prompts move to a new set whenever revision
// gives another number. If the new commands clash, they keep the last that did not.
func NewChangingSet[P Player](env node.Env, revision func() int, commands func() []Command[P]) *Set[P] {
	var mu sync.Mutex
	var latest func() *Set[P]
	built, set := revision(), NewSet(env, commands()...)
	rebuild := func() {
		defer func() {
			if fault := recover(); fault != nil {
				env.Log.Error("the commands stay as they were", "error", fault)
			}
		}()
		next := NewSet(env, commands()...)
		next.latest, set = latest, next
	}
	latest = func() *Set[P] {
		mu.Lock()
		defer mu.Unlock()
		if now := revision(); now != built {
			built = now
			rebuild()
		}
		return set
	}
	set.latest = latest
	return set
}

// current returns the set that has taken this one's place, or this one.
func (s *Set[P]) current() *Set[P] {
	if s.latest == nil {
		return s
	}
	return s.latest()
}
