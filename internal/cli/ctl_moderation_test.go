package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"
)

// answerCtl has ctl call an api that gives one answer to everything.
func answerCtl(t *testing.T, answer string) {
	sandbox(t)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, answer)
	}))
	t.Cleanup(api.Close)
	t.Setenv("ROUNDHOUSE_API", api.URL)
	t.Setenv("ROUNDHOUSE_ADMIN_TOKEN", "token")
}

func TestATimeInTheReasonsPlaceMakesNothingPermanentInSilence(t *testing.T) {
	answerCtl(t, `{"player": {"name": "ana"}}`)
	for line, want := range map[string]struct {
		done      bool
		complaint string
	}{
		"group add ana vip 30d":                     {false, "--for 30d"},
		"group add ana vip 30 days":                 {false, "--for 30d"},
		"group add ana vip 2030-01-31":              {false, "--for 30d"},
		"group add ana vip --for forever 1st prize": {true, "^$"},
		"ban ana 7d cheats":                         {true, `"7d" .* permanent`},
		"mute ana 30m":                              {true, `"30m" .* permanent`},
		"ban ana --for 7d 2nd offence":              {true, "^$"},
		"ban ana cheats":                            {true, "^$"},
	} {
		in := launch(t, "ctl "+line)
		require.Equal(t, want.done, in.wait() == 0, line)
		require.Regexp(t, want.complaint, in.stderr.String(), line)
	}
}

func TestAnErasedPlayerOfNoKnownNameIsCalledByUUID(t *testing.T) {
	const id = "069a79f4-44e9-4726-a5be-fca90e38aaf5"
	answerCtl(t, `{"name": "", "uuid": "`+id+`", "rounds": 0}`)
	require.Contains(t, succeed(t, "ctl erase --yes "+id), "Erased "+id+".")
}
