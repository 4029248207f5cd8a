package cluster

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// journalServer is a further Redis, which holds only journals.
type journalServer struct {
	// name is its address and database, which every process must write alike.
	name string
	*client

	mu        sync.Mutex
	downSince time.Time // zero while it answers
}

// AddJournalServers has journals written to the Redis servers at these URLs, in place of
// the main one. It must come before any other use of the stores. It returns the names of
// those that do not answer, which are used once they do. Its errors never hold a password.
func (s *Stores) AddJournalServers(ctx context.Context, urls []string) (silent []string, err error) {
	for i, rawURL := range urls {
		rdb, addr, err := newClient(rawURL)
		if err != nil {
			return nil, fmt.Errorf("journal Redis %d: %w", i+1, err)
		}
		j := &journalServer{name: journalServerName(rawURL, addr), client: &client{rdb: rdb, timing: s.timing, metrics: newMetrics(nil)}}
		repeated := s.journalServer(j.name) != nil
		s.journalServers = append(s.journalServers, j) // so that Close closes it
		if repeated {
			return nil, fmt.Errorf("the journal Redis at %s is listed twice", j.name)
		}
		err = j.ping(ctx)
		if redis.IsAuthError(err) {
			return nil, fmt.Errorf("the journal Redis at %s refused the login: check the user and password in its URL", j.name)
		}
		s.metrics.journalServerUp.WithLabelValues(j.name).Set(1)
		if s.noteAnswer(ctx, j, err); err != nil {
			silent = append(silent, j.name)
		}
	}
	return silent, nil
}

// journalServerName is for a URL that newClient has taken, and the address that it found.
func journalServerName(rawURL, addr string) string {
	u, _ := url.Parse(rawURL)
	if master := u.Query().Get("master_name"); master != "" {
		addr = master
	}
	if db := strings.Trim(u.Path, "/"); db != "" && db != "0" {
		addr += "/" + db
	}
	return strings.ToLower(addr)
}

func (s *client) journalServer(name string) *journalServer {
	if i := slices.IndexFunc(s.journalServers, func(j *journalServer) bool { return j.name == name }); i >= 0 {
		return s.journalServers[i]
	}
	return nil
}

// chooseJournalServer returns the server that ranks first for a match, among those that
// answer and are not to be avoided, or nil. A server that joins or leaves the list, in
// whatever order that is written, changes the choice for no match but its own.
func (s *client) chooseJournalServer(match string, avoid []*journalServer) (best *journalServer) {
	var bestRank [sha256.Size]byte
	for _, j := range s.journalServers {
		rank := sha256.Sum256([]byte(j.name + " " + match))
		if j.downFor() == 0 && !slices.Contains(avoid, j) && bytes.Compare(rank[:], bestRank[:]) > 0 {
			best, bestRank = j, rank
		}
	}
	return best
}

// downFor returns how long the server has not answered.
func (j *journalServer) downFor() time.Duration {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.downSince.IsZero() {
		return 0
	}
	return max(time.Since(j.downSince), 1)
}

// noteAnswer takes the outcome of a call. After one that got no answer, the server is
// called no more until it answers a ping, so that each match does not wait for it in turn.
func (s *client) noteAnswer(ctx context.Context, j *journalServer, err error) {
	if _, answered := errors.AsType[redis.Error](err); err == nil || ctx.Err() != nil || answered && !redis.IsLoadingError(err) {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.downSince.IsZero() {
		return
	}
	j.downSince = time.Now()
	s.metrics.journalServerUp.WithLabelValues(j.name).Set(0)
	go func() {
		for err != nil {
			time.Sleep(s.timing.beat / 4)
			if err = j.ping(context.Background()); errors.Is(err, redis.ErrClosed) {
				return
			}
		}
		j.mu.Lock()
		defer j.mu.Unlock()
		j.downSince = time.Time{}
		s.metrics.journalServerUp.WithLabelValues(j.name).Set(1)
	}()
}

// Deletes journals from a journal server, and has it take no more of them. ARGV: how long
// that holds in ms, then the matches. Writes journal:* and journal-fence:*. Returns 1.
var dropJournalsScript = newScript(luaEvenIfFull + `
for i = 2, #ARGV do
	if call('UNLINK', key('journal', ARGV[i])) == 1 then
		call('SET', key('journal-fence', ARGV[i]), 'archived', 'PX', ARGV[1])
	else
		call('DEL', key('journal-fence', ARGV[i]))
	end
end
return 1
`)

// dropJournals deletes the journals of archived rounds from every journal server, since one
// that moved has left a part of itself behind. What cannot be deleted expires in a day.
func (s *client) dropJournals(ctx context.Context, done []Delivery) {
	args := []any{confirmationLife.Milliseconds()}
	for _, d := range done {
		args = append(args, d.Match)
	}
	for _, j := range s.journalServers {
		if len(done) > 0 && j.downFor() == 0 {
			s.noteAnswer(ctx, j, j.run(ctx, dropJournalsScript, args...).Err())
		}
	}
}
