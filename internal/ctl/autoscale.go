package ctl

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"
)

// Scaler keeps the number of shards at the desired one. It belongs to one goroutine.
type Scaler struct {
	Client *Client
	// Scale asks whatever runs the shards for n of them.
	Scale func(ctx context.Context, n int) error
	// CoolDown is the least time from the end of one call of Scale to the next.
	CoolDown time.Duration
	Log      *slog.Logger

	asked  int
	scaled time.Time // zero until the first call of Scale
}

// errScale marks a failure of Scale, as opposed to one of the api.
var errScale = errors.New("the command failed")

// Run steps at each interval until ctx ends. It outlasts failures, but for one
// to read the api at the start, which is most likely a wrong address or token.
func (s *Scaler) Run(ctx context.Context, interval time.Duration) error {
	for first := true; ; first = false {
		switch err := s.Step(ctx); {
		case err == nil || ctx.Err() != nil:
		case first && !errors.Is(err, errScale):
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

// Step calls Scale if the cool-down is over, unless the network has the desired
// shards and that is also the number last asked for.
func (s *Scaler) Step(ctx context.Context) error {
	status, err := s.Client.Call(ctx, http.MethodGet, "admin/status", nil)
	if err != nil {
		return err
	}
	if status["desiredShards"] == nil { // Taking that for 0 would stop every shard.
		return errors.New("the api's answer has no desiredShards")
	}
	return s.act(ctx, status.Int("shards"), status.Int("desiredShards"))
}

func (s *Scaler) act(ctx context.Context, ready, desired int) error {
	if !s.scaled.IsZero() && (time.Since(s.scaled) < s.CoolDown || desired == ready && desired == s.asked) {
		return nil
	}
	s.Log.Info("scaling", "shards", ready, "desired", desired)
	err := s.Scale(ctx, desired)
	s.asked, s.scaled = desired, time.Now()
	if err != nil {
		return fmt.Errorf("%w: %w", errScale, err)
	}
	return nil
}
