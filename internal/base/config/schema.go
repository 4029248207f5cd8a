package config

import (
	"encoding/json"
	"reflect"
	"slices"
)

type schema = map[string]any

// Schema returns a JSON Schema of the file, for editors. It is looser than the
// reader, which alone knows names, placeholders and rules between keys.
func Schema(sections ...Section) []byte {
	root := placeSchema(defaults(sections).layout(), nil, true)
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	root["title"] = "Roundhouse config"
	root["patternProperties"] = schema{"^x-": schema{"description": "A place for anchors."}}
	out, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		panic(err) // only a default that is not a finite number can cause this
	}
	return append(out, '\n')
}

// placeSchema describes a key. Enclosing lists the types that it is inside, so
// that a type which holds itself ends.
func placeSchema(p *place, enclosing []reflect.Type, withDefaults bool) schema {
	var s schema
	switch {
	case p.modes != nil:
		s = schema{
			"type": []string{"object", "null"}, "propertyNames": schema{"pattern": ModeName.String()}, "maxProperties": MaxModes,
			"additionalProperties": placeSchema(p.modes.keys(), enclosing, false), "default": jsonValue(p.plain()),
		}
	case len(p.fields) > 0:
		f := p.fields[0]
		s = typeSchema(f.value.Type(), f.rules, enclosing)
		if withDefaults {
			s["default"] = jsonValue(plain(f.value))
		}
	default:
		properties := schema{}
		for _, c := range p.children {
			properties[c.name] = placeSchema(c, enclosing, withDefaults)
		}
		s = schema{"type": []string{"object", "null"}, "properties": properties, "additionalProperties": false}
	}
	if description := p.explain(); description != "" {
		s["description"] = description
	}
	return s
}

func typeSchema(t reflect.Type, r rules, enclosing []reflect.Type) schema {
	if reflect.PointerTo(t).Implements(unmarshalerType) || slices.Contains(enclosing, t) {
		return schema{}
	}
	enclosing = append(slices.Clip(enclosing), t)
	zero := reflect.New(t).Elem()
	switch kind := t.Kind(); {
	case t == durationType:
		return schema{"type": []string{"number", "string"}}
	case len(r.oneof) > 0 && kind == reflect.String:
		// Editors offer the words, and accept them in another letter case.
		return schema{"anyOf": []schema{{"enum": r.oneof}, {"type": "string"}}}
	case readsItself(t), kind == reflect.String:
		return schema{"type": []string{"string", "number"}}
	case kind == reflect.Bool:
		return schema{"type": []string{"boolean", "string"}}
	case zero.CanInt(), zero.CanUint():
		return bounded(schema{"type": []string{"integer", "string"}}, r, "minimum", "maximum")
	case zero.CanFloat():
		return bounded(schema{"type": []string{"number", "string"}}, r, "minimum", "maximum")
	case kind == reflect.Pointer:
		return schema{"anyOf": []schema{typeSchema(t.Elem(), r, enclosing), {"type": "null"}}}
	case kind == reflect.Struct:
		return placeSchema(layoutOf(zero, r), enclosing, false)
	case kind == reflect.Slice, kind == reflect.Array:
		types := []string{"array", "null"}
		if t.Elem().Kind() == reflect.String {
			types = append(types, "string")
		}
		items := typeSchema(t.Elem(), rules{oneof: r.oneof, vars: r.vars}, enclosing)
		return bounded(schema{"type": types, "items": items}, r, "minItems", "maxItems")
	case kind == reflect.Map:
		return schema{"type": []string{"object", "null"}, "additionalProperties": typeSchema(t.Elem(), r, enclosing)}
	}
	return schema{}
}

func bounded(s schema, r rules, low, high string) schema {
	if x, ok := number(r.min); ok {
		s[low] = x
	}
	if x, ok := number(r.max); ok {
		s[high] = x
	}
	return s
}

func jsonValue(value any) any {
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = jsonValue(item)
		}
		return list
	case object:
		members := map[string]any{}
		for _, m := range value {
			members[m.key] = jsonValue(m.value)
		}
		return members
	}
	return value
}
