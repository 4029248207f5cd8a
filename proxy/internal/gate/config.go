package gate

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

const (
	// readTimeout is how long Gate should wait for a client's or a server's next
	// packet. Nothing else ends a login that stalls.
	readTimeout = 30 * time.Second
	// scaledReadTimeout is what makes it do so: Gate takes the duration in its
	// config for a number of milliseconds. start finds out whether that is still
	// true of the binary at hand.
	scaledReadTimeout = readTimeout / time.Millisecond
	// moveTimeout is how long Gate may take over a Connect: as long as a seat is
	// kept. One that it gives up on part-way can leave the client between states.
	moveTimeout = 15 * time.Second
	// quotaEntries bounds the address ranges whose quotas Gate remembers.
	quotaEntries = 1 << 14
)

// config returns Gate's config, as JSON, which is also YAML. It holds no secret.
// A slot must have an address, so until the first sync one that has no lobby
// gets vacant, where nothing listens.
func (s *Supervisor) config(apiAddr, vacant string) ([]byte, error) {
	type object = map[string]any
	settings, messages := s.Settings(), s.Messages()
	limits := settings.Limits

	try, servers := slotNames(), object{}
	lobbies, err := s.relays.front(lobbiesToTry(s.Registry.Servers(), s.isDraining()))
	if err != nil {
		return nil, err
	}
	for i, slot := range try {
		servers[slot] = vacant
		if i < len(lobbies) {
			servers[slot] = lobbies[i].Addr
		}
	}
	try, servers[closedSlot] = append(try, closedSlot), s.closed
	// Gate cannot exempt loopback from a quota, so offline mode has none.
	quota := func(burst int, refill time.Duration) object {
		return object{"enabled": !s.Offline, "burst": burst, "ops": float64(burst) / refill.Seconds(), "maxEntries": quotaEntries}
	}
	java := object{
		"bind":       s.bind,
		"onlineMode": !s.Offline,
		"auth":       object{"sessionServerUrl": settings.SessionServer},
		// Otherwise a connection that has silently died keeps its player out.
		"onlineModeKickExistingPlayers": true,
		"acceptTransfers":               true, // from a built-in proxy that stops
		"forwarding":                    object{"mode": "velocity"},
		"servers":                       servers,
		"try":                           try,
		"status": object{
			"motd":           string(mc.TextJSON(s.ForAnyone(messages.MOTD.With()))),
			"showMaxPlayers": settings.ShowMaxPlayers,
			"favicon":        s.icon,
		},
		"shutdownReason": string(mc.TextJSON(s.ForAnyone(messages.Stopping.With()))),
		// Gate's /server and /send are open to everyone.
		"builtinCommands":                      false,
		"announceProxyCommands":                false,
		"bungeePluginChannelEnabled":           true,
		"failoverOnUnexpectedServerDisconnect": true,
		// Chat is never signed, so a client needs no key.
		"forceKeyAuthentication": false,
		"readTimeout":            s.readTimeout.String(),
		"connectionTimeout":      moveTimeout.String(),
		"compression":            object{"threshold": mc.CompressionThreshold, "level": -1},
		"quota": object{
			"connections": quota(limits.ConnectionsPerAddress, 10*time.Second),
			"logins":      quota(limits.LoginsPerMinute, time.Minute),
		},
		"packetLimiter": object{"interval": door.PacketWindow.String(), "packetsPerSecond": limits.PacketsPerSecond},
		"query":         object{"enabled": false},
	}
	if len(settings.ProxyProtocol) > 0 {
		java["proxyProtocol"], java["proxyProtocolTrustedProxies"] = true, settings.ProxyProtocol
	}
	return json.Marshal(object{
		"config":        java,
		"api":           object{"enabled": true, "bind": apiAddr},
		"connect":       object{"enabled": false},
		"healthService": object{"enabled": false},
		"noAutoReload":  true,
	})
}

// environment returns ours without our secrets, and without the variables that
// would override Gate's config or turn its telemetry on.
func (s *Supervisor) environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		prefix, _, _ := strings.Cut(variable, "_")
		return prefix == "ROUNDHOUSE" || prefix == "GATE" || prefix == "OTEL"
	})
	return append(env, "GATE_VELOCITY_SECRET="+s.key, "OTEL_METRICS_ENABLED=false", "OTEL_TRACES_ENABLED=false")
}
