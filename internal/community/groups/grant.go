// Package groups owns which players were put in which groups, outside the config.
//
// The api keeps each [Grant] in the archive, and a [Copy] of them in Redis. A [Client]
// changes them from any process. Each lobby and shard has a [Replica], so asking for
// a player's groups never waits. What a group may do is in package permission.
package groups

import (
	"fmt"
	"hash/fnv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// Parts is how many pieces the copy in Redis has. It is in the keys of stored grants, and so cannot change.
const Parts = 64

// Grant puts one player in one group. Its JSON is part of the archive's format.
type Grant struct {
	// Player lacks the id or the name until they have been seen.
	Player moderation.Account `json:"player"`
	Group  string             `json:"group"`
	// Until is when it ends; zero is never.
	Until time.Time `json:"until,omitzero"`
	// At, By and Reason are those of its last change. A replica has none of them.
	At     time.Time `json:"at,omitzero"`
	By     string    `json:"by,omitempty"`
	Reason string    `json:"reason,omitempty"`
}

// Over reports whether the grant has run out.
func (g Grant) Over(now time.Time) bool { return !g.Until.IsZero() && !now.Before(g.Until) }

// PartOf returns the part that has the grants of an account.
func PartOf(who moderation.Account) int {
	h := fnv.New32a()
	_, _ = h.Write([]byte(strings.ToLower(who.String()))) // A hash takes every write.
	return int(h.Sum32() % Parts)
}

// Completes reports whether a player who is online says more than an account that stands
// for them does: the id or the name that it lacks, a new name, or the id of online mode.
func Completes(online, stored moderation.Account) bool {
	const randomUUID = 4
	return online != stored && online.Is(stored) && (online.ID.Version() == randomUUID || stored.ID.Version() != randomUUID || online.ID == stored.ID)
}

// Lacking is the error for someone who may not grant a group.
type Lacking struct {
	Group string
	// Permission is what they lack: leave to grant the group, or one of its powers.
	Permission string
}

func (l Lacking) Error() string {
	return fmt.Sprintf("changing who is in %s takes the permission %s", l.Group, l.Permission)
}

// MayGrant returns a [Lacking] unless some rights let their holder put players in a group,
// and take them out. Nobody may hand out a power of staff that they do not have.
func MayGrant(all *permission.Groups, holder *permission.Rights, group string) error {
	if needed := permission.GrantGroup.Of(group); !holder.Has(needed) {
		return Lacking{group, needed.String()}
	}
	if power, lacks := holder.Lacks(all.Rights(strings.ToLower(group))); lacks {
		return Lacking{group, power}
	}
	return nil
}
