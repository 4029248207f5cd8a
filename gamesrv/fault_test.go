package gamesrv

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// hanging returns a game that hangs at /hang, until the test is over.
func hanging(t *testing.T) stubGame { return stubGame{hang: func() { <-t.Context().Done() }} }

func TestAHungGameDoesNotBlockADrain(t *testing.T) {
	n := start(t, hanging(t))
	require.NoError(t, n.store.Results.OfferRounds(t.Context(), 1, 10))
	ana, ben := n.playing("ana", "ben")
	ana.command("hang")
	n.drain()
	ben.see("Something went wrong")
	ana.followToLobby()
	ben.followToLobby()
	require.Contains(t, n.streamed().Reason, "the game hung")
	n.runArchive()
	n.soon("it exits", func() bool { return closed(n.stopped) })
	require.NoError(t, n.err)
}

func TestAGameThatHangsInItsRerunFreesItsPlayersAndItsSlot(t *testing.T) {
	first := startSibling(t)
	ana, _ := first.playing("ana", "ben")
	ana.command("hang") // It does not, on this shard.
	ana.scribble()
	first.awaitJournal(5)
	second := first.addShard(hanging(t))
	require.NoError(t, first.own.Close())
	await := second.fallBack("ana")

	require.Regexp(t, "hung .* in the re-run", second.streamed().Reason)
	await(cluster.MatchCrashed)
	second.soon("the slot is free", func() bool { return len(second.matches()) == 0 })
	require.Equal(t, 1.0, second.total("roundhouse_hung_games"))
	second.runArchive()
}

func TestAMatchWhoseJournalEndsInAPanicIsNotResumed(t *testing.T) {
	first := startSibling(t)
	first.playing("ana", "ben")
	second, m := first.addShard(stubGame{}), first.matches()[0]
	require.NoError(t, first.own.Close())

	// The shard dies between the journal's last frame and the result.
	book, err := journal.Bind(stubGame{}, nil)
	require.NoError(t, err)
	var frames [][]byte
	r := book.Record(match.Setup{Match: m.ID}, func(frame []byte) { frames = append(frames, frame) })
	require.Panics(t, func() { r.Step([]match.Input{{Action: mc.Command{Line: "crash"}}}) })
	r.Fail(journal.Panicked)
	_, err = first.store.Journals.Append(t.Context(), m, 0, frames)
	require.NoError(t, err)

	require.Contains(t, second.streamed().Reason, "its game had crashed")
	second.fallBack("ana")(cluster.MatchCrashed)
	require.Nil(t, second.player("ana").Ticket)
	second.runArchive()
}
