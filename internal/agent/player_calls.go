package agent

import (
	"cmp"
	"errors"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// maxTyped is the most characters that a client can send in a line or a command.
const maxTyped = 32767

// loginAnswer says whether a player may come in.
type loginAnswer struct {
	Admitted bool       `json:"admitted"`
	Refusal  *shownText `json:"refusal,omitempty"`
	Match    string     `json:"match,omitempty"`
	Seat     *seatItem  `json:"seat,omitempty"`
	Commands []string   `json:"commands,omitempty"`
}

func (l *login) check() error {
	if l.Address != "" {
		withPort, err := netip.ParseAddrPort(l.Address)
		if l.addr = withPort.Addr(); err != nil {
			if l.addr, err = netip.ParseAddr(l.Address); err != nil {
				return invalid("address", "is %.60q, which is no IP address", l.Address)
			}
		}
		l.addr = l.addr.Unmap()
	}
	return cmp.Or(oneLine("connection", l.Connection, maxText), oneLine("locale", l.Locale, maxText))
}

// putPlayer confirms a login against a seat.
func (a *agent) putPlayer(r *http.Request) (any, error) {
	id, badID := parseUUID("uuid", r.PathValue("uuid"))
	l, err := readBody[login](r)
	if err = cmp.Or(badID, err, l.check()); err != nil {
		return nil, err
	}
	var seatedIn *hostedMatch
	a.mu.Lock()
	for _, m := range a.matches {
		if s := m.seatOf(id); s != nil && !s.Freed && !m.record.Held {
			seatedIn = m
		}
	}
	a.mu.Unlock()

	var p *player
	if err = cluster.ErrNoSeat; seatedIn != nil {
		p, err = seatedIn.admit(r.Context(), id, &l)
	}
	if err != nil {
		a.metrics.FailedMoves.WithLabelValues(hosting.ToShard).Inc()
		if !errors.Is(err, cluster.ErrNoSeat) && !errors.Is(err, cluster.ErrNameTaken) {
			return nil, err
		}
		return loginAnswer{Refusal: a.show(hosting.Section.In(a.env.Config()).NoSeat.With(), backend.Locales{Client: l.Locale})}, nil
	}
	p.typing.Lock()
	defer p.typing.Unlock()
	seat := p.seat.item()
	return loginAnswer{Admitted: true, Match: seatedIn.placed.ID, Seat: &seat, Commands: firstWords(p.prompt.Tree())}, nil
}

// firstWords lists what the commands of a tree start with.
func firstWords(tree mc.Packet) (words []string) {
	if commands, ok := unshared(tree).(*mc.Commands); ok {
		for _, child := range commands.Nodes[0].Children {
			words = append(words, commands.Nodes[child].Name)
		}
	}
	slices.Sort(words)
	return words
}

// deletePlayer is the server's word that a connection has closed.
func (a *agent) deletePlayer(r *http.Request) (any, error) {
	id, err := parseUUID("uuid", r.PathValue("uuid"))
	if err != nil {
		return nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, m := range a.matches {
		if s := m.seatOf(id); s != nil {
			s.inherited = false
		}
	}
	if p, query := a.players[id], r.URL.Query(); p != nil {
		if l := p.login.Load(); l == nil || !query.Has("connection") || l.Connection == query.Get("connection") {
			p.drop()
		}
	}
	return struct{}{}, nil
}

type typedCall struct {
	Line *string `json:"line"`
}

// typed makes the handler of something that a player has typed. Its answers are events.
func (a *agent) typed(handle func(p *player, line string)) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		id, badID := parseUUID("uuid", r.PathValue("uuid"))
		call, err := readBody[typedCall](r)
		if err = cmp.Or(badID, err); err != nil {
			return nil, err
		}
		if call.Line == nil {
			return nil, invalid("line", "is missing: give what the player typed")
		}
		if n := utf8.RuneCountInString(*call.Line); n > maxTyped {
			return nil, invalid("line", "has %d characters, and may have %d", n, maxTyped)
		}
		a.mu.Lock()
		p := a.players[id]
		a.mu.Unlock()
		if p == nil {
			return nil, problem{status: http.StatusNotFound, Code: "no_player", Field: "uuid", Message: id.String() + " is not on this server: call PUT /v1/players/{uuid} first"}
		}
		p.typing.Lock()
		defer p.typing.Unlock()
		handle(p, strings.ReplaceAll(chat.Clean(*call.Line), "§", "")) // No client can type one, and a server would take it for a code.
		return struct{}{}, nil
	}
}

func (a *agent) runCommand(p *player, line string) { p.prompt.Handle(a.life, mc.Command{Line: line}) }
