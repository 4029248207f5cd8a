package config

import (
	"fmt"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/spelling"
)

// Nearest returns the name that word is most likely a misspelling of, and
// whether the two are alike enough to suggest it.
func Nearest(word string, names []string) (name string, alike bool) {
	word = fold(word)
	best, within := -1, false
	for _, candidate := range names {
		folded := fold(candidate)
		d := spelling.Distance(word, folded)
		part := len(word) >= 3 && len(folded) >= 3 && (strings.Contains(folded, word) || strings.Contains(word, folded))
		if part {
			d = min(d, 2)
		}
		if best < 0 || d < best {
			name, best, within = candidate, d, part
		}
	}
	return name, within || best >= 0 && best <= (len(word)+1)/3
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
		return "nothing here has a name like it: remove it, or look it up in the file that roundhouse init writes"
	}
	return "use one of " + strings.Join(names, ", ")
}

// fold drops letter case and separators, and bounds the cost of a distance.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(s[:min(len(s), 64)]))
}
