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
// {kills|kill|kills} is the form that goes with the number in {kills}: a line in a
// language with more forms than two gives them all, in the order of Unicode's CLDR.
type Template string

// With fills the placeholders from pairs of a name and a value:
//
//	t.With("player", "ana", "kills", 3)
//
// A value stays plain text, whatever it holds, in the style of its place. A
// value that is a Text keeps its own styles on top of that. A float is shown
// with at most two decimals. A placeholder without a value stays as written.
func (t Template) With(pairs ...any) Text {
	filled, _ := render(string(t), Span{}, filling{pairs: pairs})
	return filled
}

// Placeholders returns the names that the template uses, in lower case, each
// once, in order of first use.
func (t Template) Placeholders() []string {
	var names []string
	for i := 0; i < len(t); {
		name, n := placeholder(string(t), i)
		if n == 0 && t[i] == '{' {
			name, _, n = choice(string(t[i:]))
		}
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

// filling is what a line's placeholders are filled from.
type filling struct {
	pairs []any
	// final says that the result will not be translated, and so the values are put in language now.
	final    bool
	language Language
	locale   string // of the line, if it is a translation
}

func (f filling) value(name string) (any, bool) {
	for i := 0; name != "" && i+1 < len(f.pairs); i += 2 {
		if key, _ := f.pairs[i].(string); !strings.EqualFold(key, name) {
			continue
		}
		if f.final {
			return valueIn(f.language, name, f.pairs[i+1]), true
		}
		return f.pairs[i+1], true
	}
	return nil, false
}

func decimal(v float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v, 'f', 2, 64), "0"), ".")
}

func (t Text) addValue(style Span, value any) Text {
	switch v := value.(type) {
	case string:
		return t.add(style, v)
	case int:
		return t.add(style, strconv.Itoa(v))
	case float64:
		return t.add(style, decimal(v))
	case Text:
		if v.Translatable() {
			return append(t, (&source{kind: ofStyled, inner: slices.Clone(v), style: style}).made()...)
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
	if s.Command == "" && s.Link == "" {
		s.Command, s.Link = base.Command, base.Link
	}
	s.Hover = cmp.Or(s.Hover, base.Hover)
	s.Bold = s.Bold || base.Bold
	s.Italic = s.Italic || base.Italic
	s.Underlined = s.Underlined || base.Underlined
	s.Strikethrough = s.Strikethrough || base.Strikethrough
	s.Obfuscated = s.Obfuscated || base.Obfuscated
	return s
}
