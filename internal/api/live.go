package api

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

type shardItem struct {
	ID       string `json:"id"`
	Address  string `json:"address,omitempty"`
	State    string `json:"state"`
	Matches  int    `json:"matches"`
	Capacity int    `json:"capacity"`
	Players  int    `json:"players"`
}

func newShardItem(s cluster.Server) shardItem {
	return shardItem{ID: s.ID, Address: s.Address, State: string(s.State), Matches: s.Matches, Capacity: s.Capacity, Players: s.Players}
}

func (s *routes) shards(r *http.Request) (any, error) {
	network, err := s.liveNetwork(r.Context())
	if err != nil {
		return nil, err
	}
	var items []shardItem
	for _, shard := range network.Of(cluster.Shard) {
		if s.public {
			shard.Address = ""
		}
		shard.Players -= shard.Unseen
		items = append(items, newShardItem(shard))
	}
	return pageOf(r, items, func(i shardItem) string { return i.ID }, strings.Compare)
}

type queueItem struct {
	Game    string `json:"game"`
	Mode    string `json:"mode"`
	Players int    `json:"players"`
}

func (s *routes) queues(r *http.Request) (any, error) {
	queued, err := s.liveQueues(r.Context())
	if err != nil {
		return nil, err
	}
	for _, q := range s.games.Games().OfferedQueues() {
		queued[q.ID] += 0
	}
	var items []queueItem
	for id, players := range queued {
		game, mode := stats.SplitQueue(id)
		items = append(items, queueItem{Game: game, Mode: cmp.Or(mode, onlyMode), Players: players})
	}
	return pageOf(r, items, func(i queueItem) string { return i.Game + " " + i.Mode }, strings.Compare)
}

type matchItem struct {
	ID      string    `json:"id"`
	Round   int64     `json:"round"`
	Game    string    `json:"game"`
	State   string    `json:"state"`
	Shard   string    `json:"shard"`
	Players []string  `json:"players"`
	Bots    int       `json:"bots"`
	Private bool      `json:"private"`
	Placed  time.Time `json:"placed"`
	Mode    string    `json:"mode"`
}

func (s *routes) newMatchItem(m cluster.Match) matchItem {
	game, mode := s.gameAndMode(m.Game)
	return matchItem{
		ID: m.ID, Round: m.Round, Game: game, Mode: mode, State: m.State, Shard: m.Shard,
		Players: append(m.Names(), m.BotNames()...), Bots: m.Bots, Private: m.Private, Placed: time.UnixMilli(m.Placed).UTC(),
	}
}

func (s *routes) matches(r *http.Request) (any, error) {
	matches, err := s.liveMatches(r.Context())
	if err != nil {
		return nil, err
	}
	var items []matchItem
	for _, m := range matches {
		items = append(items, s.newMatchItem(m))
	}
	return pageOf(r, items, func(i matchItem) int64 { return i.Round }, func(a, b int64) int { return cmp.Compare(b, a) })
}
