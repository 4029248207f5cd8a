package lobby

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// counts returns ready lobbies called a, b, c… with so many players.
func counts(players ...int) []cluster.Server {
	var lobbies []cluster.Server
	for i, n := range players {
		lobbies = append(lobbies, cluster.Server{ID: string(rune('a' + i)), State: cluster.Ready, Players: n})
	}
	return lobbies
}

func TestANewcomerIsSentOnOnlyPastTheMargin(t *testing.T) {
	choose := func(lobbies []cluster.Server) string {
		return new(spreader).choose(time.Now(), uuid.New(), "a", lobbies, 10)
	}
	require.Empty(t, choose(counts(12, 5, 2)))
	require.Equal(t, "c", choose(counts(13, 5, 2)))
	require.Empty(t, choose(counts(500)))

	draining := counts(50, 0)
	draining[1].State = cluster.Draining
	require.Empty(t, choose(draining))
}

func TestARushIsSharedBeforeAnyoneHasMoved(t *testing.T) {
	var s spreader
	now, sent := time.Now(), map[string]int{}
	for arrived := 1; arrived <= 90; arrived++ {
		sent[s.choose(now, uuid.New(), "a", counts(arrived, 0, 0), 1)]++
	}
	require.Equal(t, map[string]int{"": 30, "b": 30, "c": 30}, sent)
}

func TestNobodyIsPassedBackAndForth(t *testing.T) {
	var s spreader
	now, id := time.Now(), uuid.New()
	require.Equal(t, "b", s.choose(now, id, "a", counts(50, 0), 10))
	s.left(id)
	require.Empty(t, s.choose(now.Add(time.Second), id, "a", counts(50, 0), 10))
	require.Equal(t, "b", s.choose(now.Add(time.Minute), id, "a", counts(50, 0), 10))
}
