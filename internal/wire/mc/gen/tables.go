package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// table is the file that internal/wire/mc/tables reads for one protocol.
type table struct {
	Packets    map[string][]string
	Registries map[string][]string
	Synced     []string
	Tags       map[string]map[string][]int
	States     int
	// IDs turns a value of pkg/mc into the release's id, by registry.
	IDs map[string]runs
	// BlockEntities has the first state, the number of states and the type.
	BlockEntities [][3]int
}

// runs is a list of numbers, as pairs of a start and how many count up from it.
type runs [][2]int

func (r *runs) add(ids ...int) {
	for _, id := range ids {
		if n := len(*r) - 1; n >= 0 && (*r)[n][0]+(*r)[n][1] == id {
			(*r)[n][1]++
		} else {
			*r = append(*r, [2]int{id, 1})
		}
	}
}

// wireRegistries are the static registries whose ids some packet carries. The
// others serve only world generation, loot and the like.
var wireRegistries = []string{
	"attribute", "block", "block_entity_type", "command_argument_type", "consume_effect_type", "custom_stat",
	"data_component_type", "entity_type", "fluid", "game_event", "item", "map_decoration_type", "menu", "mob_effect",
	"number_format_type", "particle_type", "position_source_type", "potion", "recipe_display", "slot_display",
	"sound_event", "stat_type", "villager_profession", "villager_type",
}

func (g *generator) tables(releases []*release) error {
	const dir = "internal/wire/mc/tables"
	s := newSource(dir)
	s.line("var all = []*Table{")
	var errs error
	for _, r := range releases {
		s.line("{Protocol: %d, Releases: %#v},", r.Protocol, r.Releases)
		t, err := g.table(r)
		var packed bytes.Buffer
		z := gzip.NewWriter(&packed)
		errs = errors.Join(errs, err, json.NewEncoder(z).Encode(t), z.Close())
		g.out[fmt.Sprintf("%s/data/%d.json.gz", dir, r.Protocol)] = packed.Bytes()
	}
	s.line("}")
	return errors.Join(errs, g.out.add(s))
}

func (g *generator) table(r *release) (table, error) {
	t := table{
		Packets: r.packets, Synced: r.synced, Tags: r.tags, States: r.states,
		Registries: map[string][]string{}, IDs: map[string]runs{},
	}
	for registry, names := range r.registries {
		if slices.Contains(wireRegistries, registry) || slices.Contains(r.synced, registry) || r.tags[registry] != nil {
			t.Registries[registry] = names
		}
	}

	var errs error
	for _, registry := range []string{"item", "sound_event", "particle_type", "mob_effect", "potion", "enchantment", "entity_type", "damage_type"} {
		var ids runs
		if registry != "item" {
			ids.add(r.ids[registry][inPlaceOfNone[registry]])
		}
		for _, name := range g.canon.registries[registry] {
			kin, err := r.nearest(registry, name)
			errs = errors.Join(errs, err)
			ids.add(r.ids[registry][kin])
		}
		t.IDs[registry] = ids
	}

	var states runs
	for _, name := range g.canon.registries["block"] {
		b := g.canon.blocks[name]
		kin, ids, err := r.nearestStates(name, b)
		if err != nil {
			return t, err
		}
		states.add(ids...)
		if id, ok := r.ids["block_entity_type"][blockEntity(kin, cmp.Or(g.canon.blocks[kin], b))]; ok {
			t.BlockEntities = append(t.BlockEntities, [3]int{b.States[0].ID, len(b.States), id})
		}
	}
	t.IDs["block"] = states
	return t, errs
}

// inPlaceOfNone is what a zero value is sent as. The other registries send
// their first entry: a client disconnects on an id out of range.
var inPlaceOfNone = map[string]string{
	"sound_event": "intentionally_empty", "particle_type": "smoke", "potion": "water",
	"entity_type": "marker", "damage_type": "generic",
}

// blockEntities names the block entity of the kinds of block that are not
// named after theirs. The reports do not link the two.
var blockEntities = map[string]string{
	"standing_sign": "sign", "wall_sign": "sign", "ceiling_hanging_sign": "hanging_sign", "wall_hanging_sign": "hanging_sign",
	"wall_banner": "banner", "brushable": "brushable_block", "chiseled_book_shelf": "chiseled_bookshelf",
	"command": "command_block", "enchantment_table": "enchanting_table", "spawner": "mob_spawner",
	"moving_piston": "piston", "structure": "structure_block", "test": "test_block", "test_instance": "test_instance_block",
	"copper_chest": "chest", "weathering_copper_chest": "chest", "weathering_copper_golem_statue": "copper_golem_statue",
}

// blockEntity takes the canonical report of a block, since not every release's
// says what kind of block it is.
func blockEntity(name string, b *blockReport) string {
	kind := short(b.Definition.Type)
	if strings.HasSuffix(name, "_skull") || strings.HasSuffix(name, "_head") && name != "piston_head" {
		return "skull"
	}
	if entity, ok := blockEntities[kind]; ok {
		return entity
	}
	return kind
}
