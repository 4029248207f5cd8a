package text

import (
	"fmt"
	"slices"
	"strings"
)

// Language holds the lines of one language, by their keys.
type Language map[string]Template

// A Template is a string, and so is an item's name. So a key travels inside the string,
// between characters that Unicode keeps for a program's own use and that no file holds.
const (
	keyStart  = "\ufdd0"
	lineStart = "\ufdd1"
	lineEnd   = "\ufdd2"
)

// Keyed returns the template under a key. It reads the same, but what is made of it
// remembers the key and the values, so that [Text.In] can put it in another language.
// The network does this to each configured line that a language file has.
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

// source is how a run of spans was made from a keyed line. Each of them points to it.
type source struct {
	id    string // the key, the values, and whatever has been done to the result
	spans Text   // as they were made
	in    func(Language) Text
}

// from returns a copy of t whose spans all have one new source.
func (t Text) from(id string, in func(Language) Text) Text {
	src := &source{id: id, spans: slices.Clone(t), in: in}
	for i := range src.spans {
		src.spans[i].source = src
	}
	return slices.Clone(src.spans)
}

// Translatable reports whether any of the text was made from a keyed template.
func (t Text) Translatable() bool {
	return slices.ContainsFunc(t, func(s Span) bool { return s.source != nil })
}

// In returns the text with each keyed line in a language. A line that the language
// lacks stays as it is, and so does one whose spans have been changed or cut short.
func (t Text) In(l Language) Text {
	if !t.Translatable() {
		return t
	}
	var out Text
	for len(t) > 0 {
		part, size := t[:1], 1
		if src := t[0].source; src != nil && slices.Equal(t[:min(len(t), len(src.spans))], src.spans) {
			part, size = src.in(l), len(src.spans)
		}
		for _, span := range part {
			span.source = nil
			out = out.add(span, span.Text)
		}
		t = t[size:]
	}
	return out
}

// changed returns what a function makes of a text, in every language. The function
// is given no source, and name tells it from other functions.
func (t Text) changed(name string, change func(Text) Text) Text {
	if !t.Translatable() {
		return change(t)
	}
	t = slices.Clone(t)
	return change(t.In(nil)).from(t.id()+"\x00"+name, func(l Language) Text { return change(t.In(l)) })
}

// id is equal for two texts that look the same only if they do so in every language.
func (t Text) id() string {
	var b strings.Builder
	for _, span := range t {
		if span.source != nil {
			b.WriteString(span.source.id)
		}
		b.WriteString("\x00" + span.Text)
	}
	return b.String()
}

// renderKeyed is [render] for one keyed line.
func renderKeyed(key, line string, style Span, pairs []any) (Text, Span) {
	// The values are kept as they read now: a player's String belongs to their match's goroutine.
	id, kept := key, slices.Clone(pairs)
	for i := 1; i < len(kept); i += 2 {
		value := Text(nil).addValue(Span{}, kept[i])
		kept[i], id = value, fmt.Sprint(id, "\x00", kept[i-1], "=", value.id())
	}
	in := func(l Language) (Text, Span) {
		values := slices.Clone(kept)
		for i := 1; i < len(values); i += 2 {
			values[i] = values[i].(Text).In(l)
		}
		if translated, ok := l[key]; ok {
			return render(string(translated), style, values)
		}
		return render(line, style, values)
	}
	shown, after := in(nil)
	return shown.from(id, func(l Language) Text { t, _ := in(l); return t }), after
}
