package config

import "reflect"

// Document is a YAML file that another program wrote, and whose keys are not ours to check.
type Document struct {
	// Keys holds the file. Each value is a string, a []any, a map[string]any or nil.
	Keys map[string]any

	name string
	root *node
}

// ParseDocument reads the contents of a file called name, with the limits and the errors of Parse.
func ParseDocument(name string, data []byte) (*Document, error) {
	doc := &Document{name: name}
	root, errs := read(data)
	if doc.root = root; root != nil {
		d := newDecoder(root)
		d.value(reflect.ValueOf(&doc.Keys).Elem(), root, "", rules{})
		errs = append(errs, d.errs...)
	}
	if len(errs) > 0 {
		return nil, errs.in(name)
	}
	return doc, nil
}

// Fault returns an error at the line of a key, such as "Team.Red.Bed".
func (d *Document) Fault(path, cause string) Error {
	return Error{File: d.name, Line: d.root.lineOf(path), Path: path, Cause: cause}
}
