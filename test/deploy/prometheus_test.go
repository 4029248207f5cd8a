package deploy

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var roles = []string{"api", "gamesrv", "lobby", "proxy"}

const metricsPort = 8080

// prometheus is a real one, at the URL that Grafana is given.
type prometheus struct {
	*stack
	url string
}

// startPrometheus runs it from the committed files, but for two changes: it
// works more often, and reads from a file what Compose's DNS would answer.
func startPrometheus(s *stack) prometheus {
	t, c := s.t, s.one("prometheus")
	committed := []byte(read(t, deployed(t, "prometheus", "prometheus.yml")))
	var lookup struct {
		Names []string
		Port  int
	}
	path, err := yaml.PathString("$.scrape_configs[0].dns_sd_configs[0]")
	require.NoError(t, err)
	require.NoError(t, path.Read(strings.NewReader(string(committed)), &lookup))
	require.ElementsMatch(t, roles, lookup.Names)
	require.Equal(t, metricsPort, lookup.Port)
	s.resolve()

	var config map[string]any
	require.NoError(t, yaml.Unmarshal(committed, &config))
	config["global"].(map[string]any)["scrape_interval"] = "2s"
	config["global"].(map[string]any)["evaluation_interval"] = "2s"
	for _, job := range config["scrape_configs"].([]any) {
		delete(job.(map[string]any), "dns_sd_configs")
	}
	data, err := yaml.Marshal(config)
	require.NoError(t, err)
	write(t, c.path("/etc/prometheus/prometheus.yml"), string(data))
	write(t, c.path("/etc/prometheus/alerts.yml"), read(t, deployed(t, "prometheus", "alerts.yml")))
	daemon(t, "prometheus", c.arguments(c.service.Command)...)

	var provisioned struct{ Datasources []struct{ URL string } }
	require.NoError(t, yaml.Unmarshal([]byte(read(t, deployed(t, "grafana", "provisioning", "datasources", "prometheus.yml"))), &provisioned))
	return prometheus{s, c.outside(provisioned.Datasources[0].URL)}
}

// resolve writes down what Compose's DNS would answer for each role.
func (s *stack) resolve() {
	var groups []any
	for _, name := range roles {
		var targets []string
		for _, c := range s.containers[name] {
			targets = append(targets, c.address(metricsPort))
		}
		groups = append(groups, map[string]any{"targets": targets, "labels": map[string]string{"__meta_dns_name": name}})
	}
	data, err := yaml.Marshal(groups)
	require.NoError(s.t, err)
	write(s.t, s.one("prometheus").path("/etc/prometheus/compose.targets.yml"), string(data))
}

// requireAKilledShardToBeMissed takes it out of the DNS first, so that no scrape of it fails.
func (p prometheus) requireAKilledShardToBeMissed() {
	shard := p.one("gamesrv")
	p.containers["gamesrv"] = p.containers["gamesrv"][1:]
	p.resolve()
	instance := fmt.Sprintf("instance=%q", shard.address(metricsPort))
	p.await(map[string]string{"the target has gone": "absent(up{" + instance + "})"})
	shard.process.Kill()
	p.await(map[string]string{"the alert is raised": `ALERTS{alertname="RoundhouseTargetDown",service="gamesrv",` + instance + "}"})
}

// lacks says why a query shows nothing yet, or returns "". A query that
// Prometheus refuses fails the test.
func (p prometheus) lacks(query string) string {
	query = strings.NewReplacer("$__rate_interval", "5m", "$__range", "1h").Replace(query)
	response, err := (&http.Client{Timeout: harness.Patience}).PostForm(p.url+"/api/v1/query", url.Values{"query": {query}})
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusServiceUnavailable {
		return "Prometheus is starting"
	}
	var answer struct {
		Error string
		Data  struct{ Result []struct{ Value [2]any } }
	}
	require.NoError(p.t, json.NewDecoder(response.Body).Decode(&answer))
	require.Empty(p.t, answer.Error, query)
	for _, series := range answer.Data.Result {
		if series.Value[1] != "NaN" { // as a quantile of nothing is
			return ""
		}
	}
	return "no data"
}

// await waits until each query, by its name, has given a number.
func (p prometheus) await(queries map[string]string) {
	require.NotEmpty(p.t, queries)
	for deadline := time.Now().Add(harness.Patience); ; time.Sleep(500 * time.Millisecond) {
		var empty []string
		for name, query := range queries {
			if why := p.lacks(query); why != "" {
				empty = append(empty, name+": "+why)
			} else {
				delete(queries, name)
			}
		}
		if slices.Sort(empty); len(empty) == 0 || time.Now().After(deadline) {
			require.Empty(p.t, strings.Join(empty, "\n"))
			return
		}
	}
}

func (p prometheus) requireEveryPanelToShowData() {
	files, err := filepath.Glob(deployed(p.t, "grafana", "dashboards", "*.json"))
	require.NoError(p.t, err)
	queries := map[string]string{
		"every shard is scraped": fmt.Sprint("count(roundhouse_shard_capacity) == ", len(p.containers["gamesrv"])),
	}
	for _, file := range files {
		var dashboard struct {
			Panels []struct {
				Type, Title string
				Targets     []struct{ Expr string }
			}
		}
		require.NoError(p.t, json.Unmarshal([]byte(read(p.t, file)), &dashboard))
		require.NotEmpty(p.t, dashboard.Panels, file)
		for _, panel := range dashboard.Panels {
			require.Equal(p.t, panel.Type == "row", len(panel.Targets) == 0, panel.Title)
			for _, target := range panel.Targets {
				queries[fmt.Sprintf("%s, %q, %s", filepath.Base(file), panel.Title, target.Expr)] = target.Expr
			}
		}
	}
	p.await(queries)
}

// requireEveryAlertToHaveItsMetrics catches what promtool's made-up series cannot.
func (p prometheus) requireEveryAlertToHaveItsMetrics() {
	queries := map[string]string{}
	selector := regexp.MustCompile(`roundhouse_\w+(\{[^}]*\})?`)
	for _, series := range selector.FindAllString(read(p.t, deployed(p.t, "prometheus", "alerts.yml")), -1) {
		if !strings.HasPrefix(series, "roundhouse_webhook_") { // This network has none. The flow of events in test/e2e has those.
			queries["alerts.yml, "+series] = series
		}
	}
	p.await(queries)
}
