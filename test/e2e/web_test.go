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
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// The script looks at the page, and prints a line when it wants the network to move on.
func TestTheWebPageAndTheStaffConsoleInChromium(t *testing.T) {
	t.Parallel()
	browser, public := testenv.Chromium(t), testenv.FreeAddr(t)
	logo := filepath.Join(t.TempDir(), "logo.svg")
	require.NoError(t, os.WriteFile(logo, []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48"><path d="M24 2 44 13v22L24 46 4 35V13z" fill="#3fb6a8"/></svg>`), 0o600))
	config := harness.Config{
		"name": "Block & Haven", "web.color": "#3fb6a8", "web.logo": logo, "web.address": "play.example.com",
		"admins": []string{"Ada"}, "moderators": []string{"Mo"}, "groups.builders.permissions": []string{"editor.*"}, "maps.cache": t.TempDir(),
	}
	maps.Copy(config, endless)
	n := harness.Up(t, harness.BuiltIn, config, "--public-http", public, "--shards", "5")

	ctx, cancel := context.WithTimeout(t.Context(), 5*harness.Patience)
	defer cancel()
	var log bytes.Buffer
	script := exec.CommandContext(ctx, "node", filepath.Join(testenv.Node(t), "browser", "page.js"), browser,
		"http://"+public+"/", "http://"+n.API.HTTP+"/", harness.AdminToken, patio(t))
	script.Stderr, script.WaitDelay = &log, time.Second
	testenv.Tether(script)
	cues, err := script.StdoutPipe()
	require.NoError(t, err)
	answers, err := script.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, script.Start())

	var ana, ben, suspect *harness.Player
	var last string
	for lines := bufio.NewScanner(cues); lines.Scan(); {
		cue := strings.Split(lines.Text(), "\t")
		switch last = cue[0]; last {
		case "queue":
			ana, ben = n.Join("ana", newer), n.Join("Ben_the_16_chars", newer)
			ana.Say("/play mace-roulette")
		case "play":
			ben.Say("/play mace-roulette")
			ben.Hear("The round has begun")
		case "end":
			ben.Say("/leave")
		case "report":
			suspect = reported(n, cue[1], cue[2])
		case "hear":
			suspect.Hear(cue[1])
		case "resumed":
			suspect.Hear("Play resumes in")
		}
		_, _ = fmt.Fprintln(answers) // If the script has gone, Wait says why.
	}
	require.NoError(t, script.Wait(), "%s", &log)
	require.Equal(t, "passed", last)
}

// reported returns a player who has said something in a match, and been reported for it.
func reported(n *harness.Network, name, said string) *harness.Player {
	suspect, witness := n.Join(name, newer), n.Join("Saw_"+name[len(name)-3:], newer)
	suspect.Say("/play mace-roulette")
	witness.Say("/play mace-roulette")
	suspect.Hear("The round has begun")
	time.Sleep(2 * time.Second) // so that the moment is not the replay's first
	suspect.Say(said)
	witness.Hear(said)
	witness.Say("/report " + name + " said " + said)
	witness.Hear("has gone to the staff")
	return suspect
}
