package cli

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheAgentLeavesLoopbackOnlyWithAToken(t *testing.T) {
	for _, c := range [][3]string{
		{"127.0.0.1:8090", "", ""}, {"localhost:8090", "", ""}, {"[::1]:8090", "", ""},
		{":8090", "", "is not on loopback"}, {"0.0.0.0:8090", "", "is not on loopback"}, {"agent.example:8090", " ", "is not on loopback"},
		{":8090", "short", "has 5 characters"}, {":8090", "sixteen-letters-or-more", ""},
	} {
		t.Setenv(agentTokenVariable, c[1])
		if _, err := (&agentCommand{roleFlags: roleFlags{HTTP: c[0]}}).token(); c[2] == "" {
			require.NoError(t, err, c[0])
		} else {
			require.ErrorContains(t, err, c[2], c[0])
		}
	}
	for _, address := range []string{"25570", ":25570", "host", "host:0"} {
		require.ErrorContains(t, (&agentCommand{Server: address}).Validate(), "cannot be dialled")
	}
}
