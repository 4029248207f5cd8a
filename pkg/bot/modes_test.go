package bot

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/inspect"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

var wholeRounds = flag.Bool("whole", false, "play each mode's round to its own end, and show every version every packet")

// hurried is the config of the short form, whose bots are rich at once.
const hurried = `
games:
  bed-wars:
    bot-skill: hard
    generators: {iron: {amount: 64, pile: 64}, gold: {amount: 16, pile: 64}}
    modes: {solo: {time-limit: 60}, doubles: {time-limit: 30}, squads: {time-limit: 30}}
  duels:
    modes: {bridge: {time-limit: 45}}
`

// A full round of bots is seen by a spectator, and through the eyes of one of the bots.
func TestABotsRoundOfEachModePassesTheStrictClientOnEveryVersion(t *testing.T) {
	all, yaml := match.AllOf(games.BuiltIn()), hurried
	if *wholeRounds {
		yaml = ""
	}
	var sections []config.Section
	for _, g := range all {
		sections = append(sections, g.Sections()...)
	}
	cfg, err := config.Parse("config.yml", []byte(yaml), sections...)
	require.NoError(t, err)
	for _, g := range all {
		rules, err := g.Load(cfg)
		require.NoError(t, err)
		for _, mode := range match.Modes(rules) {
			if mode.Name != "" && (*wholeRounds || !mode.Rules.Limits().Rated) {
				t.Run(g.Info().Name+"/"+mode.Name, func(t *testing.T) {
					t.Parallel()
					watchBots(t, mode)
				})
			}
		}
	}
}

func watchBots(t *testing.T, mode match.Mode) {
	setup := match.Setup{Match: "test", Round: 1, Mode: mode.Name, Seed: 1}
	if mode.Rules.Limits().Rated {
		setup.Seed++ // or it would play as its twin does
	}
	for i := range byte(mode.Rules.Limits().MaxPlayers) {
		setup.Seats = append(setup.Seats, match.Seat{ID: uuid.UUID{9, i}, Name: fmt.Sprint("bot", i), Bot: true})
	}
	runner := mode.Rules.Start(setup)
	sim := runner.(inspect.Inside).Sim()
	arena, changed := sim.Worlds()[0], map[geom.Pos]bool{}
	arena.View.Watch(func(pos geom.Pos) { changed[pos] = true })

	above, shoulder, bot := newGallery(t), newGallery(t), sim.Players()[0]
	above.whole, shoulder.whole, shoulder.blind = *wholeRounds, *wholeRounds, true
	for _, r := range shoulder.rigs {
		r.Self.UUID = bot.ID()
	}
	sim.Connect(bot, shoulder, mc.Settings{ViewDistance: 2})
	sim.Act(bot, mc.Loaded{})

	inputs := []match.Input{{Player: ana.ID, Action: match.Join{Profile: ana, Settings: mc.Settings{ViewDistance: 8}, Spectator: true, Client: above}}}
	for ; runner.State() != match.Finished; inputs = nil {
		if runner.Step(inputs); runner.Clock()%200 == 0 {
			above.read(len(above.rigs))
			shoulder.read(len(shoulder.rigs))
		}
	}
	above.agree(t)
	shoulder.agree(t)

	watchers := above.rigs
	if !*wholeRounds { // The others were spared most chunks.
		watchers = watchers[:1]
	}
	for _, r := range watchers {
		for pos := range changed {
			require.Equal(t, arena.Block(pos), r.Block(pos), "at %v, on %s", pos, r.format.Version)
		}
	}
	t.Logf("%d ticks and %d changed blocks; the spectator was shown %v", runner.Clock(), len(changed), slices.Sorted(maps.Keys(above.spawned)))
}
