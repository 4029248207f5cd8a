package config

import (
	"fmt"
	"strings"
)

// Nearest returns the name that word is most likely a misspelling of, and
// whether the two are alike enough to suggest it.
func Nearest(word string, names []string) (name string, alike bool) {
	word = fold(word)
	best := -1
	for _, candidate := range names {
		folded := fold(candidate)
		d := distance(word, folded)
		if len(word) >= 3 && len(folded) >= 3 && (strings.Contains(folded, word) || strings.Contains(word, folded)) {
			d = min(d, 2)
		}
		if best < 0 || d < best {
			name, best = candidate, d
		}
	}
	return name, best >= 0 && best <= (len(word)+3)/3 && best < len(word)
}

// suggest says what could stand in the place of word.
func suggest(word string, names []string) string {
	const mostListed = 12
	name, alike := Nearest(word, names)
	switch {
	case len(names) == 0:
		return "none is allowed here"
	case alike:
		return fmt.Sprintf("did you mean %q?", name)
	case len(names) > mostListed:
		return fmt.Sprintf("the nearest is %q", name)
	}
	return "use one of " + strings.Join(names, ", ")
}

// fold drops letter case and separators, and bounds the cost of distance.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(s[:min(len(s), 64)]))
}

// distance counts the insertions, deletions, changes and swaps from a to b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}
