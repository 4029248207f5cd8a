package locale

import (
	"context"

	"github.com/google/uuid"
)

// Chosen returns the locale that a player picked with /language, or "" if they have none or Redis is slow.
func Chosen(ctx context.Context, store Store, player uuid.UUID) string {
	ctx, cancel := context.WithTimeout(ctx, loginWait)
	defer cancel()
	values, _ := store.Preferences(ctx, player, prefix)
	return values[chosenKey]
}
