package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestAPartyThatHandsItselfAWinGainsNoneAndTheRoundSaysWhy(t *testing.T) {
	t.Parallel()
	// So short a time leaves only the party to make the win uncontested.
	n := harness.Up(t, harness.BuiltIn, harness.Config{"rounds.contested-after": "50ms", "games.mace-roulette.max-players": 2})
	ana, ben := n.Join("ana", ""), n.Join("ben", "")
	ana.Ask("/party invite ben", "Invited")
	ben.Ask("/party accept", "You joined")
	ana.Say("/play mace-roulette")
	ben.Hear("The round has begun")
	ben.Say("/leave")
	ana.Hear("ben left the round")
	ana.Hear("the win does not count")

	type record struct {
		Reason              string
		Ranked, Uncontested bool
		Players             []struct{ Won, Left bool }
	}
	want := record{"a walkover", false, true, []struct{ Won, Left bool }{{Won: true}, {Left: true}}}
	require.Equal(t, want, harness.Await(n, "rounds/1", "the round", func(record) bool { return true }))
	require.Zero(t, harness.Await(n, "players/ana", "her profile", func(p harness.Profile) bool { return p.Rounds == 1 }).Wins)
	ana.AwaitServer(3)
	ana.Insist("/round 1", ": a walkover")
	ana.Hear("(left)")
}
