package block

import (
	"fmt"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/internal/names"
)

// A block's states count through its properties as a number does through its
// digits, with the last property changing fastest.
type property struct {
	name   string
	values []string
}

var registry = &names.Registry{Noun: "block", Names: list, Aliases: map[string]string{
	"chain": "iron_chain", "grass": "short_grass", "grass_path": "dirt_path", "sign": "oak_sign", "wall_sign": "oak_wall_sign",
	"web": "cobweb", "workbench": "crafting_table", "mob_spawner": "spawner", "iron_fence": "iron_bars", "thin_glass": "glass_pane",
	"stationary_water": "water", "stationary_lava": "lava", "flowing_water": "water", "flowing_lava": "lava",
}}

func (s State) properties() []property { return layouts[s.kind().layout] }

// find returns a property's values, the index of the one that s has, and the
// distance between states that differ by one in it. values is nil if the block
// lacks the property.
func (s State) find(name string) (values []string, index, stride int) {
	stride = 1
	for _, p := range slices.Backward(s.properties()) {
		if p.name == name {
			return p.values, int(s-s.kind().first) / stride % len(p.values), stride
		}
		stride *= len(p.values)
	}
	return nil, 0, 0
}

// Get returns the value of a property, or "" if the block lacks it.
func (s State) Get(property string) string {
	values, index, _ := s.find(property)
	if values == nil {
		return ""
	}
	return values[index]
}

// With returns s with a property set. If the block lacks the property or the
// value, it returns s as it is.
func (s State) With(property, value string) State {
	values, index, stride := s.find(property)
	if wanted := slices.Index(values, value); wanted >= 0 {
		return State(int(s) + (wanted-index)*stride)
	}
	return s
}

// String returns the name, and the properties that differ from the default
// state's: "oak_stairs[facing=east]".
func (s State) String() string {
	if s >= States {
		return fmt.Sprintf("invalid_%d", int(s))
	}
	var changed []string
	for _, p := range s.properties() {
		if value := s.Get(p.name); value != s.Base().Get(p.name) {
			changed = append(changed, p.name+"="+value)
		}
	}
	if changed == nil {
		return s.Name()
	}
	return s.Name() + "[" + strings.Join(changed, ",") + "]"
}

// Spelled is String with every property. It is the form to store, since a release may change a default.
func (s State) Spelled() string {
	var all []string
	for _, p := range s.properties() {
		all = append(all, p.name+"="+s.Get(p.name))
	}
	if all == nil {
		return s.Name()
	}
	return s.Name() + "[" + strings.Join(all, ",") + "]"
}

// Parse returns the state of a text such as "oak_stairs[facing=east]".
// Properties that are left out take their default. It forgives case, spaces,
// "minecraft:" and Bukkit's spellings.
func Parse(text string) (State, error) {
	name, rest, hasProperties := strings.Cut(text, "[")
	index, err := names.Parse[uint16](registry, name)
	if err != nil {
		return Air, err
	}
	s := kinds[index].base
	rest, closed := strings.CutSuffix(strings.TrimSpace(rest), "]")
	if hasProperties && !closed {
		return Air, fmt.Errorf("the properties of %s must end with ]", s)
	}
	for pair := range strings.FieldsFuncSeq(strings.ToLower(strings.TrimSpace(rest)), func(r rune) bool { return r == ',' }) {
		property, value, _ := strings.Cut(pair, "=")
		if s, err = s.set(strings.TrimSpace(property), strings.TrimSpace(value)); err != nil {
			return Air, err
		}
	}
	return s, nil
}

// set is With, with an error where With would change nothing.
func (s State) set(property, value string) (State, error) {
	values, _, _ := s.find(property)
	if slices.Contains(values, value) {
		return s.With(property, value), nil
	}
	if values != nil {
		return s, fmt.Errorf("the %s of %s cannot be %.80q; use one of %s", property, s.Name(), value, strings.Join(values, ", "))
	}
	var known []string
	for _, p := range s.properties() {
		known = append(known, p.name)
	}
	if known == nil {
		return s, fmt.Errorf("%s has no properties", s.Name())
	}
	return s, fmt.Errorf("%s has no property %.80q; did you mean %q?", s.Name(), property, names.Nearest(property, known))
}

// MarshalText returns what String does. Store that: numbers change between builds.
func (s State) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a state, as Parse does.
func (s *State) UnmarshalText(text []byte) error { return names.Unmarshal(s, Parse, text) }
