package cluster

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
)

func contact(name string, bond Bond) Contact {
	return Contact{Account: Account{idOf(name), name}, Bond: bond}
}

// copyFriends does what the api does at a login.
func (r rig) copyFriends(api *Archivist, name string, list ...Contact) {
	require.NoError(r.t, api.PutFriends(r.ctx, map[uuid.UUID][]Contact{idOf(name): list}))
}

func (r rig) choose(name string, what Privacy, who Audience) {
	require.NoError(r.t, r.Profiles.Prefer(r.ctx, Preference{idOf(name), PrivacyPrefix + string(what), string(who)}))
}

func (c *caller) notesOf(kind NoteKind) (found []Note) {
	for _, n := range c.notes {
		if n.Kind == kind {
			found = append(found, n)
		}
	}
	return found
}

func TestFriendsAreToldOfALoginOnceAndOnlyIfBothAllowIt(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, other, api := r.lobby(), r.lobby(), r.Results.NewArchivist()
		ana, deaf, cold := r.arrive(lobby, "ana"), r.arrive(lobby, "deaf"), r.arrive(lobby, "cold")
		r.choose("deaf", Alerts, Nobody)
		require.NoError(t, cold.Ignore(r.ctx, Account{idOf("ben"), "ben"}))
		list := []Contact{contact("ana", Friends), contact("deaf", Friends), contact("cold", Friends), contact("cy", Incoming)}

		first := r.arrive(lobby, "ben")
		r.copyFriends(api, "ben", list...)
		r.step(lobby)
		first.Leave() // The old link may close before the new one is heard of.
		r.step(lobby)
		r.arrive(other, "ben")
		r.copyFriends(api, "ben", list...)
		r.choose("shy", Status, Nobody)
		r.arrive(lobby, "shy")
		r.copyFriends(api, "shy", list...)
		r.step(lobby, other)
		require.Equal(t, []Note{{Kind: FriendsWaiting, Text: "1"}}, first.notesOf(FriendsWaiting))

		r.wipe()
		r.renew(lobby, other)
		r.step(lobby, other)
		r.copyFriends(api, "ben", list...)
		r.step(lobby, other)
		require.Equal(t, []Note{{Kind: FriendOnline, Player: "ben"}}, ana.notesOf(FriendOnline))
		require.Empty(t, append(deaf.notesOf(FriendOnline), cold.notesOf(FriendOnline)...))
	})
}

func TestPrivacyKeepsStrangersAwayButNotAnswers(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		ana, ben, cy := r.arrive(lobby, "ana"), r.arrive(lobby, "ben"), r.arrive(lobby, "cy")
		r.copyFriends(r.Results.NewArchivist(), "ana", contact("ben", Friends), contact("cy", Incoming))
		require.NoError(t, cy.Whisper(r.ctx, "ana", "before"))
		r.choose("ana", Messages, OnlyFriends)
		r.choose("ana", Invites, OnlyFriends)
		require.ErrorIs(t, cy.Whisper(r.ctx, "", "after"), ErrNoMessages)
		require.ErrorIs(t, cy.Invite(r.ctx, "ana", time.Hour, 9), ErrNoInvites)
		require.ErrorIs(t, cy.Challenge(r.ctx, "ana", testGame, false, time.Hour), ErrNoInvites)
		require.NoError(t, cy.WhisperAsStaff(r.ctx, "ana", "staff"))
		require.NoError(t, ben.Whisper(r.ctx, "ana", "friend"))
		require.NoError(t, ben.Invite(r.ctx, "ana", time.Hour, 9))
		r.choose("ana", Messages, Nobody)
		require.ErrorIs(t, ben.Whisper(r.ctx, "ana", "friend"), ErrNoMessages)
		require.NoError(t, ana.Whisper(r.ctx, "cy", "question"))
		require.NoError(t, cy.Whisper(r.ctx, "", "answer"))
	})
}

func TestOneWhoWatchesUnseenSeemsToBeInALobbyEvenAfterRedisIsLost(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby, shard, api := r.lobby(), r.shard(1), r.Results.NewArchivist()
		m, _ := r.playing(lobby, shard, "ana", "ben")
		party := r.band(r.arrive(lobby, "cy"), r.arrive(lobby, "mo"))
		require.NoError(t, party[1].Observe(r.ctx, m.ID))
		mo := r.arrive(shard, "mo")
		require.True(t, mo.Claim().Seat.Unseen)
		party[1].Leave()
		r.step(lobby, shard)
		m = r.save(m, "ACTIVE")
		for range 2 {
			r.copyFriends(api, "cy", contact("mo", Friends))
			list, err := party[0].Contacts(r.ctx)
			require.NoError(t, err)
			require.Equal(t, []Whereabouts{{Contact: contact("mo", Friends), Online: true}}, list)
			require.Empty(t, r.player("mo").Shown().Match)
			require.False(t, r.player("cy").Party.Members[1].InMatch)
			require.Equal(t, 1, r.network().Of(Shard)[0].Unseen)
			r.wipe()
			r.renew(lobby, shard)
			r.step(lobby, shard)
			r.save(m, "ACTIVE")
		}
		r.save(m, "ACTIVE", Release{Seat: mo.Claim().Seat})
		require.Equal(t, 1, r.network().Of(Shard)[0].Unseen, "until they have left the shard")
		r.arrive(lobby, "mo")
		require.Zero(t, r.network().Of(Shard)[0].Unseen)
		require.False(t, r.player("mo").Unseen)
	})
}
