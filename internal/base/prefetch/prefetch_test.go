package prefetch

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnyMemoryMayBeRequestedAndNoneIsChanged(t *testing.T) {
	numbers := []int{1, 2, 3}
	allocations := testing.AllocsPerRun(1, func() {
		Value[[200]byte](nil)
		Value(&struct{}{})
		Slice[int](nil)
		Slice(numbers)
		Head(&numbers[2], 1<<20) // far past its end
	})
	require.Zero(t, allocations)
	require.Equal(t, []int{1, 2, 3}, numbers)
}
