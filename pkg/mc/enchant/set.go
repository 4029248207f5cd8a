package enchant

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"
)

const maxLevel = 255 // the most that a client accepts

// Set holds the enchantments of an item. The zero value is empty, and sets with
// the same levels are ==.
type Set struct {
	pairs string // a type and a level for each, by rising type
}

// Level returns the level of t, or 0.
func (s Set) Level(t Type) int {
	for i := 0; i < len(s.pairs); i += 2 {
		if Type(s.pairs[i]) == t {
			return int(s.pairs[i+1])
		}
	}
	return 0
}

// With returns s with t at a level, of at most 255. Level 0 removes it.
func (s Set) With(t Type, level int) Set {
	i := 0
	for i < len(s.pairs) && Type(s.pairs[i]) < t {
		i += 2
	}
	before, after := s.pairs[:i], s.pairs[i:]
	if after != "" && Type(after[0]) == t {
		after = after[2:]
	}
	if level <= 0 || t == 0 {
		return Set{before + after}
	}
	return Set{before + string([]byte{byte(t), byte(min(level, maxLevel))}) + after}
}

// Len returns the number of enchantments.
func (s Set) Len() int { return len(s.pairs) / 2 }

// All yields each enchantment and its level, in order of name.
func (s Set) All() iter.Seq2[Type, int] {
	return func(yield func(Type, int) bool) {
		for i := 0; i < len(s.pairs); i += 2 {
			if !yield(Type(s.pairs[i]), int(s.pairs[i+1])) {
				return
			}
		}
	}
}

// String lists the set as "knockback=2,sharpness=1".
func (s Set) String() string {
	var parts []string
	for t, level := range s.All() {
		parts = append(parts, t.String()+"="+strconv.Itoa(level))
	}
	return strings.Join(parts, ",")
}

// MarshalText returns what String does.
func (s Set) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what String returns.
func (s *Set) UnmarshalText(text []byte) error { return names.Unmarshal(s, parseSet, text) }

func parseSet(text string) (Set, error) {
	var s Set
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
		name, number, _ := strings.Cut(part, "=")
		t, err := Parse(name)
		if err != nil {
			return Set{}, err
		}
		level, err := strconv.Atoi(strings.TrimSpace(number))
		if err != nil || level < 1 || level > maxLevel {
			return Set{}, fmt.Errorf("%s needs a level from 1 to %d, as in %[1]s=1", t, maxLevel)
		}
		s = s.With(t, level)
	}
	return s, nil
}
