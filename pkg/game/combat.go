package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
)

// The kinds of combat, for [Limits].Combat. Owners choose with the key combat, of a game or a mode.
const (
	// ModernCombat is that of today's vanilla: attacks recharge, swords sweep and shields block.
	ModernCombat = "modern"
	// ClassicCombat feels as 1.8 did: every click is a full blow, and swords block where [UseItems] is allowed.
	ClassicCombat = "classic"
)

// Classic reports whether the match is fought with [ClassicCombat].
func (m *Match) Classic() bool { return m.sim.Classic }

// SetKillCredit sets how long after hurting or pushing someone a player is credited with their death. It starts at ten seconds.
func (m *Match) SetKillCredit(d time.Duration) { m.sim.CreditTicks = engine.Ticks(d) }
