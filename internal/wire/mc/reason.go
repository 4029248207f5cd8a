package mc

import (
	"encoding/json"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// A reason is cut to these, so that no server's refusal can end a player's connection.
const (
	maxReasonDepth = 16
	maxReasonText  = 4096
)

// ReasonNBT turns the reason of any server's LoginDisconnect into a text component
// as packets carry it. Words, translation keys and styles are kept. Clicks and
// hovers are left out, since a client rejects those of another release.
func ReasonNBT(reason []byte) []byte {
	var component any
	if json.Unmarshal(reason, &component) != nil {
		component = string(reason)
	}
	var w Writer
	w.compound().component(component, 0)
	return w.buf
}

// component writes the fields of a decoded JSON component, and ends c.
func (c compound) component(value any, depth int) {
	defer c.end()
	clipped := func(s string) string { return s[:min(len(s), maxReasonText)] }
	children := func(name string, value any) {
		if list, _ := value.([]any); len(list) > 0 && depth < maxReasonDepth {
			c.list(name, tagCompound, len(list))
			for _, child := range list {
				c.component(child, depth+1)
			}
		}
	}
	switch value := value.(type) {
	case string:
		c.string("text", clipped(value))
	case float64, bool: // an argument of a translation
		spelt, _ := json.Marshal(value)
		c.string("text", string(spelt))
	case map[string]any:
		if key, ok := value["translate"].(string); ok {
			c.string("translate", clipped(key))
			if fallback, ok := value["fallback"].(string); ok {
				c.string("fallback", clipped(fallback))
			}
			children("with", value["with"])
		} else {
			words, _ := value["text"].(string)
			c.string("text", clipped(words))
		}
		var color text.Color
		if name, _ := value["color"].(string); color.UnmarshalText([]byte(name)) == nil && color != 0 {
			c.string("color", color.String())
		}
		for _, style := range styles(text.Span{}) {
			if on, ok := value[style.name].(bool); ok {
				c.bool(style.name, on)
			}
		}
		children("extra", value["extra"])
	default:
		c.string("text", "")
		children("extra", value)
	}
}
