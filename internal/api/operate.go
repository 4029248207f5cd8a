package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

const (
	// An order to a shard can be lost, so it is repeated until it shows effect.
	orderEvery  = 100 * time.Millisecond
	orderWithin = 8 * time.Second
)

type serverItem struct {
	Role string `json:"role"`
	shardItem
}

type failedLinkItem struct {
	Proxy   string `json:"proxy"`
	Server  string `json:"server"`
	Address string `json:"address"`
	Reason  string `json:"reason"`
}

type statusItem struct {
	networkItem
	ResultsWaiting int              `json:"resultsWaiting"`
	RedisFull      bool             `json:"redisFull"`
	Maintenance    bool             `json:"maintenance"`
	Whitelist      bool             `json:"whitelist"`
	Servers        []serverItem     `json:"servers"`
	FailedLinks    []failedLinkItem `json:"failedLinks"`
}

func (s *routes) status(r *http.Request) (any, error) {
	summary, err := s.demand(r.Context())
	if err != nil {
		return nil, err
	}
	network, err := s.store.Registry.Network(r.Context())
	if err != nil {
		return nil, err
	}
	status := statusItem{networkItem: summary, Servers: []serverItem{}, FailedLinks: []failedLinkItem{}}
	for _, server := range network.Servers {
		status.Servers = append(status.Servers, serverItem{string(server.Role), newShardItem(server)})
	}
	for _, link := range network.FailedLinks {
		status.FailedLinks = append(status.FailedLinks, failedLinkItem(link))
	}
	standing, err := s.moderator().Standing(r.Context())
	if err != nil && !errors.Is(err, moderation.ErrNoArchive) { // The rest is worth seeing while the archive is away.
		return nil, err
	}
	status.Maintenance, status.Whitelist = standing.Maintenance != nil, standing.Whitelisting != nil
	if status.ResultsWaiting, _, err = s.store.Results.Backlog(r.Context()); err != nil {
		return nil, err
	}
	full, err := s.store.Results.Full(r.Context())
	if full {
		status.block()
	}
	return status, err
}

// blocked is the state of a server that would be ready, if Redis took its writes.
const blocked = "blocked"

// block says that Redis is full. The registry cannot, since no server can write to it.
func (s *statusItem) block() {
	s.RedisFull, s.Shards, s.FreeSlots = true, 0, 0
	for i := range s.Servers {
		if s.Servers[i].State == string(cluster.Ready) {
			s.Servers[i].State = blocked
		}
	}
}

type onlineItem struct {
	Name     string    `json:"name"`
	ID       uuid.UUID `json:"uuid"`
	Server   string    `json:"server"`
	Queue    string    `json:"queue,omitempty"`
	Match    string    `json:"match,omitempty"`
	Visiting string    `json:"visiting,omitempty"`
}

func (s *routes) online(r *http.Request) (any, error) {
	players, err := s.store.Presence.Online(r.Context())
	if err != nil {
		return nil, err
	}
	items := make([]onlineItem, len(players))
	for i, p := range players {
		items[i] = onlineItem{Name: p.Name, ID: p.ID, Server: p.Server, Match: p.Match, Visiting: p.Visiting}
		if p.Ticket != nil {
			items[i].Queue = p.Ticket.Game
		}
	}
	return pageOf(r, items, func(i onlineItem) string { return strings.ToLower(i.Name) }, strings.Compare)
}

// drain answers once the shard takes no new match. It may already have gone.
func (s *routes) drain(r *http.Request) (any, error) {
	id := r.PathValue("shard")
	asked := r.URL.Query().Get("migrate")
	if asked != "" && asked != "true" && asked != "false" {
		return nil, badRequest("migrate must be true or false, not %q", asked)
	}
	shard, found, err := s.findShard(r.Context(), id)
	if err != nil {
		return nil, err
	} else if !found {
		return nil, notFound("no shard %q is running", id)
	}
	heard := asked != "true"
	err = repeatOrder(r.Context(), id, func(ctx context.Context) (bool, error) {
		now, found, err := s.findShard(ctx, id)
		if found && !heard {
			heard, err = s.store.Bus.OrderMigrate(ctx, id)
			return false, err
		}
		if err != nil || !found || now.State == cluster.Draining {
			shard.State, shard.Matches, shard.Players = cluster.Draining, now.Matches, now.Players
			return true, err
		}
		return false, s.store.Bus.OrderDrain(ctx, id)
	})
	if err == nil {
		s.env.Log.Info("an operator drained a shard", "by", callerOf(r).Name, "shard", id, "migrate", asked == "true")
	}
	return newShardItem(shard), err
}

func (s *routes) findShard(ctx context.Context, id string) (cluster.Server, bool, error) {
	network, err := s.store.Registry.Network(ctx)
	for _, shard := range network.Of(cluster.Shard) {
		if shard.ID == id {
			return shard, true, err
		}
	}
	return cluster.Server{}, false, err
}

// stop aborts a match, which the path names by id or by round, and answers once it has ended.
func (s *routes) stop(r *http.Request) (any, error) {
	which := r.PathValue("match")
	matches, err := s.store.Matches.Live(r.Context())
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(matches, func(m cluster.Match) bool { return m.ID == which || strconv.FormatInt(m.Round, 10) == which })
	if i < 0 {
		return nil, notFound("no live match has the id or round number %q", which)
	}
	m, finished := matches[i], match.Finished.String()
	if m.State == finished {
		return nil, conflict("round %d has already ended", m.Round)
	}
	err = repeatOrder(r.Context(), m.Shard, func(ctx context.Context) (bool, error) {
		now, found, err := s.store.Matches.Get(ctx, m.ID)
		if err != nil || !found || now.State == finished {
			return true, err
		}
		return false, control.Stop(ctx, s.store.Bus, now, callerOf(r).Name)
	})
	if err == nil {
		s.note(r, moderation.RoundStop, fmt.Sprintf("%s, round %d", m.Game, m.Round))
	}
	m.State = finished
	return s.newMatchItem(m), err
}

// repeatOrder repeats an order until it reports that the shard has obeyed.
func repeatOrder(ctx context.Context, shard string, order func(context.Context) (obeyed bool, err error)) error {
	for deadline := time.Now().Add(orderWithin); time.Now().Before(deadline); pause(ctx, orderEvery) {
		if obeyed, err := order(ctx); obeyed || err != nil {
			return err
		}
	}
	return unavailable("shard %q did not obey within %v: it may be hung, or cut off from Redis", shard, orderWithin)
}
