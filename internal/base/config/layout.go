package config

import (
	"encoding"
	"reflect"
	"strings"
	"time"
	"unicode"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var (
	durationType    = reflect.TypeFor[time.Duration]()
	templateType    = reflect.TypeFor[text.Template]()
	unmarshalerType = reflect.TypeFor[Unmarshaler]()
	textType        = reflect.TypeFor[encoding.TextUnmarshaler]()
)

// place is a key of the file: a group of keys, or one that holds a value.
// Reading, printing and documenting all walk a tree of places.
type place struct {
	name     string
	doc      string
	children []*place
	fields   []field     // where the value goes; several if sections share the key
	modes    *modesPlace // nil unless it holds a game's modes
}

// field is a Go value, with what its tags and its default allow.
type field struct {
	value reflect.Value
	rules
}

type rules struct {
	min, max string
	oneof    []string
	vars     []string
	unset    bool // the default is the empty string, which Print writes
}

func (c *Config) layout() *place {
	root := &place{}
	for _, s := range c.sections {
		if _, last := c.values[s].(*Offer); !last {
			root.at(s.Path()).add(reflect.ValueOf(c.values[s]).Elem(), s.help(), rules{})
		}
	}
	for _, s := range c.sections {
		if offer, ok := c.values[s].(*Offer); ok {
			c.addOffer(root.at(s.Path()), s.Path(), offer)
		}
	}
	return root
}

// at returns the place that a path leads to, which it makes if need be.
func (p *place) at(path string) *place {
	if path != "" {
		for name := range strings.SplitSeq(path, ".") {
			p = p.child(name)
		}
	}
	return p
}

// layoutOf returns the keys of a struct that is an element of a list or a map.
func layoutOf(v reflect.Value, r rules) *place {
	p := &place{}
	p.addFields(v, r)
	return p
}

func (p *place) find(name string) *place {
	for _, c := range p.children {
		if c.name == name {
			return c
		}
	}
	return nil
}

func (p *place) child(name string) *place {
	c := p.find(name)
	if c == nil {
		c = &place{name: name}
		p.children = append(p.children, c)
	}
	return c
}

func (p *place) names() []string {
	names := make([]string, len(p.children))
	for i, c := range p.children {
		names[i] = c.name
	}
	return names
}

func (p *place) add(v reflect.Value, doc string, r rules) {
	if p.doc == "" {
		p.doc = doc
	}
	if v.Kind() == reflect.Struct && !readsItself(v.Type()) {
		p.addFields(v, r)
		return
	}
	walk(v, "", func(v reflect.Value, _ string) {
		if v.Type() == templateType {
			r.vars = union(r.vars, text.Template(v.String()).Placeholders())
		}
	})
	r.unset = v.Kind() == reflect.String && v.IsZero()
	p.fields = append(p.fields, field{v, r})
}

func (p *place) addFields(v reflect.Value, outer rules) {
	for i := range v.NumField() {
		f := v.Type().Field(i)
		key, ok := keyOf(f)
		if !ok {
			continue
		}
		r := rules{min: f.Tag.Get("min"), max: f.Tag.Get("max"), oneof: words(f.Tag.Get("oneof")), vars: union(outer.vars, words(f.Tag.Get("vars")))}
		if key == "" {
			p.addFields(v.Field(i), r)
		} else {
			p.child(key).add(v.Field(i), f.Tag.Get("doc"), r)
		}
	}
}

// keyOf returns a field's key, which is empty if the field is inlined, and
// whether the file can set the field at all.
func keyOf(f reflect.StructField) (string, bool) {
	name, option, _ := strings.Cut(f.Tag.Get("yaml"), ",")
	switch {
	case name == "-", f.Type.Kind() == reflect.Func:
		return "", false
	case name == "" && (f.Anonymous || option == "inline") && f.Type.Kind() == reflect.Struct:
		return "", true
	case name == "":
		name = kebab(f.Name)
	}
	return name, f.IsExported()
}

func readsItself(t reflect.Type) bool {
	t = reflect.PointerTo(t)
	return t.Implements(unmarshalerType) || t.Implements(textType)
}

// kebab turns MaxPlayers into max-players, and ServerMOTDLine into server-motd-line.
func kebab(name string) string {
	var b strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			b.WriteByte('-')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

func words(tag string) []string {
	return strings.FieldsFunc(tag, func(r rune) bool { return r == ',' || r == ' ' })
}

// union returns a with those of b that it lacks, and changes neither.
func union(a, b []string) []string {
	a = a[:len(a):len(a)]
	for _, word := range b {
		if _, ok := among(word, a); !ok {
			a = append(a, word)
		}
	}
	return a
}

// among finds word in names, whatever its letter case.
func among(word string, names []string) (string, bool) {
	for _, name := range names {
		if strings.EqualFold(word, name) {
			return name, true
		}
	}
	return "", false
}
