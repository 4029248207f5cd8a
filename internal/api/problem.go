package api

import (
	"fmt"
	"net/http"
)

// problem is an error that the client is told.
type problem struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (p problem) Error() string { return p.Message }

func badRequest(format string, args ...any) problem {
	return problem{http.StatusBadRequest, "bad_request", fmt.Sprintf(format, args...)}
}

func notFound(format string, args ...any) problem {
	return problem{http.StatusNotFound, "not_found", fmt.Sprintf(format, args...)}
}

func conflict(format string, args ...any) problem {
	return problem{http.StatusConflict, "conflict", fmt.Sprintf(format, args...)}
}

func unavailable(format string, args ...any) problem {
	return problem{http.StatusServiceUnavailable, "unavailable", fmt.Sprintf(format, args...)}
}
