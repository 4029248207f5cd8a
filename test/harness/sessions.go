package harness

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/google/uuid"
)

// Sessions is a mock session server on loopback.
type Sessions struct {
	// URL is the value of proxy.session-server.
	URL     string
	joining sync.Map // server hash to name
}

// StartSessions starts one, which ends with the test. It vouches for a login once.
func StartSessions(t testing.TB) *Sessions {
	s := new(Sessions)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.FormValue("username")
		if vouched, _ := s.joining.LoadAndDelete(r.FormValue("serverId")); vouched != name {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		id := uuid.NewSHA1(uuid.Nil, []byte(name))
		fmt.Fprintf(w, `{"id":"%x","name":%q,"properties":[{"name":"textures","value":"skin of %s","signature":"signed"}]}`, id[:], name, name)
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/hasJoined"
	return s
}

// As returns the Authenticate of a bot that has an account.
func (s *Sessions) As(account string) func(context.Context, string) error {
	return func(_ context.Context, hash string) error {
		s.joining.Store(hash, account)
		return nil
	}
}
