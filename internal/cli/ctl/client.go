// Package ctl is the operator's side of the admin API: a client, the tables that
// its answers are printed as, and the loop that acts on the desired number of
// shards. A Client may be used from any goroutine.
package ctl

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// callTimeout is longer than the api's own, and than a reload, so that its reason arrives.
const callTimeout = 40 * time.Second

// Refusal is an error that the api answered with.
type Refusal struct {
	Status  int
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// Client calls one api.
type Client struct {
	base  string
	token string
	http  http.Client
}

// NewClient returns a client of the api at address, which is a URL or host:port.
func NewClient(address, token string) (*Client, error) {
	full := address
	if strings.HasPrefix(full, ":") {
		full = "127.0.0.1" + full
	}
	if !strings.Contains(full, "://") {
		full = "http://" + full
	}
	u, err := url.Parse(full)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || u.RawQuery != "" {
		return nil, errors.New("--api is not an address: write host:port, or http[s]://host:port")
	}
	// The token goes to this address, and to no other that it may name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{base: strings.TrimSuffix(u.String(), "/"), token: token, http: http.Client{CheckRedirect: stay}}, nil
}

// Call sends body, unless it is nil, to a route under /api/v1/, and returns the answer.
func (c *Client) Call(ctx context.Context, method, route string, body any) (Record, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return c.CallSlowly(ctx, method, route, body)
}

// CallSlowly is Call with no time limit but that of ctx.
func (c *Client) CallSlowly(ctx context.Context, method, route string, body any) (Record, error) {
	response, err := c.send(ctx, method, route, body)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var answer Record
	decoder := json.NewDecoder(response.Body)
	decoder.UseNumber()
	if decoder.Decode(&answer) != nil {
		return nil, c.stranger(response)
	}
	return answer, nil
}

// List returns a list's items, over as many pages as it takes. A limit of 0 means all.
func (c *Client) List(ctx context.Context, route string, limit int) ([]Record, error) {
	if strings.Contains(route, "?") {
		route += "&"
	} else {
		route += "?"
	}
	items := []Record{}
	for cursor := ""; ; {
		page, err := c.Call(ctx, http.MethodGet, route+"limit=200&cursor="+url.QueryEscape(cursor), nil)
		if err != nil {
			return nil, err
		}
		if items = append(items, page.Records("items")...); limit > 0 && len(items) >= limit {
			return items[:limit], nil
		}
		if cursor, _ = page["next"].(string); cursor == "" {
			return items, nil
		}
	}
}

// Backup writes a backup to w, and fails unless it is whole.
func (c *Client) Backup(ctx context.Context, w io.Writer) error {
	response, err := c.send(ctx, http.MethodGet, "admin/backup", nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.Header.Get("Content-Type") != "application/gzip" {
		return c.stranger(response)
	}
	contents, err := gzip.NewReader(io.TeeReader(response.Body, w))
	if err == nil {
		_, err = io.Copy(io.Discard, contents) // It checks the length and the sum at the end.
	}
	if err != nil {
		return fmt.Errorf("the backup was cut short: %w", err)
	}
	return nil
}

// send returns the response only if it says 200.
func (c *Client) send(ctx context.Context, method, route string, body any) (*http.Response, error) {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.base+"/api/v1/"+route, &content)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the api at %s: %w; start it, or give its --http address with --api", c.base, errors.Unwrap(err))
	}
	if response.StatusCode == http.StatusOK {
		return response, nil
	}
	defer response.Body.Close()
	var answer struct{ Error struct{ Message string } }
	if json.NewDecoder(response.Body).Decode(&answer) != nil || answer.Error.Message == "" {
		return nil, c.stranger(response)
	}
	return nil, &Refusal{Status: response.StatusCode, Message: printable(strings.ReplaceAll(answer.Error.Message, "\n", "; "))}
}

func (c *Client) stranger(response *http.Response) error {
	return fmt.Errorf("%s answered %d, and not as a Roundhouse api does: give --api the --http address of the api role, or of up",
		c.base, response.StatusCode)
}
