package names

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Tags holds the tags of a registry.
type Tags struct {
	// Lines has a line for each tag: its name, then its ids in rising order.
	Lines string

	once    sync.Once
	members map[string][]uint16
}

// Has reports whether a tag holds an id. An unknown tag holds nothing.
func (t *Tags) Has(tag string, id uint16) bool {
	t.once.Do(func() {
		t.members = map[string][]uint16{}
		for line := range strings.Lines(t.Lines) {
			fields := strings.Fields(line)
			ids := make([]uint16, len(fields)-1)
			for i := range ids {
				id, _ := strconv.Atoi(fields[i+1]) // generated, so always a number
				ids[i] = uint16(id)
			}
			t.members[fields[0]] = ids
		}
	})
	_, found := slices.BinarySearch(t.members[strings.TrimPrefix(tag, "minecraft:")], id)
	return found
}
