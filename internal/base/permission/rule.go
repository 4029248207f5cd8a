package permission

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// Rule is an entry of a group's permissions or of a key's scopes: a permission's
// name, or the start of one and a *. A minus before it takes away.
type Rule string

var ruleSyntax = regexp.MustCompile(`^([^\s.*,]+\.)*([^\s.*,]+|\*)$`)

// split returns the name, or what comes before the *.
func (r Rule) split() (stem string, wild, allows bool) {
	stem, denies := strings.CutPrefix(strings.ToLower(string(r)), "-")
	stem, wild = strings.CutSuffix(stem, "*")
	return stem, wild, !denies
}

// Matches reports whether the rule speaks of a permission, for or against.
func (r Rule) Matches(p Permission) bool {
	stem, wild, _ := r.split()
	return p.name == stem || wild && strings.HasPrefix(p.name, stem)
}

// In reports whether the rule speaks only of permissions of one family.
func (r Rule) In(f Family) bool {
	stem, _, _ := r.split()
	return strings.HasPrefix(stem, f.prefix.name)
}

// FirstPart returns the word that follows a family's name in a rule that is [Rule.In] it, or "" for a *.
func (r Rule) FirstPart(f Family) string {
	stem, _, _ := r.split()
	part, _, _ := strings.Cut(strings.TrimPrefix(stem, f.prefix.name), ".")
	return part
}

// Validate refuses a rule that can match no permission.
func (r Rule) Validate() error {
	if !ruleSyntax.MatchString(strings.TrimPrefix(string(r), "-")) {
		return fmt.Errorf("%.70q is not a permission: write one name such as chat.colors, or the start of some such as party.*", string(r))
	}
	var known []Permission
	for _, d := range Definitions() {
		if r.Matches(d.Permission) || d.Rest != "" && r.In(Family{d.Permission}) {
			return nil
		}
		if d.Rest != "" {
			d.name += "*"
		}
		known = append(known, d.Permission)
	}
	return r.Unknown(known)
}

// Check is Validate, and also refuses a rule about something that a config lacks, such as a group to grant.
func (r Rule) Check(cfg *config.Config) error {
	for _, d := range Definitions() {
		if family := (Family{d.Permission}); d.members != nil && r.In(family) && r.FirstPart(family) != "" {
			var known []Permission
			for _, name := range d.members(cfg) {
				known = append(known, family.Of(name))
			}
			if !slices.ContainsFunc(known, r.Matches) {
				return r.Unknown(known)
			}
		}
	}
	return r.Validate()
}

// Unknown returns the error for a rule that matches none of the permissions that it might.
func (r Rule) Unknown(known []Permission) error {
	var names []string
	for _, p := range known {
		names = append(names, p.name)
		if dot := strings.LastIndexByte(p.name, '.'); dot > 0 && strings.HasSuffix(string(r), "*") {
			names = append(names, p.name[:dot]+".*")
		}
	}
	typed := strings.TrimPrefix(string(r), "-")
	if nearest, alike := config.Nearest(typed, names); alike {
		return fmt.Errorf("there is no permission %.70q; did you mean %q?", typed, nearest)
	}
	return fmt.Errorf("there is no permission %.70q; roundhouse permissions lists them", typed)
}

// ruleList is some rules, made ready to be asked. The narrowest that matches decides.
type ruleList []parsedRule

type parsedRule struct {
	stem         string
	wild, allows bool
}

func parseRules(rules []Rule) ruleList {
	list := make(ruleList, len(rules))
	for i, r := range rules {
		list[i].stem, list[i].wild, list[i].allows = r.split()
	}
	// A name is longer than the stem of any wildcard that matches it. Of two alike, the one that takes away is first.
	rank := func(r parsedRule) int {
		if r.allows {
			return 2 * len(r.stem)
		}
		return 2*len(r.stem) + 1
	}
	slices.SortFunc(list, func(a, b parsedRule) int { return rank(b) - rank(a) })
	return list
}

func (l ruleList) decide(p Permission) (allows, decided bool) {
	for _, r := range l {
		if p.name == r.stem || r.wild && strings.HasPrefix(p.name, r.stem) {
			return r.allows, true
		}
	}
	return false, false
}
