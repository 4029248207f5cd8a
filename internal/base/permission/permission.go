// Package permission says who may do what. A [Permission] is one thing that can be
// allowed, the config's [Groups] give permissions to players, and [Rights] is what
// one player or API key ends up with. Everything here is safe for any goroutine.
package permission

import (
	"fmt"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// Holders says who has a permission that no group's list mentions.
type Holders int

// The holders. Admins have what moderators and everyone have, but no perks.
const (
	Everyone Holders = iota + 1
	// Perk is for the groups that list it.
	Perk
	Moderators
	Admins
)

func (h Holders) String() string {
	return [...]string{"", "everyone", "a perk", "moderators", "admins"}[h]
}

// Permission is one thing that can be allowed. [Define] makes one. Nobody has the zero value.
type Permission struct {
	name    string
	holders Holders
}

// String returns the name that owners write.
func (p Permission) String() string { return p.name }

// Pattern returns the name, with a * after that of a family.
func (p Permission) Pattern() string {
	if p.isFamily() {
		return p.name + "*"
	}
	return p.name
}

// Holders returns who has the permission by default.
func (p Permission) Holders() Holders { return p.holders }

// ForStaff reports whether the permission is a power over others or over the network.
func (p Permission) ForStaff() bool { return p.holders >= Moderators }

// Family is the permissions whose names go on with something that an owner or a game chooses.
type Family struct{ prefix Permission }

// Of returns one of the family. Its parts are put in lower case, with a dash for each space.
func (f Family) Of(parts ...string) Permission {
	rest := strings.ReplaceAll(strings.ToLower(strings.Join(parts, ".")), " ", "-")
	if rest == "" || strings.HasSuffix(rest, ".") { // It must not be taken for [Family.Any].
		rest += "-"
	}
	return Permission{f.prefix.name + rest, f.prefix.holders}
}

// Any returns what someone has who has any one of the family.
func (f Family) Any() Permission { return f.prefix }

func (p Permission) isFamily() bool { return strings.HasSuffix(p.name, ".") }

// Definition describes a permission, or a family, to owners.
type Definition struct {
	Permission
	// Rest stands for what follows a family's name, as in GROUP. It is empty for a single permission.
	Rest string
	Doc  string

	members func(*config.Config) []string // see [Family.Among]
}

// defined is written only while packages are initialised.
var defined []Definition

// Define makes a permission known to the config's check and to the reference. Call it
// for a package-level variable. The name is lower-case words, joined by dots.
func Define(name string, holders Holders, doc string) Permission {
	return define(Definition{Permission: Permission{name, holders}, Doc: doc})
}

// DefineFamily is [Define] for a name such as "groups.grant" with a rest such as "GROUP".
func DefineFamily(name, rest string, holders Holders, doc string) Family {
	return Family{define(Definition{Permission: Permission{name + ".", holders}, Rest: rest, Doc: doc})}
}

// Among says which names a config gives a family, so that [Rule.Check] can refuse others.
// Like [Define], it is for when packages are initialised.
func (f Family) Among(names func(*config.Config) []string) Family {
	defined[slices.IndexFunc(defined, func(d Definition) bool { return d.Permission == f.prefix })].members = names
	return f
}

func define(d Definition) Permission {
	at, taken := slices.BinarySearchFunc(defined, d, func(a, b Definition) int { return strings.Compare(a.name, b.name) })
	if taken {
		panic(fmt.Sprintf("permission: %s is defined twice", d.name))
	}
	defined = slices.Insert(defined, at, d)
	return d.Permission
}

// Definitions lists every permission and family, by name. The caller must not change the list.
func Definitions() []Definition { return defined }
