package effect

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"
)

// Potion is one of vanilla's brews. The zero value is named "none".
type Potion uint8

var potions = &names.Registry{Noun: "potion", Names: potionList, Aliases: map[string]string{
	"speed": "swiftness", "jump": "leaping", "regen": "regeneration",
	"instant_heal": "healing", "instant_health": "healing", "instant_damage": "harming",
}}

const (
	instant = 50 * time.Millisecond // one tick
	second  = time.Second
)

var brews = map[Potion][]Effect{
	PotionNightVision:        {{NightVision, 1, 180 * second}},
	PotionLongNightVision:    {{NightVision, 1, 480 * second}},
	PotionInvisibility:       {{Invisibility, 1, 180 * second}},
	PotionLongInvisibility:   {{Invisibility, 1, 480 * second}},
	PotionLeaping:            {{JumpBoost, 1, 180 * second}},
	PotionLongLeaping:        {{JumpBoost, 1, 480 * second}},
	PotionStrongLeaping:      {{JumpBoost, 2, 90 * second}},
	PotionFireResistance:     {{FireResistance, 1, 180 * second}},
	PotionLongFireResistance: {{FireResistance, 1, 480 * second}},
	PotionSwiftness:          {{Speed, 1, 180 * second}},
	PotionLongSwiftness:      {{Speed, 1, 480 * second}},
	PotionStrongSwiftness:    {{Speed, 2, 90 * second}},
	PotionSlowness:           {{Slowness, 1, 90 * second}},
	PotionLongSlowness:       {{Slowness, 1, 240 * second}},
	PotionStrongSlowness:     {{Slowness, 4, 20 * second}},
	PotionTurtleMaster:       {{Slowness, 4, 20 * second}, {Resistance, 3, 20 * second}},
	PotionLongTurtleMaster:   {{Slowness, 4, 40 * second}, {Resistance, 3, 40 * second}},
	PotionStrongTurtleMaster: {{Slowness, 6, 20 * second}, {Resistance, 4, 20 * second}},
	PotionWaterBreathing:     {{WaterBreathing, 1, 180 * second}},
	PotionLongWaterBreathing: {{WaterBreathing, 1, 480 * second}},
	PotionHealing:            {{InstantHealth, 1, instant}},
	PotionStrongHealing:      {{InstantHealth, 2, instant}},
	PotionHarming:            {{InstantDamage, 1, instant}},
	PotionStrongHarming:      {{InstantDamage, 2, instant}},
	PotionPoison:             {{Poison, 1, 45 * second}},
	PotionLongPoison:         {{Poison, 1, 90 * second}},
	PotionStrongPoison:       {{Poison, 2, 21600 * time.Millisecond}},
	PotionRegeneration:       {{Regeneration, 1, 45 * second}},
	PotionLongRegeneration:   {{Regeneration, 1, 90 * second}},
	PotionStrongRegeneration: {{Regeneration, 2, 22500 * time.Millisecond}},
	PotionStrength:           {{Strength, 1, 180 * second}},
	PotionLongStrength:       {{Strength, 1, 480 * second}},
	PotionStrongStrength:     {{Strength, 2, 90 * second}},
	PotionWeakness:           {{Weakness, 1, 90 * second}},
	PotionLongWeakness:       {{Weakness, 1, 240 * second}},
	PotionLuck:               {{Luck, 1, 300 * second}},
	PotionSlowFalling:        {{SlowFalling, 1, 90 * second}},
	PotionLongSlowFalling:    {{SlowFalling, 1, 240 * second}},
	PotionWindCharged:        {{WindCharged, 1, 180 * second}},
	PotionWeaving:            {{Weaving, 1, 180 * second}},
	PotionOozing:             {{Oozing, 1, 180 * second}},
	PotionInfested:           {{Infested, 1, 180 * second}},
}

// Effects returns what drinking the potion gives. An instant effect lasts a tick.
func (p Potion) Effects() []Effect { return slices.Clone(brews[p]) }

// ParsePotion returns the potion of a name such as "strong_healing".
// It forgives case, spaces, "minecraft:" and Bukkit's spellings.
func ParsePotion(name string) (Potion, error) { return names.Parse[Potion](potions, name) }

// String returns the vanilla name, without its namespace.
func (p Potion) String() string { return potions.Name(int(p)) }

// MarshalText returns the name. Store that: numbers change between builds.
func (p Potion) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a name, as ParsePotion does.
func (p *Potion) UnmarshalText(text []byte) error { return names.Unmarshal(p, ParsePotion, text) }
