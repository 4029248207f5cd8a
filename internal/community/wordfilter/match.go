package wordfilter

import (
	"slices"
	"strings"
	"unicode"
)

// search returns the whole words of a line in which some entry is found. With
// literal, an entry's letters match only themselves.
func search(entries map[rune][]entry, line []cell, literal bool) (found []span) {
	m := matcher{line: line, literal: literal, failed: map[[2]int]bool{}}
	for start, c := range line {
		startsWord := m.edge(start, -1)
		for i, first := range c.reads {
			if c.char == '*' || strings.IndexRune(c.reads, first) < i {
				continue
			}
			for _, e := range entries[first] {
				if m.entry, m.start = e, start; !startsWord && !e.openStart {
					continue
				}
				if end, matches := m.match(); matches {
					found = append(found, m.widen(end))
				}
			}
		}
	}
	return found
}

// matcher tries one entry at one place in a line.
type matcher struct {
	line    []cell
	literal bool
	entry   entry
	start   int
	// spelt allows spaces between the letters, and then demands something between every two:
	// "p e n i s" is a disguise, and "pen is" is not.
	spelt  bool
	failed map[[2]int]bool // steps and places from which the rest does not match
}

func (m *matcher) match() (end int, matches bool) {
	for _, m.spelt = range [...]bool{false, true} {
		if len(m.failed) > 0 {
			clear(m.failed)
		}
		if end, matches = m.from(0, m.start); matches || m.literal {
			break
		}
	}
	return end, matches
}

// from matches the steps from one on, at a place, and returns where they end.
func (m *matcher) from(index, at int) (end int, matches bool) {
	s := m.entry.steps[index]
	if !m.holds(at, s.letter) || m.failed[[2]int{index, at}] {
		return 0, false
	}
	ends := append(make([]int, 0, reach), at+1) // after each further repeat of the letter
	for len(ends) < reach {
		next := ends[len(ends)-1]
		to := m.gap(next, false)
		for next < to && (!m.holds(next, s.letter) || m.spelt && next == ends[len(ends)-1]) {
			next++
		}
		if !m.holds(next, s.letter) || m.spelt && next == ends[len(ends)-1] {
			break
		}
		ends = append(ends, next+1)
	}
	for i, end := range slices.Backward(ends) {
		if !m.mayRepeat(index, i+1) {
			continue
		}
		if index == len(m.entry.steps)-1 {
			if m.mayEnd(end) {
				return end, true
			}
			continue
		}
		afterGap := m.entry.steps[index+1].afterGap
		for next, to := end, m.gap(end, afterGap); next <= to; next++ {
			if m.spelt && next == end {
				continue
			}
			if end, matches := m.from(index+1, next); matches {
				return end, true
			}
		}
	}
	if index > 1 { // Most tries fail sooner, and are not worth remembering.
		m.failed[[2]int{index, at}] = true
	}
	return 0, false
}

func (m *matcher) holds(at int, letter rune) bool {
	return at < len(m.line) && (m.line[at].char == letter || !m.literal && m.line[at].is(letter))
}

// gap returns the end of what may stand between two letters, from a place on.
func (m *matcher) gap(at int, inEntry bool) int {
	to := at
	for ; to < len(m.line) && to-at < reach; to++ {
		c := m.line[to]
		listed := inEntry && !c.letter() && !unicode.IsDigit(c.char)
		if !listed && (m.literal || !c.separator() || c.space() && !m.spelt) {
			break
		}
	}
	return to
}

// mayRepeat reports whether a step's letter, coming so many times, still spells the entry.
func (m *matcher) mayRepeat(index, times int) bool {
	steps := m.entry.steps
	if s := steps[index]; times != 2 || s.count != 1 {
		return times >= s.count
	}
	outer := index == 0 || index == len(steps)-1
	return outer && len(steps) > 3 || strings.ContainsRune(seldomDoubled, steps[index].letter)
}

// mayEnd refuses a match that is only the start of a word, and one in which nothing
// is a letter or the entry's own character, such as a number.
func (m *matcher) mayEnd(end int) bool {
	plain := 0
	for _, c := range m.line[m.start:end] {
		if c.letter() || c.char == m.entry.steps[0].letter {
			plain++
		}
	}
	// Spelt out, the last letter stands alone even if the entry is a stem: "a s sure as" has no "ass*".
	return plain > 0 && (m.entry.openEnd && !m.spelt || m.edge(end-1, +1)) && (!m.spelt || m.edge(m.start, -1) && !m.elided())
}

// elided reports whether the match starts just after an apostrophe in a word, as at the "s" of "it's".
func (m *matcher) elided() bool {
	return m.start > 1 && m.line[m.start-2].letter() && !m.line[m.start-1].separator() && !m.line[m.start-1].standIn()
}

// edge reports whether a cell is the first of its word, or with +1 the last.
func (m *matcher) edge(at, direction int) bool {
	if m.line[at].unspaced() {
		return true
	}
	for next := at + direction; 0 <= next && next < len(m.line); next += direction {
		if c := m.line[next]; m.line[max(next, next-direction)].afterCode {
			break
		} else if unicode.IsDigit(c.char) && unicode.IsDigit(m.line[at].char) {
			return false
		} else if !c.standIn() {
			return !c.letter() || c.unspaced()
		}
	}
	return true
}

// widen takes in the letters that an entry's stars stand for.
func (m *matcher) widen(end int) span {
	start := m.start
	inWord := func(c cell) bool { return (c.letter() || c.standIn()) && !c.unspaced() }
	for m.entry.openStart && start > 0 && inWord(m.line[start-1]) {
		start--
	}
	for m.entry.openEnd && end < len(m.line) && inWord(m.line[end]) {
		end++
	}
	return span{m.line[start].start, m.line[end-1].end}
}
