package api

import (
	"context"
	"slices"
	"strings"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

// surveyOf is survey for the shards that can stand in for each other: the agents whose
// servers host a foreign game or, with no game, those that are our own.
func surveyOf(game string, c scaling, network cluster.Network, queued map[string]int, queues []catalog.Queue) networkItem {
	whole, hosted := survey(c, network, queued, nil), []string{game}
	network.Servers = slices.DeleteFunc(slices.Clone(network.Servers), func(s cluster.Server) bool {
		games := strings.Fields(s.Games)
		if slices.Contains(games, game) {
			hosted = append(hosted, games...)
			return false
		}
		// An agent whose server has yet to call names no game.
		return s.Role == cluster.Shard && (s.Foreign || game != "")
	})
	queues = slices.DeleteFunc(slices.Clone(queues), func(q catalog.Queue) bool {
		return game == "" && q.Foreign || game != "" && !slices.Contains(hosted, q.Game)
	})
	n := survey(c, network, queued, queues)
	if n.Matches = whole.Matches; game == "" { // The page shows these, and nothing scales on them.
		n.FreeSlots = whole.FreeSlots
	}
	return n
}

func (s *routes) foreignGames() (names []string) {
	for _, g := range s.games.Games() {
		if g.Foreign {
			names = append(names, g.Name)
		}
	}
	return names
}

// agentsCollector is a demandCollector for each foreign game.
type agentsCollector struct {
	desc   *prometheus.Desc
	routes *routes
}

func newAgentsCollector(s *routes) agentsCollector {
	const help = "Ready servers beside agents that would hold a game's running matches, its queues and scaling.free-slots."
	return agentsCollector{prometheus.NewDesc("roundhouse_desired_agents", help, []string{"game"}, nil), s}
}

// Describe implements prometheus.Collector.
func (c agentsCollector) Describe(descs chan<- *prometheus.Desc) { descs <- c.desc }

// Collect implements prometheus.Collector.
func (c agentsCollector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeWithin)
	defer cancel()
	for _, game := range c.routes.foreignGames() {
		if n, err := c.routes.demandOf(ctx, game); err == nil {
			metrics <- prometheus.MustNewConstMetric(c.desc, prometheus.GaugeValue, float64(n.DesiredShards), game)
		}
	}
}
