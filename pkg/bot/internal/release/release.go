// Package release knows what the vanilla client of each release demands of
// registries, text, items, entity metadata and chunks. Its decoders call
// wire.Failf on anything else. A Release is safe for any goroutine; Registries
// and Chunks belong to one.
package release

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc/tables"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Version orders the protocols. Each is named for a release that speaks it.
type Version int

// The protocols, oldest first.
const (
	V1_21_4 Version = iota
	V1_21_5
	V1_21_6
	V1_21_8
	V1_21_9
	V1_21_11
	V26_1
	V26_2
	V26_3
)

// State is a stage of a connection, with packets of its own.
type State int

// The states that follow the handshake.
const (
	Login State = iota
	Configuration
	Play
)

func (s State) String() string { return [...]string{"login", "configuration", "play"}[s] }

// Release is one protocol, as its client sees it.
type Release struct {
	Version Version
	Table   *tables.Table

	// Clientbound has the names of packets by id; Serverbound has the reverse.
	Clientbound [Play + 1][]string
	Serverbound [Play + 1]map[string]int32

	blocks      []block.State
	serializers []string
	fields      map[string][]Field
	tagNames    map[string][]string
	tagSizes    map[string]int
}

// loaders builds each release once, on first use.
var loaders = func() map[string]func() *Release {
	all := map[string]func() *Release{}
	for v, known := range []string{"1.21.4", "1.21.5", "1.21.6", "1.21.8", "1.21.9", "1.21.11", "26.1", "26.2", "26.3"} {
		for _, table := range tables.All() {
			if slices.Contains(table.Releases, known) {
				load := sync.OnceValue(func() *Release { return build(Version(v), table) })
				for _, name := range table.Releases {
					all[name] = load
				}
			}
		}
	}
	return all
}()

// supported returns one release of each protocol, oldest first.
func supported() (names []string) {
	for _, table := range tables.All() {
		names = append(names, table.Releases[0])
	}
	return names
}

// Named returns a release such as "1.21.11". An unknown patch of a known release,
// such as "26.3.1", is taken to keep the protocol.
func Named(name string) (*Release, error) {
	load, ok := loaders[name]
	if patch := strings.LastIndexByte(name, '.'); !ok && patch > 0 {
		load, ok = loaders[name[:patch]]
	}
	if !ok {
		return nil, fmt.Errorf("unknown Minecraft version %q: use one of %s", name, strings.Join(supported(), ", "))
	}
	return load(), nil
}

func build(v Version, table *tables.Table) *Release {
	rel := &Release{
		Version: v, Table: table, blocks: blockStates(table), serializers: serializers(v), fields: entityFields(v),
		tagNames: map[string][]string{}, tagSizes: map[string]int{},
	}
	for state := range Play + 1 {
		ids := table.Packets(state.String(), "clientbound")
		rel.Clientbound[state] = make([]string, len(ids))
		for name, id := range ids {
			rel.Clientbound[state][id] = name
		}
		rel.Serverbound[state] = table.Packets(state.String(), "serverbound")
	}
	for _, set := range table.Tags() {
		for _, tag := range set.Tags {
			rel.tagNames[set.Registry] = append(rel.tagNames[set.Registry], tag.Name)
			rel.tagSizes[set.Registry+" "+tag.Name] = len(tag.IDs)
		}
	}
	return rel
}

// blockStates inverts the table. Where stand-ins share an id with the real
// block, the real one wins. A state too new to have a name is stone.
func blockStates(table *tables.Table) []block.State {
	native := map[string]bool{}
	for _, name := range table.Entries("block") {
		native[name] = true
	}
	states := slices.Repeat([]block.State{block.Stone}, table.BlockStates())
	settled := make([]bool, len(states))
	for s := range block.State(block.States) {
		if id := table.Block(s); !settled[id] {
			states[id], settled[id] = s, native[s.Name()]
		}
	}
	return states
}

// Block returns the block state that an id stands for.
func (rel *Release) Block(id int) block.State {
	return rel.blocks[wire.InRange("block state", id, len(rel.blocks))]
}
