package text

import (
	"fmt"
	"slices"
	"strings"
)

type sourceKind uint8

const (
	ofLine    sourceKind = iota // line, which has key, filled with values from style on
	ofWord                      // line, as plain text
	ofStyled                    // inner, over style
	ofCommand                   // inner, with line as its command
	ofRow                       // one row of inner
)

// source is how a run of spans was made, so that they can be made again in
// another language. Each of them points to it, and it never changes.
type source struct {
	kind      sourceKind
	key, line string
	style     Span
	values    []any // pairs of a name and a string, an int, a float64 or a Text
	inner     Text
	row       int
	spans     Text // as they were made
}

// own marks some spans, which are the caller's, as made by src.
func (src *source) own(t Text) Text {
	for i := range t {
		t[i].source = src
	}
	src.spans = slices.Clone(t)
	return t
}

// made returns what src makes in the config's own language.
func (src *source) made() Text { return src.own(src.in(nil)) }

// in makes the spans anew, in a language.
func (src *source) in(l Language) (t Text) {
	switch src.kind {
	case ofLine:
		t, _ = src.fill(l)
	case ofWord:
		t = l.phrase(src.line)
	case ofStyled:
		t = t.addValue(src.style, src.inner.In(l))
	case ofCommand:
		t = src.inner.In(l).Clickable(src.line)
	case ofRow:
		if rows := src.inner.In(l).Lines(); uint(src.row) < uint(len(rows)) {
			t = rows[src.row]
		}
	}
	return t
}

// fill renders a line in a language, and returns the style that it ends in.
func (src *source) fill(l Language) (Text, Span) {
	own, translated := l[src.key]
	line := string(own)
	if !translated {
		line, translated = l.word(src.line)
	}
	with := filling{pairs: src.values, language: l, final: true}
	if translated {
		with.locale = string(l["language.locale"])
	}
	return render(line, src.style, with)
}

// renderKeyed is [render] for one keyed line.
func renderKeyed(key, line string, style Span, pairs []any) (Text, Span) {
	if src := unpack(key); src != nil {
		return src.made(), Span{}
	}
	// The values are kept as they read now: a player's String belongs to their match's goroutine.
	src := &source{key: key, line: line, style: style, values: make([]any, len(pairs)&^1)}
	for i := range src.values {
		switch v := pairs[i].(type) {
		case string, int, float64:
			src.values[i] = pairs[i]
		case Text:
			src.values[i] = slices.Clone(v)
		case Template:
			_, bare := v.Key()
			src.values[i] = string(bare)
		default:
			src.values[i] = fmt.Sprint(v)
		}
	}
	shown, after := src.fill(nil)
	return src.own(shown), after
}

// same reports whether two sources make the same spans in every language.
func (src *source) same(other *source) bool {
	if src == other || src == nil || other == nil {
		return src == other
	}
	return src.kind == other.kind && src.key == other.key && src.line == other.line && src.row == other.row &&
		src.style == other.style && src.inner.Equal(other.inner) && slices.EqualFunc(src.values, other.values, sameValue)
}

func sameValue(a, b any) bool {
	first, isText := a.(Text)
	if second, alsoText := b.(Text); isText || alsoText {
		return isText && alsoText && first.Equal(second)
	}
	return a == b
}

// naming lists the placeholders that hold the name of something, and never what a player
// wrote. Their values are looked up among a language's words.
var naming = []string{"game", "mode", "stat", "rank", "division", "kit", "role", "kind", "currency", "server"}

// valueIn returns a placeholder's value in a language, with no source left in it.
func valueIn(l Language, name string, value any) any {
	names := len(l) > 0 && slices.Contains(naming, strings.ToLower(name))
	switch v := value.(type) {
	case string:
		if names {
			value, _ = l.word(v)
		}
	case float64:
		if mark := l["language.decimal-mark"]; mark != "" {
			return strings.Replace(decimal(v), ".", string(mark), 1)
		}
	case Text:
		if !names || v.Translatable() {
			return v.In(l)
		}
		v = slices.Clone(v)
		for i := range v {
			v[i].Text, _ = l.word(v[i].Text)
		}
		return v
	}
	return value
}
