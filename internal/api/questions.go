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
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/mapsync"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// answer replies to other processes' questions of the archive, until stop is called.
func (w *archiveWriter) answer(ctx context.Context, a *archive.Archive) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	for topic, reply := range map[string]func(context.Context, string) string{
		moderation.Topic:     w.moderationLog.Answer,
		cluster.JournalTopic: w.journal(a, false),
		cluster.HeaderTopic:  w.journal(a, true),
		mapsync.IndexTopic:   w.whileHolding(w.maps.AnswerIndex),
		mapsync.FileTopic:    w.whileHolding(w.maps.AnswerFile),
		mapsync.ChangeTopic:  w.whileHolding(w.maps.AnswerChange),
		eraseTopic:           w.forPeers(w.erase),
		replayFaultTopic:     w.forPeers(w.replays.answerFault),
		cluster.FriendsTopic: w.whileHolding(w.settings.answerFriends),
		cluster.LoadTopic:    w.load,
		cluster.RoundTopic:   func(ctx context.Context, number string) string { return w.round(ctx, a, number) },
	} {
		var listening atomic.Bool
		w.env.Ready(func() error {
			if !listening.Load() {
				return errStarting
			}
			return nil
		})
		subscribed := func() {
			if listening.Store(true); topic == mapsync.IndexTopic {
				wg.Go(func() { w.maps.Announce(ctx) })
			}
		}
		wg.Go(func() { w.store.Bus.Answer(ctx, topic, subscribed, reply) })
	}
	return func() { cancel(); wg.Wait() }
}

// whileHolding keeps an api that does not hold the lease from answering.
func (w *archiveWriter) whileHolding(reply func(context.Context, string) string) func(context.Context, string) string {
	return func(ctx context.Context, question string) string {
		if !w.holding() {
			return ""
		}
		return reply(ctx, question)
	}
}

func (w *archiveWriter) round(ctx context.Context, a *archive.Archive, number string) string {
	if _, err := w.readable(); err != nil {
		return ""
	}
	round, _ := strconv.ParseInt(number, 10, 64) // No round has the number 0.
	r, err := a.Round(ctx, round)
	if errors.Is(err, archive.ErrNotFound) {
		return "null"
	} else if err != nil {
		w.env.Log.Warn("cannot read a round", "round", round, "error", err)
		return ""
	}
	result, _ := json.Marshal(r) // It was read from JSON.
	return string(result)
}

// load answers a server that found nothing in a cache, and fills that.
func (w *archiveWriter) load(ctx context.Context, question string) string {
	a, err := w.readable()
	if err != nil {
		return ""
	}
	cache, key := cluster.ParseLoad(question)
	var value string
	position, err := a.Position(ctx)
	if err == nil {
		value, err = readEntry(ctx, a, cache, key)
	}
	if err != nil {
		w.env.Log.Warn("cannot read from the archive", "cache", cache, "error", err)
		return ""
	}
	if w.copy.Fill(ctx, position, cache, key, value) != nil { // Another api may have the true archive.
		return ""
	}
	return value
}

// readEntry returns what a cache should hold under a key.
func readEntry(ctx context.Context, a *archive.Archive, cache cluster.Cache, key string) (string, error) {
	if cache == cluster.NameCache {
		holder, err := a.Named(ctx, key)
		if errors.Is(err, archive.ErrNotFound) {
			err = nil
		}
		return holder.String(), err
	}
	player, err := uuid.Parse(key)
	if err != nil {
		return "", err
	}
	var value any
	switch cache {
	case cluster.ProfileCache:
		if value, err = a.Profile(ctx, player); errors.Is(err, archive.ErrNotFound) {
			value, err = stats.Profile{ID: player}, nil
		}
	case cluster.RecentCache:
		value, err = a.Recent(ctx, player, cluster.RecentLimit)
	default:
		err = errors.New("this build has no such cache")
	}
	doc, _ := json.Marshal(value) // It was read from JSON.
	return string(doc), err
}

// announce has the players' servers read their profiles again. If it is lost,
// they do so when the players next move.
func (w *archiveWriter) announce(ctx context.Context, players []uuid.UUID) {
	if len(players) > 0 {
		_ = w.store.Bus.Broadcast(ctx, cluster.Message{Kind: cluster.ProfilesChanged, Body: strings.Join(uuid.UUIDs(players).Strings(), " ")})
	}
}
