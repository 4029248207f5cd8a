package ctl

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func clientOf(t *testing.T, h http.HandlerFunc) *Client {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	c, err := NewClient(server.Listener.Addr().String(), "token")
	require.NoError(t, err)
	return c
}

func TestTheScalerWaitsOutItsCoolDownAndRestsWhenSatisfied(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var asked []int
		var failure error
		s := &Scaler{CoolDown: time.Minute, Log: slog.New(slog.DiscardHandler), Scale: func(_ context.Context, n int) error {
			asked = append(asked, n)
			return failure
		}}
		after := func(wait time.Duration, ready, desired int) []int {
			time.Sleep(wait)
			asked = nil
			s.act(t.Context(), shardCount{ready: ready, desired: desired})
			s.calls.Wait()
			return asked
		}
		require.Equal(t, []int{1}, after(0, 1, 1), "it starts by saying what it wants")
		require.Empty(t, after(time.Hour, 1, 1))
		require.Equal(t, []int{3}, after(0, 1, 3))
		require.Empty(t, after(59*time.Second, 1, 4))
		require.Equal(t, []int{4}, after(time.Second, 1, 4))
		require.Equal(t, []int{2}, after(time.Minute, 2, 2), "four were asked for, and more may yet start")
		failure = errors.New("no room")
		require.Equal(t, []int{2}, after(time.Minute, 1, 2), "a shard has gone")
		failure = nil
		require.Empty(t, after(time.Second, 1, 2), "a failure cools down too")
	})
}

func TestTheScalerDoesNotTakeAMissingNumberForZero(t *testing.T) {
	s := &Scaler{Client: clientOf(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") })}
	require.ErrorContains(t, s.Run(t.Context(), time.Second), "no desiredShards")
}

func TestAListFollowsItsCursors(t *testing.T) {
	c := clientOf(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, map[string]string{
			"":  `{"items": [{"name": "ana", "round": 12345678}, {"name": "b\u001b\ten"}], "next": "x"}`,
			"x": `{"items": [{"name": "cy", "round": 3}], "next": null}`,
		}[r.URL.Query().Get("cursor")])
	})
	all, err := c.List(t.Context(), "things", 0)
	require.NoError(t, err)
	require.Equal(t, "NAME   ROUND\nana    12345678\nb  en  -\ncy     3", Table(all, "name", "round"))
	some, err := c.List(t.Context(), "things", 1)
	require.NoError(t, err)
	require.Equal(t, all[:1], some)
}

func TestARedirectIsNotFollowed(t *testing.T) {
	c := clientOf(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/elsewhere" {
			t.Error("the token followed the redirect")
		}
		http.Redirect(w, r, "/elsewhere", http.StatusFound)
	})
	_, err := c.Call(t.Context(), http.MethodGet, "admin/status", nil)
	require.ErrorContains(t, err, "answered 302, and not as a Roundhouse api does")
}

func TestABackupThatIsCutShortFails(t *testing.T) {
	var whole bytes.Buffer
	z := gzip.NewWriter(&whole)
	fmt.Fprint(z, strings.Repeat("round ", 1000))
	require.NoError(t, z.Close())
	c := clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/gzip")
		_, _ = w.Write(whole.Bytes()[:whole.Len()-4])
	})
	require.ErrorContains(t, c.Backup(t.Context(), io.Discard), "cut short")
}

func TestAnAddressMayBeAURLOrAHostAndPort(t *testing.T) {
	for address, want := range map[string]string{
		":8080": "http://127.0.0.1:8080", "localhost:1": "http://localhost:1", "https://localhost/mc/": "https://localhost/mc",
		"": "", "redis://localhost": "", "localhost:port": "", "http://me:secret@localhost": "",
	} {
		if c, err := NewClient(address, ""); want == "" {
			require.ErrorContains(t, err, "--api is not an address", address)
		} else {
			require.Equal(t, want, c.base)
		}
	}
}
