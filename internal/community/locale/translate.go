package locale

import (
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Translate puts a text in a player's language, for what reaches them other than through their session.
func Translate(p command.Player, t text.Text) text.Text {
	if session, ok := p.(interface{ Translate(text.Text) text.Text }); ok {
		return session.Translate(t)
	}
	return t
}
