package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Error is one thing that is wrong with a file.
type Error struct {
	File  string
	Line  int    // from 1; 0 if the file as a whole, or a default, is at fault
	Path  string // the key, such as "games.slender.max-players", if there is one
	Cause string
}

func (e Error) Error() string {
	where := e.File
	if e.Line > 0 {
		where = fmt.Sprintf("%s:%d", e.File, e.Line)
	}
	parts := slices.DeleteFunc([]string{where, e.Path, e.Cause}, func(s string) bool { return s == "" })
	return strings.Join(parts, ": ")
}

// Errors is everything that is wrong with a file, in the order of its lines.
type Errors []Error

// Error gives each error a line of its own.
func (e Errors) Error() string {
	lines := make([]string, len(e))
	for i, err := range e {
		lines[i] = err.Error()
	}
	return strings.Join(lines, "\n")
}

// Collect returns the faults in some errors as one list: those of each file
// together, in the order of their lines, and none twice. It returns nil if there are none.
func Collect(errs ...error) error {
	var all Errors
	files, said := map[string]int{}, map[Error]bool{}
	eachCause(errors.Join(errs...), "", func(_ string, err error) {
		faults, ok := errors.AsType[Errors](err)
		if !ok {
			faults = Errors{{Cause: err.Error()}}
		}
		for _, fault := range faults {
			if _, seen := files[fault.File]; !seen {
				files[fault.File] = len(files)
			}
			if !said[fault] {
				said[fault], all = true, append(all, fault)
			}
		}
	})
	if all == nil {
		return nil
	}
	slices.SortStableFunc(all, func(a, b Error) int { return cmp.Or(files[a.File]-files[b.File], a.Line-b.Line) })
	return all
}

func (e *Errors) add(line int, path, format string, args ...any) {
	*e = append(*e, Error{Line: line, Path: path, Cause: fmt.Sprintf(format, args...)})
}

// in names the file, and sorts the errors and drops repeats.
func (e Errors) in(file string) Errors {
	var out Errors
	seen := map[Error]bool{}
	for _, err := range e {
		if err.File = file; !seen[err] {
			seen[err] = true
			out = append(out, err)
		}
	}
	slices.SortStableFunc(out, func(a, b Error) int { return cmp.Compare(a.Line, b.Line) })
	return out
}

// At ties an error of a Validator to a key below the validated value, such as
// "shrink-schedule.0.size", so that it is reported with that key's line. Join
// several with errors.Join. At returns nil if err is nil.
func At(path string, err error) error {
	if err == nil {
		return nil
	}
	return &located{path, err}
}

type located struct {
	path string
	err  error
}

func (l *located) Error() string { return l.path + ": " + l.err.Error() }
func (l *located) Unwrap() error { return l.err }

func join(path, key string) string {
	if path == "" || key == "" {
		return path + key
	}
	return path + "." + key
}
