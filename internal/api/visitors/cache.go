package visitors

import (
	"sync"
	"time"
)

// Fresh is how long an answer is shared, from when it was had.
const Fresh = time.Second

// Cache shares what is loaded for a key among all who ask for it meanwhile, or within
// [Fresh] after. The zero value is ready.
type Cache[V any] struct {
	// Size, if set, gives the bytes that a value holds, so that the cache stays within maxCacheBytes.
	Size func(V) int

	mu      sync.Mutex
	entries map[string]func() (V, error)
	bytes   int
}

const (
	maxCacheBytes = 32 << 20
	// entryBytes is about what an entry costs beside its key and its value.
	entryBytes = 512
)

// Has reports whether Get would not have to load a key.
func (c *Cache[V]) Has(key string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.entries[key] != nil
}

// Get returns a value that is shared, and must not be changed. An error is shared too,
// so that a store in trouble is asked no more often than a sound one.
func (c *Cache[V]) Get(key string, load func() (V, error)) (V, error) {
	c.mu.Lock()
	entry := c.entries[key]
	if entry == nil {
		entry = sync.OnceValues(func() (value V, err error) {
			defer func() { c.expire(key, value) }()
			return load()
		})
		if c.entries == nil {
			c.entries = map[string]func() (V, error){}
		}
		c.entries[key] = entry
	}
	c.mu.Unlock()
	return entry()
}

// expire drops a loaded key after Fresh, or at once if there is no room for it.
func (c *Cache[V]) expire(key string, value V) {
	size := entryBytes + len(key)
	if c.Size != nil {
		size += c.Size(value)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes+size > maxCacheBytes {
		delete(c.entries, key)
		return
	}
	c.bytes += size
	time.AfterFunc(Fresh, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.entries, key)
		c.bytes -= size
	})
}
