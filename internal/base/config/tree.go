package config

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"
)

type nodeKind int

const (
	nullNode nodeKind = iota
	scalarNode
	listNode
	mapNode
	brokenNode // already reported
)

// node is a YAML value with its aliases and merges resolved. A scalar stays
// text, because what it means depends on the field that it is read into.
type node struct {
	kind    nodeKind
	line    int
	text    string
	items   []*node
	entries []entry
	aliased bool // an alias refers to it
}

type entry struct {
	key   string
	line  int
	value *node
}

func (n *node) String() string {
	switch n.kind {
	case scalarNode:
		return quote(n.text)
	case listNode:
		return "a list"
	case mapNode:
		return "keys with values"
	}
	return "nothing"
}

// webPath matches the start of a web address, and then the rest, which may be a credential as a webhook's is.
var webPath = regexp.MustCompile(`(?i)(https?://)(?:[^/\s]*@)?([^/\s]*/)\S+`)

// quote shows a value in an error, cut short if it is long.
func quote(s string) string {
	const most = 60
	s = webPath.ReplaceAllString(s, "$1$2…")
	if runes := []rune(s); len(runes) > most {
		s = string(runes[:most]) + "…"
	}
	return strconv.Quote(s)
}

// onlyAnchors reports whether all of n is there to be referred to from elsewhere.
func (n *node) onlyAnchors() bool {
	if n.aliased {
		return true
	}
	return len(n.entries) > 0 && !slices.ContainsFunc(n.entries, func(e entry) bool { return !e.value.onlyAnchors() })
}

// lineOf returns the line of the key at path, or of as much of path as is in the file.
func (n *node) lineOf(path string) int {
	line := 0
	for key := range strings.SplitSeq(path, ".") {
		if i := slices.IndexFunc(n.entries, func(e entry) bool { return fold(strings.TrimPrefix(e.key, "/")) == fold(key) }); i >= 0 {
			line, n = n.entries[i].line, n.entries[i].value
		} else if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(n.items) {
			line, n = n.items[i].line, n.items[i]
		} else {
			break
		}
	}
	return line
}

type treeBuilder struct {
	anchors map[string]*node
	texts   []entry // anchors on scalars, which may be colour codes
	errs    Errors
}

func buildTree(file *ast.File) (*node, Errors) {
	b := treeBuilder{anchors: map[string]*node{}}
	root := &node{}
	for _, doc := range file.Docs {
		if _, directive := doc.Body.(*ast.DirectiveNode); directive {
			continue
		}
		switch n := b.build(doc.Body, 0, ""); {
		case n.kind == nullNode:
		case root.kind == nullNode:
			root = n
		default:
			b.errs.add(n.line, "", "a second document starts here; remove the --- above it")
		}
	}
	for _, anchor := range b.texts {
		// To YAML, `title: &cGame over` is the text "over" with an anchor.
		if !anchor.value.aliased {
			b.errs.add(anchor.line, anchor.key, "text that starts with & must be in quotes, or YAML takes its first word for an anchor")
			anchor.value.kind = brokenNode
		}
	}
	return root, b.errs
}

func lineOf(n ast.Node, otherwise int) int {
	if t := n.GetToken(); t != nil && t.Position != nil {
		return t.Position.Line
	}
	return otherwise
}

func (b *treeBuilder) build(n ast.Node, line int, path string) *node {
	if n == nil {
		return &node{line: line}
	}
	outer := line
	line = lineOf(n, line)
	switch n := n.(type) {
	case *ast.NullNode, *ast.CommentGroupNode:
		return &node{line: outer}
	case *ast.StringNode:
		return &node{kind: scalarNode, line: line, text: n.Value}
	case *ast.LiteralNode:
		return &node{kind: scalarNode, line: line, text: strings.TrimSuffix(n.Value.Value, "\n")}
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.InfinityNode, *ast.NanNode, *ast.MergeKeyNode:
		return &node{kind: scalarNode, line: line, text: n.GetToken().Value}
	case *ast.MappingKeyNode:
		return b.build(n.Value, line, path)
	case *ast.SequenceNode:
		list := &node{kind: listNode, line: line}
		for i, item := range n.Values {
			list.items = append(list.items, b.build(item, line, join(path, strconv.Itoa(i))))
		}
		return list
	case *ast.MappingNode:
		return b.mapping(n.Values, line, path)
	case *ast.MappingValueNode:
		return b.mapping([]*ast.MappingValueNode{n}, line, path)
	case *ast.AnchorNode:
		value := b.build(n.Value, line, path)
		b.anchors[n.Name.GetToken().Value] = value
		if value.kind == scalarNode || value.kind == nullNode {
			b.texts = append(b.texts, entry{path, line, value})
		}
		return value
	case *ast.AliasNode:
		name := n.Value.GetToken().Value
		if value := b.anchors[name]; value != nil {
			value.aliased = true
			return value
		}
		return b.broken(line, path, fmt.Sprintf("no anchor &%s comes before *%s; if this is text, put it in quotes", name, name))
	case *ast.TagNode:
		if slices.Contains([]string{"!!str", "!!int", "!!float", "!!bool", "!!map", "!!seq", "!!null"}, n.Start.Value) {
			return b.build(n.Value, line, path)
		}
		return b.broken(line, path, fmt.Sprintf("the tag %s means nothing here; if this is text, put it in quotes", quote(n.Start.Value)))
	}
	return b.broken(line, path, "this kind of YAML is not supported")
}

func (b *treeBuilder) broken(line int, path, cause string) *node {
	b.errs.add(line, path, "%s", cause)
	return &node{kind: brokenNode, line: line}
}

func (b *treeBuilder) mapping(pairs []*ast.MappingValueNode, line int, path string) *node {
	m := &node{kind: mapNode, line: line}
	lines := map[string]int{}
	var merged []*node
	for _, pair := range pairs {
		key := b.build(pair.Key, line, path)
		if pair.Key.IsMergeKey() {
			if value := b.build(pair.Value, key.line, path); value.kind == listNode {
				merged = append(merged, value.items...)
			} else {
				merged = append(merged, value)
			}
			continue
		}
		value := b.build(pair.Value, key.line, join(path, key.text))
		first, repeated := lines[key.text]
		switch {
		case key.kind == brokenNode:
		case key.kind != scalarNode:
			b.errs.add(key.line, path, "a key must be a word, not %s", key)
		default:
			if repeated {
				b.errs.add(key.line, join(path, key.text), "duplicate key, first set on line %d; keep one of the two", first)
			} else {
				lines[key.text] = key.line
			}
			m.entries = append(m.entries, entry{key.text, key.line, value})
		}
	}
	for _, from := range merged {
		if from.kind != mapNode && from.kind != brokenNode {
			b.errs.add(line, path, "<< merges keys with values, not %s", from)
		}
		for _, e := range from.entries {
			if _, set := lines[e.key]; !set {
				lines[e.key] = e.line
				m.entries = append(m.entries, e)
			}
		}
	}
	return m
}
