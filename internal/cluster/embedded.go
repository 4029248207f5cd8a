package cluster

import (
	"log/slog"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/cluster/embedded"
)

// StartEmbedded starts an empty Redis inside this process, which keeps nothing on disk.
func StartEmbedded() (*embedded.Store, error) { return embedded.Start(embedded.Options{}) }

// OpenEmbedded starts a Redis inside this process that keeps its keys in dir. If
// dir held any, call [Store.Restarted] before a node joins.
func OpenEmbedded(dir string, log *slog.Logger) (*embedded.Store, error) {
	return embedded.Start(embedded.Options{Dir: dir, Durability: durability, Log: log})
}

// durability says what of a key outlives the embedded store's process. A new kind
// of key is kept, unless it is named here.
func durability(key string) embedded.Durability {
	switch kind, _, _ := strings.Cut(strings.TrimPrefix(key, prefix), ":"); kind {
	case "results":
		return embedded.Reserved
	case "archive", "rounds", "ignored", "friends":
		// The archive gives these again. Kept, they could be older than it is.
		return embedded.Volatile
	case "recent", "seen":
		// Chat and addresses stay out of a file that would keep them past their time.
		return embedded.Volatile
	case "games", "wrote", "shown", "notes", "handed", "answers", "answerers":
		// These are not worth a write, or a slower start.
		return embedded.Volatile
	default:
		return embedded.Logged
	}
}
