package config

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// validate calls every Validator in v. What one says about a value that has
// already been refused is left out: it would be about a stand-in.
func (d *decoder) validate(v reflect.Value, path string) {
	walk(v, path, func(v reflect.Value, path string) {
		if !v.CanInterface() {
			return
		}
		if validator, ok := v.Addr().Interface().(Validator); ok {
			eachCause(validator.Validate(), path, func(path string, err error) {
				if isWarning(err) {
					d.warnings.add(d.root.lineOf(path), path, "%v", err)
				} else if !touches(d.refused, path) {
					d.errs.add(d.root.lineOf(path), path, "%v", err)
				}
			})
		}
	})
}

// touches reports whether a path holds, or is inside, any of some others.
func touches(others []string, path string) bool {
	return slices.ContainsFunc(others, func(other string) bool { return within(path, other) || within(other, path) })
}

func within(path, outer string) bool { return strings.HasPrefix(path+".", outer+".") }

// eachCause takes apart what errors.Join and At put together.
func eachCause(err error, path string, visit func(path string, err error)) {
	switch e := err.(type) { //nolint:errorlint // a wrapper's own words would be lost by unwrapping it
	case nil:
	case *located:
		eachCause(e.err, join(path, e.path), visit)
	case interface{ Unwrap() []error }:
		for _, cause := range e.Unwrap() {
			eachCause(cause, path, visit)
		}
	default:
		visit(path, err)
	}
}

// walk visits everything in v that the file can set, innermost first. The values are addressable if v is.
func walk(v reflect.Value, path string, visit func(reflect.Value, string)) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			walk(v.Elem(), path, visit)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if key, ok := keyOf(v.Type().Field(i)); ok {
				walk(v.Field(i), join(path, key), visit)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			walk(v.Index(i), join(path, strconv.Itoa(i)), visit)
		}
	case reflect.Map:
		for _, key := range sortedKeys(v) {
			walk(clone(v.MapIndex(key)), join(path, keyText(key)), visit)
		}
	}
	visit(v, path)
}

func sortedKeys(m reflect.Value) []reflect.Value {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int {
		if a.CanInt() {
			return cmp.Compare(a.Int(), b.Int())
		}
		return cmp.Compare(keyText(a), keyText(b))
	})
	return keys
}

func keyText(key reflect.Value) string {
	if m, ok := key.Interface().(encoding.TextMarshaler); ok {
		if b, err := m.MarshalText(); err == nil {
			return string(b)
		}
	}
	return fmt.Sprint(key.Interface())
}
