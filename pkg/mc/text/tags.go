package text

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxTag bounds the search for a tag's end.
const maxTag = 512

// blendBit marks a colour that stands for one of a line's gradients until the line is whole.
const blendBit = 1 << 26

// tagNames has the other spellings of tags.
var tagNames = map[string]string{
	"b": "bold", "i": "italic", "em": "italic", "u": "underlined", "st": "strikethrough", "obf": "obfuscated",
	"c": "color", "colour": "color", "br": "newline",
}

var rainbow = []Color{RGB(0xff0000), RGB(0xffff00), RGB(0x00ff00), RGB(0x00ffff), RGB(0x0000ff), RGB(0xff00ff)}

// tag is one of MiniMessage's, as in <gold>, </bold> or <gradient:red:blue>.
type tag struct {
	name         string
	args         []string
	closing, off bool
	colors       []Color
}

// readTag returns the tag at the start of s and its length, or 0 if s starts with none that is known.
func readTag(s string) (t tag, size int) {
	if !strings.HasPrefix(s, "<") {
		return t, 0
	}
	words, size := splitTag(s[:min(len(s), maxTag)])
	if size == 0 {
		return t, 0
	}
	t.name, t.closing = strings.CutPrefix(strings.ToLower(words[0]), "/")
	t.name, t.off = strings.CutPrefix(strings.TrimSuffix(t.name, "/"), "!")
	if t.args = words[1:]; tagNames[t.name] != "" {
		t.name = tagNames[t.name]
	}
	if !t.resolve() {
		return t, 0
	}
	return t, size
}

// splitTag cuts a tag at each colon that is outside quotes.
func splitTag(s string) (words []string, size int) {
	var word []byte
	var quote byte
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case quote != 0 && c == '\\' && i+1 < len(s) && s[i+1] == quote:
			word, i = append(word, quote), i+1
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			word = append(word, c)
		case (c == '\'' || c == '"') && len(word) == 0 && len(words) > 0:
			quote = c
		case c == ':':
			words, word = append(words, string(word)), nil
		case c == '>':
			return append(words, string(word)), i + 1
		case c == '<' || c == '\n' || c == ' ' && len(words) == 0:
			return nil, 0
		default:
			word = append(word, c)
		}
	}
	return nil, 0
}

// resolve reads the tag's colours, and reports whether it is known.
func (t *tag) resolve() bool {
	switch t.name {
	case "bold", "italic", "underlined", "strikethrough", "obfuscated":
		t.off = t.off || slices.Equal(t.args, []string{"false"})
		return true
	case "reset", "newline":
		return len(t.args) == 0
	case "click", "hover", "insert", "font", "shadow":
		return t.closing || t.off || len(t.args) > 0
	case "rainbow":
		t.colors = rainbow
		return true
	case "color", "gradient":
		for _, arg := range t.args {
			if c, ok := tagColor(arg); ok { // The last may be a phase.
				t.colors = append(t.colors, c)
			}
		}
		if t.name == "gradient" && len(t.args) == 0 {
			t.colors = []Color{White, Black}
		}
		return t.closing || len(t.colors) > 0
	}
	c, ok := tagColor(t.name)
	t.name, t.colors = "color", []Color{c}
	return ok && len(t.args) == 0
}

func tagColor(name string) (Color, bool) {
	if digits, isHex := strings.CutPrefix(name, "#"); isHex {
		return hexColor(digits)
	}
	name = strings.Replace(strings.ToLower(name), "grey", "gray", 1)
	for i, p := range palette {
		if p.name == name {
			return Black + Color(i), true
		}
	}
	return 0, false
}

// markup is the tags that are open in a line, and the gradients that it has had.
type markup struct {
	open      []openTag
	gradients [][]Color
}

type openTag struct {
	name   string
	before Span
}

// apply returns the style that follows a tag. Its arguments may hold placeholders.
func (m *markup) apply(t tag, style Span, with filling) Span {
	if t.closing {
		for i, open := range slices.Backward(m.open) {
			if open.name == t.name {
				m.open = m.open[:i]
				return open.before
			}
		}
		return style
	}
	m.open = append(m.open, openTag{t.name, style})
	argument := func() string {
		filled, _ := render(strings.Join(t.args[1:], ":"), Span{}, with)
		return filled.String()
	}
	switch t.name {
	case "reset":
		m.open, style = nil, Span{}
	case "bold":
		style.Bold = !t.off
	case "italic":
		style.Italic = !t.off
	case "underlined":
		style.Underlined = !t.off
	case "strikethrough":
		style.Strikethrough = !t.off
	case "obfuscated":
		style.Obfuscated = !t.off
	case "color":
		style.Color = t.colors[0]
	case "gradient", "rainbow":
		style.Color, m.gradients = blendBit+Color(len(m.gradients)), append(m.gradients, t.colors)
	case "click":
		if len(t.args) > 1 && strings.EqualFold(t.args[0], "run_command") {
			style.Command, style.Link = "/"+strings.TrimPrefix(argument(), "/"), ""
		}
		if address := strings.Join(t.args[min(1, len(t.args)):], ":"); isAddress(address) && strings.EqualFold(t.args[0], "open_url") {
			style.Command = ""
			_, style.Link = with.link(address)
		}
	case "hover":
		if len(t.args) > 1 && strings.EqualFold(t.args[0], "show_text") {
			style.Hover = argument()
		}
	}
	return style
}

// solid returns a style with its gradient's first colour, for text whose letters are not known yet.
func (m *markup) solid(style Span) Span {
	if style.Color&blendBit != 0 {
		style.Color = m.gradients[style.Color-blendBit][0]
	}
	return style
}

// blend gives each letter that is in a gradient its colour.
func (m *markup) blend(t Text) (out Text) {
	if m.gradients == nil {
		return t
	}
	letters, done := map[Color]int{}, map[Color]int{}
	for _, span := range t {
		letters[span.Color] += utf8.RuneCountInString(span.Text)
	}
	for _, span := range t {
		gradient := span.Color
		if gradient&blendBit == 0 {
			out = append(out, span)
			continue
		}
		for rest := span.Text; rest != ""; done[gradient]++ {
			_, size := utf8.DecodeRuneInString(rest)
			span.Color = between(m.gradients[gradient-blendBit], float64(done[gradient])/float64(max(letters[gradient]-1, 1)))
			out, rest = out.add(span, rest[:size]), rest[size:]
		}
	}
	return out
}

// between returns the colour at a fraction of the way through some others.
func between(stops []Color, fraction float64) Color {
	whole, part := math.Modf(float64(fraction * float64(len(stops)-1)))
	from, to := stops[int(whole)].RGB(), stops[min(int(whole)+1, len(stops)-1)].RGB()
	var rgb uint32
	for shift := 0; shift < 24; shift += 8 {
		a, b := float64(from>>shift&0xff), float64(to>>shift&0xff)
		rgb |= uint32(math.Round(a+float64((b-a)*part))) << shift
	}
	return RGB(rgb)
}
