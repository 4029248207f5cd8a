package stats

import (
	"math"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
)

func TestLevelsRunFromOneToAHundred(t *testing.T) {
	require.Equal(t, 1, Profile{}.Level())
	for want := 2; want <= MaxLevel; want++ {
		require.Equal(t, want-1, Profile{Experience: ExperienceFor(want) - 1}.Level())
		require.Equal(t, want, Profile{Experience: ExperienceFor(want)}.Level())
	}
	require.InDelta(t, 0.5, Profile{Experience: 160}.Progress(), 1e-9)
	level, progress := Level(math.MaxInt)
	require.Equal(t, MaxLevel, level)
	require.InDelta(t, 1, progress, 0)
}

func TestKDWithoutADeathIsTheKills(t *testing.T) {
	require.InDelta(t, 3, Totals{Kills: 3}.KD(), 0)
	require.InDelta(t, 1.5, Totals{Kills: 3, Deaths: 2}.KD(), 0)
}

func TestOnlyPublicFinishedRoundsChangeAProfile(t *testing.T) {
	line := Line{ID: uuid.New(), Name: "ana", Kills: 2, Won: true, Experience: 50}
	first := Profile{}.Add(Result{Game: "a", Outcome: Won}, line)
	second := first.Add(Result{Game: "b", Outcome: Won}, line)
	require.Equal(t, Totals{Rounds: 2, Wins: 2, Kills: 4}, second.Total)
	require.Equal(t, Totals{Rounds: 1, Wins: 1, Kills: 2}, second.Games["b"])
	require.Equal(t, 100, second.Experience)
	require.Len(t, first.Games, 1, "Add leaves its receiver alone")

	require.Equal(t, second, second.Add(Result{Game: "a", Outcome: Aborted}, line))
	require.Equal(t, second, second.Add(Result{Game: "a", Outcome: Won, Private: true}, line))
}

func TestARoundWithBotsCountsButIsNotRanked(t *testing.T) {
	r := Result{Outcome: Won, Players: []Line{{Name: "ana"}, {Name: "bot", Bot: true}}}
	require.True(t, r.Counts())
	require.False(t, r.Ranked())
}

func TestAWeekBelongsToItsISOYear(t *testing.T) {
	at := time.Date(2027, 1, 1, 0, 30, 0, 0, time.FixedZone("", 3600))
	require.Equal(t, "2026-W53", Week.At(at))
	require.Equal(t, "2026-12", Month.At(at))
}

func TestAPeriodIsKnownByItsName(t *testing.T) {
	for name, want := range map[string]Period{
		"all": AllTime, "2026-12": Month, "2026-W53": Week, "2027-W01": Week,
		"2027-W53": "", "2026-13": "", "2026-W1": "", "2026-W01x": "", "week": "", "": "",
	} {
		require.Equal(t, want, PeriodOf(name), name)
	}
}

func TestABadResultSaysWhatIsWrong(t *testing.T) {
	good := Result{Match: "m", Round: 1, Game: "g", Outcome: Draw}
	require.NoError(t, good.Validate())
	for want, spoil := range map[string]func(*Result){
		"no match id":  func(r *Result) { r.Match = "" },
		"count from 1": func(r *Result) { r.Round = 0 },
		"no game":      func(r *Result) { r.Game = "" },
		`"lost"`:       func(r *Result) { r.Outcome = "lost" },
		"twice":        func(r *Result) { r.Players = make([]Line, 2) },
		"finite":       func(r *Result) { r.Players = []Line{{DamageDealt: math.NaN()}} },
	} {
		r := good
		spoil(&r)
		require.ErrorContains(t, r.Validate(), want)
	}
}

func TestAnUncontestedRoundIsPlayedButNotWonOrRanked(t *testing.T) {
	line := Line{Name: "ana", Won: true}
	r := Result{Game: "tag", Outcome: Won, Uncontested: true, Players: []Line{line}}
	require.Equal(t, Totals{Rounds: 1}, Profile{}.Add(r, line).Total)
	require.False(t, r.Ranked())
}
