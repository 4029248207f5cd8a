package command

import (
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/base/node"
)

// NewChangingSet is [NewSet] for commands that depend on something that changes,
// such as the network's games. Its prompts move to a new set whenever revision
// gives another number, as they do after a reload. If the new commands clash, they keep the last that did not.
func NewChangingSet[P Player](env node.Env, revision func() int, commands func() []Command[P]) *Set[P] {
	var mu sync.Mutex
	var latest func() *Set[P]
	built, under := revision(), env.Config()
	set := buildSet(env, under, commands())
	rebuild := func() {
		defer func() {
			if fault := recover(); fault != nil {
				env.Log.Error("the commands stay as they were", "error", fault)
			}
		}()
		next := buildSet(env, under, commands())
		next.latest, set = latest, next
	}
	latest = func() *Set[P] {
		mu.Lock()
		defer mu.Unlock()
		if now, cfg := revision(), env.Config(); now != built || cfg != under {
			built, under = now, cfg
			rebuild()
		}
		return set
	}
	set.latest = latest
	return set
}

// current returns the set that has taken this one's place, or this one.
func (s *Set[P]) current() *Set[P] {
	return s.latest()
}
