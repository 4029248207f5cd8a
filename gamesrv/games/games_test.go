package games_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
)

var update = flag.Bool("update", false, "record the matches in testdata anew")

func eachGame(t *testing.T, test func(t *testing.T, g game.Game, name string)) {
	for _, g := range games.BuiltIn() {
		t.Run(g.Info().Name, func(t *testing.T) {
			t.Parallel()
			test(t, g, g.Info().Name)
		})
	}
}

// A build may re-run another's match only if their rules versions are equal.
// So when this fails, raise the game's Version, or rulesVersion in package game
// for a change that all games share, and run the test with -update.
func TestRecordedMatchPlaysOutAsItDidUnderThisRulesVersion(t *testing.T) {
	const ticks, checkEvery = 1200, 100
	eachGame(t, func(t *testing.T, g game.Game, name string) {
		people := []string{"ana", "ben"}
		m := gametest.StartWith(t, g, gametest.Options{Players: people, Bots: 4, Seed: 7})
		chance := rand.New(rand.NewPCG(7, 7))
		version := fmt.Sprintf("rules %s\n", g.Info().Version)
		records := []struct {
			file string
			hash func() uint64
			sum  digest.Sum
			text string
		}{
			{file: name + ".txt", hash: m.Hash}, //nolint:staticcheck // Journals of format 1 hold it.
			{file: name + ".state.txt", hash: m.StateHash},
		}
		for tick := 1; tick <= ticks && m.Playing(); tick++ {
			for _, person := range people {
				m.Player(person).Fidget(chance)
			}
			m.Step()
			for i := range records {
				r := &records[i]
				if r.sum.Ints(int(r.hash() >> 33)); tick%checkEvery == 0 {
					r.text += fmt.Sprintf("tick %d: %016x\n", tick, uint64(r.sum))
				}
			}
		}

		for _, r := range records {
			before, _ := os.ReadFile("testdata/" + r.file)
			if *update && !strings.HasPrefix(string(before), version) {
				require.NoError(t, os.WriteFile("testdata/"+r.file, []byte(version+r.text), 0o644))
				continue
			}
			require.Equal(t, string(before), version+r.text, "raise the rules version, then record again with -update")
		}
	})
}
