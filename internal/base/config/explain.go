package config

// Explain turns what was found wrong with a section after loading, such as a
// location that is not on its map, into Errors with their lines. The error may
// come from At and errors.Join. For nil it returns nil.
func (c *Config) Explain(s Section, err error) error {
	if err == nil || c == nil {
		return err
	}
	var errs Errors
	root, _ := read(c.source)
	eachCause(err, s.Path(), func(path string, err error) {
		line := 0
		if root != nil {
			line = root.lineOf(path)
		}
		if !touches(c.refused, path) {
			errs.add(line, path, "%v", err)
		}
	})
	if errs == nil {
		return nil
	}
	return errs.in(c.file)
}
