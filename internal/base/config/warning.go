package config

import (
	"errors"
	"regexp"
	"slices"
	"sync"
)

// Warning marks what a Validator returns, or what is given to Explain, as no reason
// to refuse the file. It may be inside At and errors.Join. For nil it returns nil.
func Warning(err error) error {
	if err == nil {
		return nil
	}
	return warning{err}
}

type warning struct{ error }

func isWarning(err error) bool {
	_, is := errors.AsType[warning](err)
	return is
}

// warnings are shared by a config and those of its modes, which any goroutine may explain.
type warnings struct {
	mu  sync.Mutex
	all Errors
}

func (w *warnings) add(more ...Error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.all = append(w.all, more...)
}

var modeInPath = regexp.MustCompile(`\.modes\.[^.]+`)

// Warnings lists what is allowed but probably not meant, each with its line. What a game's modes inherit is listed once.
func (c *Config) Warnings() Errors {
	c.warnings.mu.Lock()
	defer c.warnings.mu.Unlock()
	seen := map[Error]bool{}
	return slices.DeleteFunc(slices.Clone(c.warnings.all), func(e Error) bool {
		key := Error{Path: modeInPath.ReplaceAllString(e.Path, ""), Cause: e.Cause}
		repeated := seen[key]
		seen[key] = true
		return repeated
	}).in(c.file)
}
