package text

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Template is a line with the codes that Parse reads, and with placeholders.
// {player}, %PLAYER% and %player% are spellings of the placeholder "player".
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
	for i := 0; i < len(t); {
		name, n := placeholder(string(t), i)
		if name = strings.ToLower(name); n > 0 && !slices.Contains(names, name) {
			names = append(names, name)
		}
		i += max(n, 1)
	}
	return names
}

// pluginNames are what plugins call our placeholders, between percent signs.
var pluginNames = map[string]string{
	"player-name": "player", "playername": "player", "player-displayname": "player", "displayname": "player", "username": "player",
	"server-online": "online",
}

// placeholder returns the name and the length of the placeholder at line[at:], or a
// length of 0. Between percent signs, a name with small letters has three or more,
// and follows no digit, so that "5%off%" and "%e2%80" are text.
func placeholder(line string, at int) (name string, size int) {
	s := line[at:]
	var closer byte
	switch s[0] {
	case '{':
		closer = '}'
	case '%':
		closer = '%'
	default:
		return "", 0
	}
	digit := func(c byte) bool { return '0' <= c && c <= '9' }
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c == closer && i > 1:
			if name = s[1:i]; closer == '}' || name == strings.ToUpper(name) {
				return name, i + 1
			}
			if len(name) < 3 || at > 0 && digit(line[at-1]) {
				return "", 0
			}
			name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
			return cmp.Or(pluginNames[name], name), i + 1
		case 'A' <= c && c <= 'Z', 'a' <= c && c <= 'z':
		case i > 1 && (digit(c) || c == '_' || c == '-'):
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
	s.Command, s.Hover = cmp.Or(s.Command, base.Command), cmp.Or(s.Hover, base.Hover)
	s.Bold = s.Bold || base.Bold
	s.Italic = s.Italic || base.Italic
	s.Underlined = s.Underlined || base.Underlined
	s.Strikethrough = s.Strikethrough || base.Strikethrough
	s.Obfuscated = s.Obfuscated || base.Obfuscated
	return s
}
