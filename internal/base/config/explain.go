package config

import "strings"

// Explain turns what was found wrong with a section after loading, such as a
// location that is not on its map, into Errors with their lines. The error may
// come from At and errors.Join. For nil it returns nil.
func (c *Config) Explain(s Section, err error) error {
	if c == nil { // the defaults, of which nobody is warned
		return defaults(nil).Explain(s, err)
	}
	if err == nil {
		return nil
	}
	var errs Errors
	root, _ := read(c.source)
	eachCause(err, s.Path(), func(path string, err error) {
		line := 0
		if touches(c.refused, path) {
			return
		}
		if below, ok := strings.CutPrefix(path, c.gamePath); ok && c.modePath != "" {
			// The line is the mode's, unless the key is left to the game.
			if key, _, _ := strings.Cut(strings.TrimPrefix(below, "."), "."); root.at(c.modePath).under(key) != nil || root.at(c.gamePath).under(key) == nil {
				path = c.modePath + below
			}
		}
		if root != nil {
			line = root.lineOf(path)
		}
		if isWarning(err) {
			c.warnings.add(Error{Line: line, Path: path, Cause: err.Error()})
		} else if !touches(c.refused, path) {
			errs.add(line, path, "%v", err)
		}
	})
	if errs == nil {
		return nil
	}
	return errs.in(c.file)
}

// at returns the value at a path of keys, or nil.
func (n *node) at(path string) *node {
	for key := range strings.SplitSeq(path, ".") {
		n = n.under(key)
	}
	return n
}
