package config

import (
	"io/fs"
	"reflect"
	"strconv"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Line is a text.Template somewhere in a config.
type Line struct {
	// Key is where a language file has it: at its own path, or under "words." if it is in a list.
	Key  string
	Text text.Template
	// Shares is the key of the line that it inherits, if it reads the same as that.
	Shares string

	nested bool // in a list or a map
	rules  rules
}

// Lines returns every line that players can read.
func (c *Config) Lines() (lines []Line) {
	root := c.layout()
	inherited := c.inherited(root)
	root.eachLine(lineWalk{visit: func(line Line, _ reflect.Value) {
		line.Shares = inherited[line.Key]
		lines = append(lines, line)
	}}, "")
	return lines
}

// KeyLines gives lines their keys, so that they can be translated: those of the keys
// given, which may be more. It is a part of loading, and must come before anything reads the config.
func (c *Config) KeyLines(keys []string) {
	c.keyed = keys
	wanted := make(map[string]bool, len(keys))
	for _, key := range keys {
		wanted[key] = true
	}
	c.eachLine(func(line Line, v reflect.Value) {
		if wanted[line.Key] {
			v.SetString(string(line.Text.Keyed(line.keyInText())))
		}
	})
}

// KeyedLines returns what KeyLines was given.
func (c *Config) KeyedLines() []string {
	if c == nil {
		return nil
	}
	return c.keyed
}

// Nested reports whether the line is in a list or a map.
func (l Line) Nested() bool { return l.nested }

// keyInText is empty for a line that is found by its words.
func (l Line) keyInText() string {
	if l.Key == wordsKey+"."+string(l.Text) {
		return ""
	}
	return l.Key
}

type lineVisitor func(line Line, settable reflect.Value)

func (c *Config) eachLine(visit lineVisitor) { c.layout().eachLine(lineWalk{visit: visit}, "") }

// lineWalk is a search for lines, and what it has gone through to get where it is.
type lineWalk struct {
	visit          lineVisitor
	nested, listed bool
}

func (p *place) eachLine(w lineWalk, path string) {
	for _, f := range p.fields {
		w.value(f.value, path, f.rules)
	}
	for _, child := range p.children {
		child.eachLine(w, join(path, child.name))
	}
}

func (w lineWalk) value(v reflect.Value, path string, r rules) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == templateType {
			_, bare := text.Template(v.String()).Key()
			if w.listed {
				path = wordsKey + "." + string(bare)
			}
			w.visit(Line{Key: path, Text: bare, nested: w.nested, rules: r}, v)
		}
	case reflect.Pointer:
		if !v.IsNil() {
			w.value(v.Elem(), path, r)
		}
	case reflect.Struct:
		layoutOf(v, r).eachLine(w, path)
	case reflect.Slice, reflect.Array:
		w.nested, w.listed = true, true
		for i := range v.Len() {
			w.value(v.Index(i), join(path, strconv.Itoa(i)), r)
		}
	case reflect.Map:
		w.nested = true
		for _, key := range sortedKeys(v) {
			entry := clone(v.MapIndex(key))
			if w.value(entry, join(path, keyText(key)), r); !reflect.DeepEqual(entry.Interface(), v.MapIndex(key).Interface()) {
				v.SetMapIndex(key, entry)
			}
		}
	}
}

// Translated returns the section with language files of its own, such as a game brings.
func (k *Key[T]) Translated(files fs.FS) *Key[T] {
	with := *k
	with.files = files
	return &with
}

func (k *Key[T]) languageFiles() fs.FS { return k.files }

// LanguageFiles yields the path and the files of each section that has some.
func (c *Config) LanguageFiles(yield func(string, fs.FS) bool) {
	for _, s := range c.sections {
		if own, ok := s.(interface{ languageFiles() fs.FS }); ok && own.languageFiles() != nil && !yield(s.Path(), own.languageFiles()) {
			return
		}
	}
}

// Has reports whether the config was loaded with a section.
func (c *Config) Has(s Section) bool { return c != nil && c.values[s] != nil }

// Defaults returns the config that an empty file would have given.
func (c *Config) Defaults() *Config {
	empty := defaults(c.sections)
	empty.others = c.others
	return empty
}

// Warn adds to the config's warnings. It is a part of loading.
func (c *Config) Warn(more ...Error) { c.warnings.add(more...) }
