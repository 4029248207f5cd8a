package match

import (
	"slices"
	"strings"
	"unicode"
)

// Choose returns which of n things a player means, or -1: by one of its names,
// or else by a part of one that fits no other. Case and punctuation do not count.
func Choose(n int, names func(i int) []string, typed string) int {
	if typed = AsTyped(typed); typed == "" {
		return -1
	}
	for _, fits := range []func(name, typed string) bool{strings.EqualFold, strings.HasPrefix, strings.Contains} {
		var found []int
		for i := range n {
			if slices.ContainsFunc(names(i), func(name string) bool { return fits(AsTyped(name), typed) }) {
				found = append(found, i)
			}
		}
		if len(found) == 1 {
			return found[0]
		}
	}
	return -1
}

// AsTyped returns a name as Choose compares it, without case and punctuation.
func AsTyped(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
