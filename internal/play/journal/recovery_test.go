package journal

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/sulphurcube"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// forgetful is a match that is given none of its decisions, as under format 2.
type forgetful struct{ match.Decider }

func (forgetful) Redo([]byte) {}

// searches plays a journal, and counts the ticks in which a search was made.
func searches(t testing.TB, book *Rulebook, data []byte, forget bool) (ticks int) {
	j, err := Parse(data)
	require.NoError(t, err)
	r, err := book.Rerun(j)
	require.NoError(t, err)
	if forget {
		r.decider = forgetful{r.decider}
	}
	for r.Tick() < j.Ticks() {
		if _, err := r.Step(); err != nil {
			require.NoError(t, err)
		}
		if len(r.decider.Decided()) > 0 {
			ticks++
		}
	}
	return ticks
}

func TestARerunSearchesForNoWayAndComesOutAsIfItHad(t *testing.T) {
	t.Parallel()
	made := 0
	for _, g := range match.AllOf(games.BuiltIn()) {
		var s shelf
		book := bindGame(t, g, 15*time.Second)
		playOut(book.Record(bots(4, 7), s.write), nil, func() {})
		require.Zero(t, searches(t, book, s.Bytes(), false), g.Info().Name)
		made += searches(t, book, s.Bytes(), true)
	}
	require.Greater(t, made, 50)
}

// halfBots plays Sulphur Cube with six bots, and six people who run and turn in every tick, and hit whoever is near.
func halfBots(b *testing.B, length time.Duration) *observed {
	o := observe(bindGame(b, match.Of(sulphurcube.Game), time.Hour, "max-players: 12, points-to-win: 1000000, respawn-delay: 0s"))
	var names []string
	for i := range 6 {
		names = append(names, fmt.Sprint("p", i))
	}
	m, dice := gametest.StartWith(b, published{hosted: o}, gametest.Options{Players: names, Bots: 6}), rand.New(rand.NewPCG(1, 2))
	yaws := make([]float64, len(names))
	for tick := range engine.Ticks(length) {
		for i, name := range names {
			p := m.Player(name)
			yaws[i] += dice.Float64()*24 - 10
			p.LookAt(p.Eyes().Add(geom.Heading(yaws[i])))
			p.Press(gametest.Keys{Forward: true, Sprint: true, Jump: tick%40 < 10})
			others := slices.DeleteFunc(m.Alive(), func(q *game.Player) bool { return q.Name() == name || q.Pos().Dist(p.Pos()) > 2.5 })
			if tick%13 == i && p.Alive() && len(others) > 0 {
				p.Try(func() { p.Attack(others[0]) })
			}
		}
		m.Step()
	}
	require.Nil(b, m.Result())
	o.Flush()
	return o
}

// BenchmarkRerunOfTenMinutes gives the processor time of recovering one match of twelve, half
// of them bots, beside that of doing so with their ways searched for again.
func BenchmarkRerunOfTenMinutes(b *testing.B) {
	o := halfBots(b, 10*time.Minute)
	var took [2]time.Duration
	for b.Loop() {
		for i, forget := range []bool{false, true} {
			began := processorTime(b)
			searches(b, o.book, o.shelf.Bytes(), forget)
			took[i] += processorTime(b) - began
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[0].Seconds()/float64(b.N), "s-recorded")
	b.ReportMetric(took[1].Seconds()/float64(b.N), "s-searched")
	b.ReportMetric(float64(o.shelf.Len())/1e6, "MB")
}
