// Package luckperms reads the file that LuckPerms' /lp export writes, and turns it into
// groups for the config and grants for the api. Any goroutine may call it.
package luckperms

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// maxBytes bounds an export once it is unzipped.
const maxBytes = 256 << 20

// Export is the groups and the users of one file.
type Export struct {
	Groups map[string]holder `json:"groups"`
	Users  map[string]holder `json:"users"`
}

type holder struct {
	Username string `json:"username"`
	Nodes    []node `json:"nodes"`
}

// node is a permission, a parent, a prefix or a weight, which its key tells apart.
type node struct {
	Key     string         `json:"key"`
	Value   *bool          `json:"value"`
	Expiry  int64          `json:"expiry"`
	Context map[string]any `json:"context"`
}

func (n node) allows() bool { return n.Value == nil || *n.Value }

// Read takes an export, zipped or not.
func Read(file []byte) (e Export, err error) {
	if unzipped, notZipped := gzip.NewReader(bytes.NewReader(file)); notZipped == nil {
		if file, err = io.ReadAll(io.LimitReader(unzipped, maxBytes+1)); err != nil {
			return e, fmt.Errorf("the file is cut short or damaged: %w", err)
		} else if len(file) > maxBytes {
			return e, fmt.Errorf("the file unzips to more than %d MiB", maxBytes>>20)
		}
	}
	if err = json.Unmarshal(bytes.TrimPrefix(file, []byte("\ufeff")), &e); err == nil && len(e.Groups)+len(e.Users) == 0 {
		err = errors.New("it has no groups and no users")
	}
	if err != nil {
		return e, fmt.Errorf("this is not what /lp export writes: %w", err)
	}
	return e, nil
}

var unfitInName = regexp.MustCompile(`[^a-z0-9_+-]`)

// groupName returns what a group is called here.
func groupName(theirs string) string {
	name := unfitInName.ReplaceAllString(strings.ToLower(theirs), "-")
	if name == "" || strings.ContainsAny(name[:1], "_+-") {
		name = "group" + name
	}
	return name[:min(len(name), 36)]
}

// Membership is one player in one group.
type Membership struct {
	Player moderation.Account
	Group  string
	// Until is zero for good.
	Until time.Time
}

// Memberships returns those that are in force and hold everywhere, and a line on each thing that is left out.
func (e Export) Memberships(now time.Time) (all []Membership, skipped []string) {
	for _, key := range slices.Sorted(maps.Keys(e.Users)) {
		user := e.Users[key]
		who := moderation.Account{Name: user.Username}
		if who.ID, _ = uuid.Parse(key); !who.Plausible() || who.Name == "null" { // LuckPerms has written that for a name that it lacked.
			who.Name = ""
		}
		if !who.Plausible() {
			skipped = append(skipped, fmt.Sprintf("%.40q is not a UUID", key))
			continue
		}
		own := 0
		for _, n := range user.Nodes {
			group, isGroup := strings.CutPrefix(strings.ToLower(n.Key), "group.")
			m := Membership{Player: who, Group: groupName(group)}
			if n.Expiry != 0 {
				m.Until = time.Unix(min(n.Expiry, now.AddDate(99, 0, 0).Unix()), 0).UTC()
			}
			switch {
			case !isGroup:
				own++
			case m.Group == permission.DefaultGroup || !n.allows():
			case n.Expiry != 0 && m.Until.Before(now.Add(time.Minute)): // It would end before it was stored.
				skipped = append(skipped, fmt.Sprintf("%s's %s has ended", who, m.Group))
			case len(n.Context) > 0:
				skipped = append(skipped, fmt.Sprintf("%s is in %s only where %q", who, m.Group, fmt.Sprint(n.Context)[3:]))
			default:
				all = append(all, m)
			}
		}
		if own > 0 {
			skipped = append(skipped, fmt.Sprintf("%s has %d permissions or prefixes of their own, and here only groups do", who, own))
		}
	}
	return all, skipped
}

// Has reports whether the file defines a group, given the name that it has here.
func (e Export) Has(group string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(e.Groups)), func(theirs string) bool { return groupName(theirs) == group })
}
