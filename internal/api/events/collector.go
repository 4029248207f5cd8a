package events

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	// CollectEvery is how often events should be collected. Those of one period share a write to the disk.
	CollectEvery = 200 * time.Millisecond
	trimEvery    = 10 * time.Second
	longestKeep  = 30 * 24 * time.Hour
)

type settings struct {
	Keep  time.Duration `doc:"How long events, public chat among them, are kept for streams that resume and webhooks that are behind." min:"1m" max:"30d"`
	Limit int           `doc:"Most events that are kept. The oldest give way." min:"100" max:"1000000"`
	Omit  Patterns      `doc:"Types of event that are neither kept nor sent, such as chat.message or player.*."`
}

var settingsKey = config.Define("events", settings{Keep: 24 * time.Hour, Limit: 100_000})

// Section is the part of the config that this package reads.
var Section config.Section = settingsKey

// Actions is the moderation log.
type Actions interface {
	// After returns the entries that follow a number, oldest first, or as many as it has at hand.
	After(number int64) []moderation.Action
}

// Collector fills a log from Redis and from the moderation log.
type Collector struct {
	env     node.Env
	log     *Log
	store   cluster.EventStore
	actions Actions
	stored  *prometheus.CounterVec
	dropped prometheus.Counter

	mu      sync.Mutex // held through a collection, which keeps events in order
	trimmed time.Time
}

// NewCollector returns a collector. In a log that is new, what staff did before is no event.
func NewCollector(ctx context.Context, env node.Env, log *Log, store cluster.EventStore, actions Actions) (*Collector, error) {
	f := promauto.With(env.Metrics)
	c := &Collector{
		env: env, log: log, store: store, actions: actions,
		stored:  f.NewCounterVec(prometheus.CounterOpts{Name: "roundhouse_events_total", Help: "Events that were stored."}, []string{"type"}),
		dropped: f.NewCounter(prometheus.CounterOpts{Name: "roundhouse_events_dropped_total", Help: "Events that gave way in Redis before an api took them."}),
	}
	head, err := log.Head(ctx)
	if err != nil || head.Format != 0 {
		return c, err
	}
	for past := actions.After(0); len(past) > 0; past = actions.After(head.Action) {
		head.Action = past[len(past)-1].Number
	}
	if head.Action > 0 {
		_, err = log.Append(ctx, nil, head.Action)
	}
	return c, err
}

// Collect stores all that waits, and drops what is too old.
func (c *Collector) Collect(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for more := true; more; {
		waiting, dropped, err := c.store.Waiting(ctx, Page)
		if err != nil {
			return err
		}
		c.dropped.Add(float64(dropped))
		if err := c.add(ctx, waiting); err != nil {
			return err
		}
		if err := c.store.Confirm(ctx, waiting); err != nil {
			return err
		}
		more = len(waiting) == Page
	}
	if time.Since(c.trimmed) < trimEvery {
		return nil
	}
	c.trimmed = time.Now()
	set := settingsKey.In(c.env.Config())
	return c.log.Trim(ctx, c.trimmed.Add(-set.Keep), set.Limit)
}

// add stores some events from Redis, and the newest actions.
func (c *Collector) add(ctx context.Context, waiting []cluster.Event) error {
	head, err := c.log.Head(ctx)
	if err != nil {
		return err
	}
	var drafts []Draft
	for _, e := range waiting {
		if d, known := fromCluster(e); known {
			drafts = append(drafts, d)
		}
	}
	var seen int64
	for _, a := range c.actions.After(head.Action) {
		if seen = a.Number; !a.Imported {
			drafts = append(drafts, fromAction(a))
		}
	}
	return c.append(ctx, drafts, seen)
}

// Add stores events of the api's own.
func (c *Collector) Add(ctx context.Context, drafts ...Draft) error { return c.append(ctx, drafts, 0) }

func (c *Collector) append(ctx context.Context, drafts []Draft, action int64) error {
	omit := settingsKey.In(c.env.Config()).Omit
	if drafts = slices.DeleteFunc(drafts, func(d Draft) bool { return omit.Match(d.Type) }); len(drafts) == 0 && action == 0 {
		return nil
	}
	added, err := c.log.Append(ctx, drafts, action)
	for _, d := range added {
		c.stored.WithLabelValues(string(d.Type)).Inc()
	}
	return err
}
