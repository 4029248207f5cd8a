package config

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func (d *decoder) scalar(v reflect.Value, n *node, path string, r rules) {
	if v.Type() == templateType && n.kind == listNode {
		d.lines(v, n, path, r)
		return
	}
	if n.kind != scalarNode {
		advice := ""
		if v.Kind() == reflect.String || n.kind == nullNode && readsItself(v.Type()) {
			advice = `; put text in quotes if it starts with {, [ or #, and write "" for none`
		}
		d.refuse(n, path, "expected %s, not %s%s", describe(v.Type()), n, advice)
		return
	}
	parsed := reflect.New(v.Type()).Elem()
	before := len(d.refused)
	eachCause(r.parse(parsed, n.text), "", func(_ string, err error) {
		if isWarning(err) {
			d.warnings.add(n.line, path, "%v", err)
		} else {
			d.refuse(n, path, "%v", err)
		}
	})
	if len(d.refused) == before {
		v.Set(parsed)
	}
}

// lines reads a text that is written as a list. As in a plugin's, no line's style runs on into the next.
func (d *decoder) lines(v reflect.Value, n *node, path string, r rules) {
	before := len(d.refused)
	var whole strings.Builder
	for i, item := range n.items {
		var line text.Template
		if item.kind != nullNode {
			d.value(reflect.ValueOf(&line).Elem(), item, join(path, strconv.Itoa(i)), r)
		}
		if whole.WriteString(string(line)); whole.Len() > MaxFileSize {
			d.refuse(n, path, "aliases expand to more than %d MiB of text", MaxFileSize>>20)
			return
		}
		if i < len(n.items)-1 {
			whole.WriteString(styleEnd(line) + "\n")
		}
	}
	if len(d.refused) == before {
		v.SetString(whole.String())
	}
}

// styleEnd returns what ends the style that a line leaves, if it leaves one.
func styleEnd(line text.Template) string {
	spans := (line + "\n").With()
	last := spans[len(spans)-1]
	switch last.Text = ""; {
	case last == text.Span{}:
		return ""
	case strings.Contains(string(line), "<"):
		return "<reset>"
	}
	return "&r"
}

// parse sets v to what s says, if the rules allow it.
func (r rules) parse(v reflect.Value, s string) error {
	if v.Type() == templateType {
		v.SetString(s)
		return r.checkPlaceholders(text.Template(s))
	}
	if u, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return u.UnmarshalText([]byte(s))
	}
	switch {
	case v.Kind() == reflect.String && len(r.oneof) > 0 && (s != "" || !r.unset):
		i := slices.IndexFunc(r.oneof, func(word string) bool { return fold(word) == fold(s) })
		if i < 0 {
			return fmt.Errorf("unknown value %s; %s", quote(s), suggest(s, r.oneof))
		}
		v.SetString(r.oneof[i])
	case v.Kind() == reflect.String:
		v.SetString(s)
		return r.checkLength(utf8.RuneCountInString(s), "characters")
	case v.Kind() == reflect.Bool:
		switch strings.ToLower(strings.TrimSpace(s)) {
		case "true", "yes", "on", "y":
			v.SetBool(true)
		case "false", "no", "off", "n":
			v.SetBool(false)
		default:
			return fmt.Errorf("expected true or false, not %s", quote(s))
		}
	case v.CanInt(), v.CanUint(), v.CanFloat():
		return r.parseNumber(v, strings.TrimSpace(s))
	default:
		return fmt.Errorf("a Go %s cannot be set from a file", v.Type())
	}
	return nil
}

func (r rules) parseNumber(v reflect.Value, s string) error {
	read := number
	if v.Type() == durationType {
		read = nanoseconds
		if r.min == "" {
			r.min = "0"
		}
	}
	x, ok := read(s)
	if !ok || !v.CanFloat() && x != math.Trunc(x) {
		return fmt.Errorf("expected %s, not %s", describe(v.Type()), quote(s))
	}
	if !r.allows(x, read) {
		return fmt.Errorf("%s is out of range; it must be %s", s, r.bounds())
	}
	// A float64 holds a large whole number, such as a seed, only roughly.
	exact, err := strconv.ParseInt(s, 10, 64)
	fits := err == nil && v.Type() != durationType
	if !fits {
		exact, fits = int64(x), math.Abs(x) < 1<<63
	}
	switch {
	case v.CanFloat() && !v.OverflowFloat(x):
		v.SetFloat(x)
	case v.CanInt() && fits && !v.OverflowInt(exact):
		v.SetInt(exact)
	case v.CanUint() && fits && exact >= 0 && !v.OverflowUint(uint64(exact)):
		v.SetUint(uint64(exact))
	case x < 0:
		return fmt.Errorf("%s is out of range; it is too small", s)
	default:
		return fmt.Errorf("%s is out of range; it is too large", s)
	}
	return nil
}

// number reads a finite number. A leading zero does not make it octal.
func number(s string) (float64, bool) {
	if hex, ok := strings.CutPrefix(s, "0x"); ok {
		n, err := strconv.ParseUint(hex, 16, 53)
		return float64(n), err == nil
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(s, "_", ""), 64)
	return x, err == nil && !math.IsInf(x, 0) && !math.IsNaN(x)
}

// nanoseconds reads a duration: seconds, or a number with a unit.
func nanoseconds(s string) (float64, bool) {
	s = strings.ToLower(s)
	if seconds, ok := number(s); ok {
		return math.Round(seconds * float64(time.Second)), true
	}
	if days, ok := number(strings.TrimSuffix(s, "d")); ok {
		return math.Round(days * float64(24*time.Hour)), true
	}
	d, err := time.ParseDuration(strings.ReplaceAll(s, " ", ""))
	return float64(d), err == nil
}

func (r rules) allows(x float64, read func(string) (float64, bool)) bool {
	low, hasLow := read(r.min)
	high, hasHigh := read(r.max)
	return (!hasLow || x >= low) && (!hasHigh || x <= high)
}

// bounds puts min and max into words.
func (r rules) bounds() string {
	switch {
	case r.min == "" && r.max == "":
		return ""
	case r.min == r.max:
		return "exactly " + r.min
	case r.max == "":
		return "at least " + r.min
	case r.min == "":
		return "at most " + r.max
	}
	return "from " + r.min + " to " + r.max
}

func (r rules) checkLength(n int, unit string) error {
	if !r.allows(float64(n), number) {
		return fmt.Errorf("has %d %s; it must have %s", n, unit, r.bounds())
	}
	return nil
}

func (r rules) checkPlaceholders(t text.Template) error {
	var errs []error
	for _, name := range t.Placeholders() {
		if _, ok := among(name, r.vars); ok {
			continue
		}
		err := fmt.Errorf("unknown placeholder %s; %s", quote(name), suggest(name, r.vars))
		if lower := strings.ToLower(string(t)); !strings.Contains(lower, "{"+name+"}") && !strings.Contains(lower, "{"+name+"|") && !strings.Contains(string(t), "%"+strings.ToUpper(name)+"%") {
			err = Warning(fmt.Errorf("players will read it as it is written: %w", err)) // %name% may be meant as text.
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// describe says what kind of value a type takes.
func describe(t reflect.Type) string {
	zero := reflect.Zero(t)
	switch {
	case t == durationType:
		return "a time (seconds, or such as 90s or 2m)"
	case t.Kind() == reflect.String:
		return "text"
	case readsItself(t):
		return "a name"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case zero.CanFloat():
		return "a number"
	case zero.CanInt(), zero.CanUint():
		return "a whole number"
	}
	return "a value"
}
