// Package damage names vanilla's damage types, the same for every release. Its
// values are plain, so any goroutine may use them.
package damage

import (
	_ "embed" // for the tags

	"github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"
)

// Type is a way of being hurt. The zero value is named "none".
type Type uint8

//go:embed tags.txt
var tagLines string

var (
	tags     = &names.Tags{Lines: tagLines}
	registry = &names.Registry{Noun: "damage type", Names: list, Aliases: map[string]string{
		"void": "out_of_world", "drowning": "drown", "starvation": "starve", "suffocation": "in_wall",
		"fire": "in_fire", "fire_tick": "on_fire", "lightning": "lightning_bolt", "world_border": "outside_border",
	}}
)

// Tagged reports whether a vanilla tag, such as "bypasses_armor", holds t.
func (t Type) Tagged(tag string) bool { return tags.Has(tag, uint16(t)) }

// Parse returns the damage type of a name such as "player_attack".
// It forgives case, spaces, "minecraft:" and Bukkit's spellings.
func Parse(name string) (Type, error) { return names.Parse[Type](registry, name) }

// String returns the vanilla name, without its namespace.
func (t Type) String() string { return registry.Name(int(t)) }

// MarshalText returns the name. Store that: numbers change between builds.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a name, as Parse does.
func (t *Type) UnmarshalText(text []byte) error { return names.Unmarshal(t, Parse, text) }
