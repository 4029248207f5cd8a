package api

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/moderation"
)

// answer replies to other processes' questions of the archive, until stop is called.
func (k *keeper) answer(ctx context.Context, a *archive.Archive) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	for topic, reply := range map[string]func(context.Context, string) string{
		moderation.Topic:     k.registrar.Answer,
		cluster.JournalTopic: k.journal(a, false),
		cluster.HeaderTopic:  k.journal(a, true),
		cluster.RoundTopic:   func(ctx context.Context, number string) string { return k.round(ctx, a, number) },
	} {
		var listening atomic.Bool
		k.env.Ready(func() error {
			if !listening.Load() {
				return errStarting
			}
			return nil
		})
		wg.Go(func() { k.store.Answer(ctx, topic, func() { listening.Store(true) }, reply) })
	}
	return func() { cancel(); wg.Wait() }
}

func (k *keeper) round(ctx context.Context, a *archive.Archive, number string) string {
	if _, err := k.readable(); err != nil {
		return ""
	}
	round, _ := strconv.ParseInt(number, 10, 64) // No round has the number 0.
	r, err := a.Round(ctx, round)
	if errors.Is(err, archive.ErrNotFound) {
		return "null"
	} else if err != nil {
		k.env.Log.Warn("cannot read a round", "round", round, "error", err)
		return ""
	}
	result, _ := json.Marshal(r) // It was read from JSON.
	return string(result)
}

// announce has the players' servers read their profiles again. If it is lost,
// they do so when the players next move.
func (k *keeper) announce(ctx context.Context, players []uuid.UUID) {
	if len(players) > 0 {
		_ = k.store.Broadcast(ctx, cluster.Message{Kind: cluster.ProfilesChanged, Body: strings.Join(uuid.UUIDs(players).Strings(), " ")})
	}
}
