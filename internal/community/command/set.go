package command

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.minekube.com/brigodier"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Set is the commands of one place: the lobby, or a game's matches.
type Set[P Player] struct {
	env        node.Env
	commands   []*Command[P]
	dispatcher brigodier.Dispatcher
	// through lists the commands whose syntax passes a node, and ends has the
	// one that may stop there.
	through map[brigodier.CommandNode][]*Command[P]
	ends    map[brigodier.CommandNode]*Command[P]
	trees   sync.Map       // of packets, by which commands they have
	latest  func() *Set[P] // the one that has taken its place, or itself
}

// NewSet returns a set of the commands, /help and the config's own. It panics if two have the
// same syntax and neither yields, or one has no permission: faults in the program.
func NewSet[P Player](env node.Env, commands ...Command[P]) *Set[P] {
	return NewChangingSet(env, func() int { return 0 }, func() []Command[P] { return commands })
}

func buildSet[P Player](env node.Env, cfg *config.Config, commands []Command[P]) *Set[P] {
	s := &Set[P]{
		env:     env,
		through: map[brigodier.CommandNode][]*Command[P]{},
		ends:    map[brigodier.CommandNode]*Command[P]{},
	}
	all := slices.Concat(commands, []Command[P]{help[P]()})
	taken := map[string]bool{}
	for _, c := range all {
		if c.Permission == (permission.Permission{}) {
			panic(fmt.Sprintf("command: /%s has no Permission", c.Usage))
		}
		taken[c.words()] = taken[c.words()] || !c.Yields
	}
	for _, c := range all {
		if c.Yields && taken[c.words()] {
			continue
		}
		taken[c.words()] = true
		if c.Yields { // A game may have a command of its own by one of these names.
			c.Aliases = slices.DeleteFunc(slices.Clone(c.Aliases), func(alias string) bool { return taken[alias] })
		}
		s.add(&c)
	}
	for _, c := range customCommands[P](customKey.In(cfg), func(word string) bool { return s.dispatcher.Root.Children()[word] != nil }) {
		s.add(&c)
	}
	return s
}

func (s *Set[P]) add(c *Command[P]) {
	s.commands = append(s.commands, c)
	syntax := terms(c.Usage)
	for _, first := range append([]string{syntax[0].name}, c.Aliases...) {
		syntax[0].name = first
		s.register(c, syntax)
	}
}

// anyWord reads up to the next space. Brigadier's own word stops at a character
// such as é, and the player would get the usage instead of a fitting answer.
var anyWord = &brigodier.ArgumentTypeFuncs{Name: "word", ParseFn: func(r *brigodier.StringReader) (any, error) {
	word, _, _ := strings.Cut(r.Remaining(), " ")
	r.Cursor += len(word)
	return word, nil
}}

func (s *Set[P]) register(c *Command[P], syntax []term) {
	var at brigodier.CommandNode = &s.dispatcher.Root
	for i, t := range syntax {
		if at.Children()[t.name] == nil {
			switch {
			case t.rest:
				at.AddChild(brigodier.Argument(t.name, brigodier.StringPhrase).Build())
			case t.argument:
				at.AddChild(brigodier.Argument(t.name, anyWord).Build())
			default:
				at.AddChild(brigodier.Literal(t.name).Build())
			}
		}
		at = at.Children()[t.name]
		// Brigodier makes these on first use, which would be a write to a tree that all players share.
		_, _, _, _ = at.Literals(), at.Arguments(), at.Children(), at.ChildrenOrdered()
		s.through[at] = append(s.through[at], c)
		if i == len(syntax)-1 || syntax[i+1].optional {
			if other := s.ends[at]; other != nil {
				panic(fmt.Sprintf("command: /%s clashes with /%s", c.Usage, other.Usage))
			}
			s.ends[at] = c
		}
	}
}

// usable returns the commands through a node that a player may run.
func (s *Set[P]) usable(n brigodier.CommandNode, has *permission.Rights) []*Command[P] {
	return slices.DeleteFunc(slices.Clone(s.through[n]), func(c *Command[P]) bool { return !has.Has(c.Permission) })
}

// children returns the nodes after n that lead to something a player may run.
func (s *Set[P]) children(n brigodier.CommandNode, has *permission.Rights) []brigodier.CommandNode {
	var out []brigodier.CommandNode
	n.ChildrenOrdered().Range(func(_ string, child brigodier.CommandNode) bool {
		if len(s.usable(child, has)) > 0 {
			out = append(out, child)
		}
		return true
	})
	return out
}

// tree returns the same packet for all rights that allow the same commands.
func (s *Set[P]) tree(has *permission.Rights) mc.Packet {
	allowed := make([]byte, len(s.commands))
	for i, c := range s.commands {
		if has.Has(c.Permission) {
			allowed[i] = 1
		}
	}
	tree, built := s.trees.Load(string(allowed))
	if !built {
		tree, _ = s.trees.LoadOrStore(string(allowed), s.buildTree(has))
	}
	return tree.(mc.Packet)
}

// buildTree makes the packet from which a client completes and colours commands.
func (s *Set[P]) buildTree(has *permission.Rights) mc.Packet {
	var nodes []mc.CommandNode
	var add func(brigodier.CommandNode) int
	add = func(n brigodier.CommandNode) int {
		end := s.ends[n]
		out := mc.CommandNode{Name: n.Name(), Kind: mc.NodeRoot, Executable: end != nil && has.Has(end.Permission)}
		switch n := n.(type) {
		case *brigodier.LiteralCommandNode:
			out.Kind = mc.NodeLiteral
		case *brigodier.ArgumentCommandNode:
			// A client's word holds only ASCII letters, digits and _-.+, and it questions a
			// clicked command that it cannot parse. So it is told that a last argument takes anything.
			if out.Kind = mc.NodeRest; n.Type() == anyWord && len(s.children(n, has)) > 0 {
				out.Kind = mc.NodeWord
			}
			out.Suggests = slices.ContainsFunc(s.usable(n, has), func(c *Command[P]) bool { return c.Suggest != nil })
		}
		index := len(nodes)
		nodes = append(nodes, out)
		for _, child := range s.children(n, has) {
			at := add(child)
			nodes[index].Children = append(nodes[index].Children, at)
		}
		return index
	}
	add(&s.dispatcher.Root)
	return &mc.Commands{Nodes: nodes}
}

// parse follows a line as far as it fits the tree. It forgives the letter case
// of a command's words and spare spaces, and returns the line as it read it.
func (s *Set[P]) parse(ctx context.Context, line string) (last brigodier.CommandNode, parsed *brigodier.ParseResults) {
	words := strings.Fields(line)
	last = &s.dispatcher.Root
	for i, word := range words {
		next := last.Literals()[strings.ToLower(word)]
		if next == nil {
			break
		}
		words[i], last = next.Name(), next
	}
	parsed = s.dispatcher.Parse(ctx, strings.Join(words, " "))
	if nodes := parsed.Context.Nodes; len(nodes) > 0 {
		last = nodes[len(nodes)-1].Node
	}
	return last, parsed
}

func help[P Player]() Command[P] {
	return Command[P]{
		Usage: "help", Permission: permission.Help,
		Help: func(cfg *config.Config) text.Template { return messagesKey.In(cfg).HelpHelp },
		Run: func(_ context.Context, call *Call[P]) error {
			say, has := messagesKey.In(call.Config), RightsOf(call.set.env, call.Player)
			call.Reply(say.HelpTitle.With())
			for _, c := range call.set.commands {
				if !has.Has(c.Permission) || c.Hidden {
					continue
				}
				var description text.Template
				if c.Help != nil {
					description = c.Help(call.Config)
				}
				if key, _ := description.Key(); key == "" { // A game's command has its description in code.
					description = description.Keyed("")
				}
				call.Reply(say.HelpLine.With("usage", usageOf(c), "description", description.With()))
			}
			return nil
		},
	}
}
