package cluster

import (
	"context"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

// sendTwice does what the client does when a reply is lost, to every command.
type sendTwice struct{}

func (sendTwice) DialHook(next redis.DialHook) redis.DialHook { return next }

func (sendTwice) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (sendTwice) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		if err := next(ctx, cmd); err != nil {
			return err
		}
		return next(ctx, cmd)
	}
}

func TestARequestThatIsSentTwiceActsOnceAndKeepsItsAnswer(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r.rdb.AddHook(sendTwice{})
		lobby := r.lobby()
		party := r.band(r.arrive(lobby, "ana"), r.arrive(lobby, "ben"))
		ana, ben := party[0], party[1]
		r.step(lobby)
		ben.notes = nil

		for range 2 {
			require.NoError(t, ana.Whisper(r.ctx, "ben", "psst"))
		}
		require.NoError(t, ana.TellParty(r.ctx, "hello"))
		require.ErrorIs(t, ana.Whisper(r.ctx, "cy", "anyone?"), ErrUnknownPlayer)
		require.NoError(t, ana.Enqueue(r.ctx, Ticket{Game: testGame}))
		game, err := ana.Withdraw(r.ctx)
		require.NoError(t, err)
		require.Equal(t, testGame, game)
		require.NoError(t, ana.Promote(r.ctx, "ben"))
		require.NoError(t, ben.Disband(r.ctx))
		r.step(lobby, lobby)
		require.Equal(t, []Note{
			{Whisper, "ana", "psst"}, {Whisper, "ana", "psst"}, {PartyChat, "ana", "hello"}, {PartyQueued, "ana", testGame},
			{PartyWithdrawn, "ana", testGame}, {NewLeader, "ben", ""}, {Disbanded, "", ""},
		}, ben.notes)
	})
}

func TestANoticeOutlivesALostReply(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.shard(1)
		ana := r.queue(lobby, "ana", "ben")[0]
		r.match(pairs)
		r.timeOut("ana", "ben")
		r.rdb.AddHook(sendTwice{})
		r.step(lobby, lobby)
		require.Equal(t, []Notice{MoveFailed}, ana.notices)
	})
}

func TestAMessageThatIsPublishedTwiceIsHeardOnce(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r.rdb.AddHook(sendTwice{})
		heard := make(chan string, 16)
		n, err := r.Registry.Join(r.ctx, NodeOptions{Role: Lobby, Address: "lobby:1", Heard: func(m Message) { heard <- m.Body }})
		require.NoError(t, err)
		defer n.Close()
		r.arrive(n, "ana")
		soon(t, "the node listens", func() bool { return r.rdb.Publish(r.ctx, r.key("to", "all"), "").Val() == 1 })

		require.NoError(t, r.Bus.Broadcast(r.ctx, Message{Body: "all"}))
		require.NoError(t, r.Bus.Broadcast(r.ctx, Message{Body: "all"}))
		require.NoError(t, r.Bus.SendToPlayer(r.ctx, idOf("ana"), Message{Body: "ana"}))
		require.NoError(t, r.Bus.Send(r.ctx, n.id, Message{Body: "node"}))
		require.Equal(t, []string{"all", "all", "ana", "node"}, []string{<-heard, <-heard, <-heard, <-heard})
	})
}

func TestAQuestionThatIsPublishedTwiceGetsOneAnswerFromEach(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		r.rdb.AddHook(sendTwice{})
		ctx, stop := context.WithCancel(r.ctx)
		defer stop()
		var wg sync.WaitGroup
		var worked atomic.Int32
		listening := make(chan struct{}, 2)
		for range 2 {
			wg.Go(func() {
				r.Bus.Answer(ctx, "count", func() { listening <- struct{}{} }, func(context.Context, string) string {
					return strconv.Itoa(int(worked.Add(1)))
				})
			})
			<-listening
		}
		for _, want := range [][]string{{"1", "2"}, {"3", "4"}} {
			answers, _, err := r.Bus.Ask(ctx, "count", "", nil)
			require.NoError(t, err)
			require.ElementsMatch(t, want, answers)
		}
		stop()
		wg.Wait()
		require.EqualValues(t, 4, worked.Load())
	})
}

func TestTheFilterOfRepeatsForgetsOldIDs(t *testing.T) {
	var f repeatFilter
	start := time.Now()
	for second := range 1000 {
		now := start.Add(time.Duration(second) * time.Second)
		require.False(t, f.isRepeat(strconv.Itoa(second), now))
		require.True(t, f.isRepeat(strconv.Itoa(max(second-30, 0)), now))
		require.False(t, f.isRepeat("", now))
	}
	require.LessOrEqual(t, len(f.recent)+len(f.older), 60)
}
