package release

import (
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var colorNames = [16]string{
	"black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray",
	"dark_gray", "blue", "green", "aqua", "red", "light_purple", "yellow", "white",
}

var colors = [16]text.Color{
	text.Black, text.DarkBlue, text.DarkGreen, text.DarkAqua, text.DarkRed, text.DarkPurple, text.Gold, text.Gray,
	text.DarkGray, text.Blue, text.Green, text.Aqua, text.Red, text.LightPurple, text.Yellow, text.White,
}

// TeamColor returns the colour of a formatting code; styles have none.
func TeamColor(code int) text.Color {
	if code < len(colors) {
		return colors[code]
	}
	return 0
}

// Text reads a text component.
func (rel *Release) Text(r *wire.Reader) text.Text { return rel.spans(nil, text.Span{}, r.NBT()) }

// JSONText reads the older form, which the login state still uses.
func (rel *Release) JSONText(r *wire.Reader) text.Text {
	var component any
	if err := json.Unmarshal(r.Blob(), &component); err != nil {
		wire.Failf("text is not JSON: %v", err)
	}
	return rel.spans(nil, text.Span{}, component)
}

// spans appends a component and its children, which inherit style.
func (rel *Release) spans(out text.Text, style text.Span, component any) text.Text {
	switch c := component.(type) {
	case string:
		if c != "" {
			style.Text = c
			out = append(out, style)
		}
	case []any:
		if len(c) == 0 {
			wire.Failf("text has an empty list or extra")
		}
		for _, child := range c {
			out = rel.spans(out, style, child)
		}
	case map[string]any:
		if wrapped, ok := c[""]; ok && len(c) == 1 { // An element of a mixed list.
			return rel.spans(out, style, wrapped)
		}
		style = rel.restyle(style, c)
		out = rel.spans(out, style, content(c))
		if extra, ok := c["extra"]; ok {
			out = rel.spans(out, style, field[[]any]("extra", extra))
		}
	default:
		wire.Failf("text has no content: %v", component)
	}
	return out
}

// content gives a translation or key binding as its key.
func content(c map[string]any) string {
	for _, key := range []string{"text", "translate", "keybind", "selector"} {
		if v, ok := c[key]; ok {
			return field[string](key, v)
		}
	}
	wire.Failf("text has no content: %v", c)
	return ""
}

func field[T any](key string, v any) T {
	t, ok := v.(T)
	if !ok {
		wire.Failf("text has %s = %v, which is not a %T", key, v, t)
	}
	return t
}

func (rel *Release) restyle(s text.Span, c map[string]any) text.Span {
	click, command, hover, shown, stale := "click_event", "command", "hover_event", "value", []string{"clickEvent", "hoverEvent"}
	if rel.Version < V1_21_5 {
		click, command, hover, shown, stale = "clickEvent", "value", "hoverEvent", "contents", []string{click, hover}
	}
	for key, v := range c {
		switch key {
		case "color":
			s.Color = parseColor(field[string](key, v))
		case "bold":
			s.Bold = truth(key, v)
		case "italic":
			s.Italic = truth(key, v)
		case "underlined":
			s.Underlined = truth(key, v)
		case "strikethrough":
			s.Strikethrough = truth(key, v)
		case "obfuscated":
			s.Obfuscated = truth(key, v)
		case click:
			switch event := field[map[string]any](key, v); field[string]("action", event["action"]) {
			case "run_command":
				s.Command = field[string](command, event[command])
			case "open_url":
				s.Link = rel.link(event)
			}
		case hover:
			if event := field[map[string]any](key, v); field[string]("action", event["action"]) == "show_text" {
				s.Hover = rel.spans(nil, text.Span{}, event[shown]).String()
			}
		case stale[0], stale[1]:
			wire.Failf("text has %s, which this release ignores", key)
		}
	}
	return s
}

// link reads the address of an open_url event. From 1.21.5 a client that cannot parse it disconnects.
func (rel *Release) link(event map[string]any) string {
	key := "url"
	if rel.Version < V1_21_5 {
		key = "value"
	}
	address := field[string](key, event[key])
	parsed, err := url.Parse(address)
	_, badEscape := url.PathUnescape(address)
	if err != nil || badEscape != nil || parsed.Scheme != "http" && parsed.Scheme != "https" ||
		strings.ContainsAny(address, " \"<>\\^`{|}") || strings.Count(address, "#") > 1 {
		wire.Failf("text links to %q, which is no http or https URI", address)
	}
	return address
}

func truth(key string, v any) bool {
	if b, ok := v.(bool); ok {
		return b
	}
	return field[float64](key, v) != 0
}

func parseColor(name string) text.Color {
	for i, n := range colorNames {
		if n == name {
			return colors[i]
		}
	}
	hex, isHex := strings.CutPrefix(name, "#")
	rgb, err := strconv.ParseUint(hex, 16, 24)
	if !isHex || err != nil {
		wire.Failf("text has the colour %q", name)
	}
	return text.RGB(uint32(rgb))
}
