// Package e2e plays on the real binary, through each front door.
package e2e

import (
	"testing"

	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// Two releases that share a match in these tests.
const older, newer = "1.21.11", "26.1"

func TestMain(m *testing.M) { harness.Main(m) }

// startMatch queues players who are all in a lobby, and returns once their
// round has begun.
func startMatch(game string, players ...*harness.Player) {
	for _, p := range players {
		p.Forget()
		p.Say("/play " + game)
	}
	for _, p := range players {
		p.Hear("The round has begun")
	}
}
