package games_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/hungergames"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/maps/foreign"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// onHills returns Hunger Games on an owner's map of some side, with the same 49 chests whatever that is.
func onHills(b *testing.B, side int) match.Rules {
	hills := world.NewBuilder("hills", world.Day)
	for at := range geom.Span(geom.P(0, 48, 0), geom.P(side-1, 48, side-1)) {
		top := at.Up(16 + int(6*world.Noise(1, float64(at.X)/40, float64(at.Z)/40)))
		hills.Fill(at, top, block.Stone)
		if hills.Set(top, block.GrassBlock); at.X%(side/8) == 0 && at.Z%(side/8) == 0 && at.X*at.Z > 0 {
			hills.Set(top.Up(1), block.Chest)
		}
	}
	g := match.Of(hungergames.Game)
	cfg, err := config.Parse("config.yml", fmt.Appendf(nil, "maps: {folder: %q}", b.TempDir()), g.Sections()...)
	require.NoError(b, err)
	made, path := foreign.Prepare(hills.Build(), g.Info().Markers, 0), mapfile.Path(cfg, g.Info().Name, "hills", 0)
	blocks, err := mapfile.Encode(made.Map)
	require.NoError(b, err)
	require.NoError(b, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(b, os.WriteFile(path, blocks, 0o644))
	require.NoError(b, os.WriteFile(mapfile.SettingPath(path), made.Setting.YAML(nil), 0o644))
	rules, err := g.Load(cfg)
	require.NoError(b, err)
	return rules
}

// outlet is a client that takes its bytes, as a connection's queue does.
type outlet struct{ queue []byte }

func (o *outlet) Send(out *mc.Outgoing) {
	o.queue = append(o.queue[:0], out.Frames(mc.Format{Version: mc.Versions()[0], Compressed: true})...)
}

// start makes a match, shows twelve players the ground under them, and begins play.
func start(b *testing.B, rules match.Rules) {
	var setup match.Setup
	var joins []match.Input
	for i := range byte(12) {
		seat := match.Seat{ID: uuid.UUID{1, i}, Name: fmt.Sprint("p", i)}
		setup.Seats = append(setup.Seats, seat)
		join := match.Join{Profile: mc.Profile{ID: seat.ID, Name: seat.Name}, Settings: mc.Settings{ViewDistance: 8}, Client: new(outlet)}
		joins = append(joins, match.Input{Player: seat.ID, Action: join})
	}
	m := rules.Start(setup)
	m.Step(joins)
	m.Step([]match.Input{{Action: match.Begin{}}})
	require.Equal(b, match.Active, m.State())
}

func BenchmarkTableStart(b *testing.B) {
	small, large := onHills(b, 128), onHills(b, 512)
	baseline, figure := testenv.Medians(200, func() { start(b, small) }, func() { start(b, large) })
	testenv.Row{What: "Starting a match of 12 on a 512 × 512 map", Figure: figure, Unit: "µs", Baseline: baseline, Against: "128 × 128", Most: 2}.Report(b)
}
