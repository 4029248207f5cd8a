package replay

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// raid has red's bot break blue's bed, while blocks come and go beside the floor.
var raid = game.New(game.Spec[struct{}, struct{}]{
	Name: "raid", Limits: game.Limits{MaxPlayers: 3, TeamSize: 1, CountdownDuration: time.Second, TimeLimit: 4 * time.Second},
	Arena: func(struct{}) []*world.Map {
		b := world.NewBuilder("floor", world.Day)
		b.Fill(geom.P(0, 63, 0), geom.P(9, 63, 9), block.Stone)
		for i, team := range []string{"red", "blue", "lime"} {
			b.Mark("spawn-"+team, geom.Location{Vec: geom.P(2+2*i, 64, 2).Bottom()})
			b.Mark("bed-"+team, geom.Location{Vec: geom.P(1+2*i, 64, 4).Bottom()})
			b.Set(geom.P(1+2*i, 64, 4), block.RedBed)
		}
		return []*world.Map{b.Build()}
	},
	Prepare: func(m *game.Match, _, _ struct{}) { m.World().SetBlock(geom.P(9, 63, 9), block.Air) },
	Play: func(m *game.Match, _, _ struct{}) {
		w, bridge := m.World(), geom.P(12, 70, 0)
		m.Allow(game.BreakBlocks)
		m.Bots(func(b *game.Bot) {
			if b.Team() == "red" {
				b.Break(geom.P(3, 64, 4))
			}
		})
		m.After(time.Second, func() {
			w.SetBlock(bridge, block.BlueWool)
			w.SetBlock(geom.P(5, 62, 5), block.BlueWool) // which cannot be seen from above
		})
		m.After(2*time.Second, func() { w.SetBlock(bridge, block.Air) })
	},
})

func TestATrackHasTheTeamsTheirBedsAndTheBlocksThatChange(t *testing.T) {
	cfg, err := config.Parse("config.yml", nil, match.Of(raid).Sections()...)
	require.NoError(t, err)
	book, err := journal.Bind(match.Of(raid), cfg)
	require.NoError(t, err)
	var frames [][]byte
	r := book.Record(match.Setup{Match: "m", Round: 7, Seed: 1, Seats: []match.Seat{
		{ID: idOf("a"), Name: "a", Bot: true, Team: 1}, {ID: idOf("b"), Name: "b", Bot: true, Team: 2},
	}}, func(frame []byte) { frames = append(frames, frame) })
	for !r.Done() {
		r.Step(nil)
	}
	track, _, err := Trace(t.Context(), book, parse(t, frames))
	require.NoError(t, err)

	require.Equal(t, []string{"red", "blue"}, []string{track.Players[0].Team, track.Players[1].Team})
	require.Len(t, track.Teams, 2, "lime had nobody")
	red, blue := track.Teams[0], track.Teams[1]
	require.Equal(t, []string{"Blue", "#5555ff"}, []string{blue.Title, blue.Color})
	require.Equal(t, []int{0, 15, 45}, red.Bed.Place)
	require.Zero(t, red.Bed.Gone)
	require.Equal(t, "a", blue.Bed.BrokenBy)
	require.Equal(t, 2, blue.Bed.Gone)

	changes := track.Maps[0].Changes
	require.Len(t, changes, 4)
	require.Equal(t, [4]int64{0, 9, 9, 0}, changes[0], "what went before the start")
	require.Equal(t, []int64{2, 3, 4}, changes[1][:3])
	require.Equal(t, []int64{4, 12, 0}, changes[2][:3])
	wool := changes[2][3]
	require.True(t, wool&0xff == 0xff && wool>>8&0xff > 2*(wool>>24), "%08x is not a solid blue", wool)
	require.Equal(t, [4]int64{8, 12, 0, 0}, changes[3])
}
