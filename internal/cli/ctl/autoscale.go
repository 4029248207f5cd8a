package ctl

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// Scaler keeps the number of shards at the desired one. Stopping a shard can
// take as long as a match, so Scale runs in the background, and scaling up waits
// for nothing that scaling down does. One goroutine may call Run or Step.
type Scaler struct {
	Client *Client
	// Game, if set, is a game on other software, whose servers are the shards to scale.
	Game string
	// Scale asks whatever runs the shards for n of them. Calls may overlap.
	Scale func(ctx context.Context, n int) error
	// CoolDown is the least time from any call of Scale to one that scales down,
	// and between two that scale up.
	CoolDown time.Duration
	Log      *slog.Logger

	calls sync.WaitGroup

	mu        sync.Mutex
	asked     int       // by the latest call
	running   int       // calls that have yet to return
	runningUp int       // those of them that scale up
	scaled    time.Time // when a call last began or ended; zero before the first
	scaledUp  time.Time // the same, of those that scale up
}

// shardCount is what the api says of the shards.
type shardCount struct{ ready, draining, unreachable, desired int }

func (c shardCount) short() bool { return c.ready < c.desired }

// target is the number to ask for. Compose counts a container until it has
// exited, so with the draining shards left out it would start too few. Nor does
// it know which are unreachable, so the number must do whichever it stops.
func (c shardCount) target() int {
	if !c.short() {
		return c.desired + c.unreachable
	}
	// Where every new shard is unreachable too, replacing them all would never end.
	replaced := min(c.unreachable, c.desired)
	return max(c.desired+replaced, c.ready+c.unreachable) + c.draining
}

// Run looks at each interval until ctx ends. It outlasts failures, but for one
// to read the api at the start, which is most likely a wrong address or token.
func (s *Scaler) Run(ctx context.Context, interval time.Duration) error {
	defer s.calls.Wait()
	for first := true; ; first = false {
		switch count, err := s.count(ctx); {
		case ctx.Err() != nil:
		case err == nil:
			s.act(ctx, count)
		case first:
			return err
		default:
			s.Log.Warn("cannot scale; trying again", "error", err)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(interval):
		}
	}
}

// Step calls Scale once, and waits for it.
func (s *Scaler) Step(ctx context.Context) error {
	count, err := s.count(ctx)
	if err != nil {
		return err
	}
	return s.scale(ctx, count)
}

func (s *Scaler) count(ctx context.Context) (shardCount, error) {
	route := "admin/status"
	if s.Game != "" {
		route = "network?game=" + url.QueryEscape(s.Game)
	}
	status, err := s.Client.Call(ctx, http.MethodGet, route, nil)
	if err != nil {
		return shardCount{}, err
	}
	if status["desiredShards"] == nil { // Taking that for 0 would stop every shard.
		return shardCount{}, errors.New("the api's answer has no desiredShards")
	}
	return shardCount{
		ready: status.Int("shards"), draining: status.Int("drainingShards"),
		unreachable: status.Int("unreachableShards"), desired: status.Int("desiredShards"),
	}, nil
}

func (s *Scaler) scale(ctx context.Context, c shardCount) error {
	s.Log.Info("scaling", "shards", c.ready, "draining", c.draining, "unreachable", c.unreachable, "desired", c.desired, "n", c.target())
	if err := s.Scale(ctx, c.target()); err != nil {
		return fmt.Errorf("the command failed: %w", err)
	}
	return nil
}

// act starts a call of Scale, if one is due.
func (s *Scaler) act(ctx context.Context, c shardCount) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.due(c) {
		return
	}
	s.asked = c.target()
	s.track(c, +1)
	s.calls.Go(func() {
		if err := s.scale(ctx, c); err != nil && ctx.Err() == nil {
			s.Log.Warn("cannot scale; trying again", "error", err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.track(c, -1)
	})
}

func (s *Scaler) due(c shardCount) bool {
	cooled := func(last time.Time) bool { return last.IsZero() || time.Since(last) >= s.CoolDown }
	if c.short() {
		return cooled(s.scaledUp) && (s.runningUp == 0 || c.target() > s.asked)
	}
	// While a shard drains, a lower number could stop a ready one in its place.
	if s.running > 0 || c.draining > 0 {
		return false
	}
	return s.scaled.IsZero() || cooled(s.scaled) && (c.ready != c.desired || s.asked != c.target())
}

// track notes that a call has begun (+1) or ended (-1). The caller holds mu.
func (s *Scaler) track(c shardCount, change int) {
	s.running, s.scaled = s.running+change, time.Now()
	if c.short() {
		s.runningUp, s.scaledUp = s.runningUp+change, s.scaled
	}
}
