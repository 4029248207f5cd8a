package groups

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// index names the content of each part, and says which of two copies is the later.
type index struct {
	revision int64 // of the archive's grants
	made     int64 // Unix microseconds, by the api's clock
	digests  [Parts]string
}

func (x index) String() string {
	return fmt.Sprintf("%d.%d %s", x.revision, x.made, strings.Join(x.digests[:], " "))
}

// parseIndex reads what is no index as one that has no part.
func parseIndex(s string) (x index) {
	words := strings.Split(s, " ")
	if _, err := fmt.Sscanf(words[0], "%d.%d", &x.revision, &x.made); err != nil || len(words) != Parts+1 {
		return index{}
	}
	copy(x.digests[:], words[1:])
	return x
}

// before needs both figures to agree: a backup can be restored, and a clock can go back.
func (x index) before(other index) bool { return x.revision <= other.revision && x.made < other.made }

// Lease is how the api that holds the archive writes to Redis. A cluster.Archivist is one.
type Lease interface {
	GrantIndex(ctx context.Context) (string, error)
	PutGrants(ctx context.Context, seen, index string, parts map[int]string) error
}

// Copy is the grants as Redis should have them. It belongs to one goroutine at a time.
type Copy struct {
	index     index
	documents [Parts]string
	written   index
}

// Set replaces the grants of one part, as they were at a revision of the archive or later.
func (c *Copy) Set(part int, grants []Grant, revision int64) {
	brief := make([]Grant, len(grants))
	for i, g := range grants {
		brief[i] = Grant{Player: g.Player, Group: g.Group, Until: g.Until}
	}
	c.documents[part], c.index.revision = encode(brief), revision
	sum := sha256.Sum256([]byte(c.documents[part]))
	c.index.digests[part] = base64.RawURLEncoding.EncodeToString(sum[:9])
}

// Write sends Redis the parts that it lacks. Seen is what [Lease.GrantIndex] gave.
func (c *Copy) Write(ctx context.Context, to Lease, seen string) error {
	there := parseIndex(seen)
	if there == c.written && there.digests == c.index.digests {
		return nil
	}
	parts := map[int]string{}
	for part, digest := range c.index.digests {
		if digest != there.digests[part] {
			parts[part] = c.documents[part]
		}
	}
	c.index.made = max(time.Now().UnixMicro(), there.made+1, c.index.made+1)
	c.written = c.index
	return to.PutGrants(ctx, seen, c.index.String(), parts)
}

// encode is for this package's own types, which always have an encoding.
func encode(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}
