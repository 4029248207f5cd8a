package testenv

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestRedisComesBackOnItsAddressAfterAKill(t *testing.T) {
	r := StartRedis(t)
	require.True(t, answers(r.Addr))
	r.Kill()
	require.False(t, answers(r.Addr))
	r.Restart()
	require.True(t, answers(r.Addr))
}
