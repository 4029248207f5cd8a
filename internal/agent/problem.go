package agent

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// problem is an error that the server is told.
type problem struct {
	status  int
	Code    string `json:"code"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
}

func (p problem) Error() string { return p.Message }

// invalid returns the error for a field. The message goes on from the field's name.
func invalid(field, format string, args ...any) error {
	return problem{http.StatusBadRequest, "bad_request", field, field + " " + fmt.Sprintf(format, args...)}
}

func unavailable(message string) problem {
	return problem{status: http.StatusServiceUnavailable, Code: "unavailable", Message: message}
}

func parseUUID(field, typed string) (uuid.UUID, error) {
	id, err := uuid.Parse(typed)
	if err != nil {
		return id, invalid(field, "is %.40q, which is no UUID", typed)
	}
	return id, nil
}

// decode reads JSON into a struct. Package json would not say which entry of a list is at fault.
func decode(data []byte, into any) error {
	if data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff"))); len(data) == 0 {
		return nil
	}
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return invalid("body", "is not JSON: %v", err)
	}
	if err := fits("", data, reflect.TypeOf(into)); err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil { // as with a key that is given twice
		return invalid("body", "is not what this call takes: %v", err)
	}
	return nil
}

var kindNames = map[reflect.Kind]string{
	reflect.Struct: "an object", reflect.Map: "an object", reflect.Slice: "a list",
	reflect.Int: "a whole number", reflect.String: "a string", reflect.Bool: "true or false",
}

// fits returns the error for the first part of a value that a type cannot hold.
func fits(path string, value json.RawMessage, t reflect.Type) error {
	var list []json.RawMessage
	var object map[string]json.RawMessage
	var into any
	switch t.Kind() {
	case reflect.Pointer:
		return fits(path, value, t.Elem())
	case reflect.Slice:
		into = &list
	case reflect.Struct, reflect.Map:
		into = &object
	default:
		into = reflect.New(t).Interface()
	}
	if json.Unmarshal(value, into) != nil {
		if path == "" {
			path = "body"
		}
		return invalid(path, "is %.40s, and must be %s", string(value), kindNames[t.Kind()])
	}
	for i, entry := range list {
		if err := fits(fmt.Sprintf("%s[%d]", path, i), entry, t.Elem()); err != nil {
			return err
		}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		at := strings.TrimPrefix(fmt.Sprintf("%s.%.40s", path, key), ".")
		inner, err := typeUnder(t, key, at)
		if err == nil {
			err = fits(at, object[key], inner)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// typeUnder returns the type that a map or a struct has under a key.
func typeUnder(t reflect.Type, key, path string) (reflect.Type, error) {
	if t.Kind() == reflect.Map {
		return t.Elem(), nil
	}
	var names []string
	for _, f := range reflect.VisibleFields(t) {
		if name := f.Tag.Get("json"); name != "" {
			if names = append(names, name); name == key {
				return f.Type, nil
			}
		}
	}
	if path == "" {
		path = `""`
	}
	if nearest, alike := config.Nearest(key, names); alike {
		return nil, invalid(path, "is no field: did you mean %s?", nearest)
	}
	return nil, invalid(path, "is no field: those here are %s", strings.Join(names, ", "))
}
