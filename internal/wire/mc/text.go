package mc

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// text writes t as a nameless NBT text component.
func (w *Writer) text(v *Version, t text.Text) {
	switch {
	case len(t) == 0:
		w.Byte(tagString)
		w.JavaString("")
	case len(t) == 1:
		w.compound().span(v, t[0])
	default:
		w.compound().spans(v, t)
	}
}

// TextNBT returns t as packets carry it, such as the body of a Disconnect.
func TextNBT(v *Version, t text.Text) []byte {
	var w Writer
	w.text(v, t)
	return w.buf
}

// itemText writes the name of an item or a line of its lore, which a client
// shows in italics unless told otherwise.
func (w *Writer) itemText(v *Version, t text.Text) {
	root := w.compound()
	root.bool("italic", false)
	root.spans(v, t)
}

// spans ends c as an empty parent of t, so that no span inherits from another.
func (c compound) spans(v *Version, t text.Text) {
	c.string("text", "")
	if len(t) > 0 { // the client rejects an empty list
		c.list("extra", tagCompound, len(t))
		for _, s := range t {
			c.span(v, s)
		}
	}
	c.end()
}

// span writes the fields of s and ends c.
func (c compound) span(v *Version, s text.Span) {
	c.string("text", s.Text)
	if s.Color != 0 {
		c.string("color", s.Color.String())
	}
	for _, style := range styles(s) {
		if style.on {
			c.bool(style.name, true)
		}
	}
	click, command, link, hover, tooltip := "click_event", "command", "url", "hover_event", "value"
	if !v.since(v1_21_5) {
		click, command, link, hover, tooltip = "clickEvent", "value", "value", "hoverEvent", "contents"
	}
	// A link that is no URI, or a command that could not be typed, makes the whole component invalid.
	if s.Link != "" && webAddress.MatchString(s.Link) {
		c.event(click, "open_url", link, s.Link)
	} else if s.Command != "" && typeable(s.Command) {
		c.event(click, "run_command", command, s.Command)
	}
	if s.Hover != "" {
		c.event(hover, "show_text", tooltip, s.Hover)
	}
	c.end()
}

func (c compound) event(name, action, key, value string) {
	event := c.compound(name)
	event.string("action", action)
	event.string(key, value)
	event.end()
}

type style struct {
	name string
	code byte
	on   bool
}

func styles(s text.Span) [5]style {
	return [...]style{
		{"bold", 'l', s.Bold},
		{"italic", 'o', s.Italic},
		{"underlined", 'n', s.Underlined},
		{"strikethrough", 'm', s.Strikethrough},
		{"obfuscated", 'k', s.Obfuscated},
	}
}

const uriLetter = `(?:[\w.~!$&'()*+,;=:@/?-]|%[[:xdigit:]]{2})`

// webAddress matches what a client opens: http or https, in the letters that Java's URI takes.
var webAddress = regexp.MustCompile(`^https?://` + uriLetter + `+(?:#` + uriLetter + `*)?$`)

// typeable reports whether the chat box accepts every character of s.
func typeable(s string) bool {
	return !strings.ContainsFunc(s, func(c rune) bool { return c < ' ' || c == 0x7f || c == '§' })
}

// TextJSON returns t as a JSON text component that every release reads, for the
// server list and for a refused login. Clicks and hovers are left out.
func TextJSON(t text.Text) json.RawMessage {
	root := map[string]any{"text": ""}
	extra := make([]map[string]any, len(t))
	for i, s := range t {
		extra[i] = map[string]any{"text": s.Text}
		if s.Color != 0 {
			extra[i]["color"] = s.Color.String()
		}
		for _, style := range styles(s) {
			if style.on {
				extra[i][style.name] = true
			}
		}
	}
	if len(extra) > 0 {
		root["extra"] = extra
	}
	data, _ := json.Marshal(root) // strings and truth values always marshal
	return data
}

// LegacyText spells t with § codes, for BungeeKick and the legacy ping. An RGB
// colour becomes the nearest named one.
func LegacyText(t text.Text) string {
	var b strings.Builder
	styled := false
	for _, s := range t {
		start := b.Len()
		if s.Color != 0 {
			b.WriteString("§")
			b.WriteByte("0123456789abcdef"[nearestNamed(s.Color)])
		} else if styled {
			b.WriteString("§r")
		}
		for _, style := range styles(s) {
			if style.on {
				b.WriteString("§")
				b.WriteByte(style.code)
			}
		}
		styled = b.Len() > start
		b.WriteString(strings.ReplaceAll(s.Text, "§", ""))
	}
	return b.String()
}

// nearestNamed returns the index of the named colour that is most like c.
func nearestNamed(c text.Color) int {
	if index, ok := c.Named(); ok {
		return index
	}
	best, least := 0, 1<<30
	for named := text.Black; named <= text.White; named++ {
		distance := 0
		for shift := 0; shift < 24; shift += 8 {
			d := int(c.RGB()>>shift&0xff) - int(named.RGB()>>shift&0xff)
			distance += d * d
		}
		if distance < least {
			best, least = int(named-text.Black), distance
		}
	}
	return best
}
