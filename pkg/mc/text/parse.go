package text

import "strings"

// Parse reads the codes that Minecraft servers commonly use. After & or §,
// 0-9 and a-f choose a named colour and #RRGGBB (or x&R&R&G&G&B&B) any other;
// k, l, m, n and o add obfuscated, bold, strikethrough, underlined and italic;
// a colour, or r, ends those. It also reads MiniMessage's tags for colours,
// styles, gradients, hover text, links and commands to click, as in <gold><b>.
// A web address becomes a link. Whatever
// is neither a code nor a known tag stays as it is, as does a tag after a backslash.
//
// Never parse what a player typed: use Plain, or pass it to a Template.
func Parse(s string) Text { return Template(s).With() }

// startsMarkup has the first byte of each code, tag, placeholder and key.
var startsMarkup = [256]bool{'&': true, 0xc2: true, '<': true, '{': true, '%': true, 0xef: true}

// render parses s and fills its placeholders in one pass, so that
// no value is ever scanned for codes or placeholders. It starts in a style, and
// returns the one that it ends in.
func render(s string, style Span, with filling) (Text, Span) {
	var out Text
	var tags markup
	start := 0                                                                 // of the characters not yet added
	links := !strings.HasPrefix(s, keyStart) || !strings.HasSuffix(s, lineEnd) // A keyed line looks for its own.
	links = links && mayHoldLink(s)
	for i := 0; i < len(s); {
		if links && style.Link == "" && style.Command == "" && (i == start || strings.IndexByte(" \n([:\"'", s[i-1]) >= 0) {
			if n := linkLength(s[i:]); n > 0 {
				shown, opened := with.link(s[i : i+n])
				link := style
				link.Link = opened
				out = out.add(style, s[start:i]).add(link, shown)
				i += n
				start = i
				continue
			}
		}
		if !startsMarkup[s[i]] {
			i++
			continue
		}
		if next, n := code(s[i:], style); n > 0 {
			next.Command, next.Link, next.Hover = style.Command, style.Link, style.Hover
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
				out, style = out.add(style, s[start:i]), tags.apply(t, style, with)
			}
			i += n
			start = i
			continue
		}
		if key, line, n := keyed(s[i:]); n > 0 {
			part, next := renderKeyed(key, line, tags.solid(style), with.pairs)
			if n == len(s) {
				return part, next
			}
			out, style = append(out.add(style, s[start:i]), part...), next
			i += n
			start = i
			continue
		}
		name, n := placeholder(s, i)
		var forms []string
		if n == 0 && s[i] == '{' {
			name, forms, n = choice(s[i:])
		}
		if value, ok := with.value(name); ok {
			if forms != nil {
				value = choose(forms, Text(nil).addValue(Span{}, value).String(), with.locale)
			}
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
