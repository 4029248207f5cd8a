package stats

import (
	"regexp"
	"slices"

	"github.com/google/uuid"
)

// ErasedName stands for a player whose data was erased. No account can have it.
const ErasedName = "(erased)"

// HasProfile reports whether the line adds to someone's profile.
func (l Line) HasProfile() bool { return !l.Bot && !l.Erased }

// Without returns the result with a player's line made anonymous. Its figures
// stay, so that the round still adds up. The id that it gets is random, and its
// rating goes, so that nothing links one of the player's rounds to another.
func (r Result) Without(player uuid.UUID) Result {
	r.Players = slices.Clone(r.Players)
	for i, l := range r.Players {
		if l.ID != player {
			continue
		}
		if l.Name != "" {
			r.Reason = regexp.MustCompile(`\b`+regexp.QuoteMeta(l.Name)+`\b`).ReplaceAllLiteralString(r.Reason, ErasedName)
		}
		l.ID, l.Name, l.Erased, l.Rating = uuid.New(), ErasedName, true, nil
		r.Players[i] = l
	}
	return r
}
