// Package sound names vanilla's sounds, the same for every release. Its values
// are plain, so any goroutine may use them.
package sound

import "github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"

// Sound is a sound event. The zero value, named "none", is silence.
type Sound uint16

var registry = &names.Registry{Noun: "sound", Names: list, Aliases: map[string]string{
	"level_up": "entity.player.levelup", "orb_pickup": "entity.experience_orb.pickup", "explode": "entity.generic.explode",
	"click": "ui.button.click", "anvil_land": "block.anvil.land", "chest_open": "block.chest.open",
	"note_pling": "block.note_block.pling", "block_note_pling": "block.note_block.pling",
	"ambience_thunder": "entity.lightning_bolt.thunder", "entity_lightning_thunder": "entity.lightning_bolt.thunder",
	"wither_death": "entity.wither.death", "wither_spawn": "entity.wither.spawn",
	"enderdragon_growl": "entity.ender_dragon.growl",
	"enderman_teleport": "entity.enderman.teleport", "entity_endermen_teleport": "entity.enderman.teleport",
	"entity_firework_launch": "entity.firework_rocket.launch", "entity_firework_twinkle": "entity.firework_rocket.twinkle",
}}

// Parse returns the sound of a name such as "entity.player.hurt".
// It forgives case, spaces, "minecraft:" and Bukkit's spellings.
func Parse(name string) (Sound, error) { return names.Parse[Sound](registry, name) }

// String returns the vanilla name, without its namespace.
func (s Sound) String() string { return registry.Name(int(s)) }

// MarshalText returns the name. Store that: numbers change between builds.
func (s Sound) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a name, as Parse does.
func (s *Sound) UnmarshalText(text []byte) error { return names.Unmarshal(s, Parse, text) }
