package api

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	// linkKind has a record for each link that is yet to be used, under the hash of its code.
	linkKind = "sign-in-link"
	// sessionKind has a record for each sign-in, under its id.
	sessionKind = "sign-in"
	linkLife    = 5 * time.Minute
	// maxSessions is how many browsers one player may be signed in on. A further one ends the oldest.
	maxSessions = 8

	sessionCookie = "roundhouse_console"
	// consoleHeader is on each request of the console that changes something. Another
	// site cannot add it without asking first, and no route gives it leave.
	consoleHeader = "Roundhouse-Console"
)

type consoleSettings struct {
	URL           consoleURL    `yaml:"url" doc:"Where staff reach this network's web page, as in https://example.com. Sign-in links start with it. Without it they name the --http address."`
	Public        bool          `doc:"Whether the staff console is also on --public-http. Put that behind HTTPS first."`
	SessionLength time.Duration `doc:"How long a sign-in to the staff console lasts." min:"1s" max:"720h"`
}

var consoleKey = config.Define("console", consoleSettings{SessionLength: 12 * time.Hour})

type consoleURL string

// Validate refuses what a link cannot start with.
func (c consoleURL) Validate() error {
	u, err := url.Parse(string(c))
	if c != "" && (err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(string(c), "?# ")) {
		return fmt.Errorf("%.100q is not an address such as https://example.com", string(c))
	}
	return nil
}

// signIn is a link or a session.
type signIn struct {
	ID     string             `json:"id"`
	Player moderation.Account `json:"player"`
	// By is who asked for the link.
	By      string    `json:"by"`
	At      time.Time `json:"at"`
	Expires time.Time `json:"expires"`
}

type storedSession struct {
	signIn
	Hash secretHash `json:"sha256"`
}

// mayUseConsole returns a player who may be signed in, or why they may not.
func (s *routes) mayUseConsole(ctx context.Context, who moderation.Account) (member, error) {
	m, err := s.member(ctx, who)
	if err != nil {
		return m, err
	}
	if _, banned := s.standing.Standing().Barring(m.account, true, time.Now()); banned {
		return m, forbidden("%s is banned", who)
	} else if !m.rights.Has(permission.Console) {
		return m, forbidden("%s lacks the permission %s", who, permission.Console)
	}
	return m, nil
}

// newLink makes a link that ends any earlier one of the player's. Its code follows a #, so
// no server is sent it, and no preview of the link can use it up.
func (s *routes) newLink(ctx context.Context, who moderation.Account, by, site string) (groups.Link, error) {
	m, err := s.mayUseConsole(ctx, who)
	if err != nil {
		return groups.Link{}, err
	}
	a, err := s.writer.readable()
	if err != nil {
		return groups.Link{}, err
	}
	if set := consoleKey.In(s.env.Config()).URL; set != "" {
		site = strings.TrimSuffix(strings.TrimRight(string(set), "/"), "/admin")
	}
	code, now := rand.Text(), time.Now().UTC().Truncate(time.Millisecond)
	link := signIn{ID: string(hashOf(code)), Player: m.account, By: by, At: now, Expires: now.Add(linkLife)}
	err = a.ChangeRecords(ctx, func(tx *archive.RecordTx) error { return putSignIn(tx, linkKind, link, accessValue(link), 1) })
	return groups.Link{URL: site + "/admin/#/sign-in/" + code, Expires: link.Expires}, err
}

// putSignIn stores a link or a session, and removes the player's that end soonest if they then have too many.
func putSignIn(tx *archive.RecordTx, kind string, in signIn, value json.RawMessage, most int) error {
	who := concerning(in.Player)
	others, err := tx.List(archive.RecordQuery{Kind: kind, Player: who.ID})
	slices.SortFunc(others, func(a, b archive.Record) int { return a.Expires.Compare(b.Expires) })
	for ; err == nil && len(others) >= most; others = others[1:] {
		_, err = tx.Delete(kind, others[0].Key)
	}
	if err != nil {
		return err
	}
	return tx.Put(archive.Record{Kind: kind, Key: in.ID, Player: who, Expires: in.Expires, Value: value})
}

// answerLink replies to /console.
func (s *routes) answerLink(ctx context.Context, asked string) string {
	var who moderation.Account
	if json.Unmarshal([]byte(asked), &who) != nil {
		return ""
	}
	link, err := s.newLink(ctx, who, who.String(), s.site())
	if err != nil {
		s.env.Log.Warn("cannot make a sign-in link", "player", who.String(), "error", err)
		return ""
	}
	reply, _ := json.Marshal(link) // It holds a text and a time.
	return string(reply)
}

// fromConsole refuses a request that another site has had a browser make. The cookie
// alone does not show that: a browser also sends it from other ports and sibling hosts.
func fromConsole(r *http.Request) error {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" && site != "same-origin" && site != "none" {
		return forbidden("another site cannot use a sign-in to the console")
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead && r.Header.Get(consoleHeader) == "" {
		return forbidden("a request from the console needs the header %s: 1", consoleHeader)
	}
	return nil
}

// signedIn returns the caller whose cookie a request has, with the rights that their groups give now.
func (s *routes) signedIn(r *http.Request, cookie string) (caller, error) {
	if err := fromConsole(r); err != nil {
		return caller{}, err
	}
	a, err := s.writer.readable()
	if err != nil {
		return caller{}, err
	}
	id, _, _ := strings.Cut(cookie, ".")
	record, err := a.Record(r.Context(), sessionKind, id)
	var session storedSession
	if err == nil {
		session, err = readAccess[storedSession](record)
	}
	if errors.Is(err, archive.ErrNotFound) || err == nil && !session.Hash.matches(cookie) {
		return caller{}, unauthorized("this sign-in has ended: type /console in the game for a new link")
	} else if err != nil {
		return caller{}, err
	}
	return s.callerIn(r.Context(), session.signIn)
}

func (s *routes) callerIn(ctx context.Context, session signIn) (caller, error) {
	m, err := s.mayUseConsole(ctx, session.Player)
	if p, refused := errors.AsType[problem](err); refused && p.status == http.StatusForbidden {
		err = unauthorized("%s", p.Message)
	}
	return caller{Name: m.account.String(), Rights: m.rights, Account: m.account, session: session}, err
}

// startSession trades a link's code for a cookie.
func (s *routes) startSession(w http.ResponseWriter, r *http.Request, a *archive.Archive) (any, error) {
	if err := fromConsole(r); err != nil {
		return nil, err
	}
	body, err := readBody[struct {
		Code string `json:"code"`
	}](r)
	if err != nil {
		return nil, err
	}
	ctx := r.Context()
	session, err := takeRecord[signIn](ctx, a, linkKind, string(hashOf(strings.TrimSpace(body.Code))), nil)
	if errors.Is(err, archive.ErrNotFound) {
		return nil, unauthorized("this link has been used, or has expired: type /console in the game for a new one")
	} else if err != nil {
		return nil, err
	}
	session.ID, session.At = strings.ToLower(rand.Text()[:12]), time.Now().UTC().Truncate(time.Millisecond)
	session.Expires = session.At.Add(consoleKey.In(s.env.Config()).SessionLength)
	c, err := s.callerIn(ctx, session)
	if err != nil {
		return nil, err
	}
	cookie := session.ID + "." + rand.Text()
	entry := moderation.Action{Kind: moderation.SignIn, By: c.Name}
	if session.By != c.Name {
		entry.Reason = "with a link from " + session.By
	}
	err = a.ChangeRecords(ctx, func(tx *archive.RecordTx) error {
		if err := noteForLog(tx, session.At, entry); err != nil {
			return err
		}
		return putSignIn(tx, sessionKind, session, accessValue(storedSession{session, hashOf(cookie)}), maxSessions)
	})
	if err != nil {
		return nil, err
	}
	setSessionCookie(w, r, cookie, int(session.Expires.Sub(session.At).Seconds()))
	s.logNoted(ctx)
	return s.newSessionItem(c), nil
}

// setSessionCookie names no path, so the cookie goes only to the admin routes, wherever a proxy has put them.
func setSessionCookie(w http.ResponseWriter, r *http.Request, value string, seconds int) {
	secure := r.TLS != nil || strings.HasPrefix(r.Header.Get("Origin"), "https://") || r.Header.Get("X-Forwarded-Proto") == "https"
	http.SetCookie(w, &http.Cookie{Name: sessionCookie, Value: value, MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: secure})
}
