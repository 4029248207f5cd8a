package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"syscall"
	"time"

	"golang.org/x/time/rate"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
)

const (
	// longestWait bounds what a receiver may ask for.
	longestWait = 24 * time.Hour
	// discordRate is under the 50 requests a second that Discord allows an address, over all webhooks.
	discordRate = 40
	maxAnswer   = 16 << 10
)

// verdict is what an answer means for the events that were posted.
type verdict int

const (
	delivered verdict = iota
	failed            // and worth trying again, however often
	limited           // likewise, and no fault of the receiver's
	refused           // perhaps for what they hold
	gone              // the address must not be tried again
)

// answer is how a post went.
type answer struct {
	verdict verdict
	// cause is fit for a log.
	cause string
	// wait is how long the receiver asks to be left alone.
	wait time.Duration
}

// poster makes the requests of all webhooks, and keeps to the limits that they share.
type poster struct {
	client     *http.Client
	adminToken string
	discord    *rate.Limiter

	mu     sync.Mutex
	closed map[string]time.Time // until when, by a Discord webhook's host, or its host and path
}

func newPoster(adminToken string, timeout time.Duration) *poster {
	client := &http.Client{
		Transport: http.DefaultTransport.(*http.Transport).Clone(), Timeout: timeout,
		// Events go only where the owner has said.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &poster{client: client, adminToken: adminToken, discord: rate.NewLimiter(discordRate, 1), closed: map[string]time.Time{}}
}

// opens returns when Discord next takes a request for a webhook, going by its answers to all of them.
func (p *poster) opens(h hook) time.Time {
	u, err := url.Parse(h.address())
	if err != nil || h.format() != formatDiscord {
		return time.Time{}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return later(p.closed[u.Host], p.closed[u.Host+u.Path])
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (p *poster) post(ctx context.Context, h hook, id events.ID, body []byte) answer {
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, h.address(), bytes.NewReader(body))
	if err != nil {
		return answer{verdict: gone, cause: "its url is not valid"}
	}
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("User-Agent", "Roundhouse")
	discord := h.format() == formatDiscord
	if discord {
		query := r.URL.Query()
		query.Set("wait", "true") // Without it, Discord answers before it has taken the message.
		r.URL.RawQuery = query.Encode()
		err = p.discord.Wait(ctx)
	}
	sign(r.Header, h.secret(p.adminToken), id.String(), time.Now(), body)
	var response *http.Response
	if err == nil {
		response, err = p.client.Do(r)
	}
	if err != nil {
		return answer{verdict: failed, cause: describe(err)}
	}
	defer response.Body.Close()
	said, _ := io.ReadAll(io.LimitReader(response.Body, maxAnswer)) // The status stands without it.
	a, global := judge(response.StatusCode, response.Header, said, discord, time.Now())
	if discord && a.wait > 0 {
		key := r.URL.Host + r.URL.Path
		if global {
			key = r.URL.Host
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.closed[key] = later(p.closed[key], time.Now().Add(a.wait))
	}
	return a
}

// judge reads a response. global says that Discord's wait is for all webhooks.
func judge(status int, header http.Header, body []byte, discord bool, now time.Time) (a answer, global bool) {
	a = answer{verdict: failed, cause: fmt.Sprintf("it answered %d %s", status, http.StatusText(status))}
	switch {
	case status/100 == 2:
		a = answer{verdict: delivered}
	case status == http.StatusTooManyRequests:
		a.verdict = limited
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge, status == http.StatusUnprocessableEntity:
		a.verdict = refused
	case status == http.StatusGone, discord && (status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusNotFound):
		a.verdict = gone
	}
	a.wait = seconds(header.Get("Retry-After"))
	if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		a.wait = min(max(at.Sub(now), 0), longestWait)
	}
	if !discord {
		return a, false
	}
	if header.Get("X-RateLimit-Remaining") == "0" {
		a.wait = max(a.wait, seconds(header.Get("X-RateLimit-Reset-After")))
	}
	var limit struct {
		RetryAfter json.Number `json:"retry_after"`
		Global     bool        `json:"global"`
	}
	if a.verdict == limited && json.Unmarshal(body, &limit) == nil {
		a.wait = max(a.wait, seconds(limit.RetryAfter.String()))
	}
	return a, a.verdict == limited && (limit.Global || header.Get("X-RateLimit-Global") == "true")
}

// seconds reads a wait. Anything but a positive number is none.
func seconds(s string) time.Duration {
	if n, err := strconv.ParseFloat(s, 64); err == nil && n > 0 {
		return time.Duration(min(n, longestWait.Seconds()) * float64(time.Second))
	}
	return 0
}

// describe says why a request got no answer. The error's own words would hold the address.
func describe(err error) string {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "its host name was not found"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "its certificate is not trusted, has expired or is for another name"
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return "it did not answer in time"
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return "it speaks http, and its url says https"
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno.Error()
	}
	return "the connection broke, or its answer was not HTTP"
}
