package cli

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

const healthTimeout = 4 * time.Second

// healthCommand is the health check of an image that has no other program.
type healthCommand struct {
	HTTP string `name:"http" default:"127.0.0.1:8080" placeholder:"ADDR" help:"The server's own --http (default: ${default})."`
}

func (c *healthCommand) Run(ctx context.Context, p *program) error {
	host, port, err := net.SplitHostPort(c.HTTP)
	if err != nil {
		return fmt.Errorf("--http %q is not an address: write host:port, or :port", c.HTTP)
	}
	if everyInterface(host) {
		host = loopback
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/readyz", nil)
	if err != nil {
		return err
	}
	// The default transport would heed HTTP_PROXY.
	client := http.Client{Timeout: healthTimeout, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		why, _ := io.ReadAll(io.LimitReader(response.Body, 1024)) // The status is enough.
		return fmt.Errorf("not ready (%s): %s", response.Status, strings.TrimSpace(string(why)))
	}
	p.say("ready")
	return nil
}
