package gamesrv

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheDeadAreNotHeardByTheLivingByAnyPath(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, ben := n.playing("ana", "ben")
	ana.command("die")
	ana.see("somebody is out")
	ana.sendText("chat", "secret one")
	ana.see("[Spectator]")
	ana.command("shout secret two")
	ana.see("SECRET TWO")
	ana.command("msg ben secret three")
	ana.see("still in the round")
	ana.command("pc secret four")
	ana.see("secret four")

	ben.command("pc over")
	ben.see("over")
	ana.see("over")
	require.False(t, ben.saw("secret") || ben.saw("SECRET"))
}

func TestAGamesCommandObeysIgnoresAndLimits(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, ben := n.playing("ana", "ben")
	ana.command("shout hello")
	ben.see("shout: HELLO")
	ben.command("ignore ana")
	ben.see("You now ignore")
	ana.command("shout rude")
	ana.see("RUDE")
	n.soon("she is too fast", func() bool {
		ana.command("shout rude")
		return ana.saw("chatting too fast")
	})
	n.soon("a command that is not chat gets through", func() bool { // Commands have a limit of their own.
		ana.command("buy sword")
		return ben.saw("buy: SWORD")
	})
	require.False(t, ben.saw("RUDE"))
}

func TestAGamesCommandObeysAMute(t *testing.T) {
	n := startArchived(t, stubGame{})
	root, ben := n.playing("root", "ben")
	root.command("mute ben")
	ben.see("You are muted")
	ben.command("shout rude")
	ben.command("buy sword")
	root.see("buy: SWORD")
	require.False(t, root.saw("RUDE"))
}

func TestAPartyQueuesAgainOnceItsOtherMembersAreOut(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, ben := n.playing("ana", "ben")
	ana.command("play stub")
	ana.see("still in a round")
	ben.command("die")
	ana.see("somebody is out")
	ana.command("play stub")
	ana.followToLobby()
	ben.followToLobby()
	require.NotNil(t, n.player("ben").Ticket)
}

func TestTeamChatReachesTeamMatesWhoDoNotIgnoreTheSpeakerNorOutliveThem(t *testing.T) {
	n := startArchived(t, stubGame{})
	ana, amy := n.playing("ana", "amy")
	ana.command("team go left")
	amy.see("go left")
	amy.command("ignore ana")
	amy.see("You now ignore")
	ana.command("tc rude")
	ana.see("rude")
	amy.command("die")
	amy.see("somebody is out")
	amy.command("team behind you")
	amy.see("behind you")

	ana.command("buy sword")
	ana.see("buy: SWORD")
	amy.see("buy: SWORD")
	require.False(t, amy.saw("rude") || ana.saw("behind you"))
}

func TestTeamChatReachesNoRivalAndObeysAMute(t *testing.T) {
	n := startArchived(t, stubGame{})
	root, abe := n.playing("root", "abe")
	root.command("team hello")
	root.see("You are on no team")
	abe.command("team secret")
	abe.see("secret")
	abe.sendText("chat", "to all")
	root.see("to all")
	require.True(t, root.saw("Red"))
	require.False(t, root.saw("secret"))

	root.command("mute abe")
	abe.see("You are muted")
	abe.command("team muffled")
	abe.command("buy sword")
	abe.see("buy: SWORD")
	require.False(t, abe.saw("muffled"))
}
