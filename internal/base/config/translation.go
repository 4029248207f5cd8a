package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// unset marks a line that a language file has not given.
	unset = "\x00"
	// wordsKey holds translations by their text, for what has no key.
	wordsKey = "words"
)

// Translator reads language files, which have some of a config's lines under the
// same keys. It belongs to one goroutine.
type Translator struct {
	cfg   *Config
	keys  *place
	slots map[string]*text.Template
	rows  map[string]int // how many a translation must have
	words map[string]string
}

// Translator returns a reader of the config's language files. It takes the [Config.Lines]
// of the config's defaults and of the config itself, which are slow to list.
func (c *Config) Translator(defaults, lines []Line) *Translator {
	t := &Translator{cfg: c, keys: &place{}, slots: map[string]*text.Template{}, rows: map[string]int{}}
	t.allow("language.name", rules{})
	t.allow("language.decimal-mark", rules{})
	t.keys.at(wordsKey).fields = []field{{value: reflect.ValueOf(&t.words).Elem()}}
	for _, line := range defaults { // which say what placeholders a line may have
		t.allow(line.Key, line.rules)
	}
	for _, line := range lines {
		t.allow(line.Key, line.rules)
		if line.Text != "" && !line.nested { // A sidebar is cut into its rows before anyone's language is known.
			t.rows[line.Key] = rowsOf(line.Text)
		}
	}
	return t
}

func rowsOf(line text.Template) int { return strings.Count(line.With().String(), "\n") + 1 }

func (t *Translator) allow(key string, r rules) {
	if strings.HasPrefix(key, wordsKey+".") {
		return
	}
	p := t.keys.at(key)
	if t.slots[key] == nil {
		t.slots[key] = new(text.Template)
		p.fields = []field{{value: reflect.ValueOf(t.slots[key]).Elem()}}
	}
	p.fields[0].vars = union(p.fields[0].vars, r.vars)
}

// ReadFile is [Translator.Read] for a file on disk.
func (t *Translator) ReadFile(file string) (text.Language, error) {
	data, err := readFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read the language file: %w", err)
	}
	return t.Read(file, data)
}

// Read returns the lines of a file called name that have no fault. Its error is an Errors.
func (t *Translator) Read(name string, data []byte) (text.Language, error) {
	root, errs := read(data)
	language := text.Language{}
	if root != nil {
		t.words = nil
		for _, slot := range t.slots {
			*slot = unset
		}
		spellOut(t.keys, root)
		d := newDecoder(root)
		d.others, d.unread = t.cfg.others, slices.Clone(t.cfg.unread)
		d.group(t.keys, root, "")
		t.collect(d, language)
		errs = append(errs, d.errs...)
	}
	if len(errs) > 0 {
		return language, errs.in(name)
	}
	return language, nil
}

func (t *Translator) collect(d *decoder, language text.Language) {
	for key, slot := range t.slots {
		switch rows := t.rows[key]; {
		case *slot == unset:
		case rows > 0 && rowsOf(*slot) != rows:
			d.errs.add(d.root.lineOf(key), key, "it must have %d lines, as the config's has", rows)
		default:
			language[key] = *slot
		}
	}
	if t.words == nil {
		return
	}
	for _, e := range d.root.under(wordsKey).entries {
		translated, path := text.Template(t.words[e.key]), join(wordsKey, e.key)
		if err := (rules{vars: text.Template(e.key).Placeholders()}).checkPlaceholders(translated); err != nil && !isWarning(err) {
			d.errs.add(e.line, path, "%v", err)
		} else if translated != "" {
			language[path] = translated
		}
	}
}

// spellOut lets a line stand for `text: line`, as it may in the config.
func spellOut(p *place, n *node) {
	for i, e := range n.entries {
		switch child := p.find(e.key); {
		case child == nil:
		case child.find("text") != nil && (e.value.kind == scalarNode || e.value.kind == listNode):
			n.entries[i].value = &node{kind: mapNode, line: e.line, entries: []entry{{"text", e.line, e.value}}}
		default:
			spellOut(child, e.value)
		}
	}
}
