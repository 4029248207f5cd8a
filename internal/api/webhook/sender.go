package webhook

import (
	"context"
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

const (
	// mostRefusals is how often an event is offered to a receiver that calls it a bad request.
	mostRefusals = 8
	// A place is saved soon after a post, and otherwise only so that it stays near the log's end.
	saveAfterPost, saveWhenIdle = time.Second, time.Minute
	renewPlaceEvery             = 24 * time.Hour
	// stopWithin lets a post that is under way be answered, so that it need not be repeated.
	stopWithin = 2 * time.Second
)

// sender is the goroutine of one webhook.
type sender struct {
	*Dispatcher
	hook   hook
	name   string
	logger *slog.Logger

	backlog backlog
	place   place
	saved   place
	savedAt time.Time
	posted  bool // since the place was saved

	retryAt  time.Time
	failures int // in a row
	refusals int // of the first event
	// stopped says that the address is gone, for as long as the config is stoppedUnder.
	stopped      bool
	stoppedUnder *config.Config
}

// run posts events until ctx ends.
func (s *sender) run(ctx context.Context) {
	work, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopWithin, cancel) })()
	defer s.metrics.forget(s.name)
	for failing := false; ctx.Err() == nil; {
		added := s.log.Added()
		wait, err := s.step(work)
		if err != nil {
			if wait = events.PollEvery; !failing && ctx.Err() == nil {
				s.logger.Warn("a webhook cannot use the archive; trying again", "error", err)
			}
		}
		if failing = err != nil; wait > 0 {
			select {
			case <-ctx.Done():
			case <-added:
			case <-time.After(min(wait, events.PollEvery)):
			}
		}
	}
	if s.posted {
		last, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopWithin)
		defer cancel()
		_ = s.savePlace(last, s.name, s.place) // At worst, some events are posted again.
	}
}

// step makes a post if one is due, and returns how long to wait before the next.
func (s *sender) step(ctx context.Context) (wait time.Duration, err error) {
	if err := s.catchUp(ctx); err != nil {
		return 0, err
	}
	s.stopped = s.stopped && s.stoppedUnder == s.env.Config()
	wait = time.Until(later(later(s.retryAt, s.place.NotBefore), s.poster.opens(s.hook)))
	if len(s.backlog.ids) == 0 || s.stopped {
		wait = events.PollEvery
	} else if wait <= 0 {
		if err := s.send(ctx); err != nil {
			return 0, err
		}
	}
	s.place.After = s.backlog.settled()
	since, asked := time.Since(s.savedAt), time.Until(s.place.NotBefore) > saveAfterPost
	if s.posted && (asked || since >= saveAfterPost) || s.place != s.saved && since >= saveWhenIdle || since >= renewPlaceEvery {
		if err := s.savePlace(ctx, s.name, s.place); err != nil {
			return 0, err
		}
		s.saved, s.savedAt, s.posted = s.place, time.Now(), false
	}
	return wait, nil
}

// catchUp brings the backlog, and its metrics, up to date with the log.
func (s *sender) catchUp(ctx context.Context) error {
	if err := s.backlog.fill(ctx, s.log, s.hook.Events.patterns()); err != nil {
		return err
	}
	if _, err := s.dropTrimmed(ctx); err != nil {
		return err
	}
	var lag time.Duration
	if len(s.backlog.ids) > 0 {
		lag = time.Since(s.backlog.ids[0].Time())
	}
	s.metrics.backlog.WithLabelValues(s.name).Set(float64(len(s.backlog.ids)))
	s.metrics.lag.WithLabelValues(s.name).Set(lag.Seconds())
	return nil
}

// dropTrimmed takes off the backlog what the log has had to drop, and returns how many that was.
func (s *sender) dropTrimmed(ctx context.Context) (int, error) {
	head, err := s.log.Head(ctx)
	if err != nil {
		return 0, err
	}
	lost, _ := slices.BinarySearch(s.backlog.ids, head.Trimmed+1)
	if lost > 0 {
		s.logger.Warn("a webhook is so far behind that events were dropped", "dropped", lost)
		s.finish(lost, outcomeDropped)
	}
	return lost, nil
}

// finish takes the first events off the backlog.
func (s *sender) finish(count int, outcome string) {
	s.backlog.ids, s.refusals = s.backlog.ids[count:], 0
	if outcome != "" {
		s.metrics.events.WithLabelValues(s.name, outcome).Add(float64(count))
	}
}

// compose returns the body of the next post, and how many events it settles. For
// Discord, which takes few posts, that is as many as fit. It is nil if they need none.
func (s *sender) compose(ctx context.Context) (body []byte, count int, err error) {
	var lines []string
	for length := 0; count < len(s.backlog.ids); count++ {
		e, kept, err := s.log.Get(ctx, s.backlog.ids[count])
		if err != nil {
			return nil, 0, err
		}
		if kept && s.hook.format() == formatJSON {
			body, err = json.Marshal(e)
			return body, 1, err
		}
		line := discordLine(s.env.Config(), e, s.title)
		if line == "" && count == 0 {
			return nil, 1, nil
		}
		// After a refusal an event goes alone, so that it takes no other with it.
		if length += contentLength(line); count > 0 && (line == "" || length+count > maxContent || s.refusals > 0) {
			break
		}
		lines = append(lines, line)
	}
	return discordBody(strings.Join(lines, "\n")), count, nil
}

func (s *sender) send(ctx context.Context) error {
	body, count, err := s.compose(ctx)
	if err != nil {
		return err
	} else if body == nil {
		// An event that was erased or has no line is no loss, but one that was only just trimmed is.
		lost, err := s.dropTrimmed(ctx)
		if err == nil && lost == 0 {
			s.finish(count, "")
		}
		return err
	}
	a := s.poster.post(ctx, s.hook, s.backlog.ids[0], body)
	if ctx.Err() != nil && a.verdict != delivered {
		return ctx.Err()
	}
	if s.posted, s.place.NotBefore = true, (time.Time{}); a.wait > 0 {
		s.place.NotBefore = time.Now().Add(a.wait).UTC()
	}
	if a.verdict == limited && a.wait > 0 {
		s.metrics.limited.WithLabelValues(s.name).Inc()
		s.retryAt = time.Now().Add(s.timing.firstRetry / 10) // however short a wait it names
		return nil
	}
	s.report(a)
	if a.verdict == delivered {
		s.failures = 0
		s.finish(count, outcomeDelivered)
		return nil
	}
	s.metrics.failures.WithLabelValues(s.name).Inc()
	pause := min(s.timing.firstRetry<<min(s.failures, 20), s.timing.slowestRetry)
	s.retryAt, s.failures = time.Now().Add(pause+rand.N(pause/4+1)), s.failures+1
	s.stopped, s.stoppedUnder = a.verdict == gone, s.env.Config()
	if a.verdict == refused {
		if s.refusals++; s.refusals == mostRefusals {
			s.logger.Warn("a webhook keeps refusing an event, which is dropped", "event", s.backlog.ids[0].String(), "cause", a.cause)
			s.finish(1, outcomeDropped)
		}
	}
	return nil
}

// report notes how a post went, and logs a change.
func (s *sender) report(a answer) {
	before := s.place.Failure
	switch s.place.Failure = a.cause; {
	case a.verdict == gone:
		s.place.Failure += ", so it is stopped until a reload"
		s.logger.Error("a webhook is gone, and gets nothing more until a reload; correct its url or remove it", "cause", a.cause)
	case a.cause == before:
	case a.verdict == delivered:
		s.logger.Info("a webhook works again")
	default:
		s.logger.Warn("a webhook failed; its events wait, and will be tried again", "cause", a.cause)
	}
}
