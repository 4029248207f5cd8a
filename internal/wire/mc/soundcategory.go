package mc

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// The categories of sound, each of which has a volume slider.
const (
	soundMaster int32 = iota
	soundMusic
	soundRecords
	soundWeather
	soundBlocks
	soundHostile
	soundNeutral
	soundPlayers
	soundAmbient
	_ // voice
	soundUI
)

// The second words of the entity sounds that are not those of friendly creatures.
var (
	hostileSources = strings.Fields(`blaze bogged breeze creaking creeper drowned elder_guardian ender_dragon enderman
		endermite evoker evoker_fangs ghast guardian hoglin hostile husk illusioner magma_cube parched phantom piglin
		piglin_brute pillager ravager shulker shulker_bullet silverfish skeleton slime spider stray vex vindicator warden
		witch wither wither_skeleton zoglin zombie zombie_villager zombified_piglin`)
	playerSources = strings.Fields(`arrow egg ender_pearl experience_orb generic item player snowball splash_potion wind_charge`)
)

// soundCategory goes by a sound's name, such as "entity.zombie.hurt".
func (e *encoder) soundCategory(s sound.Sound) int32 {
	kind, rest, _ := strings.Cut(s.String(), ".")
	source, _, _ := strings.Cut(rest, ".")
	switch {
	case kind == "music":
		return soundMusic
	case kind == "music_disc", source == "note_block":
		return soundRecords
	case kind == "weather", source == "lightning_bolt":
		return soundWeather
	case kind == "block":
		return soundBlocks
	case kind == "ambient", source == "firework_rocket":
		return soundAmbient
	case kind == "ui" && e.since(v1_21_6):
		return soundUI
	case kind == "ui":
		return soundMaster
	case kind == "item", kind == "enchant", slices.Contains(playerSources, source):
		return soundPlayers
	case slices.Contains(hostileSources, source):
		return soundHostile
	}
	return soundNeutral
}
