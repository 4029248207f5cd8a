package text

import (
	"regexp"
	"slices"
	"strings"
)

// Language holds the lines of one language, by their keys in a language file. Besides
// the config's, those are "words." with a [Word], "language.locale", which decides
// how plurals are chosen, and "language.decimal-mark".
type Language map[string]Template

// word returns the translation of some words. Colour codes before them are kept, and
// the two halves of a title such as "Bed Wars: Doubles" are looked up apart.
func (l Language) word(s string) (string, bool) {
	if len(l) == 0 {
		return s, false
	}
	if whole, ok := l["words."+s]; ok {
		return string(whole), true
	}
	if _, n := code(s, Span{}); n > 0 {
		rest, ok := l.word(s[n:])
		return s[:n] + rest, ok
	}
	if first, second, cut := strings.Cut(s, ": "); cut && !strings.Contains(second, ": ") {
		first, ok := l.word(first)
		second, alsoOK := l.word(second)
		return first + ": " + second, ok || alsoOK
	}
	return s, false
}

var wholeNumber = regexp.MustCompile(`\d+`)

// phrase translates a [Word].
func (l Language) phrase(s string) Text {
	word, found := l.word(s)
	if found || len(l) == 0 {
		return Plain(word)
	}
	if number := wholeNumber.FindString(s); number != "" {
		if line, ok := l["words."+strings.Replace(s, number, "{count}", 1)]; ok {
			t, _ := render(string(line), Span{}, filling{pairs: []any{"count", number}, locale: string(l["language.locale"])})
			return t
		}
	}
	return Plain(s)
}

// Word returns a name or a phrase as plain text, which a language file can translate
// under `words`. It is for what has no key in the config, such as the title of a game.
// The file may write its first number as {count}.
func Word(s string) Text {
	return (&source{kind: ofWord, line: s}).own(Plain(s))
}

// A Template is a string, and so is an item's name. So a key travels inside the string,
// between characters that Unicode keeps for a program's own use and that no file holds.
const (
	keyStart  = "\ufdd0"
	lineStart = "\ufdd1"
	lineEnd   = "\ufdd2"
)

// Keyed returns the template under a key. It reads the same, but what is made of it
// remembers the key and the values, so that [Text.In] can put it in another language.
// The network does this to each configured line. A language that lacks the key, which
// may be empty, can still have the whole line among its words.
func (t Template) Keyed(key string) Template {
	if _, t = t.Key(); t == "" { // An empty line is shown in no language.
		return t
	}
	return Template(keyStart+key+lineStart) + t + lineEnd
}

// Key returns the key that [Template.Keyed] gave the template, if any, and the template without it.
func (t Template) Key() (key string, bare Template) {
	if key, line, size := keyed(string(t)); size > 0 && size == len(t) {
		return key, Template(line)
	}
	return "", t
}

// keyed reads the keyed line at the start of s, and returns its whole size, or 0.
func keyed(s string) (key, line string, size int) {
	if !strings.HasPrefix(s, keyStart) {
		return "", "", 0
	}
	whole, _, ended := strings.Cut(s, lineEnd)
	key, line, started := strings.Cut(whole[len(keyStart):], lineStart)
	if !ended || !started {
		return "", "", 0
	}
	return key, line, len(whole) + len(lineEnd)
}

// Translatable reports whether any of the text was made from a keyed template or a [Word].
func (t Text) Translatable() bool {
	for i := range t {
		if t[i].source != nil {
			return true
		}
	}
	return false
}

// In returns the text with each keyed line in a language. A line that the language
// lacks stays as it is, and so does one whose spans have been changed or cut short.
func (t Text) In(l Language) Text {
	if !t.Translatable() {
		return t
	}
	out := make(Text, 0, len(t))
	for part, src := range t.runs {
		if src != nil && len(l) > 0 {
			part = src.in(l)
		}
		for _, span := range part {
			span.source = nil
			out = out.add(span, span.Text)
		}
	}
	return out
}

// runs yields each run of spans that is as its source made it, and each other span alone, with nil.
func (t Text) runs(yield func(Text, *source) bool) {
	for len(t) > 0 {
		size, src := 1, t[0].source
		if src != nil && slices.Equal(t[:min(len(t), len(src.spans))], src.spans) {
			size = len(src.spans)
		} else {
			src = nil
		}
		if !yield(t[:size], src) {
			return
		}
		t = t[size:]
	}
}
