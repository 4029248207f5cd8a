package embedded

import (
	"strconv"

	"github.com/alicebob/miniredis/v2"
)

// writesPerKey is how many more writes a collection waits for each key that the
// last one kept. Its cost for each write is then the same at any size.
const writesPerKey = 10

// garbage says when the next collection is due.
type garbage struct {
	writes, kept int // since the last collection, and by it
	collections  int
}

// collectGarbage frees what miniredis keeps of deleted keys, when that is due.
//
// A database holds a version, and often a time of last use, for every key that
// it ever had; not even FLUSHALL drops the versions. So the keys move to a new
// database, which takes the old one's number. A move copies no value.
func (s *Store) collectGarbage() {
	g := &s.garbage
	if g.writes < s.o.CollectAfter+writesPerKey*g.kept {
		return
	}
	keys := s.redis.Keys()
	*g = garbage{kept: len(keys), collections: g.collections + 1}
	for _, key := range keys {
		s.direct.run(s.own, "MOVE", key, strconv.Itoa(g.collections))
	}
	s.redis.SwapDB(0, g.collections)
	// miniredis cannot drop a database, but an emptied one is under 200 bytes.
	old := s.redis.DB(g.collections)
	s.redis.Lock()
	*old = miniredis.RedisDB{}
	s.redis.Unlock()
}
