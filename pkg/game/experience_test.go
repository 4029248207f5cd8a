package game_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
)

// earnings plays two minutes, in which cy is out after one and ana kills ben at the end.
func earnings(t *testing.T, config string) (amounts []int) {
	m := gametest.StartWith(t, brawl, gametest.Options{Players: []string{"ana", "ben", "cy"}, Config: config})
	m.Advance(time.Minute)
	m.Player("cy").Kill(damage.Generic, nil)
	m.Advance(time.Minute)
	m.Player("ben").Kill(damage.Generic, m.Player("ana").Player)
	for _, l := range m.PlayOut().Players {
		amounts = append(amounts, l.Experience)
	}
	return amounts
}

func TestExperienceFollowsTheTimePlayedWithAShareMoreForKillsAndAWin(t *testing.T) {
	require.Equal(t, []int{60 * 155 / 100, 60, 30}, earnings(t, ""))
}

func TestFixedAmountsOfExperienceComeFromConfig(t *testing.T) {
	require.Equal(t, []int{30 + 10 + 60, 30, 30}, earnings(t, "experience: {per-minute: 0, playing: 30, kill: 10, win: 60}"))
}
