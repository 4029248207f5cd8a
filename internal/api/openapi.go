package api

import (
	_ "embed" // the description of the routes
	"encoding/json"
	"maps"
	"net/http"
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
	if err != nil || !s.public {
		return doc, err
	}
	paths, _ := doc["paths"].(map[string]any)
	doc, paths = maps.Clone(doc), maps.Clone(paths)
	maps.DeleteFunc(paths, func(path string, _ any) bool { return strings.HasPrefix(path, basePath+adminPath) })
	doc["paths"] = paths
	return doc, nil
}
