package engine

import "slices"

// table gives behaviours to the kinds of block or of item that fit its rows.
type table[K any] []struct {
	fits      func(K) bool
	behaviour any
}

// behaviourOf returns the first behaviour of a kind that implements B.
func behaviourOf[B, K any](t table[K], kind K) (behaviour B, ok bool) {
	for _, row := range t {
		if b, implements := row.behaviour.(B); implements && row.fits(kind) {
			return b, true
		}
	}
	return behaviour, false
}

// is fits the given kinds.
func is[K comparable](kinds ...K) func(K) bool {
	return func(kind K) bool { return slices.Contains(kinds, kind) }
}
