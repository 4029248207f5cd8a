package command

import (
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// usageOf returns what players are shown of some commands. The names of arguments can be translated.
func usageOf[P Player](commands ...*Command[P]) text.Text {
	var parts []text.Text
	for i, c := range commands {
		gap := ", /"
		if i == 0 {
			gap = "/"
		}
		for word := range strings.FieldsSeq(c.Usage) {
			if t := terms(word)[0]; t.argument {
				before, after, _ := strings.Cut(word, t.name)
				parts = append(parts, text.Plain(gap+before), text.Word(t.name), text.Plain(after))
			} else {
				parts = append(parts, text.Plain(gap+word))
			}
			gap = " "
		}
	}
	return text.Join(parts...)
}
