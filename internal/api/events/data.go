package events

import (
	"cmp"
	"encoding/json"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// NoMode is the mode of a game that has none, as in the rest of the API.
const NoMode = "default"

// Each type of data lists its own fields, so that nothing leaves the network
// because it was added to a record of some other package.

// Presence is the data of [PlayerJoined] and [PlayerLeft].
type Presence struct {
	Player Player `json:"player"`
}

// Chat is the data of [ChatMessage]. In a lobby it has no round.
type Chat struct {
	Player  Player `json:"player"`
	Message string `json:"message"`
	Round   int64  `json:"round,omitempty"`
	Game    string `json:"game,omitempty"`
	Mode    string `json:"mode,omitempty"`
}

// Start is the data of [RoundStarted]. That of [RoundFinished] is the round as the API gives it.
type Start struct {
	Round   int64    `json:"round"`
	Match   string   `json:"match"`
	Game    string   `json:"game"`
	Mode    string   `json:"mode"`
	Map     string   `json:"map"`
	Private bool     `json:"private"`
	Players []Player `json:"players"`
	Bots    int      `json:"bots"`
}

// Action is the data of [ReportCreated], and of each type under [Moderation].
type Action struct {
	Number int64           `json:"number"`
	Kind   moderation.Kind `json:"kind"`
	By     string          `json:"by"`
	Player Player          `json:"player,omitzero"`
	Reason string          `json:"reason,omitempty"`
	Until  time.Time       `json:"until,omitzero"`
	Group  string          `json:"group,omitempty"`
}

// Draft is an event that has yet to be given its ID.
type Draft struct {
	// Key is the same in each copy of an event, of which the log takes one.
	Key  string
	Type Type
	At   time.Time
	// About is whose event it is. Erasing them removes it.
	About Player
	Data  any
}

// fromCluster returns the draft of what a lobby or a shard told of, unless that is of no known kind.
func fromCluster(e cluster.Event) (Draft, bool) {
	who := Player{e.Player.Name, e.Player.ID}
	d := Draft{Key: cmp.Or(e.Key, "entry "+e.Entry), At: time.UnixMilli(e.At), About: who}
	in := *cmp.Or(e.Match, &cluster.EventMatch{})
	game, mode := stats.SplitQueue(in.Game)
	if game != "" {
		mode = cmp.Or(mode, NoMode)
	}
	switch e.Kind {
	case cluster.PlayerJoined:
		d.Type, d.Data = PlayerJoined, Presence{who}
	case cluster.PlayerLeft:
		d.Type, d.Data = PlayerLeft, Presence{who}
	case cluster.PlayerSaid:
		d.Type, d.Data = ChatMessage, Chat{Player: who, Message: e.Message, Round: in.Round, Game: game, Mode: mode}
	case cluster.RoundStarted:
		start := Start{Round: in.Round, Match: in.ID, Game: game, Mode: mode, Map: in.Arena, Private: in.Private, Players: []Player{}, Bots: in.Bots}
		for _, seat := range in.Seats {
			if !seat.Spectator {
				start.Players = append(start.Players, Player{seat.Name, seat.Player})
			}
		}
		slices.SortFunc(start.Players, func(a, b Player) int { return strings.Compare(a.Name, b.Name) })
		d.Type, d.Data = RoundStarted, start
	}
	return d, d.Type != ""
}

func fromAction(a moderation.Action) Draft {
	who := Player{a.Player.Name, a.Player.ID}
	d := Draft{Key: "action " + strconv.FormatInt(a.Number, 10), Type: Type(Moderation + a.Kind), At: a.At, About: who}
	if a.Kind == moderation.Report {
		d.Type = ReportCreated
	}
	d.Data = Action{Number: a.Number, Kind: a.Kind, By: withoutAddresses(a.By), Player: who, Reason: withoutAddresses(a.Reason), Until: a.Until, Group: a.Group}
	return d
}

var (
	likeIPv4 = regexp.MustCompile(`\d{1,3}(\.\d{1,3}){3}`)
	likeIPv6 = regexp.MustCompile(`[[:xdigit:]]*(:[[:xdigit:]]*){2,7}`)
)

// withoutAddresses hides the IP addresses that staff may have typed in a reason.
func withoutAddresses(s string) string {
	const hidden = "(address)"
	return likeIPv6.ReplaceAllStringFunc(likeIPv4.ReplaceAllLiteralString(s, hidden), func(found string) string {
		for _, candidate := range []string{found, strings.TrimSuffix(found, ":"), found[strings.Index(found, ":")+1:]} {
			if address, err := netip.ParseAddr(candidate); err == nil && !address.IsUnspecified() {
				return hidden
			}
		}
		return found
	})
}

// encode is for this package's own types, which always have an encoding.
func encode(v any) json.RawMessage {
	data, _ := json.Marshal(v)
	return data
}
