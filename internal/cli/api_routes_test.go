package cli

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/api"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
)

func TestAnAPIThatIsStartingDeniesNoRoute(t *testing.T) {
	t.Parallel()
	pr, public := &process{server: node.NewServer(slog.New(slog.DiscardHandler))}, http.NewServeMux()
	pr.api(api.Options{Public: public})
	impatient, giveUp := context.WithCancel(t.Context())
	giveUp()
	status := func(mux *http.ServeMux, path string) int {
		answer := httptest.NewRecorder()
		mux.ServeHTTP(answer, httptest.NewRequestWithContext(impatient, http.MethodGet, path, nil))
		return answer.Code
	}
	require.Equal(t, http.StatusServiceUnavailable, status(pr.server.Mux, "/api/v1/admin/status"))
	require.Equal(t, http.StatusServiceUnavailable, status(public, "/"))
	require.Equal(t, http.StatusOK, status(pr.server.Mux, "/healthz"))
}

func TestARequestWaitsForItsRoute(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		listener, routed, answer := http.NewServeMux(), make(chan struct{}), httptest.NewRecorder()
		mux := mountOnceRouted(listener, routed)
		go listener.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/late", nil))
		synctest.Wait()
		mux.HandleFunc("/late", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusAccepted) })
		close(routed)
		synctest.Wait()
		require.Equal(t, http.StatusAccepted, answer.Code)
	})
}
