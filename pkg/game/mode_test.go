package game_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

type ballRules struct {
	Radius, Bonus int
	Goals         bool
}

var kicks = game.Stat{Name: "kicks", Title: "Kicks"}

func pitch(radius int) *world.Map {
	b := world.NewBuilder(fmt.Sprint("pitch-", radius), world.Day)
	b.Fill(geom.P(-radius, 63, -radius), geom.P(radius, 63, radius), block.Stone)
	return b.Build()
}

func ballSpec() game.Spec[ballRules, struct{}] {
	return game.Spec[ballRules, struct{}]{
		Name: "ball", Title: "Ball", Config: ballRules{Radius: 5, Bonus: 1}, Stats: []game.Stat{kicks},
		Modes: []game.Mode[ballRules]{
			{Name: "free"},
			{Name: "goals", Limits: game.Limits{MaxPlayers: 4}, Change: func(c *ballRules) { c.Goals, c.Radius = true, 9 }},
		},
		Arena: func(c ballRules) []*world.Map { return []*world.Map{pitch(c.Radius)} },
		Needs: func(c ballRules) []game.Marker {
			if c.Goals {
				return []game.Marker{{Name: "goal", Least: 2}}
			}
			return nil
		},
		Play: func(m *game.Match, c ballRules, _ struct{}) {
			m.AddStat(m.Alive()[0], kicks, c.Bonus)
			m.EndWhen(game.LastStanding)
		},
	}
}

var ball = game.New(ballSpec())

func TestAMatchIsPlayedUnderItsModeAndItsResultSaysWhich(t *testing.T) {
	const file = "games: {ball: {bonus: 2, modes: {rich: {title: Riches, bonus: 7}}}}"
	for mode, want := range map[string]string{"": "free pitch-5 2", "goals": "goals pitch-9 2", "rich": "rich pitch-5 7"} {
		m := gametest.StartWith(t, ball, gametest.Options{Players: []string{"ana", "ben"}, Mode: mode, Config: file})
		m.Player("ben").Leave()
		result := m.PlayOut()
		require.Equal(t, want, fmt.Sprint(m.Mode(), " ", m.World().Map().Name(), " ", result.Stat("ana", kicks)))
		require.Equal(t, m.Mode(), result.Mode)
		require.Equal(t, map[string]int{"kicks": 0}, result.Stats["ben"])
		require.NoError(t, result.Validate())
		m.Replay()
	}
}

func TestAStatIsInTheHashAndMustBeInTheSpec(t *testing.T) {
	m := gametest.Start(t, ball, "ana", "ben")
	ana, before := m.Player("ana").Player, m.StateHash()
	m.AddStat(ana, kicks, 2)
	require.Equal(t, 3, m.Stat(ana, kicks))
	require.NotEqual(t, before, m.StateHash())
	require.PanicsWithValue(t, `the stat "saves" is not among the Stats in the spec of ball`, func() { m.AddStat(ana, game.Stat{Name: "saves"}, 1) })
}

func TestASpecWithWrongModesOrStatsIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*game.Spec[ballRules, struct{}]){
		`it has two modes called "free"`:                                                 func(s *game.Spec[ballRules, struct{}]) { s.Modes[1].Name = "free" },
		`the name of its mode "a/b" is not in lower case with hyphens`:                   func(s *game.Spec[ballRules, struct{}]) { s.Modes[1].Name = "a/b" },
		`a game's own stat cannot be called "wins", which means something in every game`: func(s *game.Spec[ballRules, struct{}]) { s.Stats[0].Name = "wins" },
	} {
		spec := ballSpec()
		spoil(&spec)
		require.PanicsWithValue(t, `game "ball": `+want, func() { game.New(spec) })
	}
}

// ballMaps returns a config whose folder has the maps yard, and stadium with its goals.
func ballMaps(t *testing.T) string {
	return mapsWith(t, map[string]string{"yard": "", "stadium": ", goal: [[1, 64, 1], [2, 64, 2]]"})
}

func mapsWith(t *testing.T, markers map[string]string) string {
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "ball"), 0o750))
	blocks, err := mapfile.Encode(pitch(3))
	require.NoError(t, err)
	for name, more := range markers {
		path := filepath.Join(folder, "ball", name+mapfile.Extension)
		require.NoError(t, os.WriteFile(path, blocks, 0o600))
		require.NoError(t, os.WriteFile(mapfile.SettingPath(path), []byte("markers: {spawn: [[0, 64, 0]]"+more+"}"), 0o600))
	}
	return fmt.Sprintf("maps: {folder: %q}\n", folder)
}

func bindBall(t *testing.T, file string) *journal.Rulebook {
	cfg, err := config.Parse("config.yml", []byte(file), match.Of(ball).Sections()...)
	require.NoError(t, err)
	book, err := journal.Bind(match.Of(ball), cfg)
	require.NoError(t, err)
	return book
}

func TestEachModeGetsTheMapsThatWereMadeForItOrThatItNames(t *testing.T) {
	maps := ballMaps(t)
	var pools []string
	for _, mode := range match.Modes(bindBall(t, maps+"games: {ball: {modes: {mix: {maps: [built-in, Stadium.rhmap]}}}}").Rules) {
		pools = append(pools, fmt.Sprint(mode.Name, mode.Rules.Arenas()))
	}
	require.Equal(t, []string{"free[yard]", "goals[stadium]", "mix[built-in stadium]"}, pools)

	require.EqualError(t, gametest.CheckConfig(ball, maps+"games: {ball: {modes: {goals: {maps: [yard]}}}}"),
		`config.yml:2: games.ball.modes.goals.maps.0: the map yard needs 2 more of the marker "goal"`)
	require.EqualError(t, gametest.CheckConfig(ball, maps+"games: {ball: {maps: [park]}}"),
		`config.yml:2: games.ball.maps.0: there is no map "park"; use one of stadium, yard, built-in`)
}

func TestATeamModeGetsTheMapsWithRoomForItsTeamsOrElseTheLargest(t *testing.T) {
	const two = ", spawn-red: [[1, 64, 1]], spawn-blue: [[2, 64, 2]]"
	maps := mapsWith(t, map[string]string{"two": two, "three": two + ", spawn-lime: [[0, 64, 2]]"})
	for keys, want := range map[string]string{
		"max-players: 4":                 "[three two] 4",
		"max-players: 6":                 "[three] 6",
		"max-players: 8":                 "[three] 6",
		"max-players: 8, min-players: 7": "[built-in] 8",
	} {
		rules := bindBall(t, maps+"games: {ball: {modes: {free: {team-size: 2, "+keys+"}}}}").Rules
		require.Equal(t, want, fmt.Sprint(rules.Arenas(), rules.Limits().MaxPlayers), keys)
	}
	cfg, err := config.Parse("config.yml", []byte(maps+"games: {ball: {modes: {free: {team-size: 2, max-players: 8}}}}"), match.Of(ball).Sections()...)
	require.NoError(t, err)
	_, err = match.Of(ball).Load(cfg)
	require.NoError(t, err)
	require.ErrorContains(t, cfg.Warnings(), "games.ball.modes.free.max-players: no map has spawns for 4 teams, so matches have 3, and at most 6 players")
	require.ErrorContains(t, cfg.Warnings(), "the map two is never played")
	require.ErrorContains(t, gametest.CheckConfig(ball, maps+"games: {ball: {modes: {free: {team-size: 2, maps: [two]}}}}"),
		"the map two has spawns for 2 teams, and max-players and team-size make 6")
}

func TestAGameThatIsTurnedOffTakesItsModesWithIt(t *testing.T) {
	enabled := func(file string) (all []bool) {
		for _, mode := range match.Modes(bindBall(t, file).Rules) {
			all = append(all, mode.Enabled)
		}
		return all
	}
	require.Equal(t, []bool{false, true}, enabled("games: {ball: {modes: {free: {enabled: false}}}}"))
	require.Equal(t, []bool{false, false}, enabled("games: {ball: {enabled: false, modes: {goals: {enabled: true}}}}"))
}

func TestAJournalIsRunAgainUnderAModeThatTheConfigHasSinceLost(t *testing.T) {
	var data []byte
	setup := match.Setup{Match: "m", Round: 1, Mode: "rich", Seats: []match.Seat{{ID: [16]byte{1}, Name: "a", Bot: true}, {ID: [16]byte{2}, Name: "b", Bot: true}}}
	recorder := bindBall(t, "games: {ball: {modes: {rich: {bonus: 7, radius: 3, time-limit: 1}}}}").Record(setup, func(frame []byte) { data = append(data, frame...) })
	for !recorder.Done() {
		recorder.Step(nil)
	}
	j, err := journal.Parse(data)
	require.NoError(t, err)
	rerun, err := bindBall(t, "").Rerun(j)
	require.NoError(t, err)
	require.NoError(t, rerun.Finish())
	require.Equal(t, "rich", rerun.Result().Mode)
	require.Equal(t, 7, rerun.Result().Players[0].Stats["kicks"]+rerun.Result().Players[1].Stats["kicks"])
}
