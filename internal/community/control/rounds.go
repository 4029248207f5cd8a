package control

import (
	"context"
	"encoding/json"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// Topic is the kind of a cluster.Message whose body is a [Call].
const Topic = "round"

// Call is a word to lobbies or to a shard about a round. One of its first three fields is set.
type Call struct {
	// SkipWait names a game whose queue should be placed without further waiting.
	SkipWait string `json:"hurry,omitempty"`
	// Begin and Stop are the id of a match.
	Begin string `json:"begin,omitempty"`
	Stop  string `json:"stop,omitempty"`
	By    string `json:"by,omitempty"`
}

// SkipWait has lobbies make a match of a game's queue now, if it has players
// enough or bots may fill it.
func SkipWait(ctx context.Context, bus cluster.Bus, game string) error {
	return send(ctx, bus, "all", Call{SkipWait: game})
}

// Begin starts play in a match at once, with whoever is there.
func Begin(ctx context.Context, bus cluster.Bus, m cluster.Match) error {
	return send(ctx, bus, m.Shard, Call{Begin: m.ID})
}

// Stop ends a match with no winner. The round's record says by whom.
func Stop(ctx context.Context, bus cluster.Bus, m cluster.Match, by string) error {
	return send(ctx, bus, m.Shard, Call{Stop: m.ID, By: by})
}

func send(ctx context.Context, bus cluster.Bus, to string, c Call) error {
	body, _ := json.Marshal(c) // Strings always encode.
	return bus.Send(ctx, to, cluster.Message{Kind: Topic, Body: string(body)})
}
