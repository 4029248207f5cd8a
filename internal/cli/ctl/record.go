package ctl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
)

// Record is an object of the API. It keeps fields that this build does not know.
type Record map[string]any

// Text returns a field as one line for a terminal.
func (r Record) Text(field string) string { return text(r[field]) }

// Int returns a field that is a whole number, or 0.
func (r Record) Int(field string) int {
	number, _ := r[field].(json.Number)
	n, _ := number.Int64()
	return int(n)
}

// Records returns a field that is a list of objects.
func (r Record) Records(field string) (records []Record) {
	list, _ := r[field].([]any)
	for _, item := range list {
		if object, ok := item.(map[string]any); ok {
			records = append(records, object)
		}
	}
	return records
}

func text(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case bool:
		if v {
			return "yes"
		}
		return "no"
	case []any:
		words := make([]string, len(v))
		for i, item := range v {
			words[i] = text(item)
		}
		return strings.Join(words, ", ")
	case string:
		if t, err := time.Parse(time.RFC3339, v); err == nil {
			return t.UTC().Format("2006-01-02 15:04:05Z")
		}
		return printable(v)
	default:
		return printable(fmt.Sprint(v))
	}
}

// printable drops what would break a table, or that a terminal would obey.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// Table lays out the given fields of each record in columns, under their names.
func Table(records []Record, fields ...string) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, strings.ToUpper(strings.Join(fields, "\t")))
	for _, r := range records {
		cells := make([]string, len(fields))
		for i, field := range fields {
			cells[i] = cmp.Or(r.Text(field), "-")
		}
		fmt.Fprint(w, "\n", strings.Join(cells, "\t"))
	}
	_ = w.Flush() // A Builder takes every write.
	return out.String()
}
