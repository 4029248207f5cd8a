package config

import (
	"encoding"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Print returns the config as it was understood: YAML with every key, which
// loads to the same values.
func Print(cfg *Config) string {
	if cfg == nil {
		return ""
	}
	var w yamlWriter
	w.keys(cfg.written(), "")
	return w.String()
}

// Commented returns a config file that sets every key to its default, with a comment on each.
func Commented(sections ...Section) string {
	w := yamlWriter{comments: true}
	w.WriteString("# Every key is optional, and is shown here with its default.\n" +
		"# Times are seconds, or such as 90s and 2m. A list or a map replaces its default whole.\n" +
		"# `roundhouse check FILE` says whether this file is good.\n")
	w.keys(defaults(sections).written(), "")
	return w.String()
}

// object is keys with values, in order.
type object []member

type member struct {
	key   string
	value any
}

// plain reduces v to nil, a bool, a number, a string, a []any or an object.
func plain(v reflect.Value) any {
	if !v.IsValid() {
		return nil
	}
	if v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		return plain(v.Elem())
	}
	v = clone(v)
	switch m := v.Addr().Interface().(type) {
	case *time.Duration:
		return durationText(*m)
	case Marshaler:
		return plain(reflect.ValueOf(m.MarshalConfig()))
	case encoding.TextMarshaler:
		if b, err := m.MarshalText(); err == nil {
			return string(b)
		}
	}
	switch v.Kind() {
	case reflect.Struct:
		return layoutOf(v, rules{}).plain()
	case reflect.Slice, reflect.Array:
		list := []any{}
		for i := range v.Len() {
			list = append(list, plain(v.Index(i)))
		}
		return list
	case reflect.Map:
		o := object{}
		for _, key := range sortedKeys(v) {
			o = append(o, member{keyText(key), plain(v.MapIndex(key))})
		}
		return o
	}
	return plainScalar(v)
}

func plainScalar(v reflect.Value) any {
	switch {
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.Type() == templateType:
		_, bare := text.Template(v.String()).Key()
		return string(bare)
	case v.Kind() == reflect.String:
		return v.String()
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case v.Kind() == reflect.Float32:
		return float32(v.Float())
	case v.CanFloat():
		return v.Float()
	}
	return nil
}

func (p *place) plain() any {
	if p.modes != nil {
		return p.modes.plain()
	}
	if len(p.fields) > 0 {
		return plain(p.fields[0].value)
	}
	o := object{}
	for _, c := range p.children {
		o = append(o, member{c.name, c.plain()})
	}
	return o
}

func durationText(d time.Duration) string {
	switch {
	case d != 0 && d%time.Hour == 0:
		return fmt.Sprintf("%dh", d/time.Hour)
	case d != 0 && d%time.Minute == 0:
		return fmt.Sprintf("%dm", d/time.Minute)
	}
	return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) + "s"
}

var (
	bareWord    = regexp.MustCompile(`^([A-Za-z][\w-]*|[0-9.]+[smh])$`)
	bareKey     = regexp.MustCompile(`^\w[\w-]*$`)
	yamlKeyword = regexp.MustCompile(`^(?i:null|true|false|yes|no|on|off|y|n)$`)
)

func keyYAML(key string) string {
	if bareKey.MatchString(key) && !yamlKeyword.MatchString(key) {
		return key
	}
	return strconv.Quote(key)
}

// flow writes a plain value as YAML on one line.
func flow(value any) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		if bareWord.MatchString(value) && !yamlKeyword.MatchString(value) {
			return value
		}
		return strconv.Quote(value) // Go's escapes are a subset of YAML's
	case []any:
		for _, item := range value {
			parts = append(parts, flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case object:
		for _, m := range value {
			parts = append(parts, keyYAML(m.key)+": "+flow(m.value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(value)
}

const lineWidth = 100

type yamlWriter struct {
	strings.Builder
	comments bool
}

func (w *yamlWriter) keys(p *place, indent string) {
	for _, c := range p.children {
		if w.comments {
			if indent == "" {
				w.WriteByte('\n')
			}
			w.comment(c.explain(), indent)
		}
		if len(c.children) == 0 {
			w.member(member{c.name, c.plain()}, indent)
			continue
		}
		w.WriteString(indent + keyYAML(c.name) + ":\n")
		w.keys(c, indent+"  ")
	}
}

// member writes a key and its value, on several lines if one would be long.
func (w *yamlWriter) member(m member, indent string) {
	head := indent + keyYAML(m.key) + ":"
	line := head + " " + flow(m.value)
	list, _ := m.value.([]any)
	members, _ := m.value.(object)
	if len(line) <= lineWidth || len(list)+len(members) == 0 {
		w.WriteString(line + "\n")
		return
	}
	w.WriteString(head + "\n")
	for _, item := range list {
		w.WriteString(indent + "  - " + flow(item) + "\n")
	}
	for _, inner := range members {
		w.member(inner, indent+"  ")
	}
}

func (w *yamlWriter) comment(words, indent string) {
	line := ""
	for word := range strings.FieldsSeq(words) {
		if line != "" && len(indent)+len(line)+len(word)+2 > lineWidth {
			w.WriteString(indent + "#" + line + "\n")
			line = ""
		}
		line += " " + word
	}
	if line != "" {
		w.WriteString(indent + "#" + line + "\n")
	}
}

// explain gives a key's doc, followed by what its rules allow.
func (p *place) explain() string {
	var sentences []string
	if p.doc != "" {
		sentences = append(sentences, strings.ToUpper(p.doc[:1])+strings.TrimSuffix(p.doc[1:], ".")+".")
	}
	if len(p.fields) == 0 {
		return strings.Join(sentences, " ")
	}
	f := p.fields[0]
	if bounds := f.bounds(); bounds != "" {
		unit := map[reflect.Kind]string{reflect.Slice: " entries", reflect.String: " characters", reflect.Map: " each"}[f.value.Kind()]
		sentences = append(sentences, strings.ToUpper(bounds[:1])+bounds[1:]+unit+".")
	}
	if len(f.oneof) > 0 {
		sentences = append(sentences, "One of "+strings.Join(f.oneof, ", ")+".")
	}
	if len(f.vars) > 0 {
		sentences = append(sentences, "Placeholders: {"+strings.Join(f.vars, "}, {")+"}.")
	}
	return strings.Join(sentences, " ")
}
