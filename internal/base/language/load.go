package language

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	bcp47 "golang.org/x/text/language"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func load(cfg *config.Config) (*Set, error) {
	if !cfg.Has(Section) {
		return nil, nil
	}
	settings, defaults, lines := Section.In(cfg), cfg.Defaults().Lines(), cfg.Lines()
	owners, fault := readOwners(cfg, settings.Folder, defaults, lines)
	var origins [][]file
	if settings.Shipped {
		// Roundhouse's own have lines for sections that this program may lack, and a test checks them.
		var ofGames error
		origins, _, ofGames = readShipped(cfg, defaults)
		faults, _ := errors.AsType[config.Errors](ofGames)
		for _, fault := range faults {
			cfg.Warn(config.Error{Cause: fault.Error()})
		}
		dropChanged(origins, defaults, lines)
	}
	set, tags := &Set{}, offered(owners, origins)
	for _, tag := range tags {
		set.languages = append(set.languages, assemble(tag, origins, owners, lines))
	}
	set.matcher = bcp47.NewMatcher(tags)
	var known bool
	if set.fallback, known = set.Find(settings.Fallback); !known {
		unknown := fmt.Errorf("no language is called %q; use one of %s", settings.Fallback, strings.Join(set.Locales(), ", "))
		fault = config.Collect(fault, cfg.Explain(Section, config.At("fallback", unknown)))
	}
	cfg.KeyLines(set.keys(lines))
	return set, fault
}

// Locales lists the languages by their locales.
func (s *Set) Locales() (locales []string) {
	for _, l := range s.All() {
		locales = append(locales, l.Locale)
	}
	return locales
}

// dropChanged takes out the translation of each default that the owner has replaced. It would hide their line.
func dropChanged(origins [][]file, defaults, lines []config.Line) {
	unchanged := map[[2]string]bool{}
	for _, line := range defaults {
		unchanged[[2]string{line.Key, string(line.Text)}] = true
	}
	all := slices.Concat(origins...)
	for _, line := range lines {
		if !unchanged[[2]string{line.Key, string(line.Text)}] && !strings.HasPrefix(line.Key, "words.") {
			for _, f := range all {
				delete(f.lines, line.Key)
			}
		}
	}
}

// offered returns English, the owner's languages, and the shipped ones for which the owner has no file.
func offered(owners []file, origins [][]file) (tags []bcp47.Tag) {
	add := func(tag bcp47.Tag) {
		if !slices.ContainsFunc(tags, func(other bcp47.Tag) bool { return related(tag, other) }) {
			tags = append(tags, tag)
		}
	}
	for _, f := range owners {
		tags = append(tags, f.tag)
	}
	add(bcp47.English)
	for _, f := range slices.Concat(origins...) {
		add(f.tag)
	}
	order := func(tag bcp47.Tag) string {
		if related(tag, bcp47.English) {
			return " " + tag.String()
		}
		return tag.String()
	}
	slices.SortFunc(tags, func(a, b bcp47.Tag) int { return cmp.Compare(order(a), order(b)) })
	return tags
}

// assemble lays a language's files over each other: the shipped ones, the owner's for
// all its regions, and the owner's for this one.
func assemble(tag bcp47.Tag, origins [][]file, owners []file, lines []config.Line) Language {
	merged := text.Language{}
	for _, files := range origins {
		i := slices.IndexFunc(files, func(f file) bool { return f.tag == tag })
		if i < 0 {
			i = slices.IndexFunc(files, func(f file) bool { return related(f.tag, tag) })
		}
		if i >= 0 {
			maps.Copy(merged, files[i].lines)
		}
	}
	for _, wanted := range []bcp47.Tag{bcp47.Make(baseOf(tag)), tag} {
		if i := slices.IndexFunc(owners, func(f file) bool { return f.tag == wanted }); i >= 0 && related(wanted, tag) {
			maps.Copy(merged, owners[i].lines)
		}
	}
	for _, line := range lines {
		if _, own := merged[line.Key]; !own && line.Shares != "" {
			if shared, ok := merged[line.Shares]; ok {
				merged[line.Key] = shared
			}
		}
	}
	l := Language{Locale: fold(tag.String()), tag: tag}
	if l.Name = merged["language.name"].With().String(); l.Name == "" && related(tag, bcp47.English) {
		l.Name = english.Name
	}
	if l.Name = cmp.Or(l.Name, l.Locale); len(merged) > 0 {
		merged["language.locale"], l.Lines = text.Template(tag.String()), &merged
	}
	return l
}

// keys lists the lines that must carry their keys. Any may have a name or a duration
// put into it, but one in a list or a map has a key only if some language has it.
func (s *Set) keys(lines []config.Line) (keys []string) {
	for _, line := range lines {
		if slices.ContainsFunc(s.languages, func(l Language) bool {
			return l.Lines != nil && (!line.Nested() || translates(*l.Lines, line))
		}) {
			keys = append(keys, line.Key)
		}
	}
	return keys
}

// translates reports whether a language has a line, by its key or by its words.
func translates(l text.Language, line config.Line) bool {
	_, has := l[line.Key]
	return has || !line.Text.Keyed("").With().In(l).Equal(line.Text.With())
}
