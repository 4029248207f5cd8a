package text

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Coded spells the text with & codes, as an item's name and lore are held: [Parse]
// gives its characters and styles back. An & in a value that filled it stays an &.
// What can be translated still can, and so the result is for Parse alone to read.
func (t Text) Coded() string {
	var b strings.Builder
	last := "&r"
	for run, src := range t.runs {
		if src != nil {
			b.WriteString(keyStart + src.pack() + lineStart)
		}
		for _, s := range run {
			codes := s.codes()
			if codes != last {
				b.WriteString(codes)
			}
			last = codes
			for _, r := range s.Text {
				if strings.ContainsRune(keyStart+lineStart+lineEnd, r) {
					r = utf8.RuneError
				}
				if b.WriteRune(r); r == '&' || r == '§' || r == '<' {
					b.WriteString(codes) // which parts it from the character after it
				}
			}
		}
		if src != nil {
			b.WriteString(lineEnd)
			last = "&r"
		}
	}
	return b.String()
}

// codes returns those that give the span's style, whatever came before.
func (s Span) codes() string {
	codes := "&r"
	if index, named := s.Color.Named(); named {
		codes = fmt.Sprintf("&%x", index)
	} else if s.Color != 0 {
		codes = fmt.Sprintf("&#%06x", s.Color.RGB())
	}
	for i, on := range [...]bool{s.Obfuscated, s.Bold, s.Strikethrough, s.Underlined, s.Italic} {
		if on {
			codes += "&" + string(rune('k'+i))
		}
	}
	return codes
}
