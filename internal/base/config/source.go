package config

import (
	"bytes"
	"encoding/binary"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
)

// read turns a file's bytes into a tree, which is nil if nothing can be made of them.
func read(data []byte) (*node, Errors) {
	var errs Errors
	if len(data) > MaxFileSize {
		errs.add(0, "", "the file is larger than the limit of %d MiB", MaxFileSize>>20)
		return nil, errs
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(toUTF8(data)), "\n")
	for i, line := range lines {
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			errs.add(i+1, "", "this is not UTF-8 or UTF-16 text; save the file as UTF-8")
			return nil, errs
		}
		content := strings.TrimLeft(line, " \t")
		indent := line[:len(line)-len(content)]
		if strings.Contains(indent, "\t") {
			if content != "" && content[0] != '#' {
				errs.add(i+1, "", "a tab is used to indent; use spaces")
			}
			// Reading on as the owner most likely meant finds the other errors too.
			lines[i] = strings.ReplaceAll(indent, "\t", "  ") + content
		}
	}
	file, err := parse(strings.Join(lines, "\n"))
	if err != nil {
		if len(errs) == 0 {
			errs = append(errs, syntaxError(err, lines))
		}
		return nil, errs
	}
	root, more := buildTree(file)
	return root, append(errs, more...)
}

// parse shields the process from the parser, since a reload may bring any bytes.
func parse(source string) (file *ast.File, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("the YAML is too broken to read")
		}
	}()
	return parser.ParseBytes([]byte(source), 0, parser.AllowDuplicateMapKey())
}

// unquotedText matches a value that starts as messages do, with a character that YAML keeps for itself.
var unquotedText = regexp.MustCompile(`(:|^\s*-) +([&%@*!]|\{\w+\}|\[[^\]]*\] *[^\s#])`)

// noBreakSpace matches one where YAML needs a plain space.
var noBreakSpace = regexp.MustCompile(`^[ -]*([\w-]+:)?\x{a0}`)

func syntaxError(err error, lines []string) Error {
	syntax, ok := errors.AsType[yaml.Error](err)
	if !ok || syntax.GetToken() == nil {
		return Error{Cause: err.Error()}
	}
	e := Error{Line: min(syntax.GetToken().Position.Line, len(lines)), Cause: "not valid YAML: " + syntax.GetMessage()}
	// The parser often notices one only on the next line.
	pasted := slices.IndexFunc(lines[:e.Line], func(line string) bool { return noBreakSpace.MatchString(line) })
	switch {
	case pasted >= 0:
		e.Line, e.Cause = pasted+1, "not valid YAML: this line has a no-break space, as text from a web page may; type an ordinary one"
	case e.Line > 0 && unquotedText.MatchString(lines[e.Line-1]):
		e.Cause += "; if the value is text, put it in quotes"
	default:
		e.Cause += "; check the indentation, quotes and brackets around here"
	}
	return e
}

// toUTF8 drops a byte-order mark, and converts UTF-16 with or without one.
func toUTF8(data []byte) string {
	var order binary.ByteOrder
	switch {
	case len(data) < 2 || len(data)%2 == 1:
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		order = binary.LittleEndian
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		order = binary.BigEndian
	}
	if order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	return string(bytes.TrimPrefix(data, []byte("\uFEFF")))
}
