package deploy

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/require"
)

func chart(t *testing.T) string { return deployed(t, "helm", "roundhouse") }

var servers = []string{"--kube-version=1.30.0", "--set=redis.url=redis://redis:7000", "--set=postgres.url=postgres://roundhouse@postgres/archive"}

// manifest has what the tests read of any kind of object.
type manifest struct {
	Kind     string
	Metadata struct{ Name string }
	Data     map[string]string
	Spec     map[string]any
}

// render returns the chart's objects, by kind and the end of their names.
func render(t *testing.T, flags ...string) map[string]manifest {
	t.Helper()
	out, complaints, err := helm(t, "", slices.Concat([]string{"template", "roundhouse", chart(t)}, servers, flags)...)
	require.NoError(t, err, complaints)
	all := map[string]manifest{}
	for decoder := yaml.NewDecoder(strings.NewReader(out)); ; {
		var m manifest
		if err := decoder.Decode(&m); errors.Is(err, io.EOF) {
			return all
		} else {
			require.NoError(t, err)
		}
		all[m.Kind+"/"+strings.TrimPrefix(m.Metadata.Name, "roundhouse-")] = m
	}
}

func TestTheChartRefusesValuesThatWouldNotWorkWithTheCause(t *testing.T) {
	t.Parallel()
	for value, cause := range map[string]string{
		"redis.url=":           "redis.url is not set",
		"postgres.url=":        "postgres.url is not set",
		"redis.url=redis:6379": "must start with redis://",
		"postgres.url=postgres://u:hunter2@db/db": "holds a password",
		"redis.urlSecret.name=own":                "keep one",
		"gamesrv.replicas=11":                     "maxReplicas, which is 10",
		"gamesrv.autoscaling.mode=keda":           "prometheusURL is not set",
		"gamesrv.replica=3":                       "replica",
		"config.name=Mine":                        "config",
	} {
		_, complaints, err := helm(t, "", slices.Concat([]string{"template", chart(t)}, servers, []string{"--set", value})...)
		require.Error(t, err, value)
		require.Contains(t, complaints, cause)
		require.NotContains(t, complaints, "hunter2")
	}
}

func TestTheChartCarriesTheConfigTheAlertsAndTheDashboardsUnchanged(t *testing.T) {
	t.Parallel()
	const config = "name: \"{{ Él }}\"\r\ngames: {z: 1, a: 2}\r\n"
	plain := render(t, "--set-file", "config="+write(t, filepath.Join(t.TempDir(), "config.yml"), config))
	require.Equal(t, config, plain["ConfigMap/config"].Data["config.yml"])
	alerts := read(t, deployed(t, "prometheus", "alerts.yml"))
	require.Equal(t, alerts, plain["ConfigMap/alerts"].Data["roundhouse-alerts.yml"])
	require.Contains(t, fmt.Sprint(plain["Deployment/lobby"]), "prometheus.io/port:8080")
	dashboards, err := filepath.Glob(deployed(t, "grafana", "dashboards", "*.json"))
	require.NoError(t, err)
	for _, file := range dashboards {
		require.JSONEq(t, read(t, file), plain["ConfigMap/grafana"].Data["roundhouse-"+filepath.Base(file)])
	}

	operated := render(t, "--api-versions=monitoring.coreos.com/v1/PodMonitor")
	names := func(rules map[string]any) (found []any) {
		for _, rule := range rules["groups"].([]any)[0].(map[string]any)["rules"].([]any) {
			found = append(found, rule.(map[string]any)["annotations"], strings.Fields(rule.(map[string]any)["expr"].(string)))
		}
		return found
	}
	var rules map[string]any
	require.NoError(t, yaml.Unmarshal([]byte(alerts), &rules))
	require.Equal(t, names(rules), names(operated["PrometheusRule/alerts"].Spec))
	require.Contains(t, operated, "PodMonitor/pods")
	require.NotEqual(t, plain["Secret/secrets"].Data, operated["Secret/secrets"].Data, "each install has its own")
}

func TestEachRoleGetsOnlyItsOwnSecretsAndPorts(t *testing.T) {
	t.Parallel()
	all := render(t, "--set=journalRedis={redis://journals:7001}", "--set=existingSecret=mine,postgres.passwordSecret.name=database,gamesrv.autoscaling.mode=keda,gamesrv.autoscaling.prometheusURL=http://prometheus")
	require.NotContains(t, all, "Secret/secrets")
	require.Contains(t, fmt.Sprint(all["ScaledObject/gamesrv"]), `max(roundhouse_desired_shards{namespace="games"})`)
	// Each rule as its ports, and the roles or namespaces at its other end.
	rules := func(policy, direction, end string) (found []string) {
		list, _ := all["NetworkPolicy/"+policy].Spec[direction].([]any)
		for _, rule := range list {
			var words []string
			for _, port := range rule.(map[string]any)["ports"].([]any) {
				words = append(words, fmt.Sprint(port.(map[string]any)["port"]))
			}
			peers, _ := rule.(map[string]any)[end].([]any)
			for _, peer := range peers {
				for selector := range maps.Values(peer.(map[string]any)) {
					labels := selector.(map[string]any)["matchLabels"].(map[string]any)
					for _, name := range []string{"app.kubernetes.io/component", "kubernetes.io/metadata.name"} {
						if value, has := labels[name]; has {
							words = append(words, value.(string))
						}
					}
				}
			}
			found = append(found, strings.Join(words, " "))
		}
		return found
	}
	for policy, want := range map[string][2][]string{
		"all":     {{"8080 monitoring"}, {"53 53", "6379 26379 7001 7000"}},
		"proxy":   {{"25565"}, {"443", "25565 lobby gamesrv"}},
		"lobby":   {{"25565 proxy"}, nil},
		"gamesrv": {{"25565 proxy"}, nil},
		"api":     {{"8081"}, {"5432", "443"}},
	} {
		require.Equal(t, want, [2][]string{rules(policy, "ingress", "from"), rules(policy, "egress", "to")}, policy)
	}
	for _, role := range roles {
		deployment := fmt.Sprint(all["Deployment/"+role])
		require.Contains(t, deployment, "ROUNDHOUSE_JOURNAL_REDIS value:redis://journals:7001")
		require.Equal(t, role == "api", strings.Contains(deployment, "admin-token"), role)
		require.Equal(t, role == "api", strings.Contains(deployment, "database"), role)
		require.Equal(t, role != "api", strings.Contains(deployment, "forwarding-secret"), role)
	}
}
