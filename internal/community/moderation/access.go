package moderation

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// The kinds that only record a change in who may do what. For a key, the Reason names it.
const (
	GroupAdd     Kind = "group-add"
	GroupRemove  Kind = "group-remove"
	GroupEnd     Kind = "group-end"
	KeyAdd       Kind = "key-add"
	KeyRevoke    Kind = "key-revoke"
	SignIn       Kind = "sign-in"
	SignInRevoke Kind = "sign-in-revoke"
	// Drain records that a shard was drained. The Reason names it.
	Drain Kind = "drain"
)

// erasable reports whether the player and the reason of an entry are kept in a record, which an erasure removes.
func (k Kind) erasable() bool {
	return k == Warn || k == GroupAdd || k == GroupRemove || k == GroupEnd || k == SignInRevoke
}

// Hostile reports whether an action goes against its player, so that nobody takes it on themselves.
func (k Kind) Hostile() bool {
	return slices.Contains([]Kind{Kick, Ban, BanAddress, Mute, Warn, Report}, k)
}

// Plausible reports whether a player could have the account, though none may have been seen with it.
func (a Account) Plausible() bool {
	if a.ID != uuid.Nil {
		return a.Name == "" || anyName.MatchString(a.Name)
	}
	return anyName.MatchString(a.Name) && likelyName.MatchString(a.Name)
}

// WithStandIn gives an account that has only a name an id made from that, since an erasure finds records by id.
func (a Account) WithStandIn() Account {
	if a.ID == uuid.Nil {
		a.ID = uuid.NewSHA1(uuid.Nil, []byte("unseen "+strings.ToLower(a.Name)))
	}
	return a
}

func (a Account) withoutStandIn() Account {
	if bare := (Account{Name: a.Name}); bare.WithStandIn() == a {
		return bare
	}
	return a
}

// Record adds to the log what has been done by other means, and may show it to the staff who are online.
func (c Client) Record(ctx context.Context, tellStaff bool, done ...Action) error {
	for i, a := range done {
		logged, err := c.ask(ctx, question{Add: &a, More: i < len(done)-1})
		if err != nil {
			return err
		}
		if tellStaff && len(logged) == 1 {
			_ = c.publish(ctx, logged[0]) // Only a notice is lost.
		}
	}
	return nil
}
