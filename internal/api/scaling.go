package api

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

// scrapeWithin keeps a Redis that hangs from costing a scrape its other metrics.
const scrapeWithin = 2 * time.Second

type scaling struct {
	FreeSlots int `doc:"How many match slots should stay free, beyond those that running matches and the queues need." min:"0" max:"10000"`
	MinShards int `doc:"The least that the desired number of shards may be." min:"0" max:"10000"`
	MaxShards int `doc:"The most that the desired number of shards may be." min:"1" max:"10000"`
}

var scalingKey = config.Define("scaling", scaling{FreeSlots: 2, MinShards: 1, MaxShards: 10})

// Validate refuses a range that no number is in.
func (c scaling) Validate() error {
	if c.MinShards > c.MaxShards {
		return config.At("min-shards", fmt.Errorf("%d is more than max-shards, which is %d", c.MinShards, c.MaxShards))
	}
	return nil
}

// networkItem is the network in a few numbers.
type networkItem struct {
	Players        int `json:"players"`
	Queued         int `json:"queued"`
	Matches        int `json:"matches"`
	FreeSlots      int `json:"freeSlots"`
	Lobbies        int `json:"lobbies"`
	Shards         int `json:"shards"`
	DrainingShards int `json:"drainingShards"`
	DesiredShards  int `json:"desiredShards"`
	// UnreachableShards hold a lease, but no proxy can send them players.
	UnreachableShards int `json:"unreachableShards"`
}

// survey sums up the network, and works out how many ready shards it should have.
func survey(c scaling, network cluster.Network, queued map[string]int, queues []catalog.Queue) networkItem {
	n := networkItem{Players: network.Players, Lobbies: len(network.Of(cluster.Lobby))}
	slots, capacity := c.FreeSlots, 0
	for _, shard := range network.Of(cluster.Shard) {
		n.Matches += shard.Matches
		capacity += shard.Capacity
		if shard.State == cluster.Draining { // Its matches end where they are, and need no other slot.
			n.DrainingShards++
			continue
		}
		if shard.State == cluster.Unreachable { // Its matches move to the others.
			n.UnreachableShards++
			slots += shard.Matches
			continue
		}
		n.Shards++
		n.FreeSlots += max(shard.Capacity-shard.Matches, 0)
		slots += shard.Matches
	}
	for _, players := range queued {
		n.Queued += players
	}
	for _, q := range queues {
		slots += divideUp(queued[q.ID], q.MaxPlayers)
	}
	desired := min(slots, 1) // Only a shard can show how many slots one has.
	if capacity > 0 {
		desired = divideUp(slots*(n.Shards+n.DrainingShards+n.UnreachableShards), capacity)
	}
	n.DesiredShards = min(max(desired, c.MinShards), c.MaxShards)
	return n
}

func divideUp(a, b int) int { return (a + b - 1) / b }

func (s *routes) demand(ctx context.Context) (networkItem, error) { return s.demandOf(ctx, "") }

func (s *routes) demandOf(ctx context.Context, game string) (n networkItem, err error) {
	network, err := s.liveNetwork(ctx)
	if err != nil {
		return n, err
	}
	queued, err := s.liveQueues(ctx)
	if err != nil {
		return n, err
	}
	return surveyOf(game, scalingKey.In(s.env.Config()), network, queued, s.games.Games().OfferedQueues()), nil
}

func (s *routes) network(r *http.Request) (any, error) {
	game := r.URL.Query().Get("game")
	if game != "" && !slices.Contains(s.foreignGames(), game) {
		return nil, notFound("no agent has described a game called %q: leave the game out for the network's own shards", game)
	}
	return s.demandOf(r.Context(), game)
}

// demandCollector works out the desired shards at each scrape. While Redis does
// not answer it gives no sample, so that nothing scales on a stale one.
type demandCollector struct {
	desc   *prometheus.Desc
	demand func(context.Context) (networkItem, error)
}

func newDemandCollector(demand func(context.Context) (networkItem, error)) demandCollector {
	const help = "Ready shards that would hold the running matches, the queues and scaling.free-slots."
	return demandCollector{prometheus.NewDesc("roundhouse_desired_shards", help, nil, nil), demand}
}

// Describe implements prometheus.Collector.
func (c demandCollector) Describe(descs chan<- *prometheus.Desc) { descs <- c.desc }

// Collect implements prometheus.Collector.
func (c demandCollector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeWithin)
	defer cancel()
	if n, err := c.demand(ctx); err == nil {
		metrics <- prometheus.MustNewConstMetric(c.desc, prometheus.GaugeValue, float64(n.DesiredShards))
	}
}
