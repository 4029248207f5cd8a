package mc

import (
	"encoding/json"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// ChatJSON is [TextJSON] with clicks and hovers, for other software to show. It has them under
// the names of 1.21.4 and under those of later releases, and a reader ignores the ones that it does not know.
func ChatJSON(t text.Text) json.RawMessage {
	var root struct {
		Text  string           `json:"text"`
		Extra []map[string]any `json:"extra,omitempty"`
	}
	_ = json.Unmarshal(TextJSON(t), &root) // It has one entry for each span.
	for i, s := range t {
		event := func(name, former, action, key, formerKey, value string) {
			root.Extra[i][name] = map[string]string{"action": action, key: value}
			root.Extra[i][former] = map[string]string{"action": action, formerKey: value}
		}
		if s.Link != "" && webAddress.MatchString(s.Link) {
			event("click_event", "clickEvent", "open_url", "url", "value", s.Link)
		} else if s.Command != "" && typeable(s.Command) {
			event("click_event", "clickEvent", "run_command", "command", "value", s.Command)
		}
		if s.Hover != "" {
			event("hover_event", "hoverEvent", "show_text", "value", "contents", s.Hover)
		}
	}
	data, _ := json.Marshal(root) // strings and truth values always marshal
	return data
}
