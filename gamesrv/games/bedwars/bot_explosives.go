package bedwars

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// throwFireball aims one at the feet of an enemy who is on a bridge, and reports whether it did.
func (m *mind) throwFireball() bool {
	const tooNear, tooFar = 9, 28
	if !m.Has(item.FireCharge) || !m.OnGround() || m.now() < m.handsFreeAt {
		return false
	}
	for _, p := range m.Rivals() {
		gap, feet := p.Pos().Dist(m.Pos()), p.Pos().Up(0.2)
		if gap > tooNear && gap < tooFar && m.World().Placer(feet.Up(-0.5).Block()) != nil && m.World().Clear(m.Eyes(), feet) && m.Wield(item.FireCharge) {
			m.LookAt(feet)
			m.UseItem()
			m.handsFreeAt = m.now() + 2*time.Second
			return true
		}
	}
	return false
}

// plantTNT puts some on the cover of a bed, and reports whether it did.
func (m *mind) plantTNT(bed geom.Pos) bool {
	if !m.Has(item.Tnt) || m.World().Clear(m.Eyes(), bed.Center().Up(0.2)) {
		return false
	}
	before := m.Count(item.Tnt)
	for pos := range geom.Span(bed.Add(geom.P(-2, 0, -2)), bed.Add(geom.P(2, 1, 2))) {
		if pos.Center().Dist(bed.Center()) > 2.3 || !m.how.MayPlace(pos) {
			continue
		}
		if m.Place(pos, item.Tnt); m.Count(item.Tnt) < before {
			m.fuseEndsAt = m.now() + m.r.TNT.Fuse
			return true
		}
	}
	return false
}
