package match

// Marker says what a game needs of one kind of marker, so that an owner's map
// can be checked, and so that `map import` can guess what its signs do not say.
type Marker struct {
	Name  string
	World int // which of the arena's maps it is on, from 0
	Least int // 0 for one that the game can do without
	Guess Guess
	Most  int // how many to guess; 1 if zero
	// PerTeam says that each of the [MarkedTeams] has its own, named as in "bed-red".
	PerTeam bool
}

// Guess is where markers probably belong, on a map that has none.
type Guess uint8

// The guesses. All but the last two choose among the places that can be walked to from the middle.
const (
	Unguessable  Guess = iota
	InTheMiddle        // on the ground, in the middle of the map
	InARing            // around the middle, facing it
	Scattered          // as far from each other as can be
	MiddleChests       // the chests near the middle
	OuterChests        // all other chests
)
