// Package text is the styled text that players read: chat, titles, item names.
//
// It knows no protocol. Its functions never change their arguments, so a Text
// that nobody writes to may be shared between goroutines.
package text

import (
	"slices"
	"strings"
)

// Span is a run of characters in one style.
type Span struct {
	Text          string
	Color         Color
	Bold          bool
	Italic        bool
	Underlined    bool
	Strikethrough bool
	Obfuscated    bool
	// Command, with its leading slash, is run when the span is clicked.
	Command string
	// Link, an http or https address, is opened instead.
	Link string
	// Hover is shown while the pointer rests on the span.
	Hover string

	source *source // set if it comes from a keyed template
}

// Text is a sequence of spans. No span inherits from another. Nil is empty.
type Text []Span

// Plain returns s without any style. Codes in it mean nothing.
func Plain(s string) Text {
	return Text(nil).add(Span{}, s)
}

// Join returns the parts, one after another.
func Join(parts ...Text) Text {
	var out Text
	for _, part := range parts {
		for _, span := range part {
			out = out.add(span, span.Text)
		}
	}
	return out
}

// String returns the characters without their styles.
func (t Text) String() string {
	if len(t) == 1 {
		return t[0].Text
	}
	var b strings.Builder
	for _, span := range t {
		b.WriteString(span.Text)
	}
	return b.String()
}

// Equal reports whether both have the same spans.
func (t Text) Equal(other Text) bool {
	return slices.EqualFunc(t, other, func(a, b Span) bool {
		if a.Text == b.Text && a.source.same(b.source) {
			a.source = b.source
		}
		return a == b
	})
}

// Clickable returns a copy that runs command, such as "/play slender", when
// any part of it but a link is clicked.
func (t Text) Clickable(command string) Text {
	if command != "" && command[0] != '/' {
		command = "/" + command
	}
	if t.Translatable() {
		return (&source{kind: ofCommand, inner: slices.Clone(t), line: command}).made()
	}
	var out Text
	for _, span := range t {
		span.Command = command
		out = out.add(span, span.Text)
	}
	return out
}

// Lines splits the text at each newline; a style carries on to the next line.
// An empty text has no lines.
func (t Text) Lines() []Text {
	if len(t) == 0 {
		return nil
	}
	if t.Translatable() {
		lines, whole := t.In(nil).Lines(), slices.Clone(t)
		for i := range lines {
			lines[i] = (&source{kind: ofRow, inner: whole, row: i}).own(lines[i])
		}
		return lines
	}
	var lines []Text
	var line Text
	for _, span := range t {
		for rest := span.Text; ; {
			part, after, found := strings.Cut(rest, "\n")
			line = line.add(span, part)
			if !found {
				break
			}
			lines, line, rest = append(lines, line), nil, after
		}
	}
	return append(lines, line)
}

// add appends s in the given style. It drops an empty span and merges
// neighbours of one style, so that texts that look the same are Equal. It may
// write to t, which must be the caller's own.
func (t Text) add(style Span, s string) Text {
	if s == "" {
		return t
	}
	if n := len(t) - 1; n >= 0 && style.source == nil {
		if style.Text = t[n].Text; style == t[n] {
			t[n].Text += s
			return t
		}
	}
	style.Text = s
	return append(t, style)
}
