package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// unset marks a line that a language file has not given.
const unset = "\x00"

// lines returns the keys that hold a text.Template of their own, outside any list or map.
func (c *Config) lines() *place {
	var keep func(p *place) bool
	keep = func(p *place) bool {
		p.children = slices.DeleteFunc(p.children, func(child *place) bool { return !keep(child) })
		return len(p.children) > 0 || len(p.fields) > 0 && p.fields[0].value.Type() == templateType
	}
	root := c.layout()
	keep(root)
	return root
}

// eachLine visits every field of the tree that [Config.lines] returns.
func (p *place) eachLine(visit func(key string, line *text.Template)) {
	p.each("", func(p *place, path string) {
		for _, f := range p.fields {
			visit(path, f.value.Addr().Interface().(*text.Template))
		}
	})
}

// Translation reads a file that has some of the config's lines, under the same keys,
// in another language. Its error is an Errors, unless the file cannot be read.
func (c *Config) Translation(file string) (text.Language, error) {
	data, err := readFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the language file: %w", err)
	}
	root, errs := read(data)
	language := text.Language{}
	if root != nil {
		lines := defaults(c.sections).lines() // whose placeholders are now known
		lines.eachLine(func(_ string, line *text.Template) { *line = unset })
		d := newDecoder(root)
		d.others, d.unread = c.others, slices.Clone(c.unread)
		d.group(lines, root, "")
		errs = append(errs, d.errs...)
		lines.eachLine(func(key string, line *text.Template) {
			if *line != unset {
				language[key] = *line
			}
		})
	}
	// A sidebar is cut into its rows before anyone's language is known.
	c.lines().eachLine(func(key string, line *text.Template) {
		rows := strings.Count(string(*line), "\n")
		if translated, ok := language[key]; ok && *line != "" && strings.Count(string(translated), "\n") != rows {
			errs.add(0, key, "it must have %d lines, as the config's has", rows+1)
		}
	})
	if len(errs) > 0 {
		return language, errs.in(file)
	}
	return language, nil
}

// KeyLines gives some lines their keys, so that they can be translated. It is a
// part of loading, and must come before anything reads the config.
func (c *Config) KeyLines(keys []string) {
	c.keyed = keys
	c.lines().eachLine(func(key string, line *text.Template) {
		if slices.Contains(keys, key) {
			*line = line.Keyed(key)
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
