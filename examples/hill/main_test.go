package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestHoldingTheHillPaysForASwordAndWinsForTheTeam(t *testing.T) {
	m := gametest.StartWith(t, hill, gametest.Options{Teams: [][]string{{"ana", "amy"}, {"ben"}}})
	ana := m.Player("ana")
	ana.MoveTo(geom.V(0.5, 65, 0.5))
	m.Advance(10 * time.Second)

	ana.Visit(ana.Figure("Trader"))
	ana.Buy("sword")
	require.Equal(t, 1, ana.Count(item.DiamondSword))

	ana.MoveTo(geom.V(0.5, 65, 0.5))
	require.Equal(t, 60, m.PlayOut().Stat("ana", secondsHeld))
	require.Equal(t, []string{"ana", "amy"}, m.Winners())
}

func TestARivalOnTheHillStopsTheClock(t *testing.T) {
	m := gametest.Start(t, hill, "ana", "ben")
	m.Player("ana").MoveTo(geom.V(0.5, 65, 0.5))
	m.Player("ben").MoveTo(geom.V(2.5, 65, 0.5))
	m.Advance(5 * time.Second)
	require.Zero(t, m.Teams()[0].Score()+m.Teams()[1].Score())
}

func TestAChosenKitComesInTheTeamsColour(t *testing.T) {
	m := gametest.Open(t, hill, gametest.Options{Players: []string{"ana"}, Bots: 1})
	ana := m.Player("ana")
	ana.Join()
	ana.Command("kit archer")
	m.Until(m.Playing)
	require.Equal(t, 1, ana.Count(item.Bow))
	require.Contains(t, ana.Items(), m.TeamOf(ana.Player).Paint(item.LeatherChestplate.Stack(1)))
}

func TestBotsPlayItToAWin(t *testing.T) {
	m := gametest.StartWith(t, hill, gametest.Options{Bots: 8, Mode: "doubles", Config: "games: {hill: {seconds-to-win: 5}}"})
	m.PlayOut()
	require.Len(t, m.Winners(), 2)
	m.Replay()
}
