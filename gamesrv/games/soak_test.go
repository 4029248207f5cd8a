package games_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/experience"
	"github.com/roundhouse-mc/roundhouse/internal/play/inspect"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
)

var (
	rounds     = flag.Int("rounds", 0, "rounds of bots to play of each game; 0 is the short form")
	soakBots   = flag.Int("bots", 0, "bots in each of those rounds; 0 fills the match")
	soakConfig = flag.String("config", "", "the text of a config.yml for those rounds")
	showChat   = flag.Bool("chat", false, "print the chat of each game's first round")
)

// soaked is one round of bots.
type soaked struct {
	*game.Match
	result stats.Result
	chat   []string // what a spectator read, if one watched
	lasted map[string]time.Duration
}

// Send makes a round the client of its own spectator.
func (s *soaked) Send(out *mc.Outgoing) {
	if line, ok := out.Packet().(*mc.Chat); ok {
		s.chat = append(s.chat, game.Clock(s.Elapsed())+" "+line.Text.String())
	}
}

func soakRules(t *testing.T, g game.Game) match.Rules {
	cfg, err := config.Parse("-config", []byte(*soakConfig), match.Of(g).Sections()...)
	require.NoError(t, err)
	rules, err := match.Of(g).Load(cfg)
	require.NoError(t, err)
	return rules
}

type soakQueue struct {
	name  string
	rules match.Rules
}

// soakQueues returns the games and modes that have a row in the balance table. Every game must have one.
func soakQueues(t *testing.T) (queues []soakQueue) {
	for _, g := range games.BuiltIn() {
		before := len(queues)
		for _, mode := range match.Modes(soakRules(t, g)) {
			if name := stats.QueueID(g.Info().Name, mode.Name); balance[name].probe != nil {
				queues = append(queues, soakQueue{name, mode.Rules})
			}
		}
		require.Greater(t, len(queues), before, "%s has no row in the balance table", g.Info().Name)
	}
	return queues
}

// soak plays a round, and calls watch after each tick of play. A spectator
// watches the first, since what is shown to one costs as much as the bots do.
func soak(t *testing.T, rules match.Rules, seed int, watch func(*soaked)) *soaked {
	setup := match.Setup{Match: "soak", Round: int64(seed), Seed: uint64(seed)}
	for i := range rules.Limits().MaxPlayers {
		if *soakBots == 0 || i < *soakBots {
			setup.Seats = append(setup.Seats, match.Seat{ID: uuid.UUID{1, byte(i)}, Name: fmt.Sprint("Bot-", i+1), Bot: true})
		}
	}
	runner := rules.Start(setup)
	inside, err := inspect.Runner(runner)
	require.NoError(t, err)
	s := &soaked{Match: inside.Match(), lasted: map[string]time.Duration{}}
	var inputs []match.Input
	if seed == 1 {
		who := mc.Profile{ID: uuid.UUID{2}, Name: "watcher"}
		inputs = append(inputs, match.Input{Player: who.ID, Action: match.Join{Profile: who, Spectator: true, Client: s}})
	}
	for ; s.result.Outcome == ""; inputs = nil {
		in := s.Contenders()
		for _, event := range runner.Step(inputs) {
			if ended, ok := event.(match.Ended); ok {
				s.result = ended.Result
			}
		}
		for _, p := range in {
			s.lasted[p.Name()] = s.Elapsed()
		}
		if s.Playing() {
			watch(s)
		}
	}
	require.NotEqual(t, stats.Aborted, s.result.Outcome, s.result.Reason)
	return s
}

// pay returns what people would have earned in the bots' places: in all, for how
// many minutes, and whether every winner would have had more than every loser.
func (s *soaked) pay() (earned, minutes float64, winningPays bool) {
	var winners, losers []int
	for _, l := range s.result.Players {
		part := experience.Part{Round: s.Elapsed(), Lasted: s.lasted[l.Name]}
		amount := experience.Defaults().Earned(l, part)
		earned, minutes = earned+float64(amount), minutes+part.Paid(l.Won).Minutes()
		if l.Won {
			winners = append(winners, amount)
		} else {
			losers = append(losers, amount)
		}
	}
	return earned, minutes, len(winners) == 0 || slices.Min(winners) > slices.Max(losers)
}

// samples holds the values that rounds gave, by the name of what was measured.
type samples map[string][]float64

func (s samples) add(name string, value float64) { s[name] = append(s[name], value) }

// count adds a value whose mean is how often in a hundred something holds.
func (s samples) count(name string, holds bool) {
	if holds {
		s.add(name, 100)
	} else {
		s.add(name, 0)
	}
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
