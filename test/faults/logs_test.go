//go:build unix

package faults

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// logLine is a line of a log, and the number in one of its fields.
type logLine struct {
	number int64
	text   string
}

// logged returns the lines with a message and a numeric field that a process has printed.
func logged(p *harness.Process, message, field string) (lines []logLine) {
	value := regexp.MustCompile(` ` + field + `=(\d+)`)
	for line := range strings.Lines(p.Output()) {
		if m := value.FindStringSubmatch(line); m != nil && strings.Contains(line, `msg="`+message+`"`) && strings.HasSuffix(line, "\n") {
			number, _ := strconv.ParseInt(m[1], 10, 64)
			lines = append(lines, logLine{number, line})
		}
	}
	return lines
}
