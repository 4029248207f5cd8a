package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Template is a line with the codes that Parse reads, and with placeholders.
// {player} and %PLAYER% are two spellings of the placeholder "player".
type Template string

// With fills the placeholders from pairs of a name and a value:
//
//	t.With("player", "ana", "kills", 3)
//
// A value stays plain text, whatever it holds, in the style of its place. A
// value that is a Text keeps its own styles on top of that. A float is shown
// with at most two decimals. A placeholder without a value stays as written.
func (t Template) With(pairs ...any) Text {
	filled, _ := render(string(t), Span{}, pairs)
	return filled
}

// Placeholders returns the names that the template uses, in lower case, each
// once, in order of first use.
func (t Template) Placeholders() []string {
	var names []string
	for s := string(t); s != ""; {
		name, n := placeholder(s)
		if name = strings.ToLower(name); n > 0 && !slices.Contains(names, name) {
			names = append(names, name)
		}
		s = s[max(n, 1):]
	}
	return names
}

// placeholder returns the name and the length of the placeholder at the start
// of s, or a length of 0. Between percent signs only capitals count, so that
// "5%off%" is text.
func placeholder(s string) (name string, size int) {
	var closer byte
	switch s[0] {
	case '{':
		closer = '}'
	case '%':
		closer = '%'
	default:
		return "", 0
	}
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c == closer && i > 1:
			return s[1:i], i + 1
		case 'A' <= c && c <= 'Z', closer == '}' && 'a' <= c && c <= 'z':
		case i > 1 && ('0' <= c && c <= '9' || c == '_' || c == '-'):
		default:
			return "", 0
		}
	}
	return "", 0
}

func lookUp(pairs []any, name string) (any, bool) {
	for i := 0; name != "" && i+1 < len(pairs); i += 2 {
		if key, _ := pairs[i].(string); strings.EqualFold(key, name) {
			return pairs[i+1], true
		}
	}
	return nil, false
}

func (t Text) addValue(style Span, value any) Text {
	switch v := value.(type) {
	case string:
		return t.add(style, v)
	case float64:
		s := strconv.FormatFloat(v, 'f', 2, 64)
		return t.add(style, strings.TrimSuffix(strings.TrimRight(s, "0"), "."))
	case Text:
		if v.Translatable() {
			return append(t, v.changed(fmt.Sprint(style), func(v Text) Text { return Text(nil).addValue(style, v) })...)
		}
		for _, span := range v {
			t = t.add(span.over(style), span.Text)
		}
		return t
	case Template:
		_, bare := v.Key()
		return t.add(style, string(bare))
	default:
		return t.add(style, fmt.Sprint(v))
	}
}

// over returns s with whatever it leaves unset taken from base.
func (s Span) over(base Span) Span {
	if s.Color == 0 {
		s.Color = base.Color
	}
	s.Bold = s.Bold || base.Bold
	s.Italic = s.Italic || base.Italic
	s.Underlined = s.Underlined || base.Underlined
	s.Strikethrough = s.Strikethrough || base.Strikethrough
	s.Obfuscated = s.Obfuscated || base.Obfuscated
	return s
}
