package wordfilter

import (
	"slices"
	"strings"
	"unicode"
)

// maxTries bounds the work on one line. Only a long soup of symbols, each of which reads as several letters, comes near it.
const maxTries = 150_000

// search returns the whole words of a line in which some entry is found, and false if it gave
// up. With literal, an entry's letters match only themselves.
func (t *tree) search(line []cell, literal bool) (found []span, finished bool) {
	m := matcher{line: line, literal: literal, tried: map[try]bool{}}
	for m.start = range line {
		if line[m.start].char == '*' {
			continue
		}
		for _, m.spelt = range [...]bool{false, true} {
			clear(m.tried)
			if m.openStart = false; m.edge(m.start, -1) {
				m.follow(&t.atWordStart, m.start, m.start)
			}
			m.openStart = true
			m.follow(&t.anywhere, m.start, m.start)
			if literal {
				break
			}
		}
	}
	return m.found, m.tries < maxTries
}

// matcher looks for the entries that start at one place in a line.
type matcher struct {
	line      []cell
	literal   bool
	start     int
	openStart bool
	// spelt allows spaces between the letters, and then demands something between every two:
	// "p e n i s" is a disguise, and "pen is" is not.
	spelt bool
	tried map[try]bool
	tries int
	found []span
}

type try struct {
	node *node
	at   int
}

// follow tries each step that may come after a node, at each place from one to another.
func (m *matcher) follow(n *node, from, to int) {
	for _, child := range n.next {
		if m.tries += 1 + to - from; m.tries >= maxTries {
			return
		}
		last := to
		if child.afterGap && n.depth > 0 {
			last = m.gap(from, true)
		}
		for at := from; at <= last; at++ {
			if apart := !m.spelt || n.depth == 0 || at > from; apart && m.holds(at, child.letter) {
				m.match(child, at)
			}
		}
	}
}

// match goes on from a step whose letter is at a place.
func (m *matcher) match(n *node, at int) {
	if m.tried[try{n, at}] {
		return
	}
	m.tries += reach
	m.tried[try{n, at}] = true
	for times := 1; times <= reach && m.holds(at, n.letter); times++ {
		end := at + 1
		to := m.gap(end, false)
		if n.mayRepeat(times, n.depth == 1) {
			m.follow(n, end, to)
		}
		if (n.whole || n.stem) && n.mayRepeat(times, n.depth > 3) && m.mayEnd(n, end) {
			m.found = append(m.found, m.widen(n, end))
		}
		if at = end; m.spelt {
			at++
		}
		for at < to && !m.holds(at, n.letter) {
			at++
		}
		if at > to {
			return
		}
	}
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

// mayRepeat reports whether the step's letter, coming so many times, still spells it. An outer letter may be doubled.
func (s step) mayRepeat(times int, outer bool) bool {
	if times != 2 || s.count != 1 {
		return times >= s.count
	}
	return outer || strings.ContainsRune(seldomDoubled, s.letter)
}

// mayEnd refuses a match that is only the start of a word, and one that has neither a letter
// nor the entry's own last character, such as a number.
func (m *matcher) mayEnd(n *node, end int) bool {
	if !slices.ContainsFunc(m.line[m.start:end], func(c cell) bool { return c.letter() || c.char == n.letter }) {
		return false
	}
	if m.spelt { // The outer letters stand alone too, whatever the stars say: "a s sure" has no "ass*".
		return m.edge(end-1, +1) && m.edge(m.start, -1) && !m.elided()
	}
	return n.stem || m.edge(end-1, +1)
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
func (m *matcher) widen(n *node, end int) span {
	start := m.start
	inWord := func(c cell) bool { return (c.letter() || c.standIn()) && !c.unspaced() }
	for m.openStart && start > 0 && inWord(m.line[start-1]) {
		start--
	}
	for n.stem && end < len(m.line) && inWord(m.line[end]) {
		end++
	}
	return span{m.line[start].start, m.line[end-1].end}
}
