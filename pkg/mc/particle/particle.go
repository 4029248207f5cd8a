// Package particle names vanilla's particles, the same for every release. Its
// values are plain, so any goroutine may use them.
package particle

import (
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Type is a kind of particle. The zero value, named "none", shows nothing.
type Type uint16

// Particle is a Type with the details that some types need; the others ignore them.
type Particle struct {
	Type  Type
	Color uint32 // 0xRRGGBB
	Scale float32
	Block block.State
	Item  item.Type
}

// Dust returns a speck of dust in a colour given as 0xRRGGBB.
func Dust(rgb uint32) Particle { return Particle{Type: DustType, Color: rgb, Scale: 1} }

var registry = &names.Registry{Noun: "particle", Names: list, Aliases: map[string]string{
	"explosion_normal": "poof", "explosion_large": "explosion", "explosion_huge": "explosion_emitter",
	"fireworks_spark": "firework", "water_bubble": "bubble", "water_splash": "splash", "water_wake": "fishing",
	"water_drop": "rain", "suspended": "underwater", "crit_magic": "enchanted_hit",
	"smoke_normal": "smoke", "smoke_large": "large_smoke", "spell": "effect", "spell_instant": "instant_effect",
	"spell_mob": "entity_effect", "spell_witch": "witch", "drip_water": "dripping_water", "drip_lava": "dripping_lava",
	"villager_angry": "angry_villager", "villager_happy": "happy_villager", "town_aura": "mycelium",
	"enchantment_table": "enchant", "redstone": "dust", "snowball": "item_snowball", "slime": "item_slime",
	"item_crack": "item", "block_crack": "block", "block_dust": "block",
	"mob_appearance": "elder_guardian", "totem": "totem_of_undying",
}}

// Parse returns the particle of a name such as "happy_villager".
// It forgives case, spaces, "minecraft:" and Bukkit's spellings.
func Parse(name string) (Type, error) { return names.Parse[Type](registry, name) }

// String returns the vanilla name, without its namespace.
func (t Type) String() string { return registry.Name(int(t)) }

// MarshalText returns the name. Store that: numbers change between builds.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a name, as Parse does.
func (t *Type) UnmarshalText(text []byte) error { return names.Unmarshal(t, Parse, text) }
