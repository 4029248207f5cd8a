package webhook

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
)

// timing holds the periods of delivery.
type timing struct {
	answer                   time.Duration // for one post
	firstRetry, slowestRetry time.Duration
}

var standardTiming = timing{answer: 10 * time.Second, firstRetry: time.Second, slowestRetry: time.Minute}

// Dispatcher keeps a goroutine running for each webhook in the config.
// Any goroutine may call Statuses, and one at a time the rest.
type Dispatcher struct {
	env     node.Env
	archive *archive.Archive
	log     *events.Log
	title   func(queue string) string
	timing  timing
	poster  *poster
	metrics metrics
	running map[string]running
}

type running struct {
	hook hook
	stop context.CancelFunc
	done chan struct{}
}

// NewDispatcher returns one with nothing running. title names the game and mode of a queue.
func NewDispatcher(env node.Env, a *archive.Archive, log *events.Log, title func(queue string) string) *Dispatcher {
	return &Dispatcher{
		env: env, archive: a, log: log, title: title, timing: standardTiming,
		poster: newPoster(env.AdminToken, standardTiming.answer), metrics: newMetrics(env.Metrics), running: map[string]running{},
	}
}

// Enrol gives each webhook that is new its place at the end of the log, without starting it.
func (d *Dispatcher) Enrol(ctx context.Context) error {
	for _, h := range hooksKey.In(d.env.Config()) {
		p, err := d.loadPlace(ctx, h.name())
		if err == nil && p.Format == 0 {
			err = d.savePlace(ctx, h.name(), p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Follow starts and stops webhooks to match the config. A new one is owed the events
// that are stored from then on. They run until ctx ends, or Stop.
func (d *Dispatcher) Follow(ctx context.Context) error {
	configured := hooksKey.In(d.env.Config())
	d.stop(func(h hook) bool {
		return !slices.ContainsFunc(configured, func(other hook) bool { return reflect.DeepEqual(h, other) })
	})
	for i, h := range configured {
		if _, ok := d.running[h.name()]; !ok {
			if err := d.start(ctx, h, i); err != nil {
				return fmt.Errorf("starting the webhook %s: %w", h.name(), err)
			}
		}
	}
	return nil
}

func (d *Dispatcher) start(ctx context.Context, h hook, index int) error {
	name := h.name()
	p, err := d.loadPlace(ctx, name)
	if err == nil {
		err = d.savePlace(ctx, name, p)
	}
	if err != nil {
		return err
	}
	s := &sender{Dispatcher: d, hook: h, name: name, backlog: backlog{read: p.After}, place: p, saved: p, savedAt: time.Now()}
	s.logger = d.env.Log.With("webhook", name, "key", fmt.Sprint("webhooks.", index))
	d.metrics.begin(name)
	ctx, stop := context.WithCancel(ctx)
	r := running{hook: h, stop: stop, done: make(chan struct{})}
	d.running[name] = r
	go func() {
		defer close(r.done)
		s.run(ctx)
	}()
	return nil
}

// Stop ends every webhook, and waits for it. Follow starts them again.
func (d *Dispatcher) Stop() {
	d.stop(func(hook) bool { return true })
	d.poster.client.CloseIdleConnections()
}

func (d *Dispatcher) stop(which func(hook) bool) {
	var stopping []running
	for name, r := range d.running {
		if which(r.hook) {
			r.stop()
			stopping = append(stopping, r)
			delete(d.running, name)
		}
	}
	for _, r := range stopping {
		<-r.done
	}
}

// Status is how a webhook stood a moment ago.
type Status struct {
	Name   string          `json:"name"`
	Format string          `json:"format"`
	Events events.Patterns `json:"events"`
	// Waiting is how many events it has yet to take.
	Waiting int    `json:"waiting"`
	Failure string `json:"failure,omitempty"`
	// Secret is what its JSON is signed with, unless the config says.
	Secret string `json:"secret,omitempty"`
}

// Statuses lists the config's webhooks, in its order. It works on any api.
func (d *Dispatcher) Statuses(ctx context.Context) ([]Status, error) {
	all := []Status{}
	for _, h := range hooksKey.In(d.env.Config()) {
		p, err := d.loadPlace(ctx, h.name())
		owed := backlog{read: p.After}
		if err == nil {
			err = owed.fill(ctx, d.log, h.Events.patterns())
		}
		if err != nil {
			return nil, err
		}
		s := Status{Name: h.name(), Format: h.format(), Events: h.Events.patterns(), Waiting: len(owed.ids), Failure: p.Failure}
		if h.Secret == "" && s.Format == formatJSON {
			s.Secret = h.secret(d.env.AdminToken)
		}
		all = append(all, s)
	}
	return all, nil
}
