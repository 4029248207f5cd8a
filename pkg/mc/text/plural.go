package text

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// choice reads a choice such as {kills|kill|kills} at the start of s, and returns its length, or 0.
func choice(s string) (name string, forms []string, size int) {
	end := strings.IndexAny(s[1:], "{}\n") + 1
	if s[0] != '{' || s[end] != '}' || strings.Count(s[:end], "|") < 2 {
		return "", nil, 0
	}
	parts := strings.Split(s[1:end], "|")
	if _, n := placeholder("{"+parts[0]+"}", 0); n == 0 {
		return "", nil, 0
	}
	return parts[0], parts[1:], end + 1
}

// choose returns the form that goes with a number in a locale. Whatever is no whole number
// takes the last. Without a locale, 1 takes the first.
func choose(forms []string, number, locale string) string {
	n, err := strconv.Atoi(strings.TrimLeft(number, "+-"))
	index := len(forms)
	switch {
	case err != nil:
	case locale != "":
		index = pluralsOf(locale).index(n)
	case n == 1:
		index = 0
	}
	return forms[min(index, len(forms)-1)]
}

// plurals are the forms that a language has for whole numbers, in the order of Unicode's CLDR.
type plurals struct {
	tag   language.Tag
	forms []plural.Form
}

var pluralsByLocale sync.Map

func pluralsOf(locale string) plurals {
	if known, ok := pluralsByLocale.Load(locale); ok {
		return known.(plurals)
	}
	p, used := plurals{tag: language.Make(locale)}, map[plural.Form]bool{}
	for n := range 200 { // Every rule goes by the last two digits, or by less.
		used[p.form(n)] = true
	}
	p.forms = slices.DeleteFunc([]plural.Form{plural.Zero, plural.One, plural.Two, plural.Few, plural.Many, plural.Other},
		func(f plural.Form) bool { return !used[f] })
	pluralsByLocale.Store(locale, p)
	return p
}

func (p plurals) form(n int) plural.Form {
	return plural.Cardinal.MatchPlural(p.tag, n%10_000_000, 0, 0, 0, 0)
}

func (p plurals) index(n int) int {
	if i := slices.Index(p.forms, p.form(n)); i >= 0 {
		return i
	}
	return len(p.forms)
}
