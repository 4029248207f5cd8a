package node

import (
	"context"
	"io"
	"net/http"
	"time"
)

type uploadKey struct{}

// upload is a request as it was before its body was limited.
type upload struct {
	w    http.ResponseWriter
	body io.ReadCloser
}

// limitBodies is http.MaxBytesHandler, whose limit [AllowUpload] can raise.
func limitBodies(h http.Handler, limit int64) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		limited := r.WithContext(context.WithValue(r.Context(), uploadKey{}, upload{w, r.Body}))
		limited.Body = http.MaxBytesReader(w, r.Body, limit)
		h.ServeHTTP(w, limited)
	})
}

// AllowUpload gives a request's body its own limits on size and time, in place of the
// server's. Call it only for a client that is trusted, and before the body is read.
func AllowUpload(r *http.Request, limit int64, within time.Duration) {
	u, served := r.Context().Value(uploadKey{}).(upload)
	if !served {
		u.body = r.Body
	} else {
		_ = http.NewResponseController(u.w).SetReadDeadline(time.Now().Add(within)) // Without deadlines there is none to move.
	}
	r.Body = http.MaxBytesReader(u.w, u.body, limit)
}
