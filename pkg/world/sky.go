package world

import (
	"fmt"
	"slices"
	"strings"
)

// Sky is what players see above a map. It also sets the map's dimension, and so
// its range of heights.
type Sky uint8

// The skies. The first three are the overworld's, at a fixed hour.
const (
	Day Sky = iota
	Dusk
	Night
	Nether
	End
)

var skyNames = []string{"day", "dusk", "night", "nether", "end"}

// Range returns the lowest y that a block may have, and the number of layers.
func (s Sky) Range() (minY, height int) {
	if s == Nether || s == End {
		return 0, 256
	}
	return -64, 384
}

func (s Sky) biome() string {
	switch s {
	case Nether:
		return "nether_wastes"
	case End:
		return "the_end"
	default:
		return "plains"
	}
}

// String returns the sky's name in lower case.
func (s Sky) String() string {
	if int(s) >= len(skyNames) {
		return fmt.Sprintf("invalid_%d", int(s))
	}
	return skyNames[s]
}

// MarshalText returns the sky's name.
func (s Sky) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a sky's name, in any case.
func (s *Sky) UnmarshalText(text []byte) error {
	i := slices.Index(skyNames, strings.ToLower(strings.TrimSpace(string(text))))
	if i < 0 {
		return fmt.Errorf("unknown sky %.80q; use one of %s", text, strings.Join(skyNames, ", "))
	}
	*s = Sky(i)
	return nil
}
