package text

import "strings"

// Parse reads the codes that Minecraft servers commonly use. After & or §,
// 0-9 and a-f choose a named colour and #RRGGBB (or x&R&R&G&G&B&B) any other;
// k, l, m, n and o add obfuscated, bold, strikethrough, underlined and italic;
// a colour, or r, ends those. It also reads MiniMessage's tags for colours,
// styles, gradients, hover text and commands to click, as in <gold><b>. Whatever
// is neither a code nor a known tag stays as it is, as does a tag after a backslash.
//
// Never parse what a player typed: use Plain, or pass it to a Template.
func Parse(s string) Text { return Template(s).With() }

// render parses s and fills its placeholders from pairs in one pass, so that
// no value is ever scanned for codes or placeholders. It starts in a style, and
// returns the one that it ends in.
func render(s string, style Span, pairs []any) (Text, Span) {
	var out Text
	var tags markup
	start := 0 // of the characters not yet added
	for i := 0; i < len(s); {
		if next, n := code(s[i:], style); n > 0 {
			next.Command, next.Hover = style.Command, style.Hover
			out, style = out.add(style, s[start:i]), next
			i += n
			start = i
			continue
		}
		if t, n := readTag(s[i:]); n > 0 {
			switch {
			case i > start && s[i-1] == '\\':
				out = out.add(style, s[start:i-1]+s[i:i+n])
			case t.name == "newline":
				out = out.add(style, s[start:i]+"\n")
			default:
				out, style = out.add(style, s[start:i]), tags.apply(t, style, pairs)
			}
			i += n
			start = i
			continue
		}
		if key, line, n := keyed(s[i:]); n > 0 {
			part, next := renderKeyed(key, line, tags.solid(style), pairs)
			out, style = append(out.add(style, s[start:i]), part...), next
			i += n
			start = i
			continue
		}
		name, n := placeholder(s, i)
		if value, ok := lookUp(pairs, name); ok {
			within := style
			if v, isText := value.(Text); isText && v.Translatable() {
				within = tags.solid(style)
			}
			out = out.add(style, s[start:i]).addValue(within, value)
			start = i + n
		}
		i += max(n, 1)
	}
	return tags.blend(out.add(style, s[start:])), tags.solid(style)
}

// code applies the code at the start of s to style, and returns its length in
// bytes, or 0 if s starts with none.
func code(s string, style Span) (Span, int) {
	c, n := codeLetter(s)
	if n == 0 {
		return style, 0
	}
	switch c {
	case 'k':
		style.Obfuscated = true
	case 'l':
		style.Bold = true
	case 'm':
		style.Strikethrough = true
	case 'n':
		style.Underlined = true
	case 'o':
		style.Italic = true
	case 'r':
		style = Span{}
	case '#':
		color, ok := hexColor(s[n:min(n+6, len(s))])
		if !ok {
			return style, 0
		}
		return Span{Color: color}, n + 6
	case 'x':
		var digits [6]byte
		for i := range digits {
			digit, size := codeLetter(s[n:])
			digits[i], n = digit, n+size
		}
		color, ok := hexColor(string(digits[:]))
		if !ok {
			return style, 0
		}
		return Span{Color: color}, n
	default:
		index := strings.IndexByte("0123456789abcdef", c)
		if index < 0 {
			return style, 0
		}
		style = Span{Color: Black + Color(index)}
	}
	return style, n
}

// codeLetter returns the byte after a leading & or §, in lower case, and the
// length of both together.
func codeLetter(s string) (letter byte, size int) {
	rest, ok := strings.CutPrefix(s, "&")
	if !ok {
		rest, ok = strings.CutPrefix(s, "§")
	}
	if !ok || rest == "" {
		return 0, 0
	}
	if letter = rest[0]; 'A' <= letter && letter <= 'Z' {
		letter += 'a' - 'A'
	}
	return letter, len(s) - len(rest) + 1
}
