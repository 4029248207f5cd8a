// Package game is what a game's author imports. A game is a [Spec]: defaults,
// an arena, and a function that declares its rules on a [Match]. The package
// does the rest of every round: the countdown, rejoining, deaths, the time
// limit, the result and the way back to the lobby.
//
// One goroutine owns a match and makes every call into its game, so game code
// needs no locks. A match must replay exactly from its seed and its inputs, so
// game code uses [Match.Rand] and the match's timers, and never the wall clock,
// a goroutine, the order of a Go map, or a product that may be fused into a
// sum (see package geom).
//
// A game has a [Match], and through it a [Player] for each person or bot, a [World]
// for each map, and a [Bot] to steer each bot. The match's methods that start
// with On listen for events.
//
// Package gametest plays a game without sockets or sleeps.
package game
