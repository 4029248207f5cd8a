// Package names turns what people type into the numbers of the value packages,
// and answers which tags hold them. Any goroutine may use it.
package names

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/roundhouse-mc/roundhouse/internal/base/spelling"
)

// Registry is a list of names, numbered from 0.
type Registry struct {
	// Noun is what an error calls an entry.
	Noun  string
	Names []string
	// Aliases gives the present name of older and Bukkit names.
	Aliases map[string]string

	once sync.Once
	ids  map[string]int
}

// Name returns the name of an id.
func (r *Registry) Name(id int) string {
	if id >= len(r.Names) {
		return "invalid_" + strconv.Itoa(id)
	}
	return r.Names[id]
}

// Find returns the id of a name, whatever its case and separators.
func (r *Registry) Find(name string) (int, bool) {
	r.once.Do(func() {
		r.ids = make(map[string]int, len(r.Names))
		for id, name := range r.Names {
			r.ids[fold(name)] = id
		}
		for alias, name := range r.Aliases {
			if id, ok := r.ids[fold(name)]; ok {
				r.ids[fold(alias)] = id
			}
		}
	})
	id, ok := r.ids[fold(name)]
	return id, ok
}

// Parse is Find, with an error that suggests the nearest name if that is close.
func Parse[T ~uint8 | ~uint16](r *Registry, name string) (T, error) {
	if id, ok := r.Find(name); ok {
		return T(id), nil
	}
	nearest := Nearest(name, r.Names)
	if a, b := fold(name), fold(nearest); len(a) > 2*len(b) || spelling.Distance(a, b) > max(len(a), len(b))*2/5 {
		return 0, fmt.Errorf("unknown %s %.80q; use its name in today's Minecraft", r.Noun, name)
	}
	return 0, fmt.Errorf("unknown %s %.80q; did you mean %q?", r.Noun, name, nearest)
}

// Unmarshal parses text into v, which an error leaves as it was.
func Unmarshal[T any](v *T, parse func(string) (T, error), text []byte) error {
	parsed, err := parse(string(text))
	if err == nil {
		*v = parsed
	}
	return err
}

// fold drops the namespace, case and separators, so that "Iron Sword",
// IRON_SWORD and minecraft:iron_sword are one name.
func fold(name string) string {
	name = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "minecraft:")
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '.' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, name)
}

// Nearest returns the candidate that the fewest edits turn name into.
func Nearest(name string, candidates []string) string {
	const longest = 80 // beyond any real name; it bounds the work
	name = fold(name)
	name = name[:min(len(name), longest)]
	best, fewest := "", 0
	for _, c := range candidates {
		if d := spelling.Distance(name, fold(c)); c != "none" && (best == "" || d < fewest) {
			best, fewest = c, d
		}
	}
	return best
}
