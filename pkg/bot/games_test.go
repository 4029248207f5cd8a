package bot

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/inspect"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// gallery shows what one player is sent to a strict client of each version.
type gallery struct {
	rigs    []*rig
	queued  [][]byte
	sent    map[reflect.Type]int
	blind   bool            // chunks are left out
	whole   bool            // every version is shown every packet
	spawned map[string]bool // kinds of entity
}

func newGallery(t *testing.T) *gallery {
	g := &gallery{queued: make([][]byte, len(mc.Versions())), sent: map[reflect.Type]int{}, spawned: map[string]bool{}}
	for _, v := range mc.Versions() {
		g.rigs = append(g.rigs, playingRig(t, v.Name()))
	}
	return g
}

func (g *gallery) Send(out *mc.Outgoing) {
	rigs := g.rigs
	if _, chunk := out.Packet().(*mc.Chunk); chunk && g.blind {
		return
	}
	switch p := out.Packet().(type) {
	case *mc.SpawnEntity:
		g.spawned[p.Type.String()] = true
	case *mc.Chunk, *mc.MoveEntity, *mc.HeadYaw, *mc.ActionBar, *mc.SidebarLine, *mc.BossBarTitle, *mc.BossBarProgress:
		// These are most of the bytes, and much alike. Past a few, one version is enough.
		kind := reflect.TypeOf(out.Packet())
		if g.sent[kind]++; g.sent[kind] > 9 && !g.whole {
			rigs = rigs[:1]
		}
	}
	for i, r := range rigs {
		g.queued[i] = append(g.queued[i], out.Frames(r.format)...)
	}
}

// read has the first n clients read what is queued.
func (g *gallery) read(n int) {
	for i, r := range g.rigs[:n] {
		if len(g.queued[i]) > 0 {
			r.stream(g.queued[i])
			g.queued[i] = g.queued[i][:0]
		}
		if r.err != nil {
			r.t.Fatalf("on %s: %v", r.format.Version, r.err)
		}
	}
}

// agree checks that every version was shown the same.
func (g *gallery) agree(t *testing.T) {
	g.read(len(g.rigs))
	first := g.rigs[0]
	require.NotEmpty(t, first.Titles)
	for _, r := range g.rigs[1:] {
		require.Equal(t, first.Chat, r.Chat, r.format.Version)
		require.Equal(t, first.Titles, r.Titles, r.format.Version)
		require.Len(t, r.Entities, len(first.Entities), r.format.Version)
	}
}

// shorter is the config of the games whose rounds last until the time is up.
var shorter = map[string]string{
	"sulphur-cube": "games: {sulphur-cube: {time-limit: 60}}",
	"chrono-dawn":  "games: {chrono-dawn: {time-limit: 180, endgame-duration: 30}}",
}

// A round is seen through two pairs of eyes: those of a seated client, who
// stands by, and those of a bot, who loots, fights and wins or dies.
func TestAllThatEachModeSendsPassesTheStrictClientOnEveryVersion(t *testing.T) {
	for _, g := range match.AllOf(games.BuiltIn()) {
		cfg, err := config.Parse("config.yml", []byte(shorter[g.Info().Name]), g.Sections()...)
		require.NoError(t, err)
		rules, err := g.Load(cfg)
		require.NoError(t, err)
		for _, mode := range match.Modes(rules) {
			if !mode.Rules.Limits().Rated { // which takes no bots, and sends what its twin does
				t.Run(stats.QueueID(g.Info().Name, mode.Name), func(t *testing.T) {
					t.Parallel()
					watchARound(t, mode.Rules)
				})
			}
		}
	}
}

func watchARound(t *testing.T, rules match.Rules) {
	setup := match.Setup{Match: "test", Round: 1, Seed: 1, Seats: []match.Seat{{ID: ana.ID, Name: ana.Name}}}
	for i := range byte(min(max(3, rules.Limits().MinPlayers), rules.Limits().MaxPlayers) - 1) {
		setup.Seats = append(setup.Seats, match.Seat{ID: uuid.UUID{9, i}, Name: fmt.Sprint("bot", i), Bot: true})
	}
	runner := rules.Start(setup)
	sim := runner.(inspect.Inside).Sim()

	seated, shoulder, near := newGallery(t), newGallery(t), mc.Settings{ViewDistance: 2}
	shoulder.blind = true
	for _, r := range shoulder.rigs {
		r.Self.UUID = sim.Players()[0].ID()
	}
	sim.Connect(sim.Players()[0], shoulder, near)
	sim.Act(sim.Players()[0], mc.Loaded{})
	player := seated.rigs[0]
	player.quiet()

	inputs := []match.Input{{Player: ana.ID, Action: match.Join{Profile: ana, Settings: near, Client: seated}}}
	played := false
	for tick := 0; !runner.Done(); tick++ {
		runner.Step(inputs)
		played = played || runner.State() == match.Active
		seated.read(1)
		player.step(1)
		inputs = inputs[:0]
		for _, action := range player.actions() {
			inputs = append(inputs, match.Input{Player: ana.ID, Action: action})
		}
		if tick%200 == 0 {
			player.Self.At.Yaw += 10 // or she is sent away as idle
			seated.read(len(seated.rigs))
			shoulder.read(len(shoulder.rigs))
		}
	}
	require.True(t, played)
	require.True(t, player.Loaded)
	seated.agree(t)
	shoulder.agree(t)
}
