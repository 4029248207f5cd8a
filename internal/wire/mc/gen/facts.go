package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
)

// facts holds what minecraft-data knows and Mojang's reports leave out.
type facts struct {
	blocks, items, foods, entities map[string]fact

	collision struct {
		Blocks map[string]json.RawMessage // a shape, or one for each state
		Shapes map[int][][6]float64
	}
}

// fact has the fields that we use from any of minecraft-data's lists.
type fact struct {
	Name                     string
	Hardness, Resistance     float64
	EmitLight, FilterLight   int
	StackSize, MaxDurability int
	FoodPoints, Saturation   float64
	Width, Height            float64
	MetadataKeys             []string
}

func loadFacts(pkg string) (*facts, error) {
	dir := filepath.Join(pkg, "minecraft-data", "data", "pc", measured)
	f := &facts{}
	list := func(file string, into *map[string]fact) error {
		var all []fact
		err := readJSON(&all, dir, file)
		*into = map[string]fact{}
		for _, e := range all {
			(*into)[e.Name] = e
		}
		return err
	}
	if err := readJSON(&f.collision, dir, "blockCollisionShapes.json"); err != nil {
		return nil, fmt.Errorf("minecraft-data: %w", err)
	}
	return f, errors.Join(
		list("blocks.json", &f.blocks),
		list("items.json", &f.items),
		list("foods.json", &f.foods),
		list("entities.json", &f.entities),
	)
}

// shape returns the collision boxes of a block's nth state.
func (f *facts) shape(block string, n int) ([][6]float64, error) {
	var one int
	if json.Unmarshal(f.collision.Blocks[block], &one) == nil {
		return f.collision.Shapes[one], nil
	}
	var each []int
	if json.Unmarshal(f.collision.Blocks[block], &each) != nil || n >= len(each) {
		return nil, fmt.Errorf("minecraft-data has no shape for state %d of %s", n, block)
	}
	return f.collision.Shapes[each[n]], nil
}
