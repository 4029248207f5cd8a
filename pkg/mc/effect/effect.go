// Package effect names vanilla's status effects and potions, the same for every
// release. Its values are plain, so any goroutine may use them.
package effect

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"
)

// Type is a kind of status effect. The zero value is named "none".
type Type uint8

// Effect is a Type at some strength, for some time.
type Effect struct {
	Type     Type
	Level    int // from 1
	Duration time.Duration
}

var registry = &names.Registry{Noun: "effect", Names: list, Aliases: map[string]string{
	"slow": "slowness", "fast_digging": "haste", "slow_digging": "mining_fatigue", "increase_damage": "strength",
	"heal": "instant_health", "harm": "instant_damage", "jump": "jump_boost", "confusion": "nausea",
	"damage_resistance": "resistance", "bad_luck": "unluck",
}}

var colors = [256]uint32{
	Speed: 0x33EBFF, Slowness: 0x8BAFE0, Haste: 0xD9C043, MiningFatigue: 0x4A4217, Strength: 0xFFC700,
	InstantHealth: 0xF82423, InstantDamage: 0xA9656A, JumpBoost: 0xFDFF84, Nausea: 0x551D4A, Regeneration: 0xCD5CAB,
	Resistance: 0x9146F0, FireResistance: 0xFF9900, WaterBreathing: 0x98DAC0, Invisibility: 0xF6F6F6, Blindness: 0x1F1F23,
	NightVision: 0xC2FF66, Hunger: 0x587653, Weakness: 0x484D48, Poison: 0x87A363, Wither: 0x736156,
	HealthBoost: 0xF87D23, Absorption: 0x2552A5, Saturation: 0xF82423, Glowing: 0x94A061, Levitation: 0xCEFFFF,
	Luck: 0x59C106, Unluck: 0xC0A44D, SlowFalling: 0xF3CFB9, ConduitPower: 0x1DC2D1, DolphinsGrace: 0x88A3BE,
	BadOmen: 0x0B6138, HeroOfTheVillage: 0x44FF44, Darkness: 0x292721, TrialOmen: 0x16A6A6, RaidOmen: 0xDE4058,
	WindCharged: 0xBDC9FF, Weaving: 0x78695A, Oozing: 0x99FFA3, Infested: 0x8C9B8C, BreathOfTheNautilus: 0x00FFEE,
}

// Color returns the colour of the effect's particles, as 0xRRGGBB.
func (t Type) Color() uint32 { return colors[t] }

// Parse returns the effect of a name such as "jump_boost".
// It forgives case, spaces, "minecraft:" and Bukkit's spellings.
func Parse(name string) (Type, error) { return names.Parse[Type](registry, name) }

// String returns the vanilla name, without its namespace.
func (t Type) String() string { return registry.Name(int(t)) }

// MarshalText returns the name. Store that: numbers change between builds.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a name, as Parse does.
func (t *Type) UnmarshalText(text []byte) error { return names.Unmarshal(t, Parse, text) }
