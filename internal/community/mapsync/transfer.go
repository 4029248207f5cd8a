// Package mapsync takes the maps that the api stores to every process. The api's
// [Server] keeps them in the archive, and makes a change only once each process's
// [Follower] has found it good. A shard stores a map with [Save]. Files travel
// through Redis, in pieces, and none stays there. All of it suits any goroutine.
package mapsync

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
)

// The api answers on the first three topics, and every process on the last.
const (
	IndexTopic  = "map-index"
	FileTopic   = "map-file"
	ChangeTopic = "map-change"
	followTopic = "maps"
)

const (
	pieceSize = 256 << 10
	// askWithin bounds the wait for an index, or for one piece.
	askWithin = 5 * time.Second
	// checkWithin and applyWithin bound the two steps of a change.
	checkWithin, applyWithin = 30 * time.Second, 10 * time.Second
	// SaveTimeout is the longest that [Save] takes.
	SaveTimeout = 2 * time.Minute
)

// An answer about a file is found and a piece of it, or missing.
const found, missing = "+", "-"

// ErrNoAPI says that nothing was asked, and so that nothing has changed.
var ErrNoAPI = errors.New("no api holds the archive")

func ask(ctx context.Context, bus cluster.Bus, topic, question string, within time.Duration) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	answer, err := bus.AskOne(ctx, topic, question)
	if err == nil && answer == "" {
		err = ErrNoAPI
	}
	return answer, err
}

// fetcher returns a source of the files that are offered on a topic.
func fetcher(ctx context.Context, bus cluster.Bus, topic string) mapstore.Source {
	return func(digest string) (data []byte, err error) {
		for len(data) <= mapstore.MaxFileSize {
			answer, err := ask(ctx, bus, topic, fmt.Sprint(digest, " ", len(data)), askWithin)
			if err != nil {
				return nil, fmt.Errorf("fetching the file %.12s: %w", digest, err)
			}
			piece, ok := strings.CutPrefix(answer, found)
			if !ok {
				return nil, fmt.Errorf("the file %.12s is missing", digest)
			}
			if data = append(data, piece...); len(piece) < pieceSize {
				break
			}
		}
		if mapstore.Digest(data) != digest {
			return nil, fmt.Errorf("the file %.12s is damaged", digest)
		}
		return data, nil
	}
}

// answerPiece answers a fetcher from what open returns, which is nil for a missing file.
func answerPiece(question string, open func(digest string) io.ReaderAt) string {
	var digest string
	var offset int64
	if _, err := fmt.Sscan(question, &digest, &offset); err != nil {
		return missing
	}
	file := open(digest)
	if file == nil {
		return missing
	}
	if closer, ok := file.(io.Closer); ok {
		defer closer.Close()
	}
	piece := make([]byte, pieceSize) // One read, which may be a query.
	n, err := file.ReadAt(piece, max(offset, 0))
	if err != nil && !errors.Is(err, io.EOF) {
		return missing
	}
	return found + string(piece[:n])
}

// request and response are what Save and the server exchange.
type request struct {
	Change Change `json:"change"`
	Topic  string `json:"topic"` // on which the asker offers the files
}

type response struct {
	Done    Done     `json:"done"`
	Refusal *Refusal `json:"refusal,omitempty"`
}

// Save has the api make a change, and gives it the files that it lacks. After
// [ErrNoAPI] or a [*Refusal] nothing has changed; after another error, that is not known.
func Save(ctx context.Context, bus cluster.Bus, c Change, files mapstore.Files) (Done, error) {
	ctx, cancel := context.WithTimeout(ctx, SaveTimeout)
	var offering sync.WaitGroup
	defer offering.Wait()
	defer cancel()
	topic, listening := FileTopic+":"+rand.Text(), make(chan struct{})
	offering.Go(func() {
		bus.Answer(ctx, topic, sync.OnceFunc(func() { close(listening) }), func(_ context.Context, question string) string {
			return answerPiece(question, func(digest string) io.ReaderAt { return readerOf(files, digest) })
		})
	})
	select {
	case <-listening:
	case <-time.After(askWithin):
		return Done{}, fmt.Errorf("%w, or Redis does not answer", ErrNoAPI)
	}
	answer, err := ask(ctx, bus, ChangeTopic, encode(request{c, topic}), SaveTimeout)
	var r response
	if err == nil {
		err = json.Unmarshal([]byte(answer), &r)
	}
	if err == nil && r.Refusal != nil {
		err = r.Refusal
	}
	return r.Done, err
}

// encode is for this package's own types, which always have an encoding.
func encode(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}
