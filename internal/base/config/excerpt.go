package config

import "reflect"

// Excerpt returns YAML with every key of some sections and no other, which
// loads with those sections to the same values. It has none of the file's comments.
func Excerpt(cfg *Config, sections ...Section) string {
	part := defaults(sections)
	if cfg == nil {
		return Print(part)
	}
	for _, wanted := range part.sections {
		for _, s := range cfg.sections {
			if s.Path() == wanted.Path() && reflect.TypeOf(s) == reflect.TypeOf(wanted) {
				part.values[wanted] = cfg.values[s]
			}
		}
	}
	return Print(part)
}
