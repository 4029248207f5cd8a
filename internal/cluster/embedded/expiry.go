package embedded

import (
	"container/heap"
	"strconv"
)

// miniredis keeps the life that is left to each key, and counts them all down by
// sorting every key on every command. That is left off. The store keeps the time
// at which each key expires, and tells miniredis a key's life only when a command
// is about to depend on it.

// expire deletes the keys whose time has come.
func (s *Store) expire() {
	for e := &s.expiries; len(e.queue) > 0 && e.queue[0].at <= s.now.UnixMilli(); {
		key := e.queue[0].key
		e.remove(key)
		s.write(s.own, command{"DEL", key})
	}
}

// life returns the milliseconds that are left to a key, if it expires.
func (s *Store) life(key string) (left int64, mortal bool) {
	e := s.expiries.byKey[key]
	if e == nil {
		return 0, false
	}
	return max(e.at-s.now.UnixMilli(), 1), true
}

// showLife tells miniredis what life returns.
func (s *Store) showLife(conn any, key string) (left int64, mortal bool) {
	if left, mortal = s.life(key); mortal {
		s.direct.run(conn, "PEXPIRE", key, strconv.FormatInt(left, 10))
	}
	return left, mortal
}

// readLife learns what a command has made of a key's life.
func (s *Store) readLife(conn any, key string, before int64) {
	switch left := s.direct.run(conn, "PTTL", key).number(); {
	case left < 0:
		s.expiries.remove(key)
	case left != before || left == 0:
		s.expiries.set(key, s.now.UnixMilli()+left)
	}
}

// expiries holds the keys that expire, soonest first.
type expiries struct {
	byKey map[string]*expiry
	queue expiryHeap
}

type expiry struct {
	key   string
	at    int64 // Unix milliseconds
	index int   // in the heap
}

func (e *expiries) set(key string, at int64) {
	e.remove(key)
	if e.byKey == nil {
		e.byKey = map[string]*expiry{}
	}
	e.byKey[key] = &expiry{key: key, at: at}
	heap.Push(&e.queue, e.byKey[key])
}

func (e *expiries) remove(key string) {
	if old := e.byKey[key]; old != nil {
		heap.Remove(&e.queue, old.index)
		delete(e.byKey, key)
	}
}

type expiryHeap []*expiry

func (h expiryHeap) Len() int           { return len(h) }
func (h expiryHeap) Less(i, j int) bool { return h[i].at < h[j].at }

func (h expiryHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *expiryHeap) Push(e any) {
	e.(*expiry).index = len(*h)
	*h = append(*h, e.(*expiry))
}

func (h *expiryHeap) Pop() any {
	last := len(*h) - 1
	e := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return e
}
