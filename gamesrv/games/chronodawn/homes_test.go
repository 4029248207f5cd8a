package chronodawn_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestRespawningIsMinecraftsOwnWhetherOrNotThePortalIsStable(t *testing.T) {
	spawn := func(e *expedition) (*game.World, geom.Pos) { return e.camp, e.camp.Marker("spawn").Block() }
	// Each row leaves ana in Chrono Dawn, and says where she must respawn.
	rows := map[string]func(e *expedition) (*game.World, geom.Pos){
		"no bed": func(e *expedition) (*game.World, geom.Pos) {
			e.stepIn(e.ana)
			return spawn(e)
		},
		"a bed in the Overworld": func(e *expedition) (*game.World, geom.Pos) {
			bed := e.sleep(e.ana)
			e.stepIn(e.ana)
			return e.camp, bed
		},
		"a bed in Chrono Dawn": func(e *expedition) (*game.World, geom.Pos) {
			e.stepIn(e.ana)
			return e.dawn, e.sleep(e.ana)
		},
		"a charged anchor in Chrono Dawn": func(e *expedition) (*game.World, geom.Pos) {
			e.stepIn(e.ana)
			return e.dawn, e.anchor(e.ana)
		},
		"a bed in Chrono Dawn since broken": func(e *expedition) (*game.World, geom.Pos) {
			e.stepIn(e.ana)
			e.ana.Break(e.sleep(e.ana))
			return spawn(e)
		},
		"a broken bed where another now has theirs": func(e *expedition) (*game.World, geom.Pos) {
			e.stepIn(e.ana)
			e.ana.Break(e.sleep(e.ana))
			e.stepIn(e.ben)
			e.sleep(e.ben)
			return spawn(e)
		},
		"an anchor since broken with one blow": func(e *expedition) (*game.World, geom.Pos) {
			e.stepIn(e.ana)
			e.ana.Punch(e.anchor(e.ana))
			return spawn(e)
		},
		"an anchor whose charge is spent": func(e *expedition) (*game.World, geom.Pos) {
			e.stepIn(e.ana)
			e.anchor(e.ana)
			e.dieAndRespawn(e.ana)
			return spawn(e)
		},
	}
	for name, arrange := range rows {
		for _, stable := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, stable %t", name, stable), func(t *testing.T) {
				e := start(t, unguarded)
				world, place := arrange(e)
				e.in(e.dawn, e.ana)
				if stable {
					e.stabilize(e.ana)
				}
				e.dieAndRespawn(e.ana)
				e.in(world, e.ana)
				require.Less(t, e.ana.Pos().Dist(place.Bottom()), 2.5)
			})
		}
	}
}

func TestPortalIsStillOneWayAfterADeathAndCanBeEnteredAgain(t *testing.T) {
	e := start(t, unguarded)
	e.stepIn(e.ana)
	e.dieAndRespawn(e.ana)
	for range 2 {
		e.stepIn(e.ana)
		e.in(e.dawn, e.ana)
	}
}

func TestNeitherBedNorAnchorExplodesInChronoDawn(t *testing.T) {
	e := start(t, unguarded)
	e.stepIn(e.ana)
	e.ana.Break(e.sleep(e.ana))
	at := e.anchor(e.ana)
	require.Equal(t, "1", e.dawn.Block(at).Get("charges"))
	require.Zero(t, e.ana.Blasts)
	require.Zero(t, e.ana.Tally().DamageTaken)
}

func TestBrokenBedCanBePickedUpAndPlacedAgain(t *testing.T) {
	e := start(t, unguarded)
	at := e.sleep(e.ana)
	e.ana.Break(at)
	e.ana.WalkTo(at.Bottom())
	e.Advance(time.Second)
	e.place(e.ana, item.RedBed, at)
	require.True(t, e.camp.Block(at).Tagged("beds"))
}

func TestThereIsAlwaysAWayToDie(t *testing.T) {
	e := start(t, unguarded)
	e.stepIn(e.ana)
	e.ana.MoveTo(e.dawn.Marker("site").Vec)
	e.ana.WalkTo(geom.V(0.5, 64, 60))
	e.Until(func() bool { return e.ben.Read("ana fell into the void") })
	e.dieAndRespawn(e.ben)
	require.True(t, e.ana.Read("ben gave up"))
}

func TestNobodyCanUseOrBreakAnothersBedOrAnchor(t *testing.T) {
	for name, settle := range map[string]func(*expedition) geom.Pos{
		"bed":    func(e *expedition) geom.Pos { return e.sleep(e.ana) },
		"anchor": func(e *expedition) geom.Pos { return e.anchor(e.ana) },
	} {
		t.Run(name, func(t *testing.T) {
			e := start(t, unguarded)
			e.stepIn(e.ana)
			e.stepIn(e.ben)
			at := settle(e)
			was := e.dawn.Block(at)
			e.ben.MoveTo(e.ana.Pos())
			e.ben.UseBlock(at)
			e.ben.Break(at)
			require.Equal(t, was, e.dawn.Block(at))
			require.True(t, e.ben.Read("That belongs to ana"))
			require.False(t, e.ben.Read("Respawn point set"))
		})
	}
}

func TestNobodyCanBreakThePortalOrTheGround(t *testing.T) {
	e := start(t, unguarded)
	portal := e.camp.Marker("portal").Block()
	e.ana.MoveTo(portal.Bottom().Add(geom.V(0, 0, 2)))
	for _, pos := range []geom.Pos{portal, portal.Up(-1), e.ana.Pos().Block().Up(-1)} {
		e.ana.Break(pos)
		require.Equal(t, e.camp.Map().Block(pos), e.camp.Block(pos))
	}
}

func TestNobodyCanWallAnythingIn(t *testing.T) {
	e := start(t, unguarded)
	refused := func(what item.Type, at geom.Pos, why string) {
		t.Helper()
		e.ben.Chat = nil
		e.place(e.ben, what, at)
		require.Equal(t, e.ben.World().Map().Block(at), e.ben.World().Block(at))
		require.True(t, why == "" || e.ben.Read(why), "ben read %q", e.ben.Chat)
	}
	e.ben.Give(item.RespawnAnchor.Stack(1), item.Glowstone.Stack(1), item.RedBed.Stack(1))
	refused(item.RespawnAnchor, e.plot(e.ben), "only in Chrono Dawn")
	refused(item.RedBed, e.camp.Marker("bank").Block().Add(geom.P(0, 0, 1)), "too close")

	e.stepIn(e.ana)
	e.stepIn(e.ben)
	refused(item.Glowstone, e.plot(e.ben), "")
	refused(item.RespawnAnchor, e.dawn.Marker("portal").Block().Add(geom.P(1, 0, 1)), "too close")
	refused(item.RespawnAnchor, e.sleep(e.ana).Side(geom.East), "too close")

	own := geom.P(-6, 64, 0)
	e.place(e.ben, item.RedBed, own)
	require.True(t, e.dawn.Block(own).Is(block.RedBed))
	refused(item.RedBed, geom.P(6, 64, 0), "already have one")
}
