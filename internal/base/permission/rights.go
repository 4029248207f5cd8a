package permission

import (
	"slices"
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Rights is what one player or key may do. It never changes. Nil may do nothing.
type Rights struct {
	groups   []*Group // the first that speaks of a permission decides
	unproven bool     // the name could be anyone's, so the powers of staff are withheld
	staff    bool
	shown    []string
	prefix   text.Template
	color    text.Color
	families sync.Map // what hasAnyOf has found
}

// Unlimited is the rights of the admin token.
var Unlimited = Scoped([]Rule{"*"})

// Scoped returns the rights of a key, which has only what its scopes allow.
func Scoped(scopes []Rule) *Rights { return &Rights{groups: []*Group{{rules: parseRules(scopes)}}} }

// Has reports whether a permission is allowed.
func (r *Rights) Has(p Permission) bool {
	if r == nil || p.holders == 0 || r.unproven && p.ForStaff() {
		return false
	}
	if p.isFamily() {
		return r.hasAnyOf(p)
	}
	for _, g := range r.groups {
		if allows, decided := g.rules.decide(p); decided {
			return allows
		}
		if slices.Contains(g.has, p.holders) {
			return true
		}
	}
	return false
}

func (r *Rights) hasAnyOf(family Permission) bool {
	has, known := r.families.Load(family)
	if !known {
		has = slices.ContainsFunc(r.examples(), func(p Permission) bool { return strings.HasPrefix(p.name, family.name) && r.Has(p) })
		r.families.Store(family, has)
	}
	return has.(bool)
}

// Staff reports whether a player has any of the powers of staff.
func (r *Rights) Staff() bool { return r != nil && r.staff }

// Groups names a player's groups and those that they inherit, heaviest first.
// It leaves out those of staff for a player whose name is not proven.
func (r *Rights) Groups() []string {
	return append([]string{}, r.shown...)
}

// Look returns the prefix and the colour of a player's name, each from the heaviest group that has one.
func (r *Rights) Look() (prefix text.Template, color text.Color) {
	if r == nil {
		return "", 0
	}
	return r.prefix, r.color
}

// Lacks returns a power of staff that other has and r does not, if there is one.
// Nobody may hand out such a power.
func (r *Rights) Lacks(other *Rights) (name string, lacks bool) {
	for _, p := range slices.Concat(other.examples(), r.examples()) {
		if p.ForStaff() && other.Has(p) && !r.Has(p) {
			return p.name, true
		}
	}
	return "", false
}

// RulesFor returns rules that [Scoped] turns into the same answers as these rights give, for
// all permissions under some wildcards, such as Kit.Of("duels", "*"). It is empty if none is allowed.
func (r *Rights) RulesFor(wildcards ...Permission) (rules []Rule) {
	allowsAny := false
	for _, p := range slices.Concat(wildcards, r.examples()) {
		if !slices.ContainsFunc(wildcards, func(w Permission) bool { return Rule(w.name).Matches(p) }) {
			continue
		}
		if r.Has(p) {
			rules, allowsAny = append(rules, Rule(p.name)), true
		} else {
			rules = append(rules, Rule("-"+p.name))
		}
	}
	if !allowsAny {
		return nil
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// examples returns every single permission, and enough of each family to show all that
// the rules say of it. A name that ends in * stands for those that no narrower rule names.
func (r *Rights) examples() []Permission {
	var all []Permission
	for _, d := range Definitions() {
		if d.Rest == "" {
			all = append(all, d.Permission)
			continue
		}
		all = append(all, Permission{d.name + "*", d.holders})
		for _, g := range r.groups {
			for _, rule := range g.rules {
				if name := rule.stem; strings.HasPrefix(name, d.name) {
					if rule.wild {
						name += "*"
					}
					all = append(all, Permission{name, d.holders})
				}
			}
		}
	}
	return all
}
