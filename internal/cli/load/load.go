// Package load plays on a network with many protocol clients, and measures what
// they see. Each client has goroutines of its own, which end before [Run] returns.
package load

import (
	"context"
	"errors"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
)

// The bounds of a run.
const (
	MaxCount    = 5000
	MaxDuration = 24 * time.Hour
)

// joinTimeout bounds one login, up to the end of the loading screen.
const joinTimeout = time.Minute

// Options describe a run.
type Options struct {
	// Address is the host and port of a proxy in offline mode.
	Address  string
	Count    int
	Duration time.Duration
	// Rate is how many bots connect each second.
	Rate float64
	// Games are shared out among the bots in turn. With none, they are those
	// that the lobby offers.
	Games []string
	// Lobby keeps the bots in the lobby, where they walk about.
	Lobby bool
	// Prefix starts each bot's name, and its number follows.
	Prefix string
	// Release, ViewDistance and Sway are as in [bot.Options].
	Release      string
	ViewDistance int
	Sway         bool
	// Authenticate is too. It has no flag: only a mock session server takes bots.
	Authenticate func(ctx context.Context, serverHash string) error
	// Progress, unless nil, is called each second, on Run's goroutine.
	Progress func(Report)
}

var playerName = regexp.MustCompile(`^[A-Za-z0-9_]{1,16}$`)

// Check says what is wrong with the options, in the words of their flags.
func (o Options) Check() error {
	switch _, _, err := net.SplitHostPort(o.Address); {
	case err != nil:
		return fmt.Errorf("%q is not an address: write host:port", o.Address)
	case o.Count < 1 || o.Count > MaxCount:
		return fmt.Errorf("--count is %d: it must be from 1 to %d", o.Count, MaxCount)
	case o.Duration < time.Second || o.Duration > MaxDuration:
		return fmt.Errorf("--duration is %v: it must be from 1s to %.0fh", o.Duration, MaxDuration.Hours())
	case !(o.Rate >= 0.1 && o.Rate <= 1000):
		return fmt.Errorf("--rate is %v: it must be from 0.1 to 1000", o.Rate)
	case o.ViewDistance < 2 || o.ViewDistance > 32:
		return fmt.Errorf("--view-distance is %d: it must be from 2 to 32", o.ViewDistance)
	case o.Lobby && len(o.Games) > 0:
		return errors.New("--lobby keeps the bots out of every game: leave out --game")
	case !playerName.MatchString(o.name(o.Count - 1)):
		return fmt.Errorf("--prefix gives the name %q: a name has at most 16 letters, digits and underscores", o.name(o.Count-1))
	}
	return nil
}

func (o Options) name(i int) string { return o.Prefix + strconv.Itoa(i+1) }

// run is what the bots share.
type run struct {
	Options
	tally tally
	// trails has every bot by name. The map is complete before any bot starts.
	trails map[string]*trail
}

// Run plays until the duration is over or ctx ends. It fails only if the first
// bot cannot join or a game is not on offer. After that, a bot that loses its
// connection comes back, and the report counts it.
func Run(ctx context.Context, o Options) (Report, error) {
	if err := o.Check(); err != nil {
		return Report{}, err
	}
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, o.Duration)
	defer cancel()
	r := &run{Options: o, trails: make(map[string]*trail, o.Count)}
	for i := range o.Count {
		r.trails[o.name(i)] = new(trail)
	}
	first, err := r.join(ctx, o.name(0))
	if err != nil {
		return Report{}, fmt.Errorf("cannot join %s: %w", o.Address, err)
	}
	if r.Games, err = chooseGames(ctx, first, o.Games); err != nil {
		first.Close()
		return Report{}, err
	}

	var bots sync.WaitGroup
	bots.Go(func() { r.keepPlaying(ctx, 0, first) })
	for i := 1; i < o.Count; i++ {
		bots.Go(func() {
			if pause(ctx, time.Duration(float64(i)/o.Rate*float64(time.Second))) {
				r.keepPlaying(ctx, i, nil)
			}
		})
	}
	for pause(ctx, time.Second) {
		if o.Progress != nil {
			o.Progress(r.tally.report(o.Count, time.Since(began)))
		}
	}
	took := time.Since(began)
	bots.Wait()
	return r.tally.report(o.Count, took), nil
}

func (r *run) join(ctx context.Context, name string) (*bot.Bot, error) {
	ctx, cancel := context.WithTimeout(ctx, joinTimeout)
	defer cancel()
	began := time.Now()
	b, err := bot.Dial(ctx, r.Address, bot.Options{Name: name, Version: r.Release, ViewDistance: r.ViewDistance, Sway: r.Sway, Authenticate: r.Authenticate})
	if err == nil {
		r.tally.time(&r.tally.join, time.Since(began))
	}
	return b, err
}

// chooseGames asks for the games as the tab key does.
func chooseGames(ctx context.Context, b *bot.Bot, wanted []string) ([]string, error) {
	var offered []string
	for len(offered) == 0 {
		// The question is lost if the lobby passes the bot on meanwhile.
		asking, cancel := context.WithTimeout(ctx, askAgain)
		var err error
		offered, err = b.Complete(asking, "/play ")
		cancel()
		switch {
		case err != nil && (ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded)):
			return nil, fmt.Errorf("asking which games there are: %w", err)
		case err == nil && len(offered) == 0:
			return nil, errors.New("the server offers no game for /play")
		}
	}
	for _, queue := range wanted {
		game, mode, _ := strings.Cut(queue, "/")
		if !slices.Contains(offered, game) {
			return nil, fmt.Errorf("there is no game called %q: the server has %s", game, strings.Join(offered, ", "))
		}
		if mode == "" {
			continue
		}
		asking, cancel := context.WithTimeout(ctx, askAgain)
		modes, err := b.Complete(asking, "/play "+game+" ")
		if cancel(); err == nil && !slices.Contains(modes, mode) {
			return nil, fmt.Errorf("%s has no mode called %q: after its name, /play takes %s", game, mode, strings.Join(modes, ", "))
		}
	}
	if len(wanted) == 0 {
		return offered, nil
	}
	return wanted, nil
}

// keepPlaying plays as the ith bot, on b or else on a new connection.
func (r *run) keepPlaying(ctx context.Context, i int, b *bot.Bot) {
	// Neighbours share a game, so that even a few bots reach its minimum.
	const together = 4
	p := &player{run: r, game: r.Games[i/together%len(r.Games)], trail: r.trails[r.name(i)]}
	for ; ; b = nil {
		var err error
		count := &r.tally.counts.FailedJoins
		if b == nil {
			b, err = r.join(ctx, r.name(i))
		}
		if err == nil {
			count, err = &r.tally.counts.Disconnects, p.play(ctx, b)
		}
		if deadline, _ := ctx.Deadline(); ctx.Err() != nil || !time.Now().Before(deadline) {
			return
		}
		r.tally.fail(count, err)
		if !pause(ctx, time.Second) {
			return
		}
	}
}

// pause reports whether ctx outlasts the wait.
func pause(ctx context.Context, wait time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}
