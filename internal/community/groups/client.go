package groups

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const (
	// Topic is what the api answers a [Question] on.
	Topic = "groups"
	// MaxOrders is the most orders in one question.
	MaxOrders = 100

	maxText    = 256
	askTimeout = 6 * time.Second
	// timePerOrder leaves room for each to be logged on a slow disk.
	timePerOrder = 250 * time.Millisecond
)

// The refusals, beside those of moderation. Their texts cross Redis, and so must stay as they are.
const (
	ErrDefault moderation.Refusal = "every player is in the default group, always"
	ErrIDTaken moderation.Refusal = "that id was used to grant this group to another player, or for another time"
)

// Order asks for a player to be put in a group, or taken out.
type Order struct {
	// Grant has the player, the group, who answers for it and why, and any date at which it ends.
	Grant
	// For is how long it lasts. With neither this nor a date it is for good.
	For time.Duration `json:"for,omitempty"`
	// ID names a purchase. A new one adds For to the time that is left, and a repeat changes
	// nothing. Without one, the grant lasts For from now, unless it would last longer anyway.
	ID     string `json:"id,omitempty"`
	Remove bool   `json:"remove,omitempty"`
}

// Outcome is what came of an order.
type Outcome struct {
	Grant
	// Changed is false if the player's groups were already as the order asks.
	Changed bool `json:"changed"`
	// Repeated says that the order's id had been used. The grant is as that use left it.
	Repeated bool `json:"repeated"`
}

// Question is what a client asks of the api.
type Question struct {
	// Orders are carried out together, or not at all.
	Orders []Order `json:"orders,omitempty"`
	// Seen is a player who is online, and who [Completes] the account in some of their grants.
	Seen moderation.Account `json:"seen,omitzero"`
}

// Answer is the api's reply.
type Answer struct {
	Outcomes []Outcome          `json:"outcomes"`
	Refusal  moderation.Refusal `json:"refusal,omitempty"`
}

// Client changes grants from any process. It checks no rights: its caller does, with [MayGrant].
type Client struct{ moderation.Client }

// NewClient returns a client on the stores that it uses.
func NewClient(s *cluster.Stores) Client { return Client{moderation.NewClient(s)} }

// Change carries out some orders, and logs each that changed something. An error that is a
// [moderation.Refusal] means that nothing changed; after any other, that is not known.
func (c Client) Change(ctx context.Context, orders ...Order) ([]Outcome, error) {
	for i := range orders {
		if err := orders[i].Check(); err != nil {
			return nil, err
		}
	}
	outcomes, err := c.ask(ctx, Question{Orders: orders})
	if err != nil {
		return nil, err
	}
	for i, o := range orders {
		if !o.Remove || o.Group != permission.AdminsGroup {
			continue
		}
		// Whoever is taken out must not stay an admin because ctl admin add also made them one.
		_, err := c.Do(ctx, moderation.Order{Kind: moderation.AdminRemove, By: o.By, Player: nameOrID(o.Player), Reason: o.Reason})
		if err != nil && !errors.Is(err, moderation.ErrNotAdmin) {
			return nil, fmt.Errorf("changing the admins of the moderation log: %v", err) //nolint:errorlint // no refusal, since grants may have changed
		}
		outcomes[i].Changed = outcomes[i].Changed || err == nil
	}
	return outcomes, nil
}

func nameOrID(who moderation.Account) string {
	if who.ID != uuid.Nil {
		return who.ID.String()
	}
	return who.Name
}

// Check cleans an order's texts, and returns a refusal if it cannot be carried out.
func (o *Order) Check() error {
	o.By, o.Reason = chat.Clean(o.By), chat.Clean(o.Reason)
	switch {
	case o.Group == permission.DefaultGroup:
		return ErrDefault
	case max(utf8.RuneCountInString(o.By), utf8.RuneCountInString(o.Reason), utf8.RuneCountInString(o.ID)) > maxText:
		return moderation.ErrTooLong
	case !o.Remove && !o.Player.Plausible():
		return moderation.ErrName
	}
	return nil
}

// Seen ties a player's grants to their account, so that those outlast a change of name.
func (c Client) Seen(ctx context.Context, who moderation.Account) error {
	_, err := c.ask(ctx, Question{Seen: who})
	return err
}

// LogChanges has the api log at once what is stored and not yet logged, as it does after any question.
func (c Client) LogChanges(ctx context.Context) error {
	_, err := c.ask(ctx, Question{})
	return err
}

func (c Client) ask(ctx context.Context, q Question) ([]Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, askTimeout+time.Duration(len(q.Orders))*timePerOrder)
	defer cancel()
	reply, err := c.Bus.AskOne(ctx, Topic, encode(q))
	if err != nil {
		return nil, fmt.Errorf("waiting for the api: %w", err)
	} else if reply == "" {
		return nil, moderation.ErrNoArchive
	}
	var a Answer
	if err := json.Unmarshal([]byte(reply), &a); err != nil {
		return nil, fmt.Errorf("reading the api's answer: %w", err)
	} else if a.Refusal != "" {
		return nil, a.Refusal
	}
	return a.Outcomes, nil
}
