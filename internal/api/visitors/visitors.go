// Package visitors keeps the public routes cheap however many people call them. It tells
// who is calling, limits each address, and shares answers for a moment. Its types may be
// used from any goroutine.
package visitors

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// Settings are the limits on visitors.
type Settings struct {
	RequestsPerSecond int       `doc:"How many requests one address may make of the public routes, with five seconds' worth at once. An answer from the cache counts as a tenth. 0 is no limit." min:"0" max:"1000000"`
	TrustedProxies    []Network `doc:"The addresses or networks of reverse proxies, whose X-Forwarded-For header is believed."`
}

// Section is their part of the config.
var Section = config.Define("web", Settings{
	RequestsPerSecond: 50,
	TrustedProxies:    networks("127.0.0.0/8", "::1/128", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"),
})

// Network is a range of IP addresses.
type Network netip.Prefix

func networks(prefixes ...string) (all []Network) {
	for _, p := range prefixes {
		all = append(all, Network(netip.MustParsePrefix(p)))
	}
	return all
}

// UnmarshalText reads 10.0.0.0/8, or one address.
func (n *Network) UnmarshalText(b []byte) error {
	prefix, err := netip.ParsePrefix(string(b))
	if one := parseAddress(string(b)); one.IsValid() {
		prefix = netip.PrefixFrom(one, one.BitLen())
	} else if err != nil {
		return fmt.Errorf("%q is neither an IP address nor a network such as 10.0.0.0/8", b)
	}
	*n = Network(prefix.Masked())
	return nil
}

// MarshalText spells the network as UnmarshalText reads it.
func (n Network) MarshalText() ([]byte, error) { return netip.Prefix(n).MarshalText() }

// Trusts reports whether an address is a reverse proxy's.
func (s Settings) Trusts(a netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(n Network) bool { return netip.Prefix(n).Contains(a) })
}

// Address returns who a request is from: the nearest hop that is not a trusted proxy.
// What stands before that in X-Forwarded-For is the visitor's own claim.
func (s Settings) Address(r *http.Request) netip.Addr {
	visitor := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		next := parseAddress(hop)
		if !s.Trusts(visitor) || !next.IsValid() {
			break
		}
		visitor = next
	}
	return visitor
}

// parseAddress reads an address with or without a port, or returns the zero value.
func parseAddress(s string) netip.Addr {
	s = strings.TrimSpace(s)
	address, err := netip.ParseAddr(s)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(s)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
