package friendship

import (
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

const askTo, accept, dropIt = cluster.AskFriend, cluster.AcceptFriend, cluster.DropFriend

var limits = cluster.FriendLimits{MaxFriends: 2, MaxRequests: 2, RequestExpiry: time.Hour}

// town stores what is decided, as the api does.
type town struct {
	links []Link
	now   time.Time
	notes []cluster.NoteKind
}

func (w *town) side(name string) Side {
	s := Side{Account: cluster.Account{ID: uuid.NewSHA1(uuid.Nil, []byte(name)), Name: name}, Closed: name == "hermit"}
	for _, l := range w.links {
		if (l.Asker == s.Account || l.Asked == s.Account) && (l.Accepted || l.Expires.After(w.now)) {
			s.Links = append(s.Links, l)
		}
	}
	return s
}

func (w *town) do(me string, change cluster.FriendChange, other string) error {
	d, err := Decide(change, w.side(me), w.side(other), limits, w.now)
	if err != nil {
		return err
	}
	w.links = slices.DeleteFunc(w.links, func(l Link) bool {
		return l.Asker.Name == me && l.Asked.Name == other || l.Asker.Name == other && l.Asked.Name == me
	})
	if d.Link != nil {
		w.links = append(w.links, *d.Link)
	}
	if d.Note != "" {
		w.notes = append(w.notes, d.Note)
	}
	return nil
}

func (w *town) bond(me, other string) cluster.Bond {
	s := w.side(me)
	for _, l := range s.Links {
		if c := l.Contact(s.ID); c.Name == other {
			return c.Bond
		}
	}
	return ""
}

func TestAskingEachOtherMakesFriendsAndEitherEndsIt(t *testing.T) {
	var w town
	require.ErrorIs(t, w.do("ana", askTo, "ana"), cluster.ErrSelf)
	require.ErrorIs(t, w.do("ana", askTo, "hermit"), cluster.ErrNoRequests)
	require.NoError(t, w.do("ana", askTo, "ben"))
	require.ErrorIs(t, w.do("ana", askTo, "ben"), cluster.ErrAlreadyAsked)
	require.ErrorIs(t, w.do("ana", accept, "ben"), cluster.ErrNotAsked)
	require.NoError(t, w.do("ben", askTo, "ana"))
	require.Equal(t, []cluster.NoteKind{cluster.FriendAsked, cluster.FriendAccepted}, w.notes)
	require.ErrorIs(t, w.do("ben", accept, "ana"), cluster.ErrAlreadyFriends)
	require.NoError(t, w.do("ben", dropIt, "ana"))
	require.Empty(t, w.links)
	require.ErrorIs(t, w.do("ana", dropIt, "ben"), cluster.ErrNotFriends)
}

func TestADeniedSenderCannotTellAndCannotPester(t *testing.T) {
	var w town
	require.NoError(t, w.do("pest", askTo, "ana"))
	require.NoError(t, w.do("ana", dropIt, "pest"))
	require.Equal(t, cluster.Outgoing, w.bond("pest", "ana"))
	require.NoError(t, w.do("pest", dropIt, "ana"))
	w.now = w.now.Add(2 * rememberWithdrawn)
	require.NoError(t, w.do("pest", askTo, "ana"))
	require.Empty(t, w.bond("ana", "pest"))
	require.Len(t, w.notes, 1)
	require.NoError(t, w.do("ana", askTo, "pest"), "she may change her mind")
	require.Equal(t, cluster.Friends, w.bond("pest", "ana"))
}

func TestWithdrawingRequestsDoesNotLiftTheLimitOnThem(t *testing.T) {
	var w town
	for _, name := range []string{"a", "b", "c", "d"} {
		require.NoError(t, w.do("pest", askTo, name))
		require.NoError(t, w.do("pest", dropIt, name))
	}
	require.ErrorIs(t, w.do("a", accept, "pest"), cluster.ErrNotAsked)
	require.ErrorIs(t, w.do("pest", askTo, "e"), cluster.ErrAskingTooFast)
	w.now = w.now.Add(rememberWithdrawn)
	require.NoError(t, w.do("pest", askTo, "e"))
}

func TestNoOrderOfWishesPassesALimitOrMakesAFriendOfTheUnwilling(t *testing.T) {
	names := rapid.SampledFrom([]string{"a", "b", "c", "d", "hermit"})
	rapid.Check(t, func(t *rapid.T) {
		var w town
		willing := map[[2]string]bool{}
		for range 60 {
			me, change, other := names.Draw(t, "me"), rapid.SampledFrom([]cluster.FriendChange{askTo, askTo, accept, dropIt}).Draw(t, "do"), names.Draw(t, "other")
			if w.do(me, change, other) == nil {
				willing[[2]string{me, other}] = change != dropIt
			}
			if w.bond(me, other) == cluster.Friends {
				require.True(t, willing[[2]string{me, other}] && willing[[2]string{other, me}])
			}
			for _, bond := range []cluster.Bond{cluster.Friends, cluster.Incoming, cluster.Outgoing} {
				require.LessOrEqual(t, max(w.side(me).count(bond), w.side(other).count(bond)), 2)
			}
		}
	})
}
