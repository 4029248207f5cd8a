package game_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// teamSpec is a game for three teams of two, on a floor with these markers, or with a ring of six spawns.
func teamSpec(markers ...string) game.Spec[none, none] {
	return game.Spec[none, none]{
		Name: "pairs", Limits: game.Limits{MaxPlayers: 6, TeamSize: 2, CountdownDuration: 5 * time.Second, TimeLimit: time.Minute},
		Arena: func(none) []*world.Map {
			b := world.NewBuilder("floor", world.Day)
			b.Fill(geom.P(-12, 63, -12), geom.P(12, 63, 12), block.Stone)
			for _, i := range []int{0, 3, 1, 4, 2, 5} {
				b.Mark("spawn", geom.Location{Vec: geom.Heading(float64(60*i + 10)).Mul(10).Up(64)})
			}
			for i, name := range markers {
				b.Mark(name, geom.Location{Vec: geom.P(2*i, 64, 0).Bottom()})
			}
			return []*world.Map{b.Build()}
		},
		Play: func(m *game.Match, _, _ none) {
			m.Allow(game.Combat)
			m.EndWhen(game.LastStanding)
			m.EndWhen(game.FirstTo(10))
			m.OnTimeUp(m.WinByScore)
			m.Sidebar(m.ScoreLines)
		},
	}
}

var (
	pairs      = game.New(teamSpec())
	threePairs = [][]string{{"ana", "amy"}, {"ben", "bob"}, {"cy", "cat"}}
)

func startPairs(t *testing.T) *gametest.Match {
	return gametest.StartWith(t, pairs, gametest.Options{Teams: threePairs})
}

func kill(m *gametest.Match, names ...string) {
	for _, name := range names {
		m.Player(name).Kill(damage.Generic, nil)
	}
}

func lineUp(m *gametest.Match) (teams [][]string) {
	for _, t := range m.StandingTeams() {
		var names []string
		for _, p := range t.Players() {
			names = append(names, p.Name())
		}
		teams = append(teams, names)
	}
	return teams
}

func placings(m *gametest.Match) (all []string) {
	for _, l := range m.Result().Players {
		all = append(all, fmt.Sprint(l.Placement, " ", l.Team, " ", l.Name, " ", l.Won))
	}
	return all
}

func TestATeamHasAColourThatOutlastsAGlow(t *testing.T) {
	m := startPairs(t)
	ana, ben := m.Player("ana"), m.Player("ben")
	color := func() text.Color { sight, _ := ben.Sees(ana); return sight.Color }
	m.Step()
	require.Equal(t, text.Red, color())
	require.True(t, ben.Read("You are on team Blue, with bob."))
	ana.Glow(text.Yellow)
	require.Equal(t, text.Yellow, color())
	ana.StopGlowing()
	ben.Disconnect()
	ben.Join()
	m.Advance(time.Second)
	require.Equal(t, text.Red, color())
}

func TestATeamPaintsLeatherAndWhatComesInColours(t *testing.T) {
	blue := startPairs(t).TeamNamed("blue")
	require.Equal(t, text.RGB(0x3c44aa), blue.Paint(item.LeatherBoots.Stack(1)).Dye)
	require.Equal(t, item.BlueWool.Stack(16), blue.Paint(item.LightGrayWool.Stack(16)))
	require.Equal(t, item.BlueStainedGlass.Stack(1), blue.Paint(item.Glass.Stack(1)))
	require.Equal(t, item.RedSand.Stack(1), blue.Paint(item.RedSand.Stack(1)))
	require.Equal(t, block.BlueBed.With("part", "head"), blue.PaintBlock(block.RedBed.With("part", "head")))
}

func TestTeamMatesHurtEachOtherOnlyWithFriendlyFire(t *testing.T) {
	for _, on := range []bool{false, true} {
		m := gametest.StartWith(t, pairs, gametest.Options{Teams: threePairs, Config: fmt.Sprintf("games: {pairs: {friendly-fire: %t}}", on)})
		m.Player("ana").Hit(m.Player("amy"))
		require.Equal(t, on, m.Player("amy").Health() < 20)
	}
}

func TestTheLastTeamWinsWithItsDeadAndTeamsArePlacedTogether(t *testing.T) {
	m := startPairs(t)
	var out []string
	m.OnTeamOut(func(t *game.Team) { out = append(out, t.Name()) })
	kill(m, "amy", "ben", "cy", "cat")
	m.Player("amy").Leave()
	require.Nil(t, m.Result())
	kill(m, "bob")

	require.Equal(t, "last team standing", m.PlayOut().Reason)
	require.Equal(t, []string{"1 red ana true", "1 red amy true", "2 blue ben false", "2 blue bob false", "3 lime cy false", "3 lime cat false"}, placings(m))
	require.Equal(t, []string{"lime"}, out)
	for _, line := range []string{"Team Lime is out.", "Team Red wins the round: ana, amy!", "you placed #2 of 3"} {
		require.True(t, m.Player("ben").Read(line), line)
	}
}

func TestWhoeverWalksOutOnAWinningTeamIsLast(t *testing.T) {
	m := startPairs(t)
	m.Player("amy").Leave()
	kill(m, "ben", "bob", "cy", "cat")
	m.PlayOut()
	require.Equal(t, []string{"ana"}, m.Winners())
	require.Contains(t, placings(m), "3 red amy false")
}

func TestAPlayerWhoWaitsToRespawnKeepsTheirTeamStanding(t *testing.T) {
	m := startPairs(t)
	m.OnDeath(func(d game.Death) {
		m.RespawnIn(d.Victim, time.Second, func() { d.Victim.Respawn(m.World(), m.TeamOf(d.Victim).Spawn()) })
	})
	kill(m, "ben", "bob", "cy", "cat")
	require.Len(t, m.StandingTeams(), 3)
	m.Advance(time.Second)
	require.Len(t, m.Alive(), 6)
}

func TestPointsAddUpByTeam(t *testing.T) {
	m := startPairs(t)
	m.AddScore(m.Player("ana").Player, 6)
	m.AddScore(m.Player("ben").Player, 4)
	m.AddScore(m.Player("bob").Player, 4)
	m.Advance(time.Second)
	require.Subset(t, m.Player("cy").Sidebar, []string{"Blue: 8", "Red: 6", "Teams left: 3"})
	m.TeamNamed("blue").AddScore(2)
	m.Step()
	require.Equal(t, []string{"ben", "bob"}, m.Winners())
	require.Contains(t, placings(m), "2 red amy false")

	m = startPairs(t)
	m.AddScore(m.Player("ana").Player, 2)
	m.AddScore(m.Player("ben").Player, 1)
	m.AddScore(m.Player("bob").Player, 1)
	require.Equal(t, "a tie at the time limit", m.PlayOut().Reason)
}

func TestTheOnlyTeamConnectedHasAWalkoverUnlessTheGameRefuses(t *testing.T) {
	for _, refused := range []bool{false, true} {
		m := gametest.StartWith(t, pairs, gametest.Options{Teams: threePairs[:2]})
		if refused {
			m.RefuseWalkover()
		}
		m.Player("ben").Disconnect()
		m.Advance(11 * time.Second)
		require.Nil(t, m.Result())
		m.Player("bob").Disconnect()
		m.Advance(11 * time.Second)
		if refused {
			require.Nil(t, m.Result())
		} else {
			require.Equal(t, "a walkover", m.Result().Reason)
			require.Equal(t, []string{"ana", "amy"}, m.Winners())
		}
	}
}

func TestATeamWithNoRivalPlaysOnAndItsWinCounts(t *testing.T) {
	m := gametest.StartWith(t, pairs, gametest.Options{Players: []string{"ana", "amy"}, Config: "games: {pairs: {max-players: 2}}"})
	m.Advance(20 * time.Second)
	m.Player("amy").Disconnect()
	m.Advance(15 * time.Second)
	require.Nil(t, m.Result())
	m.Teams()[0].Win("the boss fell")
	require.False(t, m.PlayOut().Uncontested)
}

func TestATeamMateFromOutsideThePartyIsNoRival(t *testing.T) {
	m := gametest.StartWith(t, pairs, gametest.Options{Teams: threePairs[:2]})
	m.Player("ben").Leave()
	m.Player("bob").Leave()
	require.True(t, m.PlayOut().Uncontested)

	m = gametest.StartWith(t, pairs, gametest.Options{Teams: threePairs[:2], Party: []string{"ana", "amy", "ben"}})
	kill(m, "ben", "bob")
	require.False(t, m.PlayOut().Uncontested)
}

func TestAGameSetsItsOwnRejoinWindow(t *testing.T) {
	m := startPairs(t)
	m.SetRejoinWindow(5 * time.Second)
	m.Player("ben").Disconnect()
	require.True(t, m.Player("ana").Read("has 5s to return"))
	m.Advance(5 * time.Second)
	require.True(t, m.Left(m.Player("ben").Player))
}

func TestDealingKeepsAPartyTogetherAndGivesItARival(t *testing.T) {
	m := gametest.StartWith(t, pairs, gametest.Options{Players: []string{"ana", "ben", "cy", "di"}, Party: []string{"ben", "di"}})
	require.Equal(t, [][]string{{"ben", "di"}, {"ana", "cy"}}, lineUp(m))
	require.Len(t, m.Teams(), 3)
	require.Equal(t, []*game.Player{m.Player("ben").Player, m.Player("di").Player}, m.Party(m.Player("di").Player))
	require.Len(t, m.Party(m.Player("ana").Player), 1)

	m = gametest.StartWith(t, pairs, gametest.Options{Players: []string{"ana", "ben"}, Party: []string{"ana", "ben"}, Private: true})
	require.Equal(t, [][]string{{"ana"}, {"ben"}}, lineUp(m))
}

func TestDealingNeverOverfillsATeamNorSplitsAPartyThatFits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		size, most := 1+r.IntN(4), 2+r.IntN(11)
		o := gametest.Options{Config: fmt.Sprintf("games: {pairs: {max-players: %d, team-size: %d, countdown-duration: 0}}", most, size)}
		seats := 2 + r.IntN(most-1)
		o.Bots = r.IntN(seats)
		for i := range seats - o.Bots {
			o.Players = append(o.Players, fmt.Sprint("p", i))
		}
		o.Party = o.Players[r.IntN(len(o.Players)):]
		m := gametest.StartWith(t, pairs, o)
		teams, holding := lineUp(m), 0
		require.Len(t, slices.Concat(teams...), seats, o)
		require.Len(t, teams, min(max(2, (seats+size-1)/size), len(m.Teams())), o)
		for _, team := range teams {
			require.LessOrEqual(t, len(team), size, o)
			if slices.ContainsFunc(team, func(name string) bool { return slices.Contains(o.Party, name) }) {
				holding++
			}
		}
		if len(o.Party) < seats {
			require.Equal(t, (len(o.Party)+size-1)/size, holding, o)
		}
	}
}

func TestBotsFillTeamsAndMakeWayForAPersonOnTheirs(t *testing.T) {
	for bots, want := range map[int][][]string{
		5: {{"ana", "amy"}, {"bot1", "bot4"}, {"bot2", "bot5"}},
		3: {{"ana", "amy"}, {"bot1", "bot3"}, {"bot2"}},
	} {
		m := gametest.Open(t, pairs, gametest.Options{Teams: [][]string{{"ana"}}, Bots: bots})
		m.Player("ana").Join()
		m.Player("amy").ReserveOn(1)
		m.Player("amy").Join()
		m.Until(m.Playing)
		require.Equal(t, want, lineUp(m))
		m.Advance(3 * time.Second)
		m.Replay()
	}
}

func TestARoundNeverStartsWithEveryoneOnOneSide(t *testing.T) {
	deserted := func(party ...string) *gametest.Match {
		m := gametest.Open(t, pairs, gametest.Options{Teams: [][]string{{"ana", "amy"}, {"ben"}}, Party: party})
		m.Player("ana").Join()
		m.Player("amy").Join()
		m.Player("ben").Leave()
		m.Until(func() bool { return m.State() >= game.Active })
		return m
	}
	require.Equal(t, [][]string{{"ana"}, {"amy"}}, lineUp(deserted()))
	_, requeued := deserted("ana", "amy").Player("ana").Released()
	require.True(t, requeued)
}

func TestTeamsTakeTheirColoursAndSpawnsFromTheMap(t *testing.T) {
	g := game.New(teamSpec("spawn-light-blue", "spawn-yellow", "spawn-yellow", "spawn-black", "bed-black"))
	m := gametest.StartWith(t, g, gametest.Options{Teams: threePairs})
	for name, want := range map[string]string{"ana": "yellow 2", "amy": "yellow 4", "ben": "light-blue 0", "bob": "light-blue 0", "cy": "black 6"} {
		p := m.Player(name)
		require.Equal(t, want, fmt.Sprint(p.Team(), " ", p.Pos().Block().X))
	}
	require.Equal(t, 8, m.TeamNamed("black").Marker("bed").Block().X)
}

func TestOnAMapWithoutTeamsTeamMatesStartSideBySide(t *testing.T) {
	m := startPairs(t)
	for _, team := range threePairs {
		require.InDelta(t, 10, m.Player(team[0]).Pos().Dist(m.Player(team[1]).Pos()), 0.1)
	}
}

func TestSpawnForIsToldWhomItPlaces(t *testing.T) {
	var told []string
	spec := teamSpec()
	spec.SpawnFor = func(_ *game.Match, _ none, who game.Entrant) geom.Location {
		told = append(told, fmt.Sprint(who.Name, " ", who.Team.Name(), " ", who.Bot, " ", who.Party))
		return who.Team.Spawn()
	}
	gametest.StartWith(t, game.New(spec), gametest.Options{Players: []string{"ana", "amy"}, Party: []string{"ana", "amy"}, Bots: 1})
	require.Equal(t, []string{"bot1 blue true []", "ana red false [amy]", "amy red false [ana]"}, told)
}

func TestAGameMayPickItsOwnSides(t *testing.T) {
	m, ana, ben, cy := trio(t)
	hiders := m.AddTeam("hiders", text.Plain("Hiders"), "lime")
	hiders.Add(ana.Player)
	hiders.Add(ben.Player)
	require.Panics(t, func() { m.AddTeam("seekers", nil, "scarlet") })
	kill(m, "ana")
	cy.Kill(damage.Generic, nil)
	m.PlayOut()
	require.Equal(t, []string{"1 hiders ana true", "1 hiders ben true", "2  cy false"}, placings(m))
}

func TestAPlayerWhoIsKeptInStaysInUntilTheirNextDeath(t *testing.T) {
	m := startPairs(t)
	ana, keep := m.Player("ana"), true
	m.OnDeath(func(d game.Death) {
		if keep {
			m.KeepIn(d.Victim)
		}
	})
	kill(m, "ana")
	m.Advance(30 * time.Second)
	require.False(t, m.Out(ana.Player))
	ana.Respawn(m.World(), m.TeamOf(ana.Player).Spawn())
	keep = false
	kill(m, "ana")
	require.True(t, m.Out(ana.Player))
}

func TestAKitFollowsItsOwnerToAnotherTeam(t *testing.T) {
	spec := teamSpec()
	spec.Kits = func(none) game.Kits {
		return game.Kits{{Name: "wool", Items: []game.Loot{{Stack: item.WhiteWool.Stack(1)}}}}
	}
	m := gametest.Open(t, game.New(spec), gametest.Options{Teams: [][]string{{"ana", "amy"}, {"ben"}}})
	amy := m.Player("amy")
	m.Player("ana").Join()
	amy.Join()
	require.Equal(t, []item.Stack{item.RedWool.Stack(1)}, amy.Items())
	m.Player("ben").Join()
	m.Player("ben").Leave()
	m.Until(m.Playing)
	require.Equal(t, []item.Stack{item.BlueWool.Stack(1)}, amy.Items())
}

func TestAGameOfTeamsCannotBeSetToHaveNone(t *testing.T) {
	require.EqualError(t, gametest.CheckConfig(pairs, "games: {pairs: {team-size: 0}}"),
		"config.yml:1: games.pairs.team-size: pairs is played in teams; with 1, each player is a team")
}
