package main

import (
	"fmt"
	"maps"
	"slices"
)

// blockReport is a block of reports/blocks.json.
type blockReport struct {
	Definition struct{ Type string }
	Properties map[string][]string
	States     []stateReport

	base stateReport
}

type stateReport struct {
	ID         int
	Default    bool
	Properties map[string]string
}

func (r *release) loadBlocks() error {
	var report map[string]*blockReport
	if err := readJSON(&report, r.dir, "reports", "blocks.json"); err != nil {
		return err
	}
	r.blocks = map[string]*blockReport{}
	for name, b := range report {
		slices.SortFunc(b.States, func(a, b stateReport) int { return a.ID - b.ID })
		for _, s := range b.States {
			if s.Default {
				b.base = s
			}
			// pkg/mc/block finds a state's properties by this arithmetic.
			if b.state(s.Properties) != s.ID {
				return fmt.Errorf("the states of %s are not numbered in the order of their properties' names", name)
			}
		}
		r.blocks[short(name)] = b
		r.states += len(b.States)
	}
	return nil
}

func (b *blockReport) propertyNames() []string { return slices.Sorted(maps.Keys(b.Properties)) }

// state returns the id of the state with the given properties. Those that are
// left out, or have a value that the block lacks, take their default.
func (b *blockReport) state(properties map[string]string) int {
	offset := 0
	for _, name := range b.propertyNames() {
		values := b.Properties[name]
		i := slices.Index(values, properties[name])
		if i < 0 {
			i = slices.Index(values, b.base.Properties[name])
		}
		offset = offset*len(values) + i
	}
	return b.States[0].ID + offset
}

// nearestStates returns the block of r that is nearest to the given one, and
// the id in r for each of its states.
func (r *release) nearestStates(name string, b *blockReport) (string, []int, error) {
	kin, err := r.nearest("block", name)
	if err != nil {
		return "", nil, err
	}
	target := r.blocks[kin]
	ids := make([]int, len(b.States))
	for i, s := range b.States {
		properties := s.Properties
		if short(b.Definition.Type) == "shelf" && kin != name {
			// An open trapdoor is a board against the same side of the block.
			properties = maps.Clone(properties)
			properties["open"] = "true"
		}
		ids[i] = target.state(properties)
	}
	return kin, ids, nil
}
