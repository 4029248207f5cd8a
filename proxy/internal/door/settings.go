package door

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Settings is the `proxy` section of the config.
type Settings struct {
	Icon            string        `doc:"A PNG file of 64 by 64 pixels for the server list, read at start. Empty shows the Roundhouse icon."`
	ShowMaxPlayers  int           `doc:"The capacity that the server list shows. It limits nothing." min:"0"`
	SessionServer   string        `doc:"The URL that vouches for players in online mode."`
	SessionTimeout  time.Duration `doc:"How long the built-in proxy waits for the session server." min:"100ms" max:"25s"`
	ProxyProtocol   []Network     `doc:"Addresses or networks of load balancers that start each connection with a PROXY protocol header."`
	LobbyWait       time.Duration `doc:"How long lobbies are tried for a player who has no server." min:"100ms" max:"1m"`
	DrainTimeout    time.Duration `doc:"How long a proxy that is stopping waits for its players' matches to end."`
	HandOver        bool          `doc:"Whether a built-in proxy that is stopping transfers its players, if there is another proxy. Turn it off if the proxies do not share an address."`
	HandOverDelay   time.Duration `doc:"How long it first waits for the load balancer to notice that it is not ready." max:"20s"`
	VisitorCommands []string      `doc:"The commands that the network answers while a player is on one of the servers to visit. That server gets all others. They may be any of lobby, hub, server, and those for parties and private messages."`
	Limits          Limits        `doc:"What one connection or address may use. An IPv6 address counts as its /64. With --offline, loopback is exempt from the limits for an address."`
}

// Limits bounds what clients may cost a proxy.
type Limits struct {
	LoginTimeout          time.Duration `doc:"The time from connecting to having logged in." min:"100ms" max:"5m"`
	PendingLogins         int           `doc:"Connections that have not yet logged in. One more closes the oldest." min:"1"`
	ConnectionsPerAddress int           `doc:"Connections open at once from one address." min:"1"`
	LoginsPerMinute       int           `doc:"Logins in a minute from one address." min:"1"`
	PacketsPerSecond      int           `doc:"Packets a second from one player, averaged over 7 seconds." min:"50"`
}

// PacketWindow is the time over which PacketsPerSecond is averaged. It lets
// through the burst that follows a stall in a player's network.
const PacketWindow = 7 * time.Second

// DefaultSettings returns the settings of an empty config.
func DefaultSettings() Settings {
	return Settings{
		ShowMaxPlayers:  1000,
		SessionServer:   "https://sessionserver.mojang.com/session/minecraft/hasJoined",
		SessionTimeout:  8 * time.Second,
		LobbyWait:       10 * time.Second,
		DrainTimeout:    37 * time.Minute, // the longest built-in round, with its countdown
		HandOver:        true,
		HandOverDelay:   5 * time.Second,
		VisitorCommands: []string{"lobby", "hub", "server", "party", "p"},
		Limits: Limits{
			LoginTimeout:          30 * time.Second,
			PendingLogins:         4096,
			ConnectionsPerAddress: 100,
			LoginsPerMinute:       100,
			PacketsPerSecond:      500,
		},
	}
}

// Validate refuses a session server that is no URL, and an icon that a client
// would not show.
func (s Settings) Validate() error {
	var badURL error
	if u, err := url.Parse(s.SessionServer); err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
		badURL = fmt.Errorf("%q is not an http or https URL", s.SessionServer)
	}
	var badIcon error
	if s.Icon != "" {
		_, badIcon = Icon(s.Icon)
	}
	return errors.Join(config.At("session-server", badURL), config.At("icon", badIcon))
}

// Network is a range of IP addresses.
type Network netip.Prefix

// UnmarshalText reads 10.0.0.0/8, or one address.
func (n *Network) UnmarshalText(b []byte) error {
	if addr, err := netip.ParseAddr(string(b)); err == nil {
		addr = addr.Unmap()
		*n = Network(netip.PrefixFrom(addr, addr.BitLen()))
		return nil
	}
	prefix, err := netip.ParsePrefix(string(b))
	if err != nil {
		return fmt.Errorf("%q is neither an IP address nor a network such as 10.0.0.0/8", b)
	}
	*n = Network(prefix.Masked())
	return nil
}

// MarshalText spells the network as UnmarshalText reads it.
func (n Network) MarshalText() ([]byte, error) { return netip.Prefix(n).MarshalText() }

// Contains reports whether addr is in the network.
func (n Network) Contains(addr netip.Addr) bool { return netip.Prefix(n).Contains(addr) }

// Messages is the `messages.proxy` section of the config.
type Messages struct {
	MOTD               text.Template `yaml:"motd" doc:"The two lines in the server list."`
	WrongVersion       text.Template `doc:"Refuses a release that the network does not speak."`
	BadName            text.Template `doc:"Refuses a name that no account could have."`
	TooManyLogins      text.Template `doc:"Refuses an address that is over its limit of logins."`
	TooManyConnections text.Template `doc:"Refuses an address that is over its limit of connections."`
	TooManyPackets     text.Template `doc:"Disconnects a player who is over the limit of packets."`
	BadPacket          text.Template `doc:"Disconnects a client that breaks the protocol."`
	NotVerified        text.Template `doc:"Refuses a player for whom the session server does not vouch."`
	SessionServerBusy  text.Template `doc:"Refuses a player when the session server limits our requests."`
	SessionServerDown  text.Template `doc:"Refuses a player when the session server fails or is too slow."`
	LoggedInElsewhere  text.Template `doc:"Disconnects the older of an account's two connections."`
	NoLobby            text.Template `doc:"Disconnects a player whom no lobby would take."`
	ServerLost         text.Template `doc:"Tells a player why they are back in a lobby."`
	MoveFailed         text.Template `doc:"Tells a player that the server they were sent to did not answer."`
	Stopping           text.Template `doc:"Refuses or disconnects a player while the proxy stops."`
}

// DefaultMessages returns the messages of an empty config.
func DefaultMessages() Messages {
	return Messages{
		MOTD:               "&6&lRoundhouse &r&7minigames\n&fPick a game and play.",
		WrongVersion:       "&cThis network works with Minecraft {versions}.\n&7Choose one of those in your launcher.",
		BadName:            "&cA name is 1 to 16 letters, digits or underscores.",
		TooManyLogins:      "&cToo many logins from your address. Try again in a minute.",
		TooManyConnections: "&cToo many connections from your address.",
		TooManyPackets:     "&cYour game sent too many packets.",
		BadPacket:          "&cYour game sent a packet that the server could not read.",
		NotVerified:        "&cYour account could not be verified. Restart your game and try again.",
		SessionServerBusy:  "&cThe login service is busy. Try again in a minute.",
		SessionServerDown:  "&cThe login service is not answering. Try again later.",
		LoggedInElsewhere:  "&cYou logged in from another location.",
		NoLobby:            "&cNo lobby can take you right now. Try again in a moment.",
		ServerLost:         "&eThe server you were on went down, so you were moved to a lobby.",
		MoveFailed:         "&cThe server you were sent to did not answer.",
		Stopping:           "&eThe server is restarting. Join again in a moment.",
	}
}
