package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"syscall"
)

const loopback = "127.0.0.1"

// listen opens the address that a flag gave, until the process closes.
func (pr *process) listen(ctx context.Context, flag, address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, fmt.Errorf("%s %q is not an address: write host:port, or :port for every interface", flag, address)
	}
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("cannot listen on %s: address already in use; stop what is using it, or choose another with %s", address, flag)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	pr.closes = append(pr.closes, func() { _ = l.Close() }) // Its user has usually closed it.
	return l, nil
}

func (pr *process) listenHTTP(ctx context.Context, flag, address string, mux *http.ServeMux) error {
	l, err := pr.listen(ctx, flag, address)
	if err == nil {
		pr.sites = append(pr.sites, site{listener: l, mux: mux})
	}
	return err
}

// backendFlags are those of the roles that proxies connect to.
type backendFlags struct {
	Listen    string `required:"" placeholder:"ADDR" help:"Address for connections from proxies. Keep it private."`
	Advertise string `placeholder:"ADDR" help:"Address, or host, that proxies dial. Without it: --listen, on the interface that reaches Redis."`
}

// open returns the listener, and the address at which proxies find it.
func (f backendFlags) open(ctx context.Context, pr *process, redisURL string) (net.Listener, string, error) {
	if err := pr.needSecret(); err != nil {
		return nil, "", err
	}
	l, err := pr.listen(ctx, "--listen", f.Listen)
	if err != nil {
		return nil, "", err
	}
	address, err := advertised(ctx, f.Advertise, l.Addr().String(), redisURL)
	return l, address, err
}

func advertised(ctx context.Context, flag, listening, redisURL string) (string, error) {
	host, port, _ := net.SplitHostPort(listening) // A listener's address is well formed.
	if flag == "" {
		if everyInterface(host) {
			host = hostFacing(ctx, redisURL)
		}
		return net.JoinHostPort(host, port), nil
	}
	if h, p, err := net.SplitHostPort(flag); err == nil {
		host, port = h, p
	} else {
		host = strings.Trim(flag, "[]")
	}
	n, err := strconv.ParseUint(port, 10, 16)
	if err != nil || n == 0 || everyInterface(host) || strings.ContainsAny(host, "/ ") {
		return "", fmt.Errorf("--advertise %q cannot be dialled: write the host, or host:port, at which proxies reach this process", flag)
	}
	return net.JoinHostPort(host, port), nil
}

func everyInterface(host string) bool { return host == "" || net.ParseIP(host).IsUnspecified() }

// hostFacing returns this machine's address on the route to Redis, which is on
// the network that the roles share. Connecting a UDP socket sends nothing.
func hostFacing(ctx context.Context, redisURL string) string {
	u, err := url.Parse(redisURL)
	if err != nil || u.Hostname() == "" {
		return loopback
	}
	for _, network := range []string{"udp4", "udp6"} {
		if conn, err := new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(u.Hostname(), "6379")); err == nil {
			host, _, _ := net.SplitHostPort(conn.LocalAddr().String())
			_ = conn.Close()
			return host
		}
	}
	return loopback // Connecting to Redis is about to fail, and will say why.
}

// local returns a listener's address as someone on this machine types it.
func local(l net.Listener) string {
	host, port, _ := net.SplitHostPort(l.Addr().String())
	if everyInterface(host) {
		host = "localhost"
	}
	return net.JoinHostPort(host, port)
}
