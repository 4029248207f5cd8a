package view

const (
	// keptRings is the furthest from its centre that a client is left with a chunk.
	keptRings = viewDistance + 2
	// chunkSetSide is at least the width of those rings.
	chunkSetSide = 32
)

// chunkSet is the chunks that a client has. They lie within keptRings of its
// centre, so their coordinates modulo chunkSetSide tell them apart.
type chunkSet struct {
	center chunkPos
	rows   [chunkSetSide]uint32
}

func (s *chunkSet) bit(c chunkPos) (row *uint32, mask uint32) {
	return &s.rows[c.z&(chunkSetSide-1)], 1 << (c.x & (chunkSetSide - 1))
}

func (s *chunkSet) has(c chunkPos) bool {
	row, mask := s.bit(c)
	return *row&mask != 0 && c.rings(s.center) <= keptRings
}

// add takes a chunk within keptRings of the centre.
func (s *chunkSet) add(c chunkPos) {
	row, mask := s.bit(c)
	*row |= mask
}

// recenter moves the centre, and drops the chunks that are then more than so many rings from it.
func (s *chunkSet) recenter(center chunkPos, rings int, dropped func(chunkPos)) {
	for z := s.center.z - keptRings; z <= s.center.z+keptRings; z++ {
		for x := s.center.x - keptRings; x <= s.center.x+keptRings; x++ {
			c := chunkPos{x, z}
			if row, mask := s.bit(c); *row&mask != 0 && c.rings(center) > rings {
				*row &^= mask
				dropped(c)
			}
		}
	}
	s.center = center
}
