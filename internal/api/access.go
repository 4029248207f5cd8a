package api

import (
	"context"
	"net"
	"sync"
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
)

// serveAccess keeps the grants, and answers servers' questions about those and about sign-in links, until ctx ends.
func (s *routes) serveAccess(ctx context.Context) {
	var deaf atomic.Int32 // how many topics are yet to be listened to
	deaf.Store(2)
	s.env.Ready(func() error {
		if _, err := s.writer.readable(); err == nil && deaf.Load() > 0 {
			return errStarting
		}
		return nil
	})
	a, err := s.writer.readable()
	for ; err != nil; a, err = s.writer.readable() {
		if pause(ctx, retryAfter/10); ctx.Err() != nil {
			return
		}
	}
	keeper := &grantKeeper{archive: a, lease: s.writer.lease, moderator: s.moderator(), log: s.env.Log}
	var wg sync.WaitGroup
	defer wg.Wait()
	for topic, reply := range map[string]func(context.Context, string) string{groups.Topic: keeper.answer, groups.LinkTopic: s.answerLink} {
		wg.Go(func() {
			s.store.Bus.Answer(ctx, topic, sync.OnceFunc(func() { deaf.Add(-1) }), s.writer.whileHolding(reply))
		})
	}
	keeper.run(ctx, s.writer.holding)
}

// site returns the start of a link to the private listener, for a browser on the same machine or network.
func (s *routes) site() string {
	host, port, _ := net.SplitHostPort(s.env.HTTPAddress)
	if ip := net.ParseIP(host); host == "" || ip.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port)
}
