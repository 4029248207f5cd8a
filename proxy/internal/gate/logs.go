package gate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// maxLine is the length at which a line of Gate's output is cut in two.
const maxLine = 64 << 10

var colourCodes = regexp.MustCompile("\x1b\\[[0-9;]*m")

// logWriter turns Gate's output into our log. One goroutine writes to it.
type logWriter struct {
	log     *slog.Logger
	partial []byte
	// inTrace says that lines which are not entries are an error's stack trace.
	inTrace bool
	// lastWords is what Gate printed outside its log, as it does when it fails.
	lastWords string
}

func (w *logWriter) Write(b []byte) (int, error) {
	w.partial = append(w.partial, b...)
	for {
		line, rest, whole := bytes.Cut(w.partial, []byte("\n"))
		if !whole && len(line) < maxLine {
			return len(b), nil
		}
		w.line(colourCodes.ReplaceAllString(string(line), ""))
		w.partial = rest
	}
}

// line logs one line. An entry has, between tabs: the time, the level, perhaps
// a logger's name, the caller, the message, and perhaps fields in JSON.
func (w *logWriter) line(line string) {
	parts := strings.Split(line, "\t")
	var level slog.Level
	if len(parts) < 4 || level.UnmarshalText([]byte(parts[1])) != nil {
		w.other(line)
		return
	}
	w.inTrace = level >= slog.LevelError
	var fields map[string]any
	if json.Unmarshal([]byte(parts[len(parts)-1]), &fields) == nil {
		parts = parts[:len(parts)-1]
	}
	var attrs []any
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		attrs = append(attrs, key, fields[key])
	}
	w.log.Log(context.Background(), level, parts[len(parts)-1], attrs...)
}

func (w *logWriter) other(line string) {
	switch {
	case strings.TrimSpace(line) == "":
	case w.inTrace && (line[0] == '\t' || !strings.Contains(line, " ")):
		w.log.Debug(line)
	default:
		w.log.Warn(line)
		w.lastWords = line
	}
}

// explain returns why Gate exited, given the error of running it.
func (w *logWriter) explain(err error) error {
	w.line(string(w.partial))
	if err == nil {
		err = errors.New("it exited")
	}
	if w.lastWords == "" {
		return err
	}
	return fmt.Errorf("%w: %s", err, w.lastWords)
}
