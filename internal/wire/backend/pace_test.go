package backend

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestPayingInAdvanceLeavesTheLimitAsItIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, weight := range []int{1, 7, 513} {
			p, allowed := newPace(500), 0
			for p.allow(weight) {
				allowed++
			}
			require.Equal(t, burstSeconds*500/weight, allowed)
		}
		p := newPace(500)
		for range 60 * 500 {
			time.Sleep(time.Second / 500)
			require.True(t, p.allow(1))
		}
	})
}
