package cluster

import "time"

// repeatWindow is far longer than the client goes on sending a call again.
const repeatWindow = 30 * time.Second

// repeatFilter knows a publication that comes twice, because its sender lost
// Redis's reply. It keeps each id for at least repeatWindow. The zero value is
// ready for one goroutine to use.
type repeatFilter struct {
	recent, older map[string]bool
	since         time.Time
}

// isRepeat reports whether id has come before. An empty one never has.
func (f *repeatFilter) isRepeat(id string, now time.Time) bool {
	if id == "" {
		return false
	}
	if f.recent[id] || f.older[id] {
		return true
	}
	if now.Sub(f.since) >= repeatWindow {
		f.recent, f.older, f.since = map[string]bool{}, f.recent, now
	}
	f.recent[id] = true
	return false
}
