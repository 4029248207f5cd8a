package chronodawn_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/chronodawn"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const (
	shard      = item.AmethystShard
	stabilizer = item.Clock
	bonus      = 40
	unguarded  = "guardians: 0"
)

var materials = []item.Type{item.BlazePowder, item.HeartOfTheSea, item.NetherStar}

// expedition is a match of ana and ben on the smallest island, with the steps that tests share.
type expedition struct {
	*gametest.Match
	t          *testing.T
	ana, ben   *gametest.Player
	camp, dawn *game.World
}

func config(keys string) string {
	return "games: {chrono-dawn: {radius: 24, countdown-duration: 1, fetch-time: 1, " + keys + "}}"
}

func start(t *testing.T, keys string) *expedition {
	t.Parallel()
	m := gametest.StartWith(t, chronodawn.Game, gametest.Options{Players: []string{"ana", "ben"}, Config: config(keys)})
	return &expedition{m, t, m.Player("ana"), m.Player("ben"), m.Worlds()[0], m.Worlds()[1]}
}

// in requires a player to be in a world.
func (e *expedition) in(w *game.World, p *gametest.Player) {
	e.t.Helper()
	require.Equal(e.t, w.Map().Name(), p.World().Map().Name())
}

// stepIn walks into the portal of the player's world.
func (e *expedition) stepIn(p *gametest.Player) {
	p.MoveTo(p.World().Marker("arrival").Vec)
	p.WalkTo(p.World().Marker("portal").Vec)
	e.Step()
}

func (e *expedition) fetch(p *gametest.Player, site int) {
	p.MoveTo(e.dawn.Markers("site")[site].Vec)
	e.Advance(time.Second)
}

func (e *expedition) craftStabilizer(p *gametest.Player) {
	if p.World() == e.camp {
		e.stepIn(p)
	}
	for site := range materials {
		e.fetch(p, site)
	}
	p.Craft(materials...)
	p.Wield(stabilizer)
}

func (e *expedition) useFrame(p *gametest.Player) {
	at := e.dawn.Marker("portal")
	p.MoveTo(at.Add(geom.V(0, 0, 2)))
	p.UseBlock(at.Block().Add(geom.P(2, 1, 0)))
}

func (e *expedition) stabilize(p *gametest.Player) {
	e.t.Helper()
	e.craftStabilizer(p)
	e.useFrame(p)
	require.True(e.t, p.Read("stabilized the portal"))
}

// giveShards gives copies of a shard that has grown.
func (e *expedition) giveShards(p *gametest.Player, n int) {
	p.Give(e.dawn.Drops()[0].Stack().Times(n))
}

func (e *expedition) bank(p *gametest.Player) {
	e.stepIn(p)
	p.MoveTo(e.camp.Marker("bank").Vec)
}

// plot returns free, level ground in the player's world.
func (e *expedition) plot(p *gametest.Player) geom.Pos {
	if p.World() == e.camp {
		return geom.P(-5, 64, -4)
	}
	return geom.P(0, 64, 7)
}

// place puts down what the player has, from two blocks north of it.
func (e *expedition) place(p *gametest.Player, what item.Type, at geom.Pos) {
	p.MoveTo(at.Bottom().Add(geom.V(0, 0, -2)))
	p.LookAt(at.Center())
	p.Wield(what)
	p.UseBlock(at.Up(-1))
}

// sleep places a bed, and makes it the player's respawn point.
func (e *expedition) sleep(p *gametest.Player) geom.Pos {
	e.t.Helper()
	at := e.plot(p)
	e.place(p, item.RedBed, at)
	p.UseBlock(at)
	require.True(e.t, p.Read("Respawn point set"))
	return at
}

// anchor crafts an anchor, places it, charges it once and uses it.
func (e *expedition) anchor(p *gametest.Player) geom.Pos {
	e.t.Helper()
	at := e.plot(p)
	e.giveShards(p, 6)
	p.Craft(shard, shard, shard, shard)
	p.Craft(shard, shard)
	e.place(p, item.RespawnAnchor, at)
	p.Wield(item.Glowstone)
	p.UseBlock(at)
	p.UseBlock(at)
	require.True(e.t, p.Read("Respawn point set"))
	return at
}

func (e *expedition) dieAndRespawn(p *gametest.Player) {
	e.t.Helper()
	p.Command("giveup")
	require.False(e.t, p.Alive())
	e.Until(p.Alive)
	e.Step()
}

func lying(w *game.World, t item.Type) (n int) {
	for _, drop := range w.Drops() {
		if drop.Stack().Type == t {
			n += drop.Stack().Count
		}
	}
	return n
}
