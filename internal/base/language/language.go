// Package language reads an owner's language files, and finds the one for a client's locale.
//
// A line is put in a player's language when its packet is encoded, so no match
// ever sees a language. A [Set] may be used from any goroutine.
package language

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	bcp47 "golang.org/x/text/language"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Settings say where an owner's languages are.
type Settings struct {
	Folder string `doc:"Holds a file for each language, named for its locale, such as es.yml or pt_br.yml."`
}

// Section is the languages part of the config.
var Section = config.Define("languages", Settings{Folder: "languages"}).Doc("Lines for players whose clients are set to other languages.")

// Set is the languages of one config.
type Set struct {
	languages []*text.Language // in the matcher's order; the first is nil, for the config's own lines
	matcher   bcp47.Matcher
}

// Load reads the files that a config points to, and gives its lines their keys.
// Call it on a new config before anything else reads that; later calls return the same.
func Load(cfg *config.Config) (*Set, error) { return config.Derive(cfg, Section, load) }

func load(cfg *config.Config) (*Set, error) {
	folder := Section.In(cfg).Folder
	files, err := os.ReadDir(folder)
	if cfg == nil || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the folder of languages: %w", err)
	}
	set, tags, keys := &Set{languages: []*text.Language{nil}}, []bcp47.Tag{bcp47.Und}, map[string]bool{}
	var faults []error
	for _, file := range files {
		name, path := strings.ToLower(file.Name()), filepath.Join(folder, file.Name())
		extension := filepath.Ext(name)
		if strings.HasPrefix(name, ".") || extension != ".yml" && extension != ".yaml" {
			continue
		}
		tag, err := bcp47.Parse(strings.TrimSuffix(name, extension))
		if err != nil || slices.Contains(tags, tag) {
			faults = append(faults, config.Errors{{File: path, Cause: "its name must be a locale that no other file has, such as es.yml or pt_br.yml"}})
			continue
		}
		lines, err := cfg.Translation(path)
		faults, tags, set.languages = append(faults, err), append(tags, tag), append(set.languages, &lines)
		for key := range lines {
			keys[key] = true
		}
	}
	cfg.KeyLines(slices.Collect(maps.Keys(keys)))
	set.matcher = bcp47.NewMatcher(tags)
	return set, config.Collect(faults...)
}

// For returns the language for a client's locale, such as "es_mx", or nil for the
// config's own lines. All clients that read one language get the same pointer.
func (s *Set) For(locale string) *text.Language {
	tag, err := bcp47.Parse(locale)
	if s == nil || err != nil {
		return nil
	}
	if _, i, confidence := s.matcher.Match(tag); confidence >= bcp47.High {
		return s.languages[i]
	}
	return nil
}

// Of returns a function that finds the language for a locale, under whichever config is then in force.
func Of(current func() *config.Config) func(locale string) *text.Language {
	return func(locale string) *text.Language {
		set, _ := Load(current()) // A config whose languages have a fault never comes into force.
		return set.For(locale)
	}
}
