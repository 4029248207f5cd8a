package match

// Decider is a [Runner] whose bots and mobs make decisions that are costly, and that a
// journal therefore records. A step comes out the same whether or not it is given them.
type Decider interface {
	// Decided returns those of the last step, which are valid until the next.
	Decided() []byte
	// Redo gives the next step those that it made when it was first played.
	Redo(decided []byte)
}
