// Package tables holds the ids of each supported release: packets, registries,
// tags, and the id of every value of pkg/mc. A value that a release lacks gets
// the id of the nearest that it has. Any goroutine may use it; the slices and
// maps that it returns are shared, and must not be changed.
//
// internal/wire/mc/gen writes the data. A release's is unpacked on first use.
package tables

import (
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// Table holds the ids of one protocol. Reading its fields unpacks nothing.
type Table struct {
	Protocol int32
	// Releases names the releases that speak the protocol, oldest first.
	Releases []string

	once     sync.Once
	unpacked *data
}

// TagSet holds the tags of one registry.
type TagSet struct {
	Registry string
	Tags     []Tag
}

// Tag lists the members of a tag, those of nested tags included.
type Tag struct {
	Name string
	IDs  []int32
}

// All returns the table of every protocol, oldest first.
func All() []*Table { return all }

// For returns the table of a protocol, or nil if it is unknown.
func For(protocol int32) *Table {
	for _, t := range all {
		if t.Protocol == protocol {
			return t
		}
	}
	return nil
}

func (t *Table) data() *data {
	t.once.Do(func() { t.unpacked = mustUnpack(t.Protocol) })
	return t.unpacked
}

// Packets returns packet ids by Mojang's names, such as "add_entity" for
// "play" and "clientbound".
func (t *Table) Packets(state, direction string) map[string]int32 {
	return t.data().packets[state+"/"+direction]
}

// Entries returns the names in a static or synchronised registry, in order of
// id, or nil if the release lacks it. The "minecraft:" namespace is left out.
func (t *Table) Entries(registry string) []string { return t.data().registries[registry] }

// ID returns the id of an entry, and whether the release has it. It searches
// the registry, so keep the result where speed counts.
func (t *Table) ID(registry, name string) (int32, bool) {
	for id, entry := range t.Entries(registry) {
		if entry == name {
			return int32(id), true
		}
	}
	return 0, false
}

// Synced names the registries that a server sends during configuration.
func (t *Table) Synced() []string { return t.data().synced }

// Tags returns every vanilla tag of the registries that a client has, sorted
// by name.
func (t *Table) Tags() []TagSet { return t.data().tags }

// BlockStates returns how many block states the release has.
func (t *Table) BlockStates() int { return t.data().states }

// Block returns the id of a block state.
func (t *Table) Block(s block.State) int32 { return int32(t.data().blocks[s]) }

// BlockEntity returns the type of the block entity that the state has in this
// release, if any. A client does not draw a chest, sign or head without it.
func (t *Table) BlockEntity(s block.State) (int32, bool) {
	id := t.data().blockEntities[s]
	return int32(id) - 1, id != 0
}

// Item returns the id of an item.
func (t *Table) Item(v item.Type) int32 { return int32(t.data().items[v]) }

// Sound returns the id of a sound. The zero Sound is a silent one.
func (t *Table) Sound(v sound.Sound) int32 { return int32(t.data().sounds[v]) }

// Particle returns the id of a particle. A substitute may carry other data
// than v does: look its name up in Entries("particle_type").
func (t *Table) Particle(v particle.Type) int32 { return int32(t.data().particles[v]) }

// Effect returns the id of an effect.
func (t *Table) Effect(v effect.Type) int32 { return int32(t.data().effects[v]) }

// Potion returns the id of a potion. The zero Potion is water.
func (t *Table) Potion(v effect.Potion) int32 { return int32(t.data().potions[v]) }

// Enchant returns the id of an enchantment.
func (t *Table) Enchant(v enchant.Type) int32 { return int32(t.data().enchants[v]) }

// Entity returns the id of an entity type.
func (t *Table) Entity(v entity.Type) int32 { return int32(t.data().entities[v]) }

// Damage returns the id of a damage type. The zero Type is generic damage.
func (t *Table) Damage(v damage.Type) int32 { return int32(t.data().damages[v]) }
