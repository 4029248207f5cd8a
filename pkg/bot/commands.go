package bot

import (
	"math/bits"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
)

const rootNode, literalNode, argumentNode = 0, 1, 2

type commandNode struct {
	kind         int
	name         string
	children     []int
	redirect     int // the node whose children stand for its own, or -1
	executable   bool
	greedy, word bool // of a string argument
}

func (c *client) onCommands(r *wire.Reader) {
	const executable, redirects, suggests = 0x04, 0x08, 0x10
	nodes := make([]commandNode, r.Count())
	for i := range nodes {
		n, flags := &nodes[i], r.Byte()
		n.kind = wire.InRange("node type", flags&3, 3)
		n.executable, n.redirect = flags&executable != 0, -1
		for range r.Count() {
			n.children = append(n.children, r.Index("command node", len(nodes)))
		}
		if flags&redirects != 0 {
			n.redirect = r.Index("command node", len(nodes))
		}
		if n.kind != rootNode {
			n.name = r.Str()
		}
		if n.kind == argumentNode {
			c.argumentType(r, n)
			if flags&suggests != 0 {
				r.Name()
			}
		}
	}
	root := nodes[r.Index("command node", len(nodes))]
	if root.kind != rootNode {
		wire.Failf("the command tree does not start at a root node")
	}
	checkTree(nodes)
	c.Commands = nil
	for _, child := range root.children {
		c.Commands = append(c.Commands, nodes[child].name)
	}
	early := c.unchecked
	c.commandTree = commandTree{nodes: nodes, root: root}
	for _, line := range early {
		c.checkClicks(line)
	}
}

// checkTree settles nodes from the leaves up, which a cycle prevents.
func checkTree(nodes []commandNode) {
	settled := make([]bool, len(nodes))
	for left := len(nodes); left > 0; {
		before := left
		for i, n := range slices.Backward(nodes) {
			if !settled[i] && !slices.ContainsFunc(n.children, func(child int) bool { return !settled[child] }) {
				settled[i] = true
				left--
			}
		}
		if left == before {
			wire.Failf("the command tree has a cycle")
		}
	}
}

func (c *client) argumentType(r *wire.Reader, n *commandNode) {
	switch c.registries.Entry(r, "command_argument_type") {
	case "brigadier:float", "brigadier:integer":
		r.Bytes(4 * bits.OnesCount(uint(r.Byte()&3))) // bounds
	case "brigadier:double", "brigadier:long":
		r.Bytes(8 * bits.OnesCount(uint(r.Byte()&3)))
	case "brigadier:string":
		const word, greedy = 0, 2
		kind := r.Index("string type", 3)
		n.word, n.greedy = kind == word, kind == greedy
	case "entity", "score_holder":
		r.Byte()
	case "time":
		r.Int()
	case "resource", "resource_key", "resource_or_tag", "resource_or_tag_key", "resource_selector":
		r.Name()
	}
}

func (c *client) onSuggestions(r *wire.Reader) {
	request := r.VarInt()
	r.Index("start", 32500)
	r.Index("length", 32500)
	matches := make([]string, r.Count())
	for i := range matches {
		if matches[i] = r.Str(); r.Bool() {
			c.release.Text(r)
		}
	}
	if _, asked := c.completion[request]; asked {
		c.completion[request] = matches
	}
}
