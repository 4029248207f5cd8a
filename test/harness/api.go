package harness

import (
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// Get asks the process's HTTP port. The status is 0 if it does not answer.
func (p *Process) Get(path string) (status int, body string) {
	client := http.Client{Timeout: Patience, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get("http://" + p.HTTP + path)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err.Error()
	}
	return response.StatusCode, string(data)
}

// Series holds a value for each series of a metric, by its name and labels.
type Series map[string]float64

// Sum adds up those whose name and labels start with prefix.
func (s Series) Sum(prefix string) (sum float64) {
	for series, value := range s {
		if strings.HasPrefix(series, prefix) {
			sum += value
		}
	}
	return sum
}

// Metric sums the process's series whose name and labels start with prefix.
func (p *Process) Metric(prefix string) float64 { return p.Metrics().Sum(prefix) }

// Metrics returns all the process's series.
func (p *Process) Metrics() Series {
	_, body := p.Get("/metrics")
	all := Series{}
	for line := range strings.Lines(body) {
		if i := strings.LastIndexByte(line, ' '); i > 0 && line[0] != '#' {
			all[line[:i]], _ = strconv.ParseFloat(strings.TrimSpace(line[i:]), 64)
		}
	}
	return all
}

// Await polls a route under /api/v1/ until its answer meets a condition.
func Await[T any](n *Network, route, what string, holds func(T) bool) (answer T) {
	n.t.Helper()
	var body string
	met := false
	defer func() {
		if !met {
			n.t.Logf("the last answer of %s: %s", route, body)
		}
	}()
	Eventually(n.t, what, func() bool {
		var status int
		var fresh T
		if status, body = n.API.Get("/api/v1/" + route); status != http.StatusOK {
			return false
		}
		if err := json.Unmarshal([]byte(body), &fresh); err != nil {
			n.t.Fatal(err)
		}
		answer, met = fresh, holds(fresh)
		return met
	})
	return answer
}

// List is a page of the API.
type List[T any] struct{ Items []T }

// AwaitItems polls a list until it has exactly count items.
func AwaitItems[T any](n *Network, route string, count int) []T {
	n.t.Helper()
	return Await(n, route, "the expected number of "+route, func(l List[T]) bool { return len(l.Items) == count }).Items
}

// The API's items, as its documentation promises them.
type (
	// Shard is an item of "shards".
	Shard struct {
		ID, Address, State string
		Matches, Capacity  int
	}
	// Queue is an item of "queues".
	Queue struct {
		Game    string
		Players int
	}
	// Match is an item of "matches".
	Match struct {
		ID, Game, State, Shard string
		Round                  int
		Players                []string
	}
	// Round is an item of "rounds".
	Round struct {
		Round         int
		Match, Reason string
		Game, Outcome string
		Winners       []string
		Players       []Line
	}
	// Line is one player's part in a Round.
	Line struct {
		Name                     string
		Kills, Deaths, Placement int
		DamageDealt, DamageTaken float64
		Won                      bool
	}
	// Profile is the answer of "players/{name}".
	Profile struct {
		Name, UUID, Rank                   string
		Level, Kills, Deaths, Wins, Rounds int
	}
)
