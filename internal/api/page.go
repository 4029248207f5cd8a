package api

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
)

const (
	defaultLimit = 50
	maxLimit     = 200
)

// list is one page of a list. Next is null on the last page.
type list[T any] struct {
	Items []T     `json:"items"`
	Next  *string `json:"next"`
}

// page is what a request asks for. A cursor is the key of the last item seen,
// not an offset, so pages neither skip nor repeat as items come and go.
type page[K any] struct {
	limit int
	after K // zero for the first page
}

func readPage[K any](r *http.Request) (p page[K], err error) {
	query := r.URL.Query()
	p.limit = defaultLimit
	if limit := query.Get("limit"); limit != "" {
		if p.limit, err = strconv.Atoi(limit); err != nil || p.limit < 1 {
			return p, badRequest("limit is %q: give a whole number from 1 to %d", limit, maxLimit)
		}
		p.limit = min(p.limit, maxLimit)
	}
	if cursor := query.Get("cursor"); cursor != "" {
		key, err := base64.RawURLEncoding.DecodeString(cursor)
		if err != nil || json.Unmarshal(key, &p.after) != nil {
			return p, badRequest(`cursor is %q: give the "next" of this list's previous page`, cursor)
		}
	}
	return p, nil
}

// cut makes a page of items that follow the cursor. One more than the limit
// shows that there is another page.
func cut[T, K any](p page[K], items []T, key func(T) K) list[T] {
	if len(items) <= p.limit {
		return list[T]{Items: append([]T{}, items...)}
	}
	last, _ := json.Marshal(key(items[p.limit-1])) // Keys are made of strings and whole numbers.
	return list[T]{Items: items[:p.limit], Next: new(base64.RawURLEncoding.EncodeToString(last))}
}

// pageOf sorts a whole list by its keys, and returns the page that r asks for.
func pageOf[T any, K comparable](r *http.Request, all []T, key func(T) K, compare func(a, b K) int) (any, error) {
	p, err := readPage[K](r)
	if err != nil {
		return nil, err
	}
	if p.after != *new(K) {
		all = slices.DeleteFunc(all, func(item T) bool { return compare(key(item), p.after) <= 0 })
	}
	slices.SortFunc(all, func(a, b T) int { return compare(key(a), key(b)) })
	return cut(p, all, key), nil
}
