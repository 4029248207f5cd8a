package stats

import "strings"

// QueueID names a game in one of its modes, wherever each mode has its own: a
// queue, a leaderboard. It is the game's name alone for a game without modes.
func QueueID(game, mode string) string {
	if mode == "" {
		return game
	}
	return game + "/" + mode
}

// SplitQueue undoes [QueueID].
func SplitQueue(id string) (game, mode string) {
	game, mode, _ = strings.Cut(id, "/")
	return game, mode
}

// Queue returns the [QueueID] of the round's game and mode.
func (r Result) Queue() string { return QueueID(r.Game, r.Mode) }
