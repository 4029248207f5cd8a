package moderation

import (
	"slices"
	"sort"
)

// Known reports whether there is such a kind of action.
func (k Kind) Known() bool {
	_, known := k.traits()
	return known
}

// After returns up to [MaxPage] of the entries that follow a number, oldest first.
func (r *Server) After(number int64) []Action {
	r.mu.Lock()
	defer r.mu.Unlock()
	later := r.log[sort.Search(len(r.log), func(i int) bool { return r.log[i].Number > number }):]
	return slices.Clone(later[:min(len(later), MaxPage)])
}
