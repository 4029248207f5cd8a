package config

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Review calls check with every T that a loaded file sets, in modes too, and
// returns what it says of them, with their lines. check may join several errors.
func Review[T any](c *Config, check func(T) error) Errors {
	root, _ := read(c.source)
	if root == nil {
		return nil
	}
	var notes Errors
	review := func(value any, at string) {
		walk(reflect.ValueOf(value).Elem(), "", func(v reflect.Value, below string) {
			if v.Type() != reflect.TypeFor[T]() || !v.CanInterface() {
				return
			}
			eachCause(check(v.Interface().(T)), "", func(_ string, err error) {
				if path, set := root.spells(join(at, below)); set {
					notes.add(root.lineOf(path), path, "%v", err)
				}
			})
		})
	}
	for _, s := range c.sections {
		review(c.values[s], s.Path())
		if _, ok := c.values[s].(*Offer); !ok {
			continue
		}
		for _, mode := range c.modes(s.Path(), newDecoder(&node{})) {
			for _, own := range c.sections {
				if own.Path() == s.Path() {
					review(mode.Config.values[own], mode.Config.modePath)
				}
			}
		}
	}
	return notes.in(c.file)
}

// spells reports whether the file sets the value at a path, and returns the path of the entry that does.
// That is shorter where a type reads itself from one word or one entry of a list.
func (n *node) spells(path string) (found string, set bool) {
	for key := range strings.SplitSeq(path, ".") {
		if i := slices.IndexFunc(n.entries, func(e entry) bool { return fold(e.key) == fold(key) }); i >= 0 {
			n = n.entries[i].value
		} else if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.items) {
			n = n.items[i]
		} else {
			return found, n.kind == scalarNode || strings.Count(path, ".") == strings.Count(found, ".")+1
		}
		found = join(found, key)
	}
	return found, true
}
