package node_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/node"
)

// start runs a server, and returns it with a function that makes a request.
func start(t *testing.T) (*node.Server, func(method, path, body string) (int, string)) {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s := node.NewServer(slog.New(slog.DiscardHandler))
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- s.Serve(ctx, l) }()
	t.Cleanup(func() {
		stop()
		require.NoError(t, <-done)
	})
	return s, func(method, path, body string) (int, string) {
		req, err := http.NewRequestWithContext(ctx, method, "http://"+l.Addr().String()+path, strings.NewReader(body))
		require.NoError(t, err)
		resp, err := http.DefaultClient.Do(req)
		require.NoError(t, err)
		defer func() { require.NoError(t, resp.Body.Close()) }()
		answer, err := io.ReadAll(resp.Body)
		require.NoError(t, err)
		return resp.StatusCode, string(answer)
	}
}

func TestAProcessIsReadyOnlyOnceEveryCheckPasses(t *testing.T) {
	s, do := start(t)
	status, _ := do("GET", "/healthz", "")
	require.Equal(t, http.StatusOK, status)
	status, _ = do("GET", "/readyz", "")
	require.Equal(t, http.StatusServiceUnavailable, status)

	var lobby atomic.Bool
	s.Ready(func() error { return nil })
	s.Env().Ready(func() error {
		if !lobby.Load() {
			return errors.New("no lobby yet")
		}
		return nil
	})
	status, why := do("GET", "/readyz", "")
	require.Equal(t, http.StatusServiceUnavailable, status)
	require.Equal(t, "no lobby yet\n", why)

	lobby.Store(true)
	status, _ = do("GET", "/readyz", "")
	require.Equal(t, http.StatusOK, status)
}

func TestMetricsShowWhatRolesRegister(t *testing.T) {
	s, do := start(t)
	s.Env().Metrics.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "roundhouse_answer"}, func() float64 { return 42 }))
	_, page := do("GET", "/metrics", "")
	require.Contains(t, page, "roundhouse_answer 42\n")
	require.Contains(t, page, "go_goroutines")
}

func TestALargeBodyIsCutOff(t *testing.T) {
	s, do := start(t)
	s.Mux.HandleFunc("POST /sink", func(w http.ResponseWriter, r *http.Request) {
		if _, err := io.Copy(io.Discard, r.Body); err != nil {
			w.WriteHeader(http.StatusRequestEntityTooLarge)
		}
	})
	status, _ := do("POST", "/sink", strings.Repeat("x", 2<<20))
	require.Equal(t, http.StatusOK, status)
	status, _ = do("POST", "/sink", strings.Repeat("x", 2<<20+1))
	require.Equal(t, http.StatusRequestEntityTooLarge, status)
}
