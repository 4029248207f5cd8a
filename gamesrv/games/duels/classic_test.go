package duels_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestClassicGivesIronABowAndARodAndAKillWins(t *testing.T) {
	m, ana, ben := duel(t, "classic", "")
	require.ElementsMatch(t, []item.Stack{
		item.IronHelmet.Stack(1), item.IronChestplate.Stack(1), item.IronLeggings.Stack(1), item.IronBoots.Stack(1),
		item.IronSword.Stack(1), item.FishingRod.Stack(1), item.Bow.Stack(1), item.Arrow.Stack(5),
	}, ben.Items())
	require.True(t, ben.Read("Both sides have the same kit"))

	ana.Hit(ben)
	require.InDelta(t, 20-7*0.4, ben.Health(), 0.01, "15 points of armour take 60% of an iron sword's 7")
	m.Advance(time.Second / 2)
	require.Contains(t, ana.Sidebar, "ben: 9 ❤")
	for ben.Alive() {
		ana.Hit(ben)
		m.Advance(time.Second / 2)
	}
	require.Equal(t, []string{"ana"}, m.Winners())
}

func TestAnOwnersKitsAreChosenFromInClassic(t *testing.T) {
	_, ana, _ := duel(t, "classic", "classic: {kits: [{name: axe, items: [diamond_axe, bread 3]}, {name: bare}]}")
	require.Equal(t, []item.Stack{item.DiamondAxe.Stack(1), item.Bread.Stack(3)}, ana.Items())
}

func TestTheBorderClosesFromTwoMinutesToSixAndEightIsADraw(t *testing.T) {
	m, ana, ben := duel(t, "classic", "")
	ana.MoveTo(geom.V(0.5, 64, 2.5))
	ben.MoveTo(geom.V(0.5, 64, -1.5))
	at := func(d time.Duration) float64 {
		m.Advance(d - m.Elapsed())
		return m.World().BorderSize()
	}
	whole := at(time.Minute)
	require.Equal(t, whole, at(2*time.Minute))
	require.InDelta(t, (whole+6)/2, at(4*time.Minute), 0.1)
	require.Equal(t, game.Endgame, m.State())
	require.InDelta(t, 6, at(6*time.Minute), 0.01)

	require.EqualValues(t, "draw", m.PlayOut().Outcome)
	require.Equal(t, 8*60*20, m.Result().Ticks)
}

func TestInClassicDoublesBothRivalsMustDie(t *testing.T) {
	m := doubles(t, "classic")
	m.Player("amy").Kill(damage.Generic, nil)
	m.Player("ben").Kill(damage.Generic, nil)
	m.Step()
	require.Nil(t, m.Result())
	m.Player("bob").Kill(damage.Generic, nil)
	m.PlayOut()
	require.Equal(t, []string{"ana", "amy"}, m.Winners())
}

func TestNobodyWalksOutOfTheColosseumsPit(t *testing.T) {
	m, ana, ben := duel(t, "classic", "")
	low, high := m.World().Map().Bounds()
	reachable := path.Reachable(m.World().Map(), path.Walker{}, ana.Pos(), low, high)
	require.True(t, reachable.Has(ben.Pos()))
	for pos := range geom.Span(low, high) {
		require.False(t, pos.Vec().Flat().Len() > 22 && reachable.Has(pos.Bottom()), pos)
	}
}
