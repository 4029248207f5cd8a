package permission

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// builtIn has what the built-in groups are without the config.
var builtIn = map[string]struct {
	weight int
	has    []Holders
}{
	DefaultGroup:    {0, []Holders{Everyone}},
	ModeratorsGroup: {500, []Holders{Moderators}},
	AdminsGroup:     {1000, []Holders{Everyone, Moderators, Admins}},
}

// Group is one of a config's groups. It must not be changed.
type Group struct {
	Name string
	Settings

	rules ruleList
	has   []Holders // what it has that its rules leave open
	depth int       // of its longest line of parents
}

// Groups is the groups of one config.
type Groups struct {
	ordered []*Group // heaviest first, each before its parents, and the default last
	byName  map[string]*Group
	made    sync.Map // *Rights, by the groups that they come from
}

var withoutConfig = sync.OnceValue(func() *Groups { return newGroups(groupSettings{}.complete()) })

// GroupsIn returns a config's groups.
func GroupsIn(cfg *config.Config) *Groups {
	if cfg == nil {
		return withoutConfig()
	}
	groups, _ := config.Derive(cfg, Section, func(cfg *config.Config) (*Groups, error) { return newGroups(Section.In(cfg).complete()), nil })
	return groups
}

func newGroups(all groupSettings) *Groups {
	t := &Groups{byName: map[string]*Group{}}
	var add func(name string) *Group
	add = func(name string) *Group {
		if g := t.byName[name]; g != nil {
			return g
		}
		g := &Group{Name: name, Settings: all[name], rules: parseRules(all[name].Permissions), has: builtIn[name].has}
		g.Weight = cmp.Or(g.Weight, builtIn[name].weight)
		t.byName[name] = g
		for _, parent := range g.Inherits {
			if p := add(parent); parent != DefaultGroup {
				g.Weight, g.depth = max(g.Weight, p.Weight), max(g.depth, p.depth+1)
			}
		}
		return g
	}
	for name := range all {
		add(name)
	}
	t.ordered = slices.SortedFunc(maps.Values(t.byName), func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(b.depth, a.depth), strings.Compare(a.Name, b.Name))
	})
	last := t.reach(DefaultGroup)
	t.ordered = slices.Concat(t.only(func(name string) bool { return !last[name] }), t.only(func(name string) bool { return last[name] }))
	return t
}

func (t *Groups) only(keep func(name string) bool) []*Group {
	return slices.DeleteFunc(slices.Clone(t.ordered), func(g *Group) bool { return !keep(g.Name) })
}

// reach returns some groups and all that they inherit. It leaves out names that the config lacks.
func (t *Groups) reach(names ...string) map[string]bool {
	found := map[string]bool{}
	for names = slices.Clone(names); len(names) > 0; names = names[1:] {
		if g := t.byName[names[0]]; g != nil && !found[g.Name] {
			found[g.Name], names = true, append(names, g.Inherits...)
		}
	}
	return found
}

// All lists the groups, heaviest first.
func (t *Groups) All() []*Group { return t.ordered }

// Named finds a group by its name in any letter case. Its error says what there is instead.
func (t *Groups) Named(name string) (*Group, error) {
	if g := t.byName[strings.ToLower(name)]; g != nil {
		return g, nil
	}
	return nil, unknownGroup(name, slices.Sorted(maps.Keys(t.byName)))
}

func init() {
	GrantGroup.Among(func(cfg *config.Config) []string { return slices.Sorted(maps.Keys(GroupsIn(cfg).byName)) })
}

// Rights returns what a member of some groups may do. The same groups give the same pointer.
func (t *Groups) Rights(names ...string) *Rights { return t.rights(names, true) }

func (t *Groups) rights(names []string, proven bool) *Rights {
	type key struct {
		names  string
		proven bool
	}
	k := key{strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " "), proven}
	if r, found := t.made.Load(k); found {
		return r.(*Rights)
	}
	reached := t.reach(append(slices.Clone(names), DefaultGroup)...)
	r := &Rights{groups: t.only(func(name string) bool { return reached[name] }), unproven: !proven}
	r.staff = slices.ContainsFunc(r.examples(), func(p Permission) bool { return p.ForStaff() && r.Has(p) })
	for _, g := range r.groups {
		if proven || !t.Rights(g.Name).staff { // Nobody may look like staff who cannot act as staff.
			r.shown = append(r.shown, g.Name)
			r.prefix, r.color = cmp.Or(r.prefix, g.Prefix), cmp.Or(r.color, g.Color)
		}
	}
	shared, _ := t.made.LoadOrStore(k, r)
	return shared.(*Rights)
}

// Player is whose rights are asked for.
type Player struct {
	Name string
	ID   uuid.UUID
	// Granted lists the groups that they were given outside the config.
	Granted []string
}

// OfAccount returns a player's rights, wherever they are.
func OfAccount(cfg *config.Config, p Player) *Rights {
	return OfConnection(cfg, p, netip.IPv6Loopback(), false)
}

// OfConnection returns the rights of a player who connects from addr. Where anyone can
// claim any name, the powers of staff go only to loopback: see [config.Proven].
func OfConnection(cfg *config.Config, p Player, addr netip.Addr, offline bool) *Rights {
	proven := config.Proven(p.ID, addr, offline)
	names := slices.Clip(p.Granted)
	if config.Admins.In(cfg).Grants(p.Name, p.ID, addr, offline) {
		names = append(names, AdminsGroup)
	}
	if moderatorsKey.In(cfg).Grants(p.Name, p.ID, addr, offline) {
		names = append(names, ModeratorsGroup)
	}
	return GroupsIn(cfg).rights(names, proven)
}
