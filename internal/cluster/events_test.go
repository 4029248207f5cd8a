package cluster

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// takeEvents returns what has happened since the last call, as a kind and a name or a message.
func (r rig) takeEvents() (told []string, events []Event) {
	events, dropped, err := r.Events().Waiting(r.ctx, 100)
	require.NoError(r.t, err)
	require.Zero(r.t, dropped)
	require.NoError(r.t, r.Events().Confirm(r.ctx, events))
	for _, e := range events {
		told = append(told, string(e.Kind)+" "+e.Player.Name+e.Message)
	}
	return told, events
}

func (r rig) expectEvents(want ...string) {
	told, _ := r.takeEvents()
	require.Equal(r.t, want, told)
}

func (r rig) stayGone(v *Visit) { r.lapse("leaving", v.guest.ID.String()+" "+v.guest.Name) }

func TestJoinsAndLeavesAreOfTheNetwork(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		one, two := r.lobby(), r.lobby()
		first := r.arrive(one, "Ana")
		r.expectEvents("joined Ana")

		second := r.arrive(two, "Ana")
		first.Leave()
		r.step(one, two)
		r.expectEvents()

		second.Leave()
		r.step(two)
		third := r.arrive(one, "Ana")
		r.expectEvents()

		third.Leave()
		r.step(one)
		r.expectEvents()
		r.stayGone(third.Visit)
		r.expectEvents("left Ana")
		r.expectEvents()
	})
}

func TestALeaveThatNobodySettledComesBeforeTheNextJoin(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		ana := r.arrive(lobby, "Ana")
		ana.Leave()
		r.step(lobby)
		r.stayGone(ana.Visit)
		r.arrive(lobby, "Ana")
		r.expectEvents("joined Ana", "left Ana", "joined Ana")
	})
}

func TestPlayersOfASilentLobbyLeaveAndJoinAgain(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		ana := r.arrive(lobby, "Ana")
		r.kill(lobby)
		r.stayGone(ana.Visit)
		r.expectEvents("joined Ana", "left Ana")
		r.renew(lobby)
		r.step(lobby)
		r.expectEvents("joined Ana")
	})
}

func TestPlayersWhoAreWrittenBackDoNotJoinAgain(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.arrive(lobby, "Ana").since -= 1000
		r.wipe()
		r.renew(lobby)
		r.step(lobby)
		r.expectEvents()
	})
}

func TestARoundStartsOnce(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(1)
		r.queue(lobby, "Ana", "Ben")
		r.match(pairs)
		r.takeEvents()
		m := r.live()[0]
		for _, m.State = range []string{"LOBBY", "COUNTDOWN", "ACTIVE", "ACTIVE", "ENDGAME", "FINISHED"} {
			_, err := r.Matches.Save(r.ctx, m, nil)
			require.NoError(t, err)
		}
		_, events := r.takeEvents()
		require.Len(t, events, 1)
		require.Equal(t, RoundStarted, events[0].Kind)
		require.Equal(t, m.Round, events[0].Match.Round)
		require.ElementsMatch(t, m.Seats, events[0].Match.Seats)
	})
}

func TestOnlyPublicChatIsAnEvent(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		ana := r.arrive(lobby, "Ana")
		ana.Said(Match{}, ` "é" in a lobby`)
		ana.Said(Match{ID: "a", Private: true}, " in private")
		ana.Said(Match{ID: "b", Replay: true}, " in a replay")
		ana.Said(Match{ID: "c", Round: 3}, " in a match")
		soon(t, "the lines to be sent", func() bool { return r.rdb.XLen(r.ctx, r.key("events")).Val() == 3 })
		r.expectEvents("joined Ana", `said Ana "é" in a lobby`, "said Ana in a match")
	})
}

func TestEventsThatWaitAreBounded(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		ana := r.arrive(lobby, "Ana")
		r.chat.sending = true
		for range chatWaiting + 1 {
			ana.Said(Match{}, "again")
		}
		require.Len(t, r.chat.events, chatWaiting)
		r.chat.events = make([]any, eventsWaiting+1)
		r.sendChat()
		_, dropped, err := r.Events().Waiting(r.ctx, 1)
		require.NoError(t, err)
		require.Equal(t, 2, dropped)
		require.EqualValues(t, eventsWaiting, r.rdb.XLen(r.ctx, r.key("events")).Val())
	})
}
