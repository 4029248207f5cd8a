package places

import (
	"errors"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that this package reads.
var Sections = []config.Section{serversKey, messagesKey}

// maxServers is half of what a menu holds.
const maxServers = 27

type server struct {
	Address Address   `doc:"Where the proxies reach it, as host:port."`
	Title   string    `doc:"What players call it. Without one, its name." max:"48"`
	Icon    item.Type `doc:"The item that stands for it in the menu."`
}

type servers map[string]server

var serversKey = config.Define("servers", servers{}).
	Doc("Servers of other software that players may visit, by name, each with an address, a title and an icon. Each must take Velocity forwarding with the network's secret.")

// serverName is what Gate takes too.
var serverName = regexp.MustCompile(`^[a-z0-9]([a-z0-9_-]{0,30}[a-z0-9])?$`)

// Validate refuses a name that the proxies could not tell from one of their own.
func (s servers) Validate() error {
	if len(s) > maxServers {
		return fmt.Errorf("there are %d servers, and the menu has room for %d", len(s), maxServers)
	}
	var faults []error
	for name, server := range s {
		switch {
		case !serverName.MatchString(name):
			faults = append(faults, config.At(name, errors.New("a server's name is up to 32 lower-case letters and digits, with - or _ between them; put others in its title")))
		case name == cluster.AnyLobby || strings.HasPrefix(name, "try-"):
			faults = append(faults, config.At(name, errors.New("lobby, and names that start with try-, stand for the network's own lobbies; choose another")))
		case server.Address == "":
			faults = append(faults, config.At(name, errors.New("it needs an address, such as 127.0.0.1:25570")))
		}
	}
	return errors.Join(faults...)
}

// Address is a host and a port.
type Address string

var hostName = regexp.MustCompile(`^[\w.-]+$`)

// UnmarshalText reads host:port, or a host alone, which has Minecraft's usual port.
func (a *Address) UnmarshalText(b []byte) error {
	typed := strings.TrimSpace(string(b))
	host, port, err := net.SplitHostPort(typed)
	if err != nil {
		host, port = strings.Trim(typed, "[]"), "25565"
	}
	_, bare := strconv.Atoi(host)
	number, err := strconv.ParseUint(port, 10, 16)
	if err != nil || number == 0 || bare == nil || !hostName.MatchString(host) && net.ParseIP(host) == nil {
		return fmt.Errorf("%q is not a host and a port, such as 127.0.0.1:25570", typed)
	}
	*a = Address(net.JoinHostPort(host, port))
	return nil
}

type messages struct {
	List  text.Template `doc:"Shown by /server without a name, before the list."`
	Line  text.Template `doc:"A line of that list; a click on it goes there."`
	None  text.Template `doc:"In place of the list, if there is no server to visit."`
	Name  text.Template `doc:"A server in the menu." vars:"name,state"`
	Lore  text.Template `vars:"server,name"`
	Sign  text.Template `doc:"Floats above a server's figure." vars:"name"`
	Open  text.Template `doc:"The state of a server that has room." vars:"max"`
	Full  text.Template `doc:"The state of one that has none."`
	Down  text.Template `doc:"The state of one that does not answer."`
	Other text.Template `doc:"The state of one that does not speak the reader's release." vars:"players"`

	Going        text.Template
	PartyGoing   text.Template `doc:"To the other members of a party."`
	Unknown      text.Template
	AlreadyThere text.Template
	IsDown       text.Template
	IsFull       text.Template `vars:"players"`
	NoRoom       text.Template `doc:"To a leader, if there is room for only some of the party."`
	YourRelease  text.Template
	TheirRelease text.Template `doc:"To a leader, about a member."`
	NotLeader    text.Template
	StillPlaying text.Template
	InMatch      text.Template
	HelpServer   text.Template `doc:"What /help says of /server."`
}

var messagesKey = config.Define("messages.servers", messages{
	List:  "&7Click a server, or type its command:",
	Line:  "&8 » &b{server} &7/server {name} &8- {state}",
	None:  "&7This network has no other servers to visit.",
	Name:  "&b&l{server}",
	Lore:  "{state}\n&aClick to visit",
	Sign:  "&b&l{server}\n{state}\n&aClick to visit",
	Open:  "&f{players} &7online",
	Full:  "&cFull &7({players}/{max})",
	Down:  "&cOffline",
	Other: "&cNeeds Minecraft {versions}",

	Going:        "&7Sending you to &b{server}&7. Type &e/lobby &7to come back.",
	PartyGoing:   "&f{player} &7is taking your party to &b{server}&7. Type &e/lobby &7to come back.",
	Unknown:      "&cThere is no server called {name}. &7Choose one of: {servers}.",
	AlreadyThere: "&7You are already on {server}.",
	IsDown:       "&c{server} is offline. &7Try again later.",
	IsFull:       "&c{server} is full &7({max} players). Try again later.",
	NoRoom:       "&c{server} has room for only {free} more, which is too few for your party.",
	YourRelease:  "&c{server} needs Minecraft {versions}. &7Choose that in your launcher.",
	TheirRelease: "&c{server} needs Minecraft {versions}, which {player} is not playing.",
	NotLeader:    "&cOnly your party's leader, {player}, can take it there. &7To go alone, type &e/party leave&7.",
	StillPlaying: "&c{player} is still in a round.",
	InMatch:      "&cYou are on your way to a match.",
	HelpServer:   "Visit another server, or list them",
})
