package gate

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

// callTimeout bounds one call. ConnectPlayer returns only once a move is over.
const callTimeout = 5 * time.Second

// api is a client of Gate's HTTP API. It suits any goroutine.
type api struct {
	addr   string
	client *http.Client
}

func newAPI(addr string) *api {
	return &api{addr: addr, client: &http.Client{
		Timeout:   callTimeout,
		Transport: &http.Transport{MaxIdleConnsPerHost: rescuesAtOnce},
	}}
}

// listed is a server in Gate's list.
type listed struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	Players int    `json:"players,omitempty"`
}

// call posts a request, and decodes the answer into reply unless that is nil. A
// failure with the HTTP status harmless counts as success.
func (a *api) call(ctx context.Context, method string, request, reply any, harmless int) error {
	body, err := json.Marshal(request)
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	url := "http://" + a.addr + "/minekube.gate.v1.GateService/" + method
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	post.Header.Set("Content-Type", "application/json")
	response, err := a.client.Do(post)
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
	case response.StatusCode == harmless:
	case response.StatusCode != http.StatusOK:
		err = fmt.Errorf("%s: %s", response.Status, answer)
	case reply != nil:
		err = json.Unmarshal(answer, reply)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	return nil
}

func (a *api) servers(ctx context.Context) ([]listed, error) {
	var reply struct{ Servers []listed }
	err := a.call(ctx, "ListServers", struct{}{}, &reply, 0)
	return reply.Servers, err
}

func (a *api) register(ctx context.Context, name, address string) error {
	return a.call(ctx, "RegisterServer", listed{Name: name, Address: address}, nil, http.StatusConflict)
}

func (a *api) unregister(ctx context.Context, name string) error {
	return a.call(ctx, "UnregisterServer", map[string]string{"name": name}, nil, http.StatusNotFound)
}

// everyone returns the ids of all of Gate's players.
func (a *api) everyone(ctx context.Context) (map[string]bool, error) {
	return a.listPlayers(ctx, struct{}{})
}

// playersOn returns the ids of the players on the named servers.
func (a *api) playersOn(ctx context.Context, servers []string) (map[string]bool, error) {
	if len(servers) == 0 { // Gate would take that to mean all.
		return nil, nil
	}
	return a.listPlayers(ctx, map[string][]string{"servers": servers})
}

func (a *api) listPlayers(ctx context.Context, request any) (map[string]bool, error) {
	var reply struct{ Players []struct{ ID string } }
	err := a.call(ctx, "ListPlayers", request, &reply, 0)
	ids := make(map[string]bool, len(reply.Players))
	for _, p := range reply.Players {
		ids[p.ID] = true
	}
	return ids, err
}

// connect asks for a move. Gate reports success even if the server refuses.
func (a *api) connect(ctx context.Context, player, server string) error {
	return a.call(ctx, "ConnectPlayer", map[string]string{"player": player, "server": server}, nil, 0)
}

// disconnect takes its reason as a JSON text component.
func (a *api) disconnect(ctx context.Context, player string, reason []byte) error {
	return a.call(ctx, "DisconnectPlayer", map[string]string{"player": player, "reason": string(reason)}, nil, http.StatusNotFound)
}
