package deploy

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/compose-spec/compose-go/v2/types"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cli/load"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var shortRounds = harness.Config{"games.mace-roulette.fuse": "3s", "games.mace-roulette.radius": 8}

func TestTheComposeServicesPlayRoundsThatEveryPanelShows(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "redis-server")
	s := newStack(t, compose(t, types.Mapping{"ROUNDHOUSE_OFFLINE": "true"}))
	api, proxy := s.one("api"), s.one("proxy")
	write(t, api.path("/config/config.yml"), read(t, shortRounds.File(t)))
	prometheus := startPrometheus(s)
	s.up("proxy")
	for _, role := range roles {
		for _, c := range s.containers[role] {
			c.process.AwaitReady()
			require.True(t, c.healthy(), role)
		}
	}

	bots := harness.Start(t, nil, "bots", proxy.address(proxy.service.Ports[0].Target),
		"--count=2", "--duration=10m", "--game=mace-roulette", "--view-distance=2", "--json")
	progress := regexp.MustCompile(`[1-9]\d* played, .* move delay p99 \d`)
	harness.Eventually(t, "the bots to finish a round", func() bool {
		require.True(t, bots.Running(), "the bots gave up")
		return progress.MatchString(bots.Output())
	})
	harness.Eventually(t, "the archive to have a whole round", func() bool {
		var rounds harness.List[harness.Round]
		_, body := api.process.Get("/api/v1/rounds")
		return json.Unmarshal([]byte(body), &rounds) == nil && slices.ContainsFunc(rounds.Items, func(r harness.Round) bool {
			return r.Outcome != "aborted" && len(r.Players) == 2
		})
	})
	prometheus.requireEveryPanelToShowData()
	prometheus.requireEveryAlertToHaveItsMetrics()

	bots.Signal(os.Interrupt)
	require.Zero(t, bots.Wait())
	var report load.Report
	require.NoError(t, json.Unmarshal([]byte(regexp.MustCompile(`(?m)^\{.*`).FindString(bots.Output())), &report))
	for _, timing := range []load.Spread{report.Join, report.QueueToArena, report.MoveDelay} {
		require.Positive(t, timing.Count, "%+v", report)
		require.Positive(t, timing.Max, "%+v", report)
	}

	redis := s.one("redis")
	journals, err := filepath.Glob(redis.path("/data/appendonly*"))
	require.NoError(t, err)
	require.NotEmpty(t, journals, "Redis keeps no append-only file")
	require.Contains(t, refusal(t, nil, "redis://"+redis.address(6379)), "refused the login")

	prometheus.requireAKilledShardToBeMissed()
}

func TestSecretsAreMadeOnceAndDiffer(t *testing.T) {
	t.Parallel()
	s := newStack(t, compose(t, nil))
	maker := s.one("secrets")
	secrets := func() (all []string) {
		require.Zero(t, maker.exec(maker.service.Command...).Wait())
		for _, services := range s.containers {
			for variable, file := range services[0].service.Environment {
				if strings.HasSuffix(variable, "_FILE") {
					all = append(all, read(t, services[0].path(*file)))
				}
			}
		}
		slices.Sort(all)
		return slices.Compact(all)
	}
	first := secrets()
	require.Len(t, first, 3, "for forwarding, Redis and Grafana")
	for _, secret := range first {
		require.Regexp(t, `^\w{26}\n$`, secret)
	}
	require.Equal(t, first, secrets())
}
