// Package entity names vanilla's entity types, the same for every release. Its
// values are plain, so any goroutine may use them.
package entity

import "github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"

// Type is a kind of entity. The zero value is named "none".
type Type uint16

type kind struct {
	width, height float64
	living        bool
}

var registry = &names.Registry{Noun: "entity type", Names: list, Aliases: map[string]string{
	"dropped_item": "item", "primed_tnt": "tnt", "firework": "firework_rocket", "lightning": "lightning_bolt",
	"ender_crystal": "end_crystal", "ender_signal": "eye_of_ender", "fishing_hook": "fishing_bobber",
	"mushroom_cow": "mooshroom", "snowman": "snow_golem", "pig_zombie": "zombified_piglin",
	"thrown_exp_bottle": "experience_bottle", "potion": "splash_potion",
}}

// Size returns the size of the hit box, in blocks.
func (t Type) Size() (width, height float64) { return kinds[t].width, kinds[t].height }

// Living reports whether the entity has health, attributes and equipment.
func (t Type) Living() bool { return kinds[t].living }

// Parse returns the entity type of a name such as "wind_charge".
// It forgives case, spaces, "minecraft:" and Bukkit's spellings.
func Parse(name string) (Type, error) { return names.Parse[Type](registry, name) }

// String returns the vanilla name, without its namespace.
func (t Type) String() string { return registry.Name(int(t)) }

// MarshalText returns the name. Store that: numbers change between builds.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a name, as Parse does.
func (t *Type) UnmarshalText(text []byte) error { return names.Unmarshal(t, Parse, text) }
