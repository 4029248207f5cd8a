package wordfilter

import "slices"

// node is a step that some entries share, with all those before it.
type node struct {
	step
	depth int
	next  []*node
	// whole says that an entry ends here, and stem that one does with a star.
	whole, stem bool
}

// tree holds entries by their steps.
type tree struct {
	atWordStart, anywhere node
}

func (t *tree) add(e entry) {
	n := &t.atWordStart
	if e.openStart {
		n = &t.anywhere
	}
	for _, s := range e.steps {
		i := slices.IndexFunc(n.next, func(child *node) bool { return child.step == s })
		if i < 0 {
			i, n.next = len(n.next), append(n.next, &node{step: s, depth: n.depth + 1})
		}
		n = n.next[i]
	}
	n.whole, n.stem = n.whole || !e.openEnd, n.stem || e.openEnd
}
