package lobby

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// showEvery is the number of ticks between updates of the action bar, which
// fades unless it is repeated, and of the tab list.
const showEvery = 10

// show brings what surrounds the world on each screen up to date.
func (h *hubWorld) show() {
	if h.sim.Now()%showEvery != 0 {
		return
	}
	h.showTabList()
	h.showQueues()
	h.showFixtures()
	h.showFloating()
	for _, p := range h.players {
		h.showRecord(p)
	}
}

func (h *hubWorld) showTabList() {
	say, here := h.lobby.say(), len(h.players)
	counts := []any{"here", here, "online", max(here, h.lobby.network.Load().Players)}
	h.sim.View.SetTabList(say.TabHeader.With(counts...), say.TabFooter.With(counts...))
}

// showQueues tells each waiting player what they wait for.
func (h *hubWorld) showQueues() {
	l, cfg := h.lobby, h.lobby.env.Config()
	waiting := map[string][]*player{}
	for _, p := range h.players {
		if p.body == nil {
			continue
		}
		state := p.visit.Player()
		switch {
		case state.Ticket != nil && l.closed(state.Ticket.Game):
			select {
			case p.shutOut <- struct{}{}:
			default:
			}
		case state.Ticket != nil && state.Ticket.Parked:
			p.body.View.ActionBar(queueMessagesKey.In(cfg).ForParty.With("game", l.games().Title(state.Ticket.Game)))
		case state.Ticket != nil:
			waiting[state.Ticket.Game] = append(waiting[state.Ticket.Game], p)
		case state.Seat == cluster.Moving:
			p.body.View.ActionBar(queueMessagesKey.In(cfg).Placed.With())
		case p.showsStatus:
			p.body.View.ActionBar(nil)
		}
		p.showsStatus = state.Ticket != nil || state.Seat == cluster.Moving
	}
	l.metrics.countQueued(l.games().OfferedQueues(), waiting)
	var out mc.Outgoing
	for game, players := range waiting {
		if rule, searching := l.searching(game); searching {
			for _, p := range players {
				p.body.View.ActionBar(l.searchStatus(cfg, rule, p))
			}
		} else if status := l.status(cfg, game); len(status) > 0 {
			out.Reset(&mc.ActionBar{Text: status})
			for _, p := range players {
				p.Send(&out)
			}
		}
	}
}

// status says how a game's queue stands. It is empty until the queue has been read.
func (l *lobby) status(cfg *config.Config, game string) text.Text {
	say, title := queueMessagesKey.In(cfg), l.games().Title(game)
	if l.node.Ready() != nil {
		return say.ForNetwork.With("game", title)
	}
	q, known := l.node.Queue(game)
	if !known || q.Players == 0 {
		return nil
	}
	rule, _ := l.rule(game)
	line, oneSided := say.ForPlayers, rule.TeamSize > 0 && q.Players >= rule.MinPlayers
	switch {
	case q.Wait == cluster.ForRoom:
		line = say.ForRoom
	case q.Wait == cluster.ForRounds:
		line = say.ForRounds
	case q.Wait == cluster.ForFill:
		line = say.ForFill
	case oneSided && q.Starts.IsZero():
		line = say.ForOpponents
	case oneSided:
		line = say.ForOpponentBots
	case !q.Starts.IsZero():
		line = say.ForBots
	}
	seconds := int((max(time.Until(q.Starts), 0) + time.Second - 1) / time.Second)
	return line.With("game", title, "players", q.Players, "min", rule.MinPlayers, "max", rule.MaxPlayers, "seconds", seconds)
}
