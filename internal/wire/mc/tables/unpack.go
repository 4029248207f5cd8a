package tables

import (
	"compress/gzip"
	"embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

//go:embed data
var packed embed.FS

// stored is a release as internal/wire/mc/gen writes it.
type stored struct {
	Packets       map[string][]string
	Registries    map[string][]string
	Synced        []string
	Tags          map[string]map[string][]int32
	States        int
	IDs           map[string][][2]int // runs: a first id, and how many count up from it
	BlockEntities [][3]int            // a first state, how many, and their type
}

// data is a release ready for look-ups.
type data struct {
	packets    map[string]map[string]int32
	registries map[string][]string
	synced     []string
	tags       []TagSet
	states     int

	blockEntities []uint8 // the type plus one, by state

	blocks, items, sounds, particles, effects, potions, enchants, entities, damages []uint16
}

// mustUnpack panics on failure, which only a broken build can cause.
func mustUnpack(protocol int32) *data {
	s, err := read(protocol)
	if err != nil {
		panic(fmt.Sprintf("tables: the embedded data of protocol %d is broken: %v", protocol, err))
	}
	d := &data{
		packets:       map[string]map[string]int32{},
		registries:    s.Registries,
		synced:        s.Synced,
		states:        s.States,
		blockEntities: make([]uint8, block.States),
		blocks:        s.ids("block"),
		items:         s.ids("item"),
		sounds:        s.ids("sound_event"),
		particles:     s.ids("particle_type"),
		effects:       s.ids("mob_effect"),
		potions:       s.ids("potion"),
		enchants:      s.ids("enchantment"),
		entities:      s.ids("entity_type"),
		damages:       s.ids("damage_type"),
	}
	for key, names := range s.Packets {
		d.packets[key] = make(map[string]int32, len(names))
		for id, name := range names {
			d.packets[key][name] = int32(id)
		}
	}
	for _, registry := range slices.Sorted(maps.Keys(s.Tags)) {
		set := TagSet{Registry: registry}
		for _, name := range slices.Sorted(maps.Keys(s.Tags[registry])) {
			set.Tags = append(set.Tags, Tag{name, s.Tags[registry][name]})
		}
		d.tags = append(d.tags, set)
	}
	for _, e := range s.BlockEntities {
		for i := range e[1] {
			d.blockEntities[e[0]+i] = uint8(e[2] + 1)
		}
	}
	return d
}

func read(protocol int32) (*stored, error) {
	f, err := packed.Open(fmt.Sprintf("data/%d.json.gz", protocol))
	if err != nil {
		return nil, err
	}
	defer f.Close()
	z, err := gzip.NewReader(f)
	if err != nil {
		return nil, err
	}
	var s stored
	return &s, json.NewDecoder(z).Decode(&s)
}

func (s *stored) ids(registry string) []uint16 {
	var ids []uint16
	for _, run := range s.IDs[registry] {
		for i := range run[1] {
			ids = append(ids, uint16(run[0]+i))
		}
	}
	return ids
}
