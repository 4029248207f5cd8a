package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
)

// prefix starts every key and channel. Its number is the schema's version.
const prefix = "rh:1:"

// timing holds the periods that the protocol runs on.
type timing struct {
	beat   time.Duration // between renewals of a lease, and between polls
	lease  time.Duration
	move   time.Duration // for a player to reach a seat or a lobby
	retry  time.Duration // between requests that the proxy move a player
	resync time.Duration // between full reads that make up for lost wake-ups
	call   time.Duration // for one request to Redis
}

var standardTiming = timing{
	beat:   time.Second,
	lease:  5 * time.Second,
	move:   15 * time.Second,
	retry:  3 * time.Second,
	resync: 5 * time.Second,
	call:   3 * time.Second,
}

// client is the connection that all the stores share.
type client struct {
	rdb     redis.UniversalClient
	timing  timing
	metrics *metrics
	ratings ticketRatings
	chat    chatOutbox

	journalServers []*journalServer
}

// The client's logger is global, and would print each failed dial to stderr
// beside the error that it returns.
var silenceClient = sync.OnceFunc(logging.Disable)

// Open connects to the Redis at rawURL: redis://[user:password@]host:port[/db],
// or rediss:// for TLS. With ?master_name=NAME the address is a Sentinel's.
// Its errors never hold the password. reg may be nil.
func Open(ctx context.Context, rawURL string, reg prometheus.Registerer) (*Stores, error) {
	silenceClient()
	rdb, addr, err := newClient(rawURL)
	if err != nil {
		return nil, err
	}
	s := &client{rdb: rdb, timing: standardTiming}
	if err := s.ping(ctx); err != nil {
		_ = rdb.Close()
		if redis.IsAuthError(err) {
			return nil, fmt.Errorf("the Redis at %s refused the login: check the user and password in the Redis URL", addr)
		}
		if _, untrusted := errors.AsType[x509.UnknownAuthorityError](err); untrusted {
			return nil, fmt.Errorf("cannot trust the Redis at %s: %w; name its authority's certificate in SSL_CERT_FILE", addr, err)
		}
		return nil, fmt.Errorf("cannot reach Redis at %s: %w; start it, or correct the Redis URL", addr, err)
	}
	s.metrics = newMetrics(reg)
	return s.stores(), nil
}

// WithPassword returns rawURL with the password of the server, or of the master
// behind its Sentinels, unless it has one. A malformed URL is left for [Open].
func WithPassword(rawURL, password string) string {
	u, err := url.Parse(rawURL)
	if err != nil || password == "" {
		return rawURL
	}
	query, err := url.ParseQuery(u.RawQuery)
	_, has := u.User.Password()
	switch sentinel := query.Has("master_name"); {
	case err != nil:
	case sentinel && !query.Has("password"):
		query.Set("password", password)
		u.RawQuery = query.Encode()
	case !sentinel && !has:
		u.User = url.UserPassword(u.User.Username(), password)
	}
	return u.String()
}

// connectionBuffer is in place of the client's 32 KiB. A process has dozens of connections, and most commands are short.
const connectionBuffer = 8 << 10

func newClient(rawURL string) (redis.UniversalClient, string, error) {
	// The parsers' errors quote parts of the URL, which may be parts of a password.
	malformed := errors.New("the Redis URL is not valid: write redis://[user:password@]host:port[/db], with special characters in the password percent-encoded")
	u, err := url.Parse(rawURL)
	if err != nil {
		return nil, "", malformed
	}
	if u.Query().Has("master_name") {
		o, err := redis.ParseFailoverURL(rawURL)
		if err != nil {
			return nil, "", malformed
		}
		o.ContextTimeoutEnabled, o.DisableIdentity, o.Protocol, o.DialerRetries = true, true, 2, 1
		o.ReadBufferSize, o.WriteBufferSize = cmp.Or(o.ReadBufferSize, connectionBuffer), cmp.Or(o.WriteBufferSize, connectionBuffer)
		if o.TLSConfig != nil {
			// Each server is checked against its own address, not the first Sentinel's.
			o.TLSConfig.ServerName = ""
		}
		return redis.NewFailoverClient(o), strings.Join(o.SentinelAddrs, ", "), nil
	}
	o, err := redis.ParseURL(rawURL)
	if err != nil {
		return nil, "", malformed
	}
	o.ContextTimeoutEnabled, o.DisableIdentity, o.Protocol, o.DialerRetries = true, true, 2, 1
	o.ReadBufferSize, o.WriteBufferSize = cmp.Or(o.ReadBufferSize, connectionBuffer), cmp.Or(o.WriteBufferSize, connectionBuffer)
	return redis.NewClient(o), o.Addr, nil
}

// Ping reports whether Redis answers.
func (s *Stores) Ping(ctx context.Context) error { return s.ping(ctx) }

func (s *client) ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	return s.rdb.Ping(ctx).Err()
}

// Close ends the connection. Close the nodes first.
func (s *Stores) Close() error {
	err := s.rdb.Close()
	for _, j := range s.journalServers {
		err = errors.Join(err, j.rdb.Close())
	}
	return err
}

// key names a key or a channel, as the scripts' key function does.
func (s *client) key(parts ...string) string { return prefix + strings.Join(parts, ":") }

// listen calls heard for each message on the channels until ctx ends. It calls
// resumed whenever a subscription begins, since what came before it is lost.
func (s *client) listen(ctx context.Context, resumed func(), heard func(channel, payload string), channels ...string) {
	sub := s.rdb.Subscribe(ctx, channels...)
	defer sub.Close()
	messages := sub.ChannelWithSubscriptions()
	for {
		select {
		case <-ctx.Done():
			return
		case m, ok := <-messages:
			if !ok {
				return
			}
			if m, ok := m.(*redis.Message); ok {
				heard(m.Channel, m.Payload)
			} else {
				resumed()
			}
		}
	}
}

// signal wakes a goroutine. Wake-ups that it has not seen yet count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func randomID(bytes int) string {
	b := make([]byte, bytes)
	_, _ = rand.Read(b) // It never fails.
	return hex.EncodeToString(b)
}
