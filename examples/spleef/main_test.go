package main

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

func TestDiggingTheFloorFromUnderTheLastRivalWins(t *testing.T) {
	m := gametest.Start(t, spleef, "ana", "ben")
	ana, ben := m.Player("ana"), m.Player("ben")
	ana.MoveTo(geom.V(0.5, 64, 0.5))
	ben.MoveTo(geom.V(2.5, 64, 0.5))

	ana.Break(geom.P(2, 63, 0))
	m.Advance(2 * time.Second)

	require.Equal(t, []string{"ana"}, m.Winners())
}
