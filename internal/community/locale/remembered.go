package locale

import (
	"context"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
)

// Remembered returns the locales that Redis has for a player who comes from a lobby. They are empty if it is slow.
func Remembered(ctx context.Context, store Store, player uuid.UUID) backend.Locales {
	ctx, cancel := context.WithTimeout(ctx, loginWait)
	defer cancel()
	values, _ := store.Preferences(ctx, player, prefix)
	return backend.Locales{Chosen: values[chosenKey], Former: values[clientKey]}
}
