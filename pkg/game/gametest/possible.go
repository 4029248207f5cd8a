package gametest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Try lets the player attempt what cannot work, for a test that nothing comes of it.
// What the game's rules deny, or a freeze or a death prevents, needs no Try.
//
//	ana.Try(func() { ana.Break(behindTheWall) })
func (p *Player) Try(actions func()) {
	p.trying = true
	defer func() { p.trying = false }()
	actions()
}

// need fails the test with what the player does, unless that is possible.
func (p *Player) need(possible bool, does string, args ...any) {
	p.match.t.Helper()
	if !possible && !p.trying {
		p.match.t.Fatalf("%s %s. If the test means that, wrap it in Try.", p.name, fmt.Sprintf(does, args...))
	}
}

func (p *Player) needConnection() {
	p.match.t.Helper()
	if p.Player == nil {
		p.match.t.Fatalf("%s acts, but has never joined this match", p.name)
	}
	p.need(p.connected, "acts while not connected")
}

func (p *Player) needCommand(line string) {
	p.match.t.Helper()
	var names []string
	for _, c := range p.match.commands {
		names = append(names, c.Name)
	}
	known := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(line+" ", name+" ") })
	p.need(known, "types %q, and the game's commands are %q", line, names)
}

func (p *Player) needBlock(pos geom.Pos) {
	p.match.t.Helper()
	p.needConnection()
	if p.Alive() && !p.Frozen() {
		p.need(!p.World().Block(pos).IsAir(), "clicks the air at %v", pos)
		p.need(p.match.sim.Touches(p.inSim, pos), "clicks %v from %v, which is too far or has a wall between", pos, p.Pos())
	}
}

func (p *Player) needReach(target interface{ Pos() geom.Vec }) {
	p.match.t.Helper()
	p.needConnection()
	living, mortal := target.(game.Target)
	if p.Alive() && !p.Frozen() && (!mortal || living.Alive()) {
		p.need(p.match.sim.Reaches(p.inSim, p.match.inside.EntityID(target)),
			"clicks something at %v from %v, which is gone, too far or behind a wall", target.Pos(), p.Pos())
	}
}

// beside returns a place to stand one block from a point, or else the point.
func beside(w *game.World, at geom.Vec) geom.Vec {
	for yaw := 0.0; yaw < 360; yaw += 45 {
		box := geom.Body(at.Add(geom.Heading(yaw)), 0.6, 1.8)
		if _, held := physics.Floor(w, box); held && !physics.Collides(w, box) {
			return at.Add(geom.Heading(yaw))
		}
	}
	return at
}
