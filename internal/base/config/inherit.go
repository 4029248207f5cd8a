package config

import (
	"reflect"
	"slices"
)

// Inherit returns a section of lines that follow those of the same names in another, which must be
// loaded with it. A line is the section's own only if the file gives it something other than the
// other's default: a file that was written with every default then still follows.
func (k *Key[T]) Inherit(from Section) *Key[T] {
	with := *k
	with.from = from
	return &with
}

func (k *Key[T]) parent() Section { return k.from }

// inheritedLine is a line that may follow another.
type inheritedLine struct {
	key, parentKey       string
	own, parent, builtIn reflect.Value
}

func (c *Config) inheritedLines(yield func(inheritedLine) bool) {
	for _, s := range c.sections {
		heir, ok := s.(interface{ parent() Section })
		if !ok || !c.Has(heir.parent()) {
			continue
		}
		from := heir.parent()
		own, parent, builtIn := reflect.ValueOf(c.values[s]).Elem(), reflect.ValueOf(c.values[from]).Elem(), from.fresh()
		for i := range parent.NumField() {
			f := parent.Type().Field(i)
			if key, ok := keyOf(f); ok && !yield(inheritedLine{join(s.Path(), key), join(from.Path(), key), own.FieldByName(f.Name), parent.Field(i), builtIn.Field(i)}) {
				return
			}
		}
	}
}

func (c *Config) inherit() {
	for line := range c.inheritedLines {
		if line.own.Equal(line.builtIn) {
			line.own.Set(line.parent)
		}
	}
}

// inherited maps the key of each line that reads as the one that it follows to that one's key.
func (c *Config) inherited(root *place) map[string]string {
	keys := map[string]string{}
	for line := range c.inheritedLines {
		differs := func(f field) bool { return plain(f.value) != plain(line.parent) }
		if !slices.ContainsFunc(root.at(line.key).fields, differs) {
			keys[line.key] = line.parentKey
		}
	}
	return keys
}

// written returns the keys that a printed config has: all but the lines that only repeat what they inherit.
func (c *Config) written() *place {
	root := c.layout()
	inherited := c.inherited(root)
	root.each("", func(p *place, path string) {
		p.children = slices.DeleteFunc(p.children, func(child *place) bool { return inherited[join(path, child.name)] != "" })
	})
	return root
}
