package chronodawn_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestPortalLeadsIntoChronoDawnWhichHasASkyOfItsOwn(t *testing.T) {
	e := start(t, unguarded)
	e.stepIn(e.ana)
	e.in(e.dawn, e.ana)
	e.in(e.camp, e.ben)
	require.NotEqual(t, e.camp.Map().Sky(), e.dawn.Map().Sky())
	_, seen := e.ben.Sees(e.ana)
	require.False(t, seen)
}

func TestPortalDoesNotLeadBack(t *testing.T) {
	e := start(t, unguarded)
	e.stepIn(e.ana)
	e.stepIn(e.ana)
	e.Advance(time.Second)
	e.in(e.dawn, e.ana)
	require.Contains(t, e.ana.Action, "leads nowhere")
	require.True(t, e.dawn.Block(e.dawn.Marker("portal").Block()).IsAir())
}

func TestPlayersAreWarnedBeforeTheyStepIn(t *testing.T) {
	e := start(t, unguarded)
	require.True(t, e.ana.Read("The portal is one-way"))
	e.ana.MoveTo(e.camp.Marker("portal").Add(geom.V(0, 0, 7)))
	e.Advance(time.Second)
	require.Contains(t, e.ana.Action, "one-way")
	require.Contains(t, e.ana.Sidebar, "Portal: one-way")
	require.Equal(t, 2, e.ana.InView(entity.TextDisplay), "the labels of the portal and the bank")

	e.stabilize(e.ben)
	e.Advance(time.Second)
	require.NotContains(t, e.ana.Action, "one-way")
	require.Contains(t, e.ana.Sidebar, "Portal: stable")
}

func TestStabilizedPortalWorksBothWaysForEveryone(t *testing.T) {
	e := start(t, unguarded)
	e.stabilize(e.ana)
	require.Zero(t, e.ana.Count(stabilizer))
	require.True(t, e.dawn.Block(e.dawn.Marker("portal").Block()).Is(block.NetherPortal))
	for range 2 {
		e.stepIn(e.ben)
		e.in(e.dawn, e.ben)
		e.stepIn(e.ben)
		e.Advance(time.Second)
		e.in(e.camp, e.ben)
	}
}

func TestStabilizerIsCraftedFromAllThreeMaterials(t *testing.T) {
	e := start(t, unguarded)
	e.stepIn(e.ana)
	e.fetch(e.ana, 0)
	e.fetch(e.ana, 1)
	e.ana.Craft(materials[:2]...)
	require.Zero(t, e.ana.Count(stabilizer))

	e.fetch(e.ana, 2)
	require.True(t, e.ana.Read("You have all three"))
	e.ana.Craft(materials[2], item.Air, materials[0], materials[1])
	e.Advance(2 * time.Second) // and the site gives no more to one who has it
	require.Equal(t, 1, e.ana.Count(stabilizer))
	for _, material := range materials {
		require.Zero(t, e.ana.Count(material))
	}
}

func TestOnlyTheStabilizerOnTheFrameStabilizes(t *testing.T) {
	e := start(t, unguarded)
	e.craftStabilizer(e.ana)
	e.ana.UseBlock(e.ana.Pos().Block().Up(-1))
	e.ana.Wield(item.IronSword)
	e.useFrame(e.ana)
	e.stepIn(e.ana)
	e.in(e.dawn, e.ana)
	require.Equal(t, 1, e.ana.Count(stabilizer))
}

func TestOnlyTheFirstToStabilizeGetsTheBonus(t *testing.T) {
	e := start(t, unguarded)
	e.craftStabilizer(e.ben)
	e.stabilize(e.ana)
	e.useFrame(e.ben)
	require.True(t, e.ben.Read("already stable"))
	require.Equal(t, bonus, e.Score(e.ana.Player))
	require.Zero(t, e.Score(e.ben.Player))
}

func TestSiteGivesEveryPlayerOneMaterialAfterAWait(t *testing.T) {
	e := start(t, unguarded)
	e.stepIn(e.ana)
	e.stepIn(e.ben)
	e.ana.MoveTo(e.dawn.Marker("site").Vec)
	e.Advance(time.Second * 3 / 4)
	require.Zero(t, e.ana.Count(materials[0]))
	require.Contains(t, e.ana.Action, "Fetching Sand of Ages")

	e.fetch(e.ben, 0)
	e.Advance(3 * time.Second)
	require.Equal(t, 1, e.ana.Count(materials[0]))
	require.Equal(t, 1, e.ben.Count(materials[0]))
}

func TestLostMaterialsCanBeFetchedAgain(t *testing.T) {
	e := start(t, unguarded)
	e.craftStabilizer(e.ana)
	e.ana.MoveTo(geom.V(0, -100, 0))
	e.Until(e.ana.Alive)
	require.Zero(t, e.ana.Count(stabilizer))
	e.stabilize(e.ana)
}
