package embedded

import (
	"slices"
	"strconv"
)

// wordsPerCommand keeps a long list from making a long frame.
const wordsPerCommand = 128

// snapshot returns the commands that make every key that belongs on disk. They
// share their strings with the store, so it takes no time for a value's size.
// The caller holds mu.
func (s *Store) snapshot() (c change) {
	add := func(name, key string, words ...string) { c = append(c, append(command{name, key}, words...)) }
	// The look-ups cannot fail, since each key is there and has the type that is asked for.
	db := s.redis.DB(0)
	for _, key := range db.Keys() {
		if s.o.Durability(key) == Volatile {
			continue
		}
		var name string
		var words []string
		switch db.Type(key) {
		case "string":
			value, _ := db.Get(key)
			add("SET", key, value)
		case "list":
			name = "RPUSH"
			words, _ = db.List(key)
		case "set":
			name = "SADD"
			words, _ = db.Members(key)
		case "hash":
			name = "HSET"
			fields, _ := db.HKeys(key)
			for _, field := range fields {
				words = append(words, field, db.HGet(key, field))
			}
		case "zset":
			name = "ZADD"
			scores, _ := db.SortedSet(key)
			for member, score := range scores {
				words = append(words, strconv.FormatFloat(score, 'g', -1, 64), member)
			}
		case "stream":
			entries, _ := db.Stream(key)
			for _, e := range entries {
				add("XADD", key, append([]string{e.ID}, e.Values...)...)
			}
		}
		for some := range slices.Chunk(words, wordsPerCommand) {
			add(name, key, some...)
		}
		if left, mortal := s.life(key); mortal {
			add("PEXPIRE", key, strconv.FormatInt(left, 10))
		}
	}
	return c
}
