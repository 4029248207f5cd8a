package api

import (
	_ "embed" // the description of the routes
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
)

//go:embed openapi.yaml
var openAPISource []byte

// openAPIDocument is shared, so it must not be changed.
var openAPIDocument = sync.OnceValues(func() (doc map[string]any, err error) {
	text, err := yaml.YAMLToJSON(openAPISource)
	if err == nil {
		err = json.Unmarshal(text, &doc)
	}
	return doc, err
})

// openAPI describes the routes that this listener has.
func (s *routes) openAPI(*http.Request) (any, error) {
	doc, err := openAPIDocument()
	if err != nil {
		return doc, err
	}
	paths, _ := doc["paths"].(map[string]any)
	doc, paths = maps.Clone(doc), maps.Clone(paths)
	if s.public {
		maps.DeleteFunc(paths, func(path string, _ any) bool { return strings.HasPrefix(path, basePath+adminPath) })
	}
	for path, m := range s.table() {
		if described, ok := paths[basePath+path].(map[string]any); ok {
			paths[basePath+path] = withPermissions(described, m)
		}
	}
	doc["paths"] = paths
	return doc, nil
}

// withPermissions adds to each operation of a path the permissions of which one opens it.
func withPermissions(described map[string]any, m methods) map[string]any {
	described = maps.Clone(described)
	for method, h := range m {
		g, isGuarded := h.(guarded)
		operation, isDescribed := described[strings.ToLower(method)].(map[string]any)
		if !isGuarded || !isDescribed {
			continue
		}
		var names []string
		for _, p := range g.anyOf {
			names = append(names, p.Pattern())
		}
		operation = maps.Clone(operation)
		operation["x-permissions"] = slices.Compact(slices.Sorted(slices.Values(names)))
		described[strings.ToLower(method)] = operation
	}
	return described
}
