// Package enchant names vanilla's enchantments, the same for every release. Its
// values are plain, so any goroutine may use them.
package enchant

import "github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"

// Type is an enchantment. The zero value, named "none", is never in a Set.
type Type uint8

var registry = &names.Registry{Noun: "enchantment", Names: list, Aliases: map[string]string{
	"damage_all": "sharpness", "damage_undead": "smite", "damage_arthropods": "bane_of_arthropods",
	"protection_environmental": "protection", "protection_fire": "fire_protection", "protection_fall": "feather_falling",
	"protection_explosions": "blast_protection", "protection_projectile": "projectile_protection",
	"arrow_damage": "power", "arrow_knockback": "punch", "arrow_fire": "flame", "arrow_infinite": "infinity",
	"oxygen": "respiration", "water_worker": "aqua_affinity", "dig_speed": "efficiency", "durability": "unbreaking",
	"loot_bonus_mobs": "looting", "loot_bonus_blocks": "fortune", "luck": "luck_of_the_sea", "sweeping": "sweeping_edge",
	"curse_of_binding": "binding_curse", "curse_of_vanishing": "vanishing_curse",
}}

// Parse returns the enchantment of a name such as "sharpness".
// It forgives case, spaces, "minecraft:" and Bukkit's spellings.
func Parse(name string) (Type, error) { return names.Parse[Type](registry, name) }

// String returns the vanilla name, without its namespace.
func (t Type) String() string { return registry.Name(int(t)) }

// MarshalText returns the name. Store that: numbers change between builds.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a name, as Parse does.
func (t *Type) UnmarshalText(text []byte) error { return names.Unmarshal(t, Parse, text) }
