// Package wordfilter finds listed words in a line of chat, through changes of case
// and simple disguises, and leaves alone the longer words that contain them.
//
// A [Filter] never changes, and is safe for any goroutine.
package wordfilter

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxEntry = 64
	// reach bounds how many characters one letter, or one gap between letters, may be stretched to.
	reach = 8
	// seldomDoubled are the letters whose doubling makes no other word, as it does in "noob" or "rapping".
	seldomDoubled = "ahijkquvwxy"
)

// step is a letter of an entry, and how often it comes in a row.
type step struct {
	letter rune
	count  int
	// afterGap says that the entry has a space or a mark before it.
	afterGap bool
}

// entry is a listed word or phrase.
type entry struct {
	steps              []step
	openStart, openEnd bool // more letters may come before, or after
}

func parse(written string) (e entry, err error) {
	word := strings.TrimSpace(written)
	word, e.openStart = strings.CutPrefix(word, "*")
	word, e.openEnd = strings.CutSuffix(word, "*")
	if strings.Contains(word, "*") {
		return e, fmt.Errorf("%q has a * in the middle; it may only start or end a word", written)
	}
	if utf8.RuneCountInString(word) > maxEntry {
		return e, fmt.Errorf("%.20q... is longer than %d characters; give each word an entry of its own", written, maxEntry)
	}
	gap := false
	for _, c := range read(word, false) {
		switch last := len(e.steps) - 1; {
		case !c.letter() && !unicode.IsDigit(c.char) && !unicode.In(c.char, unicode.So, unicode.Sc, unicode.Mc) && c.char != '@':
			gap = true
		case last >= 0 && !gap && e.steps[last].letter == c.char:
			e.steps[last].count++
		default:
			e.steps, gap = append(e.steps, step{c.char, 1, gap}), false
		}
	}
	if len(e.steps) == 0 {
		return e, fmt.Errorf("%q has no letters, so it would match nothing", written)
	}
	return e, nil
}

// Check says what is wrong with an entry, if anything is.
func Check(entry string) error {
	_, err := parse(entry)
	return err
}

// Filter holds a list of words, and of exceptions to it.
type Filter struct {
	blocked, allowed tree
}

// New returns a filter. An entry is a word or a phrase, and a * at its start or its end stands
// for any more letters. Entries that [Check] refuses are left out.
func New(blocked, allowed []string) *Filter {
	index := func(list []string) (entries tree) {
		for _, written := range list {
			if e, err := parse(written); err == nil {
				entries.add(e)
			}
		}
		return entries
	}
	return &Filter{index(blocked), index(allowed)}
}

// Mask returns the line with a star for each character of a blocked word, and whether it had any.
// A line that would take too long to search is masked whole.
func (f *Filter) Mask(line string) (masked string, found bool) {
	if len(f.blocked.atWordStart.next)+len(f.blocked.anywhere.next) == 0 {
		return line, false
	}
	spans := f.find(read(line, false))
	if strings.ContainsAny(line, "&§") { // Some players' codes are colours, and others' are text.
		spans = append(spans, f.find(read(line, true))...)
	}
	if len(spans) == 0 {
		return line, false
	}
	var out strings.Builder
	for at, r := range line {
		switch hidden := slices.ContainsFunc(spans, func(s span) bool { return s.start <= at && at < s.end }); {
		case !hidden || r == ' ':
			out.WriteRune(r)
		case !invisible(r):
			out.WriteByte('*')
		}
	}
	return out.String(), true
}

// span is a part of a line, in bytes.
type span struct{ start, end int }

func (f *Filter) find(line []cell) []span {
	spans, finished := f.blocked.search(line, false)
	if !finished {
		return []span{{0, line[len(line)-1].end}}
	} else if len(spans) == 0 {
		return nil
	}
	allowed, _ := f.allowed.search(line, true)
	return slices.DeleteFunc(spans, func(s span) bool {
		return slices.ContainsFunc(allowed, func(a span) bool { return a.start <= s.start && s.end <= a.end })
	})
}
