package config

import "slices"

// attachmentKey is where a config keeps its attachment, among what is derived from it.
type attachmentKey struct{}

// Attach gives a config something that is not in its file, such as the maps that the
// network stores. It is a part of loading, and must come before anything reads the config.
func (c *Config) Attach(value any) { c.derived.Store(attachmentKey{}, value) }

// Attachment returns what Attach was given, or nil.
func (c *Config) Attachment() any {
	if c == nil {
		return nil
	}
	value, _ := c.derived.Load(attachmentKey{})
	return value
}

// Again reads the same bytes anew, whatever the file holds by now. Nothing has been
// derived from the result, which has this attachment in place of c's.
func (c *Config) Again(attachment any) (*Config, error) {
	sections := slices.Clone(c.sections)
	if c.others != nil {
		sections = append(sections, c.others)
	}
	again, err := Parse(c.file, c.source, sections...)
	if err != nil {
		return nil, err
	}
	again.Attach(attachment)
	return again, nil
}

// Text returns a file's bytes as UTF-8, as Parse would read them.
func Text(data []byte) string { return toUTF8(data) }
