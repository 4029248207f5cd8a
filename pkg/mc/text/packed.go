package text

import (
	"encoding/json"
	"strings"
)

// packed is a source as [Text.Coded] spells it, in the place of a line's key. Its texts are coded in turn.
type packed struct {
	Kind   sourceKind    `json:"t,omitempty"`
	Key    string        `json:"k,omitempty"`
	Line   string        `json:"l,omitempty"`
	Style  string        `json:"s,omitempty"`
	Values []packedValue `json:"v,omitempty"`
	Inner  string        `json:"i,omitempty"`
	Row    int           `json:"r,omitempty"`
}

type packedValue struct {
	Name    string `json:"n"`
	Coded   string `json:"c,omitempty"`
	Decimal bool   `json:"d,omitempty"`
}

var escapeMarks = strings.NewReplacer(keyStart, `\ufdd0`, lineStart, `\ufdd1`, lineEnd, `\ufdd2`)

func (src *source) pack() string {
	p := packed{Kind: src.kind, Key: src.key, Line: src.line, Style: src.style.codes(), Inner: src.inner.Coded(), Row: src.row}
	if src.kind == ofCommand {
		p.Line = "" // An item cannot be clicked.
	}
	for i := 0; i+1 < len(src.values); i += 2 {
		name, _ := src.values[i].(string)
		value, isText := src.values[i+1].(Text)
		if !isText {
			value = value.addValue(Span{}, src.values[i+1])
		}
		_, isDecimal := src.values[i+1].(float64)
		p.Values = append(p.Values, packedValue{name, value.Coded(), isDecimal})
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(p) // Strings and numbers always encode.
	return escapeMarks.Replace(strings.TrimSpace(b.String()))
}

// unpack returns the source that a key spells, or nil if it is an ordinary key.
func unpack(key string) *source {
	if !strings.HasPrefix(key, "{") {
		return nil
	}
	var p packed
	if json.Unmarshal([]byte(key), &p) != nil {
		return nil
	}
	_, style := render(p.Style, Span{}, filling{})
	src := &source{kind: p.Kind, key: p.Key, line: p.Line, style: style, inner: Parse(p.Inner), row: p.Row}
	for _, v := range p.Values {
		var value any = Parse(v.Coded)
		if number := 0.0; v.Decimal && json.Unmarshal([]byte(v.Coded), &number) == nil {
			value = number
		}
		src.values = append(src.values, v.Name, value)
	}
	return src
}
