package bot

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// commandTree is the syntax of the commands that the server has offered.
type commandTree struct {
	nodes     []commandNode
	root      commandNode
	unchecked []text.Text // lines of chat that came before it
}

// checkClicks fails on a line with a command that the tree cannot parse. From
// 1.21.6, a click on one brings up a warning in place of running it.
func (c *client) checkClicks(line text.Text) {
	if c.version < release.V1_21_6 {
		return
	}
	for _, span := range line {
		switch {
		case span.Command == "":
		case c.nodes == nil:
			record(&c.unchecked, line)
			return
		case !c.parses(c.root, strings.TrimPrefix(span.Command, "/")):
			wire.Failf("a click on %q runs %q, which the command tree cannot parse", line.String(), span.Command)
		}
	}
}

// parses reports whether the nodes after one take all of a line, and end in a command.
func (t *commandTree) parses(after commandNode, line string) bool {
	if after.redirect >= 0 {
		after = t.nodes[after.redirect]
	}
	word, rest, more := strings.Cut(line, " ")
	if word == "" {
		return false
	}
	ends := func(n commandNode) bool { return !more && n.executable || more && t.parses(n, rest) }
	for _, child := range after.children { // A literal that matches rules the arguments out.
		if n := t.nodes[child]; n.kind == literalNode && n.name == word {
			return ends(n)
		}
	}
	return slices.ContainsFunc(after.children, func(child int) bool {
		n := t.nodes[child]
		switch {
		case n.kind != argumentNode, n.word && strings.ContainsFunc(word, needsQuotes):
			return false
		case n.greedy:
			return n.executable
		}
		return ends(n) // An argument of any other type passes as one word.
	})
}

func needsQuotes(r rune) bool {
	return (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && !strings.ContainsRune("_-.+", r)
}
