package journal

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/duels"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/hungergames"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/inspect"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// roomForFour has the keys that let four play in a game that has fewer seats.
var roomForFour = map[string]string{"duels": "team-size: 2, max-players: 4"}

func bindGame(t testing.TB, g match.Game, limit time.Duration, keys ...string) *Rulebook {
	keys = append(keys, roomForFour[g.Info().Name])
	yaml := fmt.Sprintf("games: {%s: {countdown-duration: 1, time-limit: %v, %s}}", g.Info().Name, limit.Seconds(), strings.Join(keys, ", "))
	cfg, err := config.Parse("config.yml", []byte(yaml), g.Sections()...)
	require.NoError(t, err)
	book, err := Bind(g, cfg)
	require.NoError(t, err)
	return book
}

func bots(count int, seed uint64) match.Setup {
	s := match.Setup{Match: "m", Round: 1, Seed: seed}
	for i := range count {
		s.Seats = append(s.Seats, match.Seat{ID: uuid.UUID{byte(i + 1)}, Name: fmt.Sprint("Bot-", i), Bot: true})
	}
	return s
}

// shelf keeps a journal as it is written.
type shelf struct{ bytes.Buffer }

func (s *shelf) write(frame []byte) { s.Write(frame) }

func rerun(t testing.TB, book *Rulebook, data []byte) *Rerun {
	j, err := Parse(data)
	require.NoError(t, err)
	r, err := book.Rerun(j)
	require.NoError(t, err)
	require.NoError(t, r.Finish())
	return r
}

func playOut(r match.Runner, inputs []match.Input, afterTick func()) stats.Result {
	for ; ; inputs = nil {
		events := r.Step(inputs)
		afterTick()
		for _, event := range events {
			if ended, ok := event.(match.Ended); ok {
				return ended.Result
			}
		}
	}
}

// observed is a game as the test kit plays it, with a journal and a copy of the inputs.
type observed struct {
	match.Game
	match.Rules
	*Recorder
	inspect.Inside
	book   *Rulebook
	setup  match.Setup
	shelf  shelf
	inputs [][]match.Input
	result stats.Result
}

// published hands a game to the test kit.
type published struct {
	game.Game
	hosted match.Game
}

func (p published) Hosting() any { return p.hosted }

func (p published) Info() game.Info { return game.Info{Name: p.hosted.Info().Name} }

func observe(book *Rulebook) *observed {
	return &observed{Game: book.Game, Rules: book.Rules, book: book}
}

func (o *observed) Load(*config.Config) (match.Rules, error) { return o, nil }

func (o *observed) Start(setup match.Setup) match.Runner {
	o.setup, o.Recorder = setup, o.book.Record(setup, o.shelf.write)
	o.Inside = o.Runner.(inspect.Inside)
	return o
}

func (o *observed) Step(inputs []match.Input) []match.Event {
	o.inputs = append(o.inputs, slices.Clone(inputs))
	events := o.Recorder.Step(inputs)
	for _, event := range events {
		if ended, ok := event.(match.Ended); ok {
			o.result = ended.Result
		}
	}
	return events
}

func TestEachGame(t *testing.T) {
	for i, g := range match.AllOf(games.BuiltIn()) {
		t.Run(g.Info().Name, func(t *testing.T) {
			t.Parallel()
			book, dice := bindGame(t, g, 30*time.Second), rand.New(rand.NewPCG(10, uint64(i)))
			t.Run("a match of bots that is cut at any tick reaches the same result", func(t *testing.T) {
				cutAndRecover(t, book, dice)
			})
			t.Run("people, a spectator and a pause come out the same", func(t *testing.T) {
				fidgetAndRerun(t, book, dice)
			})
		})
	}
}

func TestADuelForPointsThatIsCutAtAnyTickReachesTheSameResult(t *testing.T) {
	t.Parallel()
	for _, style := range []string{"sumo", "bridge"} {
		book := bindGame(t, match.Of(duels.Game), 30*time.Second, "modes: {classic: {style: "+style+"}}")
		cutAndRecover(t, book, rand.New(rand.NewPCG(10, 1)))
	}
}

func cutAndRecover(t *testing.T, book *Rulebook, dice *rand.Rand) {
	var whole shelf
	var written []int // by the end of each tick of play
	uncut := book.Record(bots(4, dice.Uint64()), whole.write)
	want := playOut(uncut, nil, func() {
		if uncut.State() == match.Active {
			written = append(written, whole.Len())
		}
	})
	require.NotEqual(t, stats.Aborted, want.Outcome)
	for range 3 {
		cut := dice.IntN(len(written))
		recovered := rerun(t, book, whole.Bytes()[:written[cut]]).Continue(func([]byte) {})
		require.Equal(t, want, playOut(recovered, []match.Input{{Action: match.Resume{}}}, func() {}), "cut after %d ticks of play", cut)
		require.Equal(t, uncut.Hash(), recovered.Hash())
	}
}

func fidgetAndRerun(t *testing.T, book *Rulebook, dice *rand.Rand) {
	o, people := observe(book), []string{"ana", "ben", "cy"}
	m := gametest.StartWith(t, published{hosted: o}, gametest.Options{Players: people, Bots: 1, Seed: dice.Uint64()})
	m.Player("di").Spectate()
	for m.Result() == nil && len(o.inputs) < 400 {
		if len(o.inputs) == 100 {
			m.Migrate()
			for _, name := range people {
				m.Player(name).Join()
			}
		}
		m.Player([]string{"ana", "ben", "cy", "di"}[dice.IntN(4)]).Fidget(dice)
		m.Step()
	}
	m.Stop()
	require.Equal(t, o.result, *rerun(t, book, o.shelf.Bytes()).Result())
}

// crowd plays Hunger Games with 24 people, who all run and turn in every tick.
func crowd(t testing.TB, length time.Duration) *observed {
	o := observe(bindGame(t, match.Of(hungergames.Game), 10*time.Minute))
	var names []string
	for i := range 24 {
		names = append(names, fmt.Sprint("p", i))
	}
	m := gametest.StartWith(t, published{hosted: o}, gametest.Options{Players: names})
	for tick := range engine.Ticks(length) {
		for i, name := range names {
			p := m.Player(name)
			p.LookAt(p.Eyes().Add(geom.Heading(float64(i*15) + float64(tick)*7.3)))
			p.Press(gametest.Keys{Forward: true, Sprint: true, Jump: true})
		}
		m.Step()
	}
	require.Greater(t, len(m.Alive()), 20)
	o.Flush()
	return o
}

func (o *observed) played() time.Duration { return time.Duration(len(o.inputs)) * match.Tick }

func (o *observed) bytesPerPlayerSecond() float64 {
	return float64(o.shelf.Len()) / float64(len(o.setup.Seats)) / o.played().Seconds()
}

func TestAPlayerWhoNeverStandsStillCostsUnderAKilobyteASecond(t *testing.T) {
	t.Parallel()
	cost := crowd(t, 10*time.Second).bytesPerPlayerSecond()
	require.Less(t, cost, 1000.0)
	require.Greater(t, cost, 300.0, "they did not move")
}

// outlet is a client that takes its bytes, as a connection's queue does.
type outlet struct{ queue []byte }

func (o *outlet) Send(out *mc.Outgoing) {
	o.queue = append(o.queue[:0], out.Frames(mc.Format{Version: mc.Versions()[0]})...)
}

// processorTime is what the process has used, which a busy machine does not stretch.
func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// stopped is a match that is hashed but no longer steps, so that its Recorder is timed alone.
type stopped struct{ match.Runner }

func (stopped) Step([]match.Input) []match.Event { return nil }

// Neither side writes to a socket: not the ticks to players, nor the journal to Redis.
func BenchmarkCostOfRecording(b *testing.B) {
	o := crowd(b, time.Minute)
	for _, inputs := range o.inputs {
		for i, in := range inputs {
			if join, ok := in.Action.(match.Join); ok {
				join.Client = new(outlet)
				inputs[i].Action = join
			}
		}
	}
	var playing, recording time.Duration
	play := func(r match.Runner, spent *time.Duration) {
		began := processorTime(b)
		for _, inputs := range o.inputs {
			r.Step(inputs)
		}
		*spent += processorTime(b) - began
	}
	for b.Loop() {
		runner, recorder := o.book.Rules.Start(o.setup), o.book.Record(o.setup, func([]byte) {})
		play(runner, &playing)
		recorder.Runner = stopped{runner}
		play(recorder, &recording)
	}
	share := 100 * float64(recording) / float64(playing)
	require.Less(b, share, 10.0)
	b.ReportMetric(share, "%-more")
	b.ReportMetric(o.bytesPerPlayerSecond(), "B/player/s")
}

func BenchmarkRerun(b *testing.B) {
	measure := func(b *testing.B, book *Rulebook, data []byte) {
		played, began := time.Duration(0), processorTime(b)
		for b.Loop() {
			played += time.Duration(rerun(b, book, data).Tick()) * match.Tick
		}
		speed := float64(played) / float64(processorTime(b)-began)
		b.ReportMetric(speed, "x-played")
		require.Greater(b, speed, 100.0)
	}
	b.Run("24 people", func(b *testing.B) {
		o := crowd(b, time.Minute)
		measure(b, o.book, o.shelf.Bytes())
	})
	b.Run("24 bots", func(b *testing.B) {
		var s shelf
		book := bindGame(b, match.Of(hungergames.Game), time.Minute)
		playOut(book.Record(bots(24, 1), s.write), nil, func() {})
		measure(b, book, s.Bytes())
	})
}

// BenchmarkLongestRerun gives the processor time of recovering a full match of bots
// in its last tick, for the longest of the rounds that it plays of each game.
func BenchmarkLongestRerun(b *testing.B) {
	for _, g := range match.AllOf(games.BuiltIn()) {
		b.Run(g.Info().Name, func(b *testing.B) {
			book, err := Bind(g, nil)
			require.NoError(b, err)
			var longest, played time.Duration
			for seed := uint64(1); b.Loop(); seed++ {
				var s shelf
				playOut(book.Record(bots(book.Rules.Limits().MaxPlayers, seed), s.write), nil, func() {})
				began := processorTime(b)
				ticks := rerun(b, book, s.Bytes()).Tick()
				if took := processorTime(b) - began; took > longest {
					longest, played = took, time.Duration(ticks)*match.Tick
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(longest.Seconds(), "s-to-rerun")
			b.ReportMetric(played.Seconds(), "s-played")
		})
	}
}
