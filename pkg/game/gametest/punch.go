package gametest

import (
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Punch strikes a block once, and does not go on digging.
func (p *Player) Punch(pos geom.Pos) {
	p.match.t.Helper()
	p.needBlock(pos)
	p.do(mc.Dig{Stage: mc.DigStart, Pos: pos}, mc.Dig{Stage: mc.DigCancel, Pos: pos})
}
