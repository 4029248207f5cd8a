package moderation

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
)

const (
	// Topic is what the server answers on, and the kind of a cluster.Message
	// whose body is an [Action] for lobbies and shards to carry out or show.
	Topic = "moderation"
	// Automatic is who makes the reports that come from no player. No player can have that name.
	Automatic = "the server"
	// Operator is who acts with the admin token, unless they give a name. No player can have that one either.
	Operator = "an operator"
	// MaxPage is the most entries that one query returns.
	MaxPage = 500

	maxText = 256
	// askTimeout bounds the wait for the api.
	askTimeout = 5 * time.Second
)

// Order asks for an action.
type Order struct {
	Kind Kind
	// By is who answers for it, as the log will say.
	By string
	// Player is a name or a UUID. They need not ever have joined, but for a kick, a warning or a report.
	Player string
	// Address takes the place of Player in an order on an address. Without it, the order is on the player's.
	Address string
	// Report is the number of a report to close.
	Report int64
	Reason string
	// A ban or a mute lasts For a time or Until one. With neither it is for ever.
	For   time.Duration
	Until time.Time
}

// Query chooses entries of the log. Fields that are left out match all.
type Query struct {
	Kind Kind `json:"kind,omitempty"`
	// Player matches what was done to them, or by them.
	Player Account `json:"player,omitzero"`
	// Before takes only lower numbers.
	Before int64 `json:"before,omitempty"`
	// Limit is at most MaxPage, which 0 stands for.
	Limit int `json:"limit,omitempty"`
}

// question and answer are what a client and the server exchange.
type question struct {
	Add   *Action       `json:"add,omitempty"`
	For   time.Duration `json:"for,omitempty"`
	Query Query         `json:"query,omitzero"`
	// More says that another action is about to be added.
	More bool `json:"more,omitempty"`
	// Chat goes with a report that is added.
	Chat []ChatLine `json:"chat,omitempty"`
	// Read is the number of a warning that has been shown.
	Read    int64        `json:"read,omitempty"`
	Reports *ReportQuery `json:"reports,omitempty"`
	// Seen asks who was lately seen under a name or an id.
	Seen *Account `json:"seen,omitempty"`
}

type answer struct {
	Actions []Action      `json:"actions"`
	Reports []FiledReport `json:"reports,omitempty"`
	Seen    Account       `json:"seen,omitzero"`
	Refusal Refusal       `json:"refusal,omitempty"`
}

// Client moderates the network from any process. It checks no rights: its caller does.
type Client struct {
	Presence cluster.PresenceStore
	Profiles cluster.ProfileStore
	Matches  cluster.MatchStore
	InForce  cluster.StandingStore
	Bus      cluster.Bus
}

// NewClient returns a client on the stores that it uses.
func NewClient(s *cluster.Stores) Client {
	return Client{s.Presence, s.Profiles, s.Matches, s.Standing, s.Bus}
}

// Do carries out an order, and returns its entry in the log. An error that is a
// [Refusal] means that nothing changed; after any other, that is not known. A
// kick or an announcement goes ahead even if it cannot be logged.
func (c Client) Do(ctx context.Context, o Order) (Action, error) {
	a, err := c.prepare(ctx, o)
	if err != nil {
		return a, err
	}
	urgent := a.Kind == Kick || a.Kind == Announce
	if urgent {
		if err := c.publish(ctx, a); err != nil {
			return a, err
		}
	}
	q := question{Add: &a, For: o.For}
	if a.Kind == Report {
		q.Chat, a.Scene = c.evidence(ctx, a.Player.ID)
	}
	logged, err := c.ask(ctx, q)
	if err == nil && len(logged) == 1 {
		a = logged[0]
	}
	if urgent {
		return a, nil
	}
	if err == nil {
		_ = c.publish(ctx, a) // It is in force, and only a notice is lost.
	}
	return a, err
}

func (c Client) prepare(ctx context.Context, o Order) (a Action, err error) {
	a = Action{At: time.Now().UTC(), Kind: o.Kind, By: chat.Clean(o.By), Reason: chat.Clean(o.Reason), Until: o.Until}
	onPlayer, known := o.Kind.traits()
	term := o.For
	if !o.Until.IsZero() {
		term = o.Until.Sub(a.At)
	}
	switch {
	case !known:
		return a, ErrKind
	case term != 0 && (o.Kind != Ban && o.Kind != BanAddress && o.Kind != Mute || term < time.Second || term > maxTerm):
		return a, ErrTerm
	case max(utf8.RuneCountInString(a.Reason), utf8.RuneCountInString(a.By)) > maxText:
		return a, ErrTooLong
	case a.Reason == "" && (o.Kind == Report || o.Kind == Announce):
		return a, ErrNoText
	case a.Reason == "" && o.Kind == Warn:
		return a, ErrNoReason
	case o.Kind == ReportClose:
		a.Report = o.Report
		return a, nil
	case (o.Kind == BanAddress || o.Kind == UnbanAddress) && o.Address == "" && o.Player != "":
	case o.Kind == BanAddress || o.Kind == UnbanAddress:
		address, err := netip.ParseAddr(o.Address)
		if err != nil {
			return a, ErrAddress
		}
		a.Address = plainAddress(address)
		return a, nil
	case !onPlayer:
		return a, nil
	}
	var online bool
	a.Player, online, err = c.Resolve(ctx, o.Player)
	switch {
	case o.Kind == Kick && !online && (err == nil || errors.Is(err, ErrNoArchive)):
		err = ErrOffline
	case err != nil:
	case (o.Kind == Report || o.Kind == Warn || o.Kind == BanAddress) && (a.Player.ID == uuid.Nil || a.Player.Name == ""):
		err = ErrUnknown
	case (o.Kind == Ban || o.Kind == Mute || o.Kind == WhitelistAdd || o.Kind == AdminAdd) && a.Player.ID == uuid.Nil && !likelyName.MatchString(o.Player):
		err = ErrName
	}
	return a, err
}

// Resolve finds the account that a name or a UUID stands for, among the players
// who are online and then those who have played or were lately seen. A stranger gets only what was given.
func (c Client) Resolve(ctx context.Context, player string) (who Account, online bool, err error) {
	if id, err := uuid.Parse(player); err == nil {
		return c.resolveID(ctx, id)
	}
	if !anyName.MatchString(player) {
		return who, false, ErrName
	}
	present, err := c.Presence.Find(ctx, player)
	if !errors.Is(err, cluster.ErrOffline) {
		return Account{present.Name, present.ID}, true, err
	}
	profile, found, err := c.Profiles.ProfileByName(ctx, player)
	if found {
		return Account{profile.Name, profile.ID}, false, nil
	}
	if err != nil {
		return Account{Name: player}, false, refuseWithoutAPI(err)
	}
	return c.lastSeen(ctx, Account{Name: player}), false, nil
}

func (c Client) resolveID(ctx context.Context, id uuid.UUID) (Account, bool, error) {
	if id == uuid.Nil {
		return Account{}, false, ErrName
	}
	present, err := c.Presence.Players(ctx, id)
	if err != nil {
		return Account{}, false, err
	}
	if present[0].Server != "" {
		return Account{present[0].Name, id}, true, nil
	}
	profile, err := c.Profiles.Profile(ctx, id)
	if err == nil && profile.Name == "" {
		return c.lastSeen(ctx, Account{ID: id}), false, nil
	}
	return Account{profile.Name, id}, false, refuseWithoutAPI(err)
}

// lastSeen completes a name or an id, if the api can.
func (c Client) lastSeen(ctx context.Context, who Account) Account {
	a, _ := c.exchange(ctx, question{Seen: &who})
	return cmp.Or(a.Seen, who)
}

// MarkRead notes that a warning has been shown to its player.
func (c Client) MarkRead(ctx context.Context, warning int64) error {
	_, err := c.exchange(ctx, question{Read: warning})
	return err
}

func refuseWithoutAPI(err error) error {
	if errors.Is(err, cluster.ErrNoAPI) {
		return ErrNoArchive
	}
	return err
}

// Log returns the entries that a query matches, newest first.
func (c Client) Log(ctx context.Context, q Query) ([]Action, error) {
	if _, known := q.Kind.traits(); !known && q.Kind != "" {
		return nil, ErrKind
	}
	return c.ask(ctx, question{Query: q})
}

// Standing returns what is in force now, or [ErrNoArchive] if Redis has no copy of it.
func (c Client) Standing(ctx context.Context) (s Standing, err error) {
	_, document, err := c.InForce.Get(ctx, "")
	if err != nil {
		return s, err
	}
	if document == "" {
		return s, ErrNoArchive
	}
	err = json.Unmarshal([]byte(document), &s)
	return s.at(time.Now()), err
}

func (c Client) ask(ctx context.Context, q question) ([]Action, error) {
	a, err := c.exchange(ctx, q)
	return a.Actions, err
}

func (c Client) exchange(ctx context.Context, q question) (a answer, err error) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout)
	defer cancel()
	reply, err := c.Bus.AskOne(ctx, Topic, encode(q))
	if err != nil {
		return a, fmt.Errorf("waiting for the api: %w", err)
	}
	if reply == "" {
		return a, ErrNoArchive
	}
	if err := json.Unmarshal([]byte(reply), &a); err != nil {
		return a, fmt.Errorf("reading the api's answer: %w", err)
	}
	if a.Refusal != "" {
		return a, a.Refusal
	}
	return a, nil
}

func (c Client) publish(ctx context.Context, a Action) error {
	a.Address = netip.Addr{}
	return c.Bus.Broadcast(ctx, cluster.Message{Kind: Topic, Body: encode(a)})
}

// encode is for this package's own types, which always have an encoding.
func encode(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}
