package load

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

func sound(address string) Options {
	return Options{Address: address, Count: 10, Duration: time.Minute, Rate: 20, Prefix: "load", ViewDistance: 4}
}

func TestARunIsBounded(t *testing.T) {
	require.NoError(t, sound("127.0.0.1:25565").Check())
	for complaint, spoil := range map[string]func(*Options){
		"write host:port":      func(o *Options) { o.Address = "localhost" },
		"--count is 0":         func(o *Options) { o.Count = 0 },
		"--count is 5001":      func(o *Options) { o.Count = MaxCount + 1 },
		"--duration is 0s":     func(o *Options) { o.Duration = 0 },
		"--duration is 25h":    func(o *Options) { o.Duration = 25 * time.Hour },
		"--rate is NaN":        func(o *Options) { o.Rate = math.NaN() },
		"--view-distance is 1": func(o *Options) { o.ViewDistance = 1 },
		`"fifteen_letters10"`:  func(o *Options) { o.Prefix = "fifteen_letters" },
	} {
		o := sound("127.0.0.1:25565")
		spoil(&o)
		require.ErrorContains(t, o.Check(), complaint)
	}
}

func TestARunEndsAtOnceIfTheFirstBotCannotJoin(t *testing.T) {
	address := testenv.FreeAddr(t)
	_, err := Run(t.Context(), sound(address))
	require.ErrorContains(t, err, "cannot join "+address)
}

func TestPercentilesAreTheNearestRank(t *testing.T) {
	var all timings
	require.Zero(t, all.spread())
	for ms := range 199 {
		all.add(time.Duration(ms+1) * time.Millisecond)
	}
	all.add(12345 * time.Millisecond)
	require.Equal(t, Spread{Count: 200, P50: 100, P95: 190, P99: 198, Max: 12300}, all.spread())
}

func TestAMoveIsTimedFromTheStepThatWasSeen(t *testing.T) {
	began := time.Now()
	at := func(ms int) time.Time { return began.Add(time.Duration(ms) * time.Millisecond) }
	r, ben := new(run), new(trail)
	ana := &player{run: r, trail: new(trail), place: inMatch, peer: peer{entity: 7, trail: ben}}
	see := func(pos geom.Vec, ms int) {
		ana.observe(&bot.View{Loaded: true, Self: bot.Entity{At: geom.Location{Vec: geom.V(0, 64, 0)}}, Entities: map[int32]*bot.Entity{7: {At: geom.Location{Vec: pos}}}}, at(ms))
	}

	ben.add(geom.V(5, 64, 0), at(0), false)
	ben.add(geom.V(5.2, 64, 0), at(50), true)
	ben.add(geom.V(5.4, 64, 0), at(100), true)
	ben.add(geom.V(5.4, 64.4, 0), at(150), true)
	see(geom.V(5, 64, 0), 160)      // put there by the server
	see(geom.V(5.2002, 64, 0), 170) // two steps behind, and rounded on the wire
	see(geom.V(5.2002, 64, 0), 220) // no news
	see(geom.V(5.4, 64.4, 0), 270)  // a jump on the spot

	require.Equal(t, Spread{Count: 1, P50: 120, P95: 120, P99: 120, Max: 120}, r.tally.moves.spread())
}

func TestTheWaitForAnArenaRunsFromTheFirstPlayCommand(t *testing.T) {
	began := time.Now()
	ana := &player{run: new(run), trail: new(trail)}
	in := func(world string, joins int) *bot.View {
		return &bot.View{History: bot.History{Joins: joins}, Loaded: true, Dimension: world}
	}

	require.NotNil(t, ana.decide(in(lobbyWorld, 1), began))
	require.Nil(t, ana.decide(in(lobbyWorld, 1), began.Add(time.Second)))
	require.NotNil(t, ana.decide(in(lobbyWorld, 2), began.Add(2*time.Second)), "another lobby is asked anew")
	ana.observe(in("arena", 3), began.Add(3*time.Second))
	ana.observe(in(lobbyWorld, 4), began.Add(time.Minute))

	report := ana.tally.report(1, time.Minute)
	require.Equal(t, Spread{Count: 1, P50: 3000, P95: 3000, P99: 3000, Max: 3000}, report.QueueToArena)
	require.Equal(t, []int{1, 1, 0}, []int{report.Played, report.InLobby, report.InMatch})
}

func TestCausesOfFailureAreBounded(t *testing.T) {
	var all tally
	for i := range 100 {
		all.fail(&all.counts.Disconnects, &bot.Fault{Reason: fmt.Sprint(i)})
	}
	report := all.report(1, 0)
	require.Len(t, report.Errors, maxCauses+1)
	require.Equal(t, []int{100, 100, 80}, []int{report.Disconnects, report.Faults, report.Errors["other"]})
}
