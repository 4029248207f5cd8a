package editor

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

var chest = geom.P(5, 1, 9)

// rig is an admin on a floor of 20 by 20, with a chest and a slab.
type rig struct {
	*Editor
	t        *testing.T
	chat     []string
	teleport int32
	mayFly   bool
	saves    int
}

func (r *rig) Send(o *mc.Outgoing) {
	switch p := o.Packet().(type) {
	case *mc.Chat:
		r.chat = append(r.chat, p.Text.String())
	case *mc.Teleport:
		r.teleport = p.ID
	case *mc.Abilities:
		r.mayFly = p.MayFly
	}
}

func open(t *testing.T, needs ...match.Marker) *rig {
	b := world.NewBuilder("", world.Day)
	for at := range geom.Span(geom.Pos{}, geom.P(19, 0, 19)) {
		b.Set(at, block.Stone)
	}
	b.Set(chest, block.Chest)
	b.Set(geom.P(9, 1, 2), block.OakSlab)
	blocks, err := mapfile.Encode(b.Build())
	require.NoError(t, err)
	m := Map{Game: "tag", Arena: mapfile.Arena{Name: "yard"}, Needs: needs}
	for range mapfile.Worlds(needs) {
		file, err := mapfile.Parse("yard.rhmap", blocks, []byte("sky: night"))
		require.NoError(t, err)
		m.Worlds = append(m.Worlds, file)
	}
	r := &rig{t: t}
	r.Editor, err = New(m, Section.In(nil), Host{Try: func() {}, Save: func() { r.saves++ }})
	require.NoError(t, err)
	r.Admit(mc.Profile{Name: "ana"}, mc.Settings{}, r)
	r.Step()
	return r
}

func (r *rig) stand(x, y, z, yaw float64) { r.look(geom.V(x, y, z), geom.Location{Yaw: yaw}) }

func (r *rig) lookAt(target geom.Vec) { r.look(r.admin.Pos(), r.admin.Eyes().Facing(target)) }

func (r *rig) look(from geom.Vec, l geom.Location) {
	r.Act(mc.ConfirmTeleport{ID: r.teleport})
	r.Act(mc.Move{Moved: true, Turned: true, Pos: from, Yaw: l.Yaw, Pitch: l.Pitch})
}

// click uses a tool as a client does on a block: with two packets.
func (r *rig) click(slot int) {
	r.Act(mc.SelectSlot{Slot: slot})
	r.Act(mc.UseBlock{Pos: r.admin.Pos().Block().Up(-1), Face: geom.Up})
	r.Act(mc.UseItem{Yaw: r.admin.Location().Yaw, Pitch: r.admin.Location().Pitch})
	for range clickGap {
		r.Step()
	}
}

func (r *rig) heard(want string) {
	r.t.Helper()
	require.Contains(r.t, strings.Join(r.chat, "\n"), want)
	r.chat = nil
}

func (r *rig) lines() (lines []string) {
	for _, line := range r.sidebar() {
		lines = append(lines, line.String())
	}
	return lines
}

func at(x, y, z, yaw float64) geom.Location { return geom.Location{Vec: geom.V(x, y, z), Yaw: yaw} }

func TestMarkersGoWhereTheAdminStandsOrLooksAndAreReadBackTheSame(t *testing.T) {
	r := open(t, match.Marker{Name: "spawn", Least: 2}, match.Marker{Name: "chest"})
	require.Equal(t, []string{"spawn 0/2", "chest 0", "spectator 0"}, r.lines())
	r.stand(3.8, 1, 4.1, 452)
	r.Add("SPAWN", "")
	r.Add("spawn", "here")
	r.lookAt(geom.V(9.5, 1.5, 2.5))
	r.Add("spawn", "there")
	r.heard("It has all that the game needs")
	r.lookAt(chest.Center())
	r.Add("chest", "there")
	r.stand(10.2, 30.333, 10.2, 0)
	r.Add("spectator", "")

	require.Equal(t, Markers{{
		"spawn": {at(3.5, 1, 4.5, 90), at(9.5, 1.5, 2.5, -105)}, "chest": {at(5.5, 1, 9.5, -15)}, "spectator": {at(10.5, 30.34, 10.5, 0)},
	}}, r.Markers())
	require.Equal(t, []string{"Not saved", "Nothing is lacking", "spawn 2", "chest 1", "spectator 1"}, r.lines())
	require.Len(t, r.shown[0], 4)
	file, err := mapfile.Parse("yard.rhmap", r.Worlds[0].Bytes(), r.YAML()[0])
	require.NoError(t, err)
	require.Equal(t, mapfile.Setting{Sky: world.Night, Biome: "plains", Markers: r.Markers()[0]}, file.Setting)
}

func TestAnAdminFliesAndIsCaughtBelowTheMap(t *testing.T) {
	r := open(t)
	require.True(t, r.mayFly)
	r.stand(40, 20, 40, 0)
	for range 200 {
		r.Step()
	}
	require.Equal(t, geom.V(40, 20, 40), r.admin.Pos())
	r.stand(40, -200, 40, 0)
	r.Step()
	require.Equal(t, geom.V(9.5, 1, 9.5), r.admin.Pos())
}

func TestToolsAddMoveRemoveAndUndoOnceForEachClick(t *testing.T) {
	r := open(t, match.Marker{Name: "spawn", Least: 1})
	r.stand(2.5, 1, 2.5, 0)
	r.click(1)
	r.heard("Choose a marker first")
	r.click(0)
	r.Act(mc.Click{Window: 1, Slot: 0})
	r.heard("Your tools now add spawn")
	r.lookAt(geom.V(2.5, 1, 8.5))
	r.click(2)
	r.click(3)
	r.heard("Look where spawn 1 should go")
	r.lookAt(geom.V(2.5, 1, 14.5))
	r.click(3)
	require.Equal(t, []geom.Location{at(2.5, 1, 14.5, 0)}, r.Markers()[0]["spawn"])
	r.Saved(r.Markers())
	r.click(4)
	require.Empty(t, r.shown[0])
	require.True(t, r.WouldBreak())
	r.click(5)
	require.False(t, r.Unsaved())
	r.click(8)
	require.Equal(t, 1, r.saves)
}

func TestATeamsMarkerGoesToTheNearestSpawnAndASpawnToANewTeam(t *testing.T) {
	r := open(t, match.Marker{Name: "spawn", Least: 1, PerTeam: true}, match.Marker{Name: "bed", Least: 1, PerTeam: true})
	r.Add("bed", "")
	r.heard("as in bed-red")
	for _, z := range []float64{1, 18} {
		r.stand(1, 1, z, 0)
		r.Add("spawn", "")
	}
	r.stand(1, 1, 15, 0)
	r.Add("bed", "")
	require.Equal(t, []string{"bed-blue", "spawn-blue", "spawn-red"}, r.Markers().names(0))
	require.Equal(t, "bed-red 0/1", r.lines()[1])
	r.Add("spawn_light_blue", "")
	r.List()
	r.heard(`It still needs 1 more of the marker "bed-light-blue"`)
}

func TestAMistakeIsNamedAndChangesNothing(t *testing.T) {
	r := open(t, match.Marker{Name: "spawn"}, match.Marker{Name: "portal", World: 1})
	r.Add("spawn", "")
	r.stand(1, 1, 1, 0)
	revision := r.Revision()
	for want, mistake := range map[string]func(){
		"Use one of: spawn, spectator": func() { r.Add("portal", "") },
		"ther does not belong":         func() { r.Add("spawn", "ther") },
		"no spawn 7. The map has 1":    func() { r.Move("spawn", "7") },
		"no spawn 0":                   func() { r.Remove("spawn", "0") },
		"Look at a marker":             func() { r.Remove("", "") },
		"Look at a block":              func() { r.Move("spawn", "there") },
		"from 1 to 2":                  func() { r.GoToWorld("3") },
	} {
		mistake()
		r.heard(want)
	}
	r.stand(50, 1, 1, 0)
	r.Add("spawn", "")
	r.heard("outside the map")
	require.Equal(t, revision, r.Revision())

	r.GoToWorld("2")
	r.Add("portal", "")
	require.Equal(t, []int{1, 1}, []int{r.Markers().count(0), r.Markers().count(1)})
	r.Discard()
	require.False(t, r.Unsaved())
	r.Undo()
	require.Len(t, r.Markers()[1]["portal"], 1)
}
