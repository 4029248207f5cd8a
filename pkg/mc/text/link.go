package text

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

const hostPattern = `(?:[\pL\pN][\pL\pN-]*\.)+\pL{2,}(?::\d+)?`

var (
	// linkStart matches as much of an address as says where it leads. Without a scheme it needs www. or a path.
	linkStart = regexp.MustCompile(`^(?i:https?://[\pL\pN](?:[\pL\pN.-]*[\pL\pN])?(?::\d+)?|www\.` + hostPattern + `|` + hostPattern + `/[\pL\pN@])`)
	// queryPair tells the next pair of a query from a colour code.
	queryPair = regexp.MustCompile(`^&[\w.\[\]-]+=`)
)

// mayHoldLink spares most lines the search for one.
func mayHoldLink(s string) bool {
	for i := strings.IndexByte(s, '/'); i >= 0; i = strings.IndexByte(s, '/') {
		if word := s[strings.LastIndexByte(s[:i], ' ')+1 : i]; strings.HasSuffix(word, ":") || strings.Contains(word, ".") {
			return true
		}
		s = s[i+1:]
	}
	return strings.Contains(s, "www.")
}

// linkLength returns the length of the web address at the start of s, or 0. Its host
// must be written out, so that no placeholder's value can choose where it leads.
func linkLength(s string) int {
	head := linkStart.FindString(s)
	if head == "" {
		return 0
	}
	end := len(head)
	if !strings.Contains(strings.Replace(head, "://", "", 1), "/") {
		if rest := strings.TrimLeft(s[end:], ".-:@"); rest != "" && (rest[0] == '{' || rest[0] == '%') {
			return 0
		}
		if end == len(s) || !strings.ContainsRune("/?#", rune(s[end])) {
			return end
		}
	}
	for end < len(s) && s[end] > ' ' && !strings.ContainsRune(`<>"`, rune(s[end])) && !strings.HasPrefix(s[end:], keyStart) {
		if _, n := code(s[end:], Span{}); n > 0 && (!strings.Contains(s[:end], "?") || !queryPair.MatchString(s[end:])) {
			break
		}
		end++
	}
	// What ends the sentence around it is no part of it.
	for {
		last := s[end-1]
		if !strings.ContainsRune(".,;:!?'", rune(last)) && (last != ')' || strings.Contains(s[:end], "(")) && (last != ']' || strings.Contains(s[:end], "[")) {
			return end
		}
		end--
	}
}

// isAddress reports whether s is a web address whose host is written out.
func isAddress(s string) bool {
	host, _, _ := strings.Cut(strings.Replace(s, "://", "", 1), "/")
	host, _, _ = strings.Cut(host, "?")
	return linkLength(s) > 0 && !strings.ContainsAny(host, "{%@ ")
}

// link fills the placeholders of a web address, and returns it as it is shown and as it is opened.
func (f filling) link(address string) (shown, opened string) {
	for i := 0; i < len(address); {
		name, n := placeholder(address, i)
		if value, ok := f.value(name); ok {
			plain := Text(nil).addValue(Span{}, value).String()
			shown, opened, i = shown+plain, opened+strings.ReplaceAll(url.QueryEscape(plain), "+", "%20"), i+n
		} else {
			shown, opened, i = shown+address[i:i+1], opened+address[i:i+1], i+1
		}
	}
	if scheme, rest, _ := strings.Cut(opened, "://"); strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https") {
		return shown, strings.ToLower(scheme) + "://" + escapeAddress(rest)
	}
	return shown, "https://" + escapeAddress(opened)
}

// escapeAddress spells what Java's URI would refuse with percent signs.
func escapeAddress(s string) string {
	var b strings.Builder
	for i := range len(s) {
		_, badEscape := url.PathUnescape(s[i:min(i+3, len(s))])
		switch c := s[i]; {
		case c <= ' ', c > '~', strings.IndexByte("\"<>[\\]^`{|}", c) >= 0, c == '%' && badEscape != nil, c == '#' && strings.Contains(s[:i], "#"):
			fmt.Fprintf(&b, "%%%02X", c)
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}
