package cli

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

func TestASecretComesFromOnePlaceAndIsNeverEmptyByMistake(t *testing.T) {
	sandbox(t)
	t.Setenv(secretVariable+"_FILE", "secret")
	_, err := secretFrom(secretVariable)
	require.ErrorIs(t, err, os.ErrNotExist)

	require.NoError(t, os.WriteFile("secret", []byte("\n"), 0o600))
	_, err = secretFrom(secretVariable)
	require.ErrorContains(t, err, "which is empty")

	succeed(t, "secrets secret")
	secret, err := secretFrom(secretVariable)
	require.NoError(t, err)
	kept, err := os.ReadFile("secret")
	require.NoError(t, err)
	require.Equal(t, strings.TrimSpace(string(kept)), secret)

	t.Setenv(secretVariable, "another")
	_, err = secretFrom(secretVariable)
	require.ErrorContains(t, err, "both ROUNDHOUSE_SECRET and ROUNDHOUSE_SECRET_FILE")
}

func TestTheHealthCheckSaysWhyAServerIsNotReady(t *testing.T) {
	sandbox(t)
	t.Setenv(secretVariable, "a-secret")
	address := testenv.FreeAddr(t)
	complaint := func() string {
		check := launch(t, "health --http "+address)
		require.Equal(t, exitFailure, check.wait())
		return check.stderr.String()
	}
	require.Contains(t, complaint(), "connection refused")

	// A proxy is not ready without a lobby.
	launch(t, "proxy --offline --listen "+anyPort+" --http "+address+" --redis "+testenv.Redis(t))
	for deadline := time.Now().Add(time.Minute); !strings.Contains(complaint(), "not ready (503 Service Unavailable): proxy: "); {
		require.True(t, time.Now().Before(deadline), complaint())
		time.Sleep(5 * time.Millisecond)
	}
}
