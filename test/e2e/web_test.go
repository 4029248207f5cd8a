package e2e

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// The script looks at the page, and prints a line when it wants the network to move on.
func TestTheWebPageFollowsARoundInChromium(t *testing.T) {
	t.Parallel()
	browser, public := testenv.Chromium(t), testenv.FreeAddr(t)
	logo := filepath.Join(t.TempDir(), "logo.svg")
	require.NoError(t, os.WriteFile(logo, []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48"><path d="M24 2 44 13v22L24 46 4 35V13z" fill="#3fb6a8"/></svg>`), 0o600))
	config := harness.Config{"name": "Block & Haven", "web.color": "#3fb6a8", "web.logo": logo, "web.address": "play.example.com"}
	maps.Copy(config, endless)
	n := harness.Up(t, harness.BuiltIn, config, "--public-http", public)

	ctx, cancel := context.WithTimeout(t.Context(), 3*harness.Patience)
	defer cancel()
	var log bytes.Buffer
	script := exec.CommandContext(ctx, "node", filepath.Join(testenv.Node(t), "browser", "page.js"), browser, "http://"+public+"/")
	script.Stderr, script.WaitDelay = &log, time.Second
	testenv.Tether(script)
	cues, err := script.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, script.Start())

	var ana, ben *harness.Player
	var heard []string
	for lines := bufio.NewScanner(cues); lines.Scan(); {
		switch heard = append(heard, lines.Text()); lines.Text() {
		case "queue":
			ana, ben = n.Join("ana", newer), n.Join("Ben_the_16_chars", newer)
			ana.Say("/play mace-roulette")
		case "play":
			ben.Say("/play mace-roulette")
			ben.Hear("The round has begun")
		case "end":
			ben.Say("/leave")
		}
	}
	require.NoError(t, script.Wait(), "%s", &log)
	require.Equal(t, "[queue play end passed]", fmt.Sprint(heard))
}
