package lobby

import (
	"encoding/json"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
)

// showBridged shows everyone a line from a bridge.
func (l *lobby) showBridged(body string) {
	var said cluster.BridgeLine
	if json.Unmarshal([]byte(body), &said) != nil {
		return
	}
	line := l.say().BridgeChat.With("source", said.Source, "name", said.Name, "message", said.Message)
	for _, p := range l.hub.present() {
		command.Tell(p, line)
	}
}
