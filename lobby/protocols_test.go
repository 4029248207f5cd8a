package lobby

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestProtocolsAreNamedByTheirReleases(t *testing.T) {
	require.Equal(t, "1.21.11", releasesOf([]int{47, 774}))
	require.Equal(t, "1.21.4 - 1.21.8, 26.2", releasesOf([]int{769, 770, 771, 772, 776}))
}
