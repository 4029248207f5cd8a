package mc

// NodeKind is what a node of the command tree matches.
type NodeKind uint8

// The kinds of node.
const (
	NodeRoot    NodeKind = iota
	NodeLiteral          // its own name
	NodeWord             // one word of ASCII letters, digits and _-.+
	NodeRest             // the rest of the line
)

// CommandNode is a node of the command tree. Children are indices into the
// tree. For an argument that Suggests, the client sends Complete.
type CommandNode struct {
	Name                 string
	Kind                 NodeKind
	Executable, Suggests bool
	Children             []int
}

// Commands gives a client the command tree. Node 0 is the root.
type Commands struct{ Nodes []CommandNode }

func (p *Commands) encode(e *encoder) {
	const literal, argument, executable, suggests, greedy = 0x01, 0x02, 0x04, 0x10, 2
	e.begin("commands")
	e.Count(len(p.Nodes))
	for _, n := range p.Nodes {
		isArgument := n.Kind == NodeWord || n.Kind == NodeRest
		asks := isArgument && n.Suggests
		e.Byte(bit(n.Kind == NodeLiteral, literal) | bit(isArgument, argument) | bit(n.Executable, executable) | bit(asks, suggests))
		e.Count(len(n.Children))
		for _, child := range n.Children {
			e.Count(child)
		}
		if n.Kind != NodeRoot {
			e.String(n.Name)
		}
		if isArgument {
			e.entry("command_argument_type", "brigadier:string")
			e.Byte(bit(n.Kind == NodeRest, greedy))
		}
		if asks {
			e.String("minecraft:ask_server")
		}
	}
	e.Count(0) // the root
}

// Suggestions answers the Complete with the same ID. A match replaces Length
// characters from Start, counted as UTF16Len counts.
type Suggestions struct {
	ID            int32
	Start, Length int
	Matches       []string
}

func (p *Suggestions) encode(e *encoder) {
	e.begin("command_suggestions")
	e.VarInt(p.ID)
	e.Count(p.Start)
	e.Count(p.Length)
	e.Count(len(p.Matches))
	for _, match := range p.Matches {
		e.String(match)
		e.Bool(false) // no tooltip
	}
}
