package builtin

import (
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// kickReason reads the reason of a KickPlayer. Only § starts a code there: an &, a tag or a link
// may be part of what a moderator typed, so it goes in as a value, which stays text.
func kickReason(legacy string) text.Text {
	escaped := strings.NewReplacer("&", "{and}", "{", "{brace}", "%", "{percent}", "<", "{less}", ".", "{dot}", "/", "{slash}").Replace(legacy)
	return text.Template(escaped).With("and", "&", "brace", "{", "percent", "%", "less", "<", "dot", ".", "slash", "/")
}
