package agent

import (
	"bytes"
	"crypto/subtle"
	_ "embed" // the contract
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml"
)

// longestWait keeps a held call within the HTTP server's limit on an answer.
const longestWait = 25 * time.Second

//go:embed openapi.yaml
var openAPISource []byte

type handler = func(*http.Request) (any, error)

func (a *agent) routes() map[string]map[string]handler {
	return map[string]map[string]handler{
		"/v1/openapi.json":           {http.MethodGet: openAPI},
		"/v1/server":                 {http.MethodPut: a.putServer, http.MethodDelete: a.deleteServer},
		"/v1/matches":                {http.MethodGet: a.getMatches},
		"/v1/matches/{id}/ready":     {http.MethodPost: a.postReady},
		"/v1/matches/{id}/state":     {http.MethodPost: a.postState},
		"/v1/matches/{id}/result":    {http.MethodPost: a.postResult},
		"/v1/players/{uuid}":         {http.MethodPut: a.putPlayer, http.MethodDelete: a.deletePlayer},
		"/v1/players/{uuid}/chat":    {http.MethodPost: a.typed((*player).Say)},
		"/v1/players/{uuid}/command": {http.MethodPost: a.typed(a.runCommand)},
		"/v1/events":                 {http.MethodGet: a.getEvents},
	}
}

func (a *agent) register(mux *http.ServeMux) {
	for path, methods := range a.routes() {
		allowed := strings.Join(slices.Sorted(maps.Keys(methods)), ", ")
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			handle := methods[r.Method]
			if handle == nil {
				w.Header().Set("Allow", allowed)
				handle = refuse(problem{status: http.StatusMethodNotAllowed, Code: "method_not_allowed", Message: path + " takes " + allowed})
			}
			a.serve(w, r, handle)
		})
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		a.serve(w, r, refuse(problem{status: http.StatusNotFound, Code: "not_found", Message: "there is no such call: this agent speaks version 1, which GET /v1/openapi.json describes"}))
	})
}

func refuse(p problem) handler { return func(*http.Request) (any, error) { return nil, p } }

func (a *agent) serve(w http.ResponseWriter, r *http.Request, handle handler) {
	var body any
	err := a.authorize(r)
	if err == nil {
		select {
		case <-a.started:
			body, err = handle(r)
		case <-time.After(saveWait):
			err = unavailable("the agent is starting")
		}
	}
	status := http.StatusOK
	if err != nil {
		p, told := errors.AsType[problem](err)
		if !told {
			p = unavailable("Redis did not answer: try again")
		}
		if status, body = p.status, map[string]problem{"error": p}; status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		a.metrics.refused.WithLabelValues(p.Code).Inc()
		a.log.Debug("a call was refused", "call", r.Method+" "+r.Pattern, "error", err)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // A server that has gone needs no answer.
}

// authorize checks the token. Without one the agent is on loopback, where it must still refuse a web page in a browser.
func (a *agent) authorize(r *http.Request) error {
	if a.Token != "" {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(strings.TrimSpace(token)), []byte(a.Token)) != 1 {
			return problem{status: http.StatusUnauthorized, Code: "unauthorized", Field: "Authorization", Message: "send the agent's token as Authorization: Bearer TOKEN"}
		}
		return nil
	}
	if !OnLoopback(r.Host) {
		return problem{status: http.StatusForbidden, Code: "forbidden", Field: "Host", Message: "without a token, call the agent as localhost or by a loopback address"}
	}
	if r.Header.Get("Origin") != "" || r.Header.Get("Sec-Fetch-Site") == "cross-site" {
		return problem{status: http.StatusForbidden, Code: "forbidden", Field: "Origin", Message: "a web page may not call the agent"}
	}
	return nil
}

// OnLoopback reports whether a host, with or without a port, can only be this machine.
func OnLoopback(address string) bool {
	if host, _, err := net.SplitHostPort(address); err == nil {
		address = host
	}
	addr, _ := netip.ParseAddr(strings.Trim(address, "[]"))
	return strings.EqualFold(address, "localhost") || addr.IsLoopback()
}

func openAPI(*http.Request) (any, error) {
	doc, err := yaml.YAMLToJSON(openAPISource)
	return json.RawMessage(bytes.TrimSpace(doc)), err
}

// longPoll answers with what look finds, once that is news or the call's wait is over.
func longPoll[T any](a *agent, r *http.Request, look func() (answer T, news bool, changed <-chan struct{})) (any, error) {
	wait, err := waitOf(r)
	if err != nil {
		return nil, err
	}
	timeout := time.After(wait)
	for {
		answer, news, changed := look()
		if news || wait == 0 {
			return answer, nil
		}
		select {
		case <-changed:
		case <-timeout:
			return answer, nil
		case <-a.life.Done():
			return answer, nil
		case <-r.Context().Done():
			return answer, nil
		}
	}
}

// waitOf reads ?wait= as seconds, or with a unit. With no value it is the longest.
func waitOf(r *http.Request) (time.Duration, error) {
	typed := r.URL.Query().Get("wait")
	switch {
	case !r.URL.Query().Has("wait"):
		return 0, nil
	case typed == "" || typed == "true":
		return longestWait, nil
	}
	if seconds, err := strconv.ParseFloat(typed, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, longestWait.Seconds()) * float64(time.Second)), nil
	}
	if wait, err := time.ParseDuration(typed); err == nil && wait >= 0 {
		return min(wait, longestWait), nil
	}
	return 0, invalid("wait", "is %.40q, and must be a time such as 20 or 20s", typed)
}

// readBody reads a call's JSON object. No body stands for an empty one.
func readBody[T any](r *http.Request) (body T, err error) {
	data, err := io.ReadAll(r.Body)
	if cut, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return body, problem{status: http.StatusRequestEntityTooLarge, Code: "too_large", Message: fmt.Sprintf("the body is longer than %d bytes", cut.Limit)}
	} else if err != nil {
		return body, invalid("body", "cannot be read: %v", err)
	}
	err = decode(data, &body)
	return body, err
}
