package config

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strconv"
)

// maxSteps bounds the values read from one file. Aliases of aliases would
// otherwise let a few lines stand for billions of them.
const maxSteps = 500_000

// decoder reads a tree into Go values. A value that is refused keeps its default.
type decoder struct {
	root     *node
	errs     Errors
	warnings Errors
	refused  []string // paths whose values are not what the file says
	steps    *int
	others   *otherGames
	unread   Errors // the keys that others let pass
}

func newDecoder(root *node) *decoder { return &decoder{root: root, steps: new(int)} }

func (d *decoder) refuse(n *node, path, format string, args ...any) {
	d.errs.add(n.line, path, format, args...)
	d.refused = append(d.refused, path)
}

func (d *decoder) group(p *place, n *node, path string) {
	switch {
	case n.kind == brokenNode:
		d.refused = append(d.refused, path)
		return
	case len(p.fields) > 0:
		for _, f := range p.fields {
			d.value(f.value, n, path, f.rules)
		}
		return
	case n.kind != mapNode && n.kind != nullNode:
		d.refuse(n, path, "expected keys with values (such as %q), not %s", p.example(), n)
		return
	}
	for _, e := range n.entries {
		if c := p.find(e.key); c != nil {
			d.group(c, e.value, join(path, e.key))
			continue
		}
		if d.others != nil && path == "" && e.key == "games" { // None of this program's has a key here.
			d.group(&place{}, e.value, e.key)
			continue
		}
		if d.foreign(p, path, e) {
			continue
		}
		_, misspelt := Nearest(e.key, p.names())
		if path == "" && !misspelt && e.value.onlyAnchors() {
			continue // its values are checked where they are used
		}
		advice := suggest(e.key, p.names())
		if home := p.pathTo(e.key); home != "" {
			advice = fmt.Sprintf("it belongs at %s, as a key indented under its parent", join(path, home))
		}
		d.errs.add(e.line, path, "unknown key %s; %s", quote(e.key), advice)
	}
}

func (p *place) example() string {
	if len(p.children) == 0 {
		return "key: value"
	}
	return p.children[0].name + ": …"
}

// pathTo finds the one key below p that is called name, or whose path is name.
func (p *place) pathTo(name string) string {
	var found []string
	p.each("", func(c *place, path string) {
		if c.name == name || path == name {
			found = append(found, path)
		}
	})
	if len(found) != 1 {
		return ""
	}
	return found[0]
}

// each visits every place below p, parents first.
func (p *place) each(path string, visit func(*place, string)) {
	for _, c := range p.children {
		visit(c, join(path, c.name))
		c.each(join(path, c.name), visit)
	}
}

func (d *decoder) value(v reflect.Value, n *node, path string, r rules) {
	if *d.steps++; *d.steps > maxSteps || n.kind == brokenNode {
		if *d.steps == maxSteps+1 {
			d.errs.add(n.line, path, "aliases expand to more than %d values", maxSteps)
		}
		d.refused = append(d.refused, path)
		return
	}
	if modes, ok := v.Addr().Interface().(*modeList); ok {
		modes.given = n
		return
	}
	if u, ok := v.Addr().Interface().(Unmarshaler); ok {
		d.custom(u, n, path, r)
		return
	}
	_, isText := v.Addr().Interface().(encoding.TextUnmarshaler)
	switch kind := v.Kind(); {
	case isText:
		d.scalar(v, n, path, r)
	case kind == reflect.Struct:
		d.group(layoutOf(v, r), n, path)
	case kind == reflect.Pointer && n.kind == nullNode:
		v.SetZero()
	case kind == reflect.Pointer:
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		d.value(v.Elem(), n, path, r)
	case kind == reflect.Slice, kind == reflect.Array:
		d.list(v, n, path, r)
	case kind == reflect.Map:
		d.mapping(v, n, path, r)
	case kind == reflect.Interface && v.NumMethod() == 0:
		d.untyped(v, n, path)
	default:
		d.scalar(v, n, path, r)
	}
}

func (d *decoder) custom(u Unmarshaler, n *node, path string, r rules) {
	err := u.UnmarshalConfig(func(into any) error {
		v := reflect.ValueOf(into)
		if v.Kind() != reflect.Pointer || v.IsNil() {
			return fmt.Errorf("UnmarshalConfig must decode into a pointer, not %T", into)
		}
		attempt := decoder{root: d.root, steps: d.steps}
		attempt.value(v.Elem(), n, path, r)
		if len(attempt.errs) > 0 {
			return attempt.errs
		}
		return nil
	})
	if err == nil {
		return
	}
	d.refused = append(d.refused, path)
	if errs, ok := errors.AsType[Errors](err); ok {
		d.errs = append(d.errs, errs...)
		return
	}
	eachCause(err, "", func(below string, err error) {
		line := n.lineOf(below)
		if line == 0 {
			line = n.line
		}
		d.errs.add(line, join(path, below), "%v", err)
	})
}

func (d *decoder) list(v reflect.Value, n *node, path string, r rules) {
	items := n.items
	switch {
	case n.kind == scalarNode && v.Type().Elem().Kind() == reflect.String:
		items = []*node{n} // `admins: ana` can mean only one thing
	case n.kind != listNode && n.kind != nullNode:
		d.refuse(n, path, "expected a list, not %s; start each entry with \"- \"", n)
		return
	}
	if v.Kind() == reflect.Array {
		r.min, r.max = strconv.Itoa(v.Len()), strconv.Itoa(v.Len())
	}
	if err := r.checkLength(len(items), "entries"); err != nil {
		d.refuse(n, path, "%v", err)
		return
	}
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	}
	r.min, r.max = "", ""
	for i, item := range items {
		d.value(v.Index(i), item, join(path, strconv.Itoa(i)), r)
	}
}

// mapping reads a Go map. Bounds apply to its values.
func (d *decoder) mapping(v reflect.Value, n *node, path string, r rules) {
	if n.kind != mapNode && n.kind != nullNode {
		d.refuse(n, path, "expected keys with values, not %s", n)
		return
	}
	v.Set(reflect.MakeMap(v.Type()))
	seen := map[any]entry{}
	for _, e := range n.entries {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		before := len(d.refused)
		d.scalar(key, &node{kind: scalarNode, line: e.line, text: e.key}, join(path, e.key), rules{})
		keyIsGood := len(d.refused) == before
		d.value(value, e.value, join(path, e.key), r)
		if !keyIsGood {
			continue
		}
		if first, ok := seen[key.Interface()]; ok && first.key != e.key {
			d.errs.add(e.line, join(path, e.key), "duplicate key, the same as %s on line %d; keep one of the two", quote(first.key), first.line)
		}
		seen[key.Interface()] = e
		v.SetMapIndex(key, value)
	}
}

// untyped reads into an `any`: a string, a []any or a map[string]any.
func (d *decoder) untyped(v reflect.Value, n *node, path string) {
	var typed reflect.Value
	switch n.kind {
	case scalarNode:
		typed = reflect.ValueOf(new(string)).Elem()
	case listNode:
		typed = reflect.ValueOf(new([]any)).Elem()
	case mapNode:
		typed = reflect.ValueOf(new(map[string]any)).Elem()
	default:
		v.SetZero()
		return
	}
	d.value(typed, n, path, rules{})
	v.Set(typed)
}
