package permission

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// The groups that every network has. The config may add to each.
const (
	DefaultGroup    = "default"
	ModeratorsGroup = "moderators"
	AdminsGroup     = "admins"
)

// Sections are the parts of the config that this package reads.
var Sections = []config.Section{config.Admins, moderatorsKey, Section}

var moderatorsKey = config.Define("moderators", config.Players{}).
	Doc("Names or UUIDs of the players who may kick, ban and mute, and read reports. In offline mode they must connect from the proxy's own machine.")

// Section is the config's groups.
var Section = config.Define("groups", groupSettings{}).
	Doc("Groups of players by name, each with a prefix, a color, a weight, the groups that it inherits and its permissions. default, moderators and admins are built in, and can be added to.")

// Settings is what the config says of one group.
type Settings struct {
	Prefix      text.Template `doc:"Goes before a member's name."`
	Color       text.Color    `doc:"The colour of a member's name."`
	Weight      int           `doc:"Of a player's groups, the heaviest gives the prefix, and wins where they disagree."`
	Inherits    []string      `doc:"The groups whose permissions it also has."`
	Permissions []Rule        `doc:"Names such as chat.colors, or wildcards such as party.*. A minus before one takes it away."`
}

type groupSettings map[string]Settings

var groupName = regexp.MustCompile(`^[a-z0-9][a-z0-9_+-]{0,35}$`)

// complete returns the groups under names in lower case, with those that are built in.
func (s groupSettings) complete() groupSettings {
	all := groupSettings{DefaultGroup: {}, ModeratorsGroup: {}, AdminsGroup: {}}
	for name, g := range s {
		g.Inherits = slices.Clone(g.Inherits)
		for i, parent := range g.Inherits {
			g.Inherits[i] = strings.ToLower(parent)
		}
		all[strings.ToLower(name)] = g
	}
	admins := all[AdminsGroup]
	admins.Inherits = append(admins.Inherits, ModeratorsGroup)
	all[AdminsGroup] = admins
	return all
}

// Validate refuses bad names, unknown parents and cycles. Each [Rule] validates itself.
func (s groupSettings) Validate() error {
	all := s.complete()
	names := slices.Sorted(maps.Keys(all))
	var errs []error
	refuse := func(path, format string, args ...any) {
		errs = append(errs, config.At(path, fmt.Errorf(format, args...)))
	}
	spelt := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(s)) {
		name := strings.ToLower(key)
		if !groupName.MatchString(name) {
			refuse(key, "%.70q cannot be a group's name: use up to 36 letters, digits, dashes, underscores and pluses", key)
		}
		if other, twice := spelt[name]; twice {
			refuse(key, "this is the same group as %q; keep one of the two", other)
		}
		spelt[name] = key
		for i, typed := range s[key].Inherits {
			parent, path := strings.ToLower(typed), key+".inherits."+strconv.Itoa(i)
			if _, known := all[parent]; !known {
				refuse(path, "%v", unknownGroup(typed, names))
			} else if way := all.way(parent, name, map[string]bool{}); way != nil {
				refuse(path, "a cycle: %s inherits %s", name, strings.Join(way, ", which inherits "))
			}
		}
		if name == DefaultGroup && newGroups(all).rights(nil, true).Staff() {
			errs = append(errs, config.At(key, config.Warning(errors.New("every player is in this group, and it has powers of staff"))))
		}
	}
	return errors.Join(errs...)
}

// way returns the groups through which one inherits another, both included, or nil.
func (s groupSettings) way(from, to string, seen map[string]bool) []string {
	if from == to {
		return []string{to}
	}
	if seen[from] {
		return nil
	}
	seen[from] = true
	for _, parent := range s[from].Inherits {
		if rest := s.way(parent, to, seen); rest != nil {
			return append([]string{from}, rest...)
		}
	}
	return nil
}

func unknownGroup(typed string, names []string) error {
	if nearest, alike := config.Nearest(typed, names); alike {
		return fmt.Errorf("there is no group %.70q; did you mean %q?", typed, nearest)
	}
	return fmt.Errorf("there is no group %.70q; the config has %s", typed, strings.Join(names, ", "))
}
